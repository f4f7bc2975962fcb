"""A table with a title and notes, and the words for its figures."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..engine.tabular import PLAIN_TEXT, html_table, html_text, text_table


class Sheet(NamedTuple):
    """The first `words` columns are text, and the rest are figures."""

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


def percent(share: float) -> str:
    """To a tenth, but 0.0% and 100.0% are kept for none and all."""
    text = f"{share:.1%}"
    if 0 < share < 1 and text in ("0.0%", "100.0%"):
        return "<0.1%" if share < 0.5 else ">99.9%"
    return text


def span(low: float, high: float) -> str:
    return f"{percent(low)} to {percent(high)}"


def deals_text(count: int) -> str:
    return f"{count:,} deal{'s' * (count != 1)}"
