"""Pictures for handouts: a position with arrows, highlights and a caption, or a strip of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import fromstring

from ..engine.cards import Card, find_card, pretty
from ..engine.description import Shift, Table
from ..engine.effects import movements, played
from ..engine.errors import (
    BadValue,
    IllegalMove,
    check_flag,
    counted,
    known_keywords,
    quoted,
    whole_number,
)
from ..engine.games import title
from ..engine.position import Position
from ..formats.file_kinds import DIAGRAM, PNG, save_as
from ..formats.files import FilePath, to_path
from ..formats.notation import likely_shift, place_named
from ..formats.pile_names import read_pile
from ..picture.layouts.choice import layout_for
from ..picture.pdf import PdfOutput
from ..picture.svg import Marks, Panel, document, natural_scale, panel, used_height
from ..words.narration import goal, narrate
from ..words.refusals import refusal
from .game import Game, Playable, each_move, state_from, timeline_of
from .optional_imports import need
from .state import State, position_of

LONGEST_CAPTION = 2000
_MOST_PANELS = 120
_GUTTER = 8
_PNG_ZOOM = 2  # so that it is sharp in print
_MOST_PIXELS = 50_000_000
# resvg does not know the system's own font, and leaves out any text that it has no font for.
_PNG_FONTS = (
    "text{font-family:'Segoe UI',Arial,Helvetica,'Liberation Sans','Noto Sans','DejaVu Sans'}"
)


class Diagram(PdfOutput):
    """A picture that shows itself in a notebook. `svg` is its source."""

    def __init__(self, svg: str, name: str) -> None:
        self._svg, self._name = svg, name

    @property
    def svg(self) -> str:
        return self._svg

    def save(self, path: FilePath) -> None:
        """Write an .svg or a .png file, which needs no kernel and no other file."""
        ending = to_path(path).suffix.lower()
        if ending == ".svg":
            save_as(DIAGRAM, path, self._svg)
        elif ending == ".png":
            save_as(PNG, path, as_png(self._svg))
        else:
            raise BadValue(f"A diagram's file must end in .svg or .png, not {quoted(path)}.")

    def __repr__(self) -> str:
        return f"<Diagram: {self._name}>"

    def _repr_svg_(self) -> str:
        return self._svg


@known_keywords("diagram")
def diagram(
    state: State | Game,
    *,
    arrows: Playable | Iterable[Playable] = (),
    highlight: Card | str | Iterable[Card | str] = (),
    caption: str = "",
    peek: bool = False,
    width: int | None = None,
) -> Diagram:
    """A position as a picture, `width` pixels wide.

    `arrows` are moves, drawn in red if they are illegal; `highlight` names cards and piles.
    Hidden cards stay face down without `peek`.
    """
    check_flag("peek", peek)
    state = state_from(state, "diagram")
    position = position_of(state)
    shifts = [likely_shift(position, move) for move, _ in each_move(arrows)]
    marks = Marks(
        list(_judged(position, shifts)),
        set(lit_cards(position, highlight, peek)),
        peek,
    )
    scale = natural_scale(position) if width is None else _scale(position, width, 1)
    drawn = panel(position, scale, "", _caption(caption), marks, used_height(position, peek))
    name = caption or f"{title(state.rules)}. {goal(position)}"
    return Diagram(document(*drawn, scale, name), name)


@known_keywords("diagram_strip")
def diagram_strip(
    start: State | Game,
    moves: Playable | Iterable[Playable] | None = None,
    *,
    captions: Iterable[str] | None = None,
    columns: int | None = None,
    peek: bool = False,
    width: int = 900,
) -> Diagram:
    """A line of play: a diagram for each move, with its arrow, and one for where it ends.

    A `Game` with no `moves` shows those played so far. `captions` replace the words for each.
    """
    check_flag("peek", peek)
    if moves is not None:
        (game := Game(state_from(start, "diagram_strip"))).play(moves)
    elif isinstance(start, Game):
        game = start.branch()
    else:
        raise BadValue("diagram_strip takes a Game, or a State and the moves to make from it.")
    timeline = timeline_of(game)
    entries, positions = timeline.entries[: timeline.cursor], timeline.positions()
    if len(positions) > _MOST_PANELS:
        raise BadValue(f"A strip shows at most {_MOST_PANELS - 1} moves, not {len(entries):,}.")
    words = [
        f"{number}. {' '.join(map(narrate, movements(entry.before, entry.shift)))}"
        for number, entry in enumerate(entries, start=1)
    ] + [f"{goal(positions[-1])}."]
    if captions is not None:
        given = [captions] if isinstance(captions, str) else list(captions)
        if len(given) not in (len(entries), len(positions)):
            raise BadValue(
                f"{counted(len(entries), 'move')} take {len(entries)} captions, or one more for "
                f"the end, not {len(given)}."
            )
        words[: len(given)] = map(_caption, given)
    if columns is None:
        columns = 2 if timeline.start.table.packs > 1 else 3
    columns = min(whole_number("columns", columns, 1, 12), len(positions))
    scale, height = (
        _scale(positions[0], width, columns),
        max(used_height(p, peek) for p in positions),
    )
    arrows = [[(entry.shift, True)] for entry in entries] + [[]]
    panels = [
        panel(position, scale, "", caption, Marks(arrow, (), peek), height)
        for position, caption, arrow in zip(positions, words, arrows, strict=True)
    ]
    name = f"{title(game.rules)}, {counted(len(entries), 'move')}"
    return Diagram(document(*_grid(panels, columns), scale, name), name)


def lit_cards(
    position: Position, names: Card | str | Iterable[Card | str], peek: bool = False
) -> Iterator[tuple[int, int]]:
    """Each card that `names` picks out, as a place and an index; -1 for an empty pile."""
    table, piles = position.table, position.piles
    if isinstance(names, str):
        names = names.replace(",", " ").split()
    for name in names if isinstance(names, Iterable) else [names]:
        pile, _, last = str(name).upper().rpartition(":")
        # As in a move, C2 is a cell if the game has one.
        card = find_card(last) if pile or last not in table.places else None
        if card is None:
            places = places_named(table, str(name))
            yield from ((at, index) for at in places for index in range(len(piles[at])) or (-1,))
            continue
        found = [
            (place, index)
            for place in (places_named(table, pile) if pile else range(len(piles)))
            for index in range(0 if peek else position.face_down(place), len(piles[place]))
            if piles[place][index] is card
        ]
        if not found:
            where = f" in {pile}" if pile else ""
            raise BadValue(f"{pretty(card)} can't be highlighted: it is not face up{where}.")
        yield from found


def places_named(table: Table, name: str) -> tuple[int, ...]:
    """One pile, or with T, R, F, FA or FK all of a kind."""
    groups = {"T": tuple(table.tableau), "R": tuple(table.reserves), **table.groups}
    try:
        return groups.get(name.strip().upper()) or (place_named(table, read_pile(name)),)
    except IllegalMove as error:
        raise BadValue(str(error)) from None


def as_png(svg: str, zoom: float = _PNG_ZOOM) -> bytes:
    size = fromstring(svg).attrib
    zoom = min(zoom, (_MOST_PIXELS / float(size["width"]) / float(size["height"])) ** 0.5)
    return bytes(need("resvg_py").svg_to_bytes(svg, zoom=zoom, style_sheet=_PNG_FONTS))


def _judged(position: Position, shifts: list[Shift]) -> Iterator[tuple[Shift, bool]]:
    """An arrow is legal as a choice in the position, or as the next move of a line."""
    reached = position
    for shift in shifts:
        if follows := refusal(reached, shift) is None:
            reached = played(reached, shift)
        yield shift, follows or refusal(position, shift) is None


def _caption(value: object) -> str:
    if not isinstance(value, str) or len(value) > LONGEST_CAPTION:
        raise BadValue(
            f"A caption is text of up to {LONGEST_CAPTION:,} characters, not {quoted(value)}."
        )
    return value


def _scale(position: Position, width: int, columns: int) -> float:
    units = (layout_for(position.table).wide.width + _GUTTER) * columns - _GUTTER
    return whole_number("width", width, 100, 10_000) / units


def _grid(panels: list[Panel], columns: int) -> Panel:
    shapes, words, top = [], [], 0.0
    pitch = panels[0].size[0] + _GUTTER
    for first in range(0, len(panels), columns):
        row = panels[first : first + columns]
        height = max(each.size[1] for each in row)
        for column, each in enumerate(row):
            corner = f'<g transform="translate({column * pitch:.0f} {top:.0f})">'
            frame = (
                f'<rect width="{each.size[0]:.0f}" height="{height:.0f}" rx="14" fill="none" '
                'stroke="#fff" stroke-opacity=".35" stroke-width="2"/>'
            )
            shapes.append(f"{corner}{frame}{each.shapes}</g>")
            words.append(f"{corner}{each.words}</g>")
        top += height + _GUTTER
    faces = [card for each in panels for card in each.faces]
    size = pitch * columns - _GUTTER, top - _GUTTER
    return Panel("".join(shapes), "".join(words), faces, size)
