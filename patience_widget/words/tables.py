"""Small tables, for a terminal and for a notebook."""

import math
import re
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

Cells = Sequence[object]

# Jupyter would otherwise set whatever lies between two dollar signs as mathematics.
PLAIN_TEXT = 'class="tex2jax_ignore mathjax_ignore"'
_PADDING = "padding:.3em .6em"  # marimo gives a cell none
_BREAK = re.compile(r"[\t-\r\x85\u2028\u2029]")


class Report(NamedTuple):
    """A table with a title and notes. The first `words` columns are text."""

    title: str
    rows: Sequence[Sequence[str]]  # the first is the heading
    notes: Sequence[str] = ()
    words: int = 1

    def text(self) -> str:
        table = text_table(self.rows[0], self.rows[1:], self.words)
        return "\n".join([self.title, table, *self.notes])

    def html(self) -> str:
        style = 'style="margin:.4em 0;font-variant-numeric:tabular-nums"'
        table = html_table(self.rows[0], self.rows[1:], self.words, style)
        notes = "".join(
            f'<div style="opacity:.8;font-size:.9em">{html_text(note)}</div>' for note in self.notes
        )
        title = f"<div><strong>{html_text(self.title)}</strong></div>"
        return f"<div {PLAIN_TEXT}>{title}{table}{notes}</div>"


def text_table(header: Cells, rows: Sequence[Cells], words: float = math.inf) -> str:
    """The first `words` columns are text, and the rest are figures, which go to the right."""
    cells = [[printable(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    pads = [str.ljust if at < words else str.rjust for at in range(len(widths))]
    return "\n".join(
        "  ".join(
            pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True)
        ).rstrip()
        for row in cells
    )


def html_table(
    header: Cells, rows: Sequence[Cells], words: float = math.inf, attributes: str = PLAIN_TEXT
) -> str:
    def line(tag: str, row: Cells) -> str:
        cells = (
            f'<{tag} style="{_PADDING};text-align:{"left" if at < words else "right"}">'
            f"{html_text(str(cell))}</{tag}>"
            for at, cell in enumerate(row)
        )
        return f"<tr>{''.join(cells)}</tr>"

    body = "".join(line("td", row) for row in rows)
    return f"<table {attributes}><thead>{line('th', header)}</thead><tbody>{body}</tbody></table>"


def html_text(text: str) -> str:
    # A notebook would typeset what lies between two dollar signs of one element.
    return escape(printable(text)).replace("$", "<span>$</span>")


def printable(text: str) -> str:
    """On one line, and with a mark for each control code and each half of a character."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", _BREAK.sub(" ", text))
