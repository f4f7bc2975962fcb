"""Keeps the position in sight in an export, which has no kernel and may have no network.

`nbconvert --execute` stores each widget's state. Its HTML then leaves out the board's picture, and
asks a CDN for the scripts that draw widgets. So in such a run a board adds an output, which shows
only beside a widget that has not been drawn.
"""

from __future__ import annotations

import base64
from collections.abc import Iterator
from typing import Any

import IPython
import ipywidgets
from IPython.display import publish_display_data

from ..picture.pdf import as_pdf
from ..picture.svg import as_image, side_by_side
from . import cells

_STYLE = (
    "<style>:is(.jp-OutputArea,.output)"
    ':has(script[type="application/vnd.jupyter.widget-view+json"]):not(:has(.patience-board)) '
    ".pw-stand-in{display:block!important}</style>"
)
_due: list[str] = []


def with_picture(
    data: dict[str, Any], metadata: dict[str, Any], picture: str, description: str
) -> tuple[dict[str, Any], dict[str, Any]]:
    """A widget's output, with the picture that stands in for it where there is no kernel."""
    if cells.is_batch_run():
        _due.append(as_image(picture, description))
        cells.listen("post_run_cell", _publish)
    pictures = {"image/svg+xml": picture}
    if pdf := as_pdf(picture):
        pictures["application/pdf"] = base64.b64encode(pdf).decode()
    return {**data, **pictures}, metadata


def picture_boxes() -> None:
    """From now on, the output of an HBox or any other box has the pictures of its boards."""
    if shell := IPython.get_ipython():  # type: ignore[attr-defined, no-untyped-call, unused-ignore]
        shell.display_formatter.mimebundle_formatter.for_type(ipywidgets.Box, _box_output)


def _box_output(box: Any) -> Any:
    # ipywidgets 7 has no such method, and shows its widgets without asking a formatter.
    output = box._repr_mimebundle_(include=None, exclude=None)
    if not (boards := list(_boards_in(box))):
        return output
    data, metadata = output if isinstance(output, tuple) else (output or {}, {})
    picture = side_by_side([board._picture() for board in boards])
    return with_picture(data, metadata, picture, ", ".join(map(repr, boards)))


def _boards_in(box: Any) -> Iterator[Any]:
    from .widget import Board

    for child in box.children:
        if isinstance(child, Board):
            yield child
        elif isinstance(child, ipywidgets.Box):
            yield from _boards_in(child)


def _publish(result: object) -> None:
    # After the cell, so that the board stays its first output.
    if _due:
        html = f'{_STYLE}<div class="pw-stand-in" hidden>{"".join(_due)}</div>'
        _due.clear()
        publish_display_data({"text/html": html, "text/plain": ""})  # type: ignore[no-untyped-call, unused-ignore]
