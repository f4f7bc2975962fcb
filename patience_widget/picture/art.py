"""Card art as SVG fragments, shared by the board and the static pictures.

Ids start with "@", which each picture swaps for its own prefix. A card is drawn by
filling in one of `TEMPLATES`, in a box `WIDTH` by `HEIGHT`.
"""

from collections.abc import Iterable
from typing import NamedTuple

from ..engine.cards import ACE, RANKS, Card
from .backs import sun
from .courts import BADGE, PANEL, PORTRAITS
from .glyphs import RANK_STROKES, SUIT_SHAPES

WIDTH, HEIGHT = 100, 140
INK = {"red": "#c8172c", "black": "#1b1d24"}
SMALLEST_INDEX = 0.4
# How much of a covered card must show for its index to be whole, at full size.
STRIP, TILTED_STRIP, SIDE_STRIP = 37, 40, 34

_PEN = 'fill="none" stroke="currentColor" stroke-linecap="round" stroke-linejoin="round"'
_OUTLINE = 'x=".5" y=".5" width="99" height="139" rx="8"'
_SIDES = {2: (-31, 31), 3: (-31, 0, 31), 4: (-33.6, -11.2, 11.2, 33.6)}
# By rank: pips in each side column, and the heights of those down the middle.
_PIPS: dict[int, tuple[int, tuple[float, ...]]] = {
    2: (0, (-27, 27)),
    3: (0, (-31, 0, 31)),
    4: (2, ()),
    5: (2, (0,)),
    6: (3, ()),
    7: (3, (-15.5,)),
    8: (3, (-15.5, 15.5)),
    9: (4, (0,)),
    10: (4, (-22.4, 22.4)),
}


class Look(NamedTuple):
    """How a face is set out, so that its index can be read in the part that shows."""

    at_foot: bool = False
    tilted: bool = False  # the card lies at an angle, and its index stays upright
    side: int = 0  # -1 or 1 if only its left or its right edge shows


def _template(look: Look) -> str:
    """The index shrinks toward the edge that shows, as its pile closes up."""
    if look.side:  # the rank above the suit, with a smaller body beside them
        body = f'transform="translate({50 - 15 * look.side} 70)scale(.72)"'
        edge, x = (50 + 48 * look.side, 6), -look.side * SIDE_STRIP // 2
        rank, suit = (x, 16), (x, 49)
    else:
        body = f'x="50" y="{52 if look.at_foot else 88}"'
        edge, y = (4, HEIGHT * look.at_foot), (19 + 2 * look.tilted) * (1 - 2 * look.at_foot)
        rank, suit = (15 + 3 * look.tilted, y), (43 + 7 * look.tilted, y)
    marks = "".join(
        f'<use href="#@{mark}" transform="translate({x} {y}){"rotate({tilt})" * look.tilted}"/>'
        for mark, (x, y) in (("rank-{rank}", rank), ("mark-{suit}", suit))
    )
    return (
        f'<use href="#@paper"/><use class="pw-pips" href="#@body-{{card}}" {body}/>'
        f'<g transform="translate({edge[0]} {edge[1]})scale({{index}})">{marks}</g>'
    )


def face(template: int, card: Card | None, angle: float, index: float) -> str:
    """js/src/stage.ts fills templates in the same way."""
    name = str(card)
    return TEMPLATES[template].format(
        card=name, rank=name[0], suit=name[1], tilt=f"{-angle:.4g}", index=f"{index:.2g}"
    )


BACK = 0
_LOOKS = (Look(), Look(tilted=True), Look(True, tilted=True), Look(side=-1), Look(side=1))
LOOKS = {look: number for number, look in enumerate(_LOOKS, start=1)}
_QUESTION = "M-7-7C-7-15 7-15 7-6.5C7-1 0-1 0 5M0 12v.1"
_QUESTIONS = "".join(
    f'<path d="{_QUESTION}" {_PEN} stroke-width="4" transform="{place}"/>'
    for place in ("translate(17 20)", "translate(50 82)scale(2.4)")
)
TEMPLATES = (
    '<use href="#@back"/>',
    *map(_template, LOOKS),
    f'<use href="#@paper"/><g class="pw-untold" color="#7d7a6c">{_QUESTIONS}</g>',
)
UNTOLD_FACE = len(TEMPLATES) - 1  # of a real card that the player has not told


def definitions(cards: Iterable[Card]) -> str:
    """All that the templates and the empty places refer to, for these cards."""
    parts = [
        f'<rect id="@paper" class="pw-paper" {_OUTLINE} fill="#fffdf8" stroke="#8b8778"/>',
        # Sets the pips apart, so that the suit in the index is not counted among them.
        f'<rect id="@panel" {PANEL} fill="#b08d3c" opacity=".1"/>',
        f'<g id="@back">{sun()}</g>',
        *map(_suit, SUIT_SHAPES),
        *(
            f'<path id="@rank-{RANKS[rank - 1]}" d="{path}" {_PEN} stroke-width="4" '
            f'transform="translate({-width / 2:g} -14)"/>'
            for rank, (path, width) in RANK_STROKES.items()
        ),
        *(f'<g id="@court-{rank}">{portrait}</g>' for rank, portrait in PORTRAITS.items()),
    ]
    parts += [f'<g id="@body-{card}">{_body(card)}</g>' for card in sorted(set(cards))]
    return "".join(parts)


def empty_place(base: Card | None = None, any_rank: bool = False, any_suit: bool = False) -> str:
    """The outline of a place, with the card that starts it if it is a foundation."""
    outline = (
        '<rect x="1" y="1" width="98" height="138" rx="8" fill="#000" fill-opacity=".13" '
        'stroke="currentColor" stroke-opacity=".55" stroke-width="2"/>'
    )
    if base is None:
        return outline
    high, low = (70, 70) if any_rank or any_suit else (48, 94)
    rank = f'<use href="#@rank-{str(base)[0]}" transform="translate(50 {high}) scale(1.3)"/>'
    suit = f'<use href="#@{base.suit}" transform="translate(50 {low}) scale(1.7)"/>'
    return outline + rank * (not any_rank) + suit * (not any_suit)


def tray() -> str:
    return (
        '<rect x="-4" y="-4" width="108" height="148" rx="11" fill="#000" fill-opacity=".3" '
        'stroke="#eaf5ee" stroke-opacity=".7" stroke-width="2"/>'
    )


def empty_stock(can_redeal: bool) -> str:
    sign = "M68 59A21 21 0 1 0 71 73M70 44V60H54" if can_redeal else "M37 57L63 83M63 57L37 83"
    return f'{empty_place()}<path d="{sign}" {_PEN} stroke-width="5"/>'


def _body(card: Card) -> str:
    suit = f'<use href="#@{card.suit}"'
    if card.rank in PORTRAITS:
        return f'<use href="#@court-{card.rank}"/>{suit} {BADGE}/>'
    if card.rank == ACE:
        return f'<use href="#@panel"/>{suit} transform="scale(2.9)"/>'
    per_side, middle = _PIPS[card.rank]
    sides = f'<use href="#@sides-{per_side}{card.suit}"/>' if per_side else ""
    return f'<use href="#@panel"/>{sides}{_column(card.suit, middle)}'


def _suit(suit: str) -> str:
    """A suit's shape, and the side columns that its number cards share."""
    sides = "".join(
        f'<g id="@sides-{count}{suit}"><g id="@left-{count}{suit}" transform="translate(-24)">'
        f'{_column(suit, heights)}</g><use href="#@left-{count}{suit}" x="48"/></g>'
        for count, heights in _SIDES.items()
    )
    return (
        f'<path id="@{suit}" d="{SUIT_SHAPES[suit]}" fill="currentColor"/>'
        f'<use id="@mark-{suit}" href="#@{suit}" transform="scale(1.25)"/>'
        f'<use id="@under-{suit}" href="#@{suit}" transform="scale(1 -1)"/>{sides}'
    )


def _column(suit: str, heights: Iterable[float]) -> str:
    # Pips in the lower half stand on their heads, as on any pack.
    return "".join(f'<use href="#@{"under-" * (y > 0)}{suit}" y="{y}"/>' for y in heights)
