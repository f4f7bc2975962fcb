"""A position as a static SVG picture."""

import base64
import math
import re
import textwrap
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from html import escape
from typing import NamedTuple

from ..engine.cards import Card, pretty
from ..engine.description import Shift
from ..engine.games import title
from ..engine.position import Position
from ..words.narration import goal
from ..words.real_cards import instructions
from . import art
from .card_spots import arrow_of, drawn_pile, place_art, place_label
from .layouts.choice import layout_for
from .layouts.parts import CORNER, Point

_FELT, _CHALK, _GOLD, _RED = "#1f6b47", "#eaf5ee", "#ffd24d", "#ff6b6b"
_LARGEST = (860, 520)  # pixels
_HEADER = 46
_GAP = 8
_SIZE = re.compile(r'<svg [^>]*width="(\d+)" height="(\d+)"')
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Marks(NamedTuple):
    """What a diagram adds to a position."""

    arrows: Sequence[tuple[Shift, bool]] = ()  # each with whether it is legal
    lit: Collection[tuple[int, int]] = ()  # a place, and a card's index there or -1 if it is empty
    peek: bool = False


class Panel(NamedTuple):
    """Markup in a box of its own. Only `shapes` refers to the art, and only `words` has text."""

    shapes: str
    words: str
    faces: list[Card]
    size: Point


def draw(position: Position, note: str = "") -> str:
    heading = " · ".join(filter(None, (title(position.table.rules), note, goal(position))))
    scale = natural_scale(position)
    return document(*panel(position, scale, heading, instructions(position)), scale, heading)


def natural_scale(position: Position) -> float:
    width, height, *_ = layout_for(position.table).wide
    return min(_LARGEST[0] / width, _LARGEST[1] / (height + _HEADER))


def panel(
    position: Position,
    scale: float,
    heading: str = "",
    caption: str = "",
    marks: Marks = Marks(),  # noqa: B008
    height: float | None = None,
) -> Panel:
    """`scale` is in pixels to a unit. It sets the size of the heading and the caption."""
    layout = layout_for(position.table)
    width, full_height, centres, headings, _ = layout.wide
    top = _HEADER if heading else 0
    shapes, words = [], [text(label, x, y + top, 26) for label, x, y in headings]
    faces: list[Card] = []
    points: dict[int, list[Point]] = {}
    for place, lie in layout.places.items():
        x, y = centres[place][0], centres[place][1] + top
        cards = drawn_pile(position, place, marks.peek, lie.room)
        points[place] = [(x + each.x, y + each.y) for each in cards] or [(x, y)]
        if not cards or lie.has_tray:
            outline = place_art(position, place)
            shapes.append(placed(outline, x, y, lie.angle, f'color="{_CHALK}" opacity=".6"'))
            shapes += [_halo(x, y, lie.angle)] * ((place, -1) in marks.lit)
        # Of cards that lie exactly on one another, only the last shows.
        for index in {point: at for at, point in enumerate(points[place][: len(cards)])}.values():
            (card, _, _, template, scale_of_index), at = cards[index], points[place][index]
            shapes.append(card_shape(template, card, *at, lie.angle, scale_of_index))
            shapes += [_halo(*at, lie.angle)] * ((place, index) in marks.lit)
            faces += [card] if card else []
        if label := place_label(position, place):
            at = x + lie.label_at[0], y + lie.label_at[1]
            if lie.label_at == CORNER:
                shapes.append(f'<circle cx="{at[0]:.0f}" cy="{at[1]:.0f}" r="14" fill="#14402c"/>')
            words.append(text(label, *at, 21))
    for shift, legal in marks.arrows:
        source, target, count = arrow_of(position, shift)
        if source == target:
            shapes.append(_halo(*points[source][-1], 0))
            continue
        start = points[source][-min(count, len(points[source]))]
        shapes.append(_arrow(start, points[target][-1], _GOLD if legal else _RED))

    if heading:
        words.append(text(heading, width / 2, 27, min(14 / scale, 1.75 * width / len(heading))))
    bottom, size = top + (height or full_height), 14 / scale
    if marks.peek and (stock := position.stock):
        # Its cards lie too close to be read. js/src/peek.ts lists them in the same way.
        caption = f"Stock, next first: {' '.join(map(pretty, reversed(stock)))}\n{caption}"
    for line in _wrapped(caption, width / size):
        words.append(text(line, width / 2, bottom + size * 0.4, size))
        bottom += size * 1.35
    return Panel("".join(shapes), "".join(words), faces, (width, bottom + size * 0.3))


def used_height(position: Position, peek: bool) -> float:
    """How far down the table there is anything to see."""
    layout = layout_for(position.table)
    if position.table.shape == "circle":
        return layout.wide.height
    lowest = 0.0
    for place, (_, y) in layout.wide.centres.items():
        cards = drawn_pile(position, place, peek, layout.places[place].room)
        lowest = max(lowest, y + max((card.y for card in cards), default=0))
    return lowest + art.HEIGHT / 2 + 22


def document(
    shapes: str, words: str, faces: Iterable[Card], size: Point, scale: float, name: str
) -> str:
    width, height = size
    # Every picture defines an id alike, so several can share a page.
    drawing = f"<defs>{art.definitions(faces)}</defs>{shapes}".replace("@", "pw-")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" '
        f'width="{width * scale:.0f}" height="{height * scale:.0f}" role="img">'
        f"<title>{_as_text(name)}</title>"
        f'<rect width="{width:.0f}" height="{height:.0f}" rx="14" fill="{_FELT}"/>{drawing}'
        f'<g fill="{_CHALK}" font-family="system-ui,sans-serif" text-anchor="middle">'
        f"{words}</g></svg>"
    )


def side_by_side(pictures: Sequence[str]) -> str:
    """Several documents as one, in rows."""
    if len(pictures) == 1:
        return pictures[0]
    sizes = [map(int, _SIZE.findall(picture)[0]) for picture in pictures]
    across, down = (max(lengths) + _GAP for lengths in zip(*sizes, strict=True))
    columns = math.ceil(math.sqrt(len(pictures)))
    width, height = columns * across - _GAP, math.ceil(len(pictures) / columns) * down - _GAP
    parts = "".join(
        f'<g transform="translate({at % columns * across} {at // columns * down})">{picture}</g>'
        for at, picture in enumerate(pictures)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width}" height="{height}">{parts}</svg>'
    )


def as_image(svg: str, alt: str = "") -> str:
    """For HTML. As an image, a picture survives the sanitisers that strip inline SVG."""
    source = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
    return f'<img alt="{escape(alt)}" style="margin:2px 0" src="{source}">'


def card_shape(
    template: int, card: Card | None, x: float, y: float, angle: float = 0, index: float = 1
) -> str:
    ink = f'color="{art.INK[card.color]}" data-card="{card}"' if card else ""
    return placed(art.face(template, card, angle, index), x, y, angle, ink)


def placed(markup: str, x: float, y: float, angle: float, attributes: str) -> str:
    corner = f"translate({x - art.WIDTH / 2:.0f} {y - art.HEIGHT / 2:.0f})"
    turn = f" rotate({angle:.4g} {art.WIDTH // 2} {art.HEIGHT // 2})" if angle else ""
    return f'<g transform="{corner}{turn}" {attributes}>{markup}</g>'


def text(words: str, x: float, y: float, size: float) -> str:
    place = f'x="{x:.0f}" y="{y + size * 0.35:.0f}"'
    return f'<text {place} font-size="{size:.0f}">{_as_text(words)}</text>'


def _as_text(words: str) -> str:
    return escape(_NOT_IN_XML.sub("", words))


def _wrapped(caption: str, ems: float) -> list[str]:
    """SVG cannot wrap text, so this allows for a broad typeface."""
    wide = any(unicodedata.east_asian_width(letter) in "WF" for letter in caption)
    columns = max(int((ems - 1) / (1 if wide else 0.58)), 8)
    return [line for part in caption.splitlines() for line in textwrap.wrap(part, columns)]


def _halo(x: float, y: float, angle: float) -> str:
    box = f'<rect x="-2" y="-2" width="{art.WIDTH + 4}" height="{art.HEIGHT + 4}" rx="10"/>'
    look = f'class="pw-halo" fill="{_GOLD}" fill-opacity=".22" stroke="{_GOLD}" stroke-width="6"'
    return placed(box, x, y, angle, look)


def _arrow(start: Point, end: Point, colour: str) -> str:
    """js/src/hint.ts draws the same shape."""
    (x, y), length = start, math.dist(start, end) - 12
    degrees = math.degrees(math.atan2(end[1] - y, end[0] - x))
    outline = f"M14-5L{length - 34:.0f}-8v-14L{length:.0f} 0l-34 22v-14L14 5z"
    return (
        f'<path class="pw-move" d="{outline}" fill="{colour}" stroke="#5c4300" stroke-width="2" '
        f'opacity=".92" transform="translate({x:.0f} {y:.0f}) rotate({degrees:.1f})"/>'
    )
