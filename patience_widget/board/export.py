"""Keeps the position in sight in an exported page that cannot fetch its scripts.

`nbconvert --execute` stores each widget's state. Its HTML then leaves out the board's picture, and
asks a CDN for the scripts that draw widgets. So in such a run a board adds an output, which shows
only beside a widget that has not been drawn.
"""

from __future__ import annotations

from typing import Any

from IPython.display import publish_display_data

from ..picture.svg import as_image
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
    return {**data, "image/svg+xml": picture}, metadata


def _publish(result: object) -> None:
    # After the cell, so that the board stays its first output.
    if _due:
        html = f'{_STYLE}<div class="pw-stand-in" hidden>{"".join(_due)}</div>'
        _due.clear()
        publish_display_data({"text/html": html, "text/plain": ""})  # type: ignore[no-untyped-call, unused-ignore]
