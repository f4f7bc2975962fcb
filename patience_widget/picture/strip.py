"""A bar that shows where a game was winnable."""

from ..solver.exact.winnable import WinnableSpan
from .svg import text

_WIDTH = 620
_PARTS = (("Winnable", "#17804a"), ("Not sure", "#8a6400"), ("Lost", "#b92525"))


def verdict_strip(span: WinnableSpan, count: int) -> str:
    """`count` is the number of positions, with the deal."""
    edges = [0, span.last_winnable + 1, span.first_lost, count]
    parts = []
    for (name, colour), first, end in zip(_PARTS, edges, edges[1:], strict=False):
        left, width = _WIDTH * first / count, _WIDTH * (end - first) / count
        label = f"{name}: {first or 'deal'}" + f" to {end - 1}" * (end - first > 1)
        if width:
            parts.append(f'<rect x="{left:.1f}" width="{width:.1f}" height="26" fill="{colour}"/>')
        if width > 8 * len(label):
            parts.append(text(label, left + width / 2, 13, 13))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="26" fill="#fff" '
        f'font-family="system-ui,sans-serif" text-anchor="middle">{"".join(parts)}</svg>'
    )
