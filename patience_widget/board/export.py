"""Keeps the position in sight in an export, which has no kernel and may have no network.

`nbconvert --execute` stores each widget's state. Its HTML then leaves out the board's picture, and
asks a CDN for the scripts that draw widgets. So in such a run a board adds an output, which shows
only beside a widget that has not been drawn.
"""

import base64
from collections.abc import Iterator
from typing import Any

import IPython
import ipywidgets
from IPython.display import publish_display_data

from ..picture.pdf import as_pdf
from ..picture.svg import as_image, side_by_side
from . import notebook_cells
from .model import BoardModel
from .wire import Json

_STYLE = (
    "<style>:is(.jp-OutputArea,.output)"
    ':has(script[type="application/vnd.jupyter.widget-view+json"]):not(:has(.patience-board)) '
    ".pw-stand-in{display:block!important}</style>"
)
_due: list[str] = []


def with_picture(data: Json, metadata: Json, picture: str, description: str) -> tuple[Json, Json]:
    """A widget's output, with the picture that stands in for it where there is no kernel."""
    if notebook_cells.is_batch_run():
        _due.append(as_image(picture, description))
        notebook_cells.listen("post_run_cell", _publish)
    pictures = {"image/svg+xml": picture}
    if pdf := as_pdf(picture):
        pictures["application/pdf"] = base64.b64encode(pdf).decode()
    return {**data, **pictures}, metadata


def picture_boxes() -> None:
    """From now on, the output of an HBox or any other box has the pictures of its boards."""
    if shell := IPython.get_ipython():  # type: ignore[attr-defined, no-untyped-call, unused-ignore]
        formatters = shell.display_formatter
        if hasattr(ipywidgets.Box, "_repr_mimebundle_"):
            formatters.mimebundle_formatter.for_type(ipywidgets.Box, _box_output)
        else:
            formatters.ipython_display_formatter.for_type(ipywidgets.Box, _display_old_box)


def _box_output(box: Any) -> Any:
    output = box._repr_mimebundle_(include=None, exclude=None)
    if not any(_boards_in(box)):
        return output
    return (
        _with_boards(box, *output) if isinstance(output, tuple) else _with_boards(box, output, {})
    )


def _display_old_box(box: Any) -> None:
    """A widget of ipywidgets 7 publishes its own output."""
    if not any(_boards_in(box)):
        box._ipython_display_()
        return
    data = {
        "text/plain": repr(box),
        "application/vnd.jupyter.widget-view+json": box.get_view_spec(),
    }
    publish_display_data(*_with_boards(box, data, {}))  # type: ignore[no-untyped-call, unused-ignore]
    box._handle_displayed()


def _with_boards(box: Any, data: Json | None, metadata: Json) -> tuple[Json, Json]:
    boards = list(_boards_in(box))
    picture = side_by_side([board._picture() for board in boards])
    return with_picture(data or {}, metadata, picture, ", ".join(map(repr, boards)))


def _boards_in(box: Any) -> Iterator[Any]:
    for child in box.children:
        if isinstance(child, BoardModel):
            yield child
        elif isinstance(child, ipywidgets.Box):
            yield from _boards_in(child)


def _publish(result: object) -> None:
    # After the cell, so that the board stays its first output.
    if _due:
        html = f'{_STYLE}<div class="pw-stand-in" hidden>{"".join(_due)}</div>'
        _due.clear()
        publish_display_data({"text/html": html, "text/plain": ""})  # type: ignore[no-untyped-call, unused-ignore]
