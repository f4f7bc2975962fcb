"""Layouts with a column on each line, as fc-solve reads them and PySolFC exports them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..engine.cards import ACE, RANKS, Card, Pile, card_of
from ..engine.compiler import table_for
from ..engine.description import Table
from ..engine.errors import NotationError, counted, listed, quoted
from ..engine.games import NAMED_GAMES, label
from ..engine.position import Position
from .decks import cards_in, mostly_cards
from .freecell_solutions import solution_words
from .positions import checked_position
from .text_lines import SEPARATORS, TextLine, reading

_HEADER = re.compile(r"(?i)(?:(foundations|founds?)|(free ?cells?|fc)|(talon))(?: ?[:=]|$| )(.*)")
_KINDS = ("Foundations", "Freecells", "Talon")
_HEIGHT = re.compile(r"(?i)([CSHD♣♠♥♦]) ?- ?(10|[0-9ATJQK])(?=[ ,;]|$)[ ,;]*")
# fc-solve gives each cell four characters, and leaves an empty one blank.
_SPACED_CELLS = re.compile(r"Freecells:((?: {4}|  \w\w| 10\w)*)\s*")
_NO_CARD = ("-", "--", "*")
_SUIT_ORDER = "HCDS"
_LONGEST_LINE = 5000
MOST_COLUMNS = 104


class LayoutLines(NamedTuple):
    """A layout's lines. A header's `text` is what follows its label."""

    headers: dict[str, TextLine]
    columns: list[TextLine]
    rest: list[TextLine]


def starts_layout(text: str) -> bool:
    return _is_header(text) or _is_column(text)


def is_marked_layout(lines: Sequence[TextLine]) -> bool:
    """Whether something but cards shows that these lines are a layout."""
    return any(re.match("[:<]", line.text) or _is_header(line.text) for line in lines)


def _is_header(text: str) -> bool:
    """With no colon it may be a title, such as "FreeCell 617"."""
    if not (header := _HEADER.fullmatch(text)):
        return False
    has_colon = re.match(r"[^:=]{1,12}[:=]", text)
    return bool(has_colon or _HEIGHT.match(header[4]) or mostly_cards(header[4]))


def _is_column(text: str) -> bool:
    return text.startswith(":") or mostly_cards(_unmarked(text[:200]))


def _unmarked(text: str) -> str:
    """Without the marks of face-down cards, and with A for an ace that is written as 1."""
    return re.sub(r"(?i)\b1(?=[CSHD]\b)", "A", re.sub("[<>]", " ", text))


def split_layout(lines: Sequence[TextLine], most_columns: int) -> LayoutLines:
    """The layout that `lines` start with. What follows it may be a solution, or more layouts."""
    found = LayoutLines({}, [], [])
    for at, line in enumerate(lines):
        is_full = len(found.columns) >= most_columns
        if numbered := re.match(rf"{len(found.columns) + 1}[:.)](?= |$)", line.text):
            line = line._replace(text=line.text[numbered.end() :].strip() or ":")
        if len(found.columns) > MOST_COLUMNS:
            raise NotationError(f"A layout has at most {MOST_COLUMNS} columns.")
        if len(line.text) > _LONGEST_LINE and not is_full:
            raise NotationError(f"Line {line.number} has more than {_LONGEST_LINE:,} characters.")
        if len(line.text) > _LONGEST_LINE:
            break
        if header := _HEADER.fullmatch(line.text):
            kind = next(kind for kind, given in zip(_KINDS, header.groups(), strict=False) if given)
            if kind in found.headers and found.columns:
                break
            if earlier := found.headers.get(kind):
                with reading(line):
                    raise NotationError(f"{kind} was already given on line {earlier.number}.")
            found.headers[kind] = line._replace(text=header[4].strip(SEPARATORS))
        elif is_full and solution_words([line]) and not _is_all_cards(line.text):
            break
        elif _is_column(line.text) or (line.text in _NO_CARD and not is_full):
            found.columns.append(line)
        elif not is_full and any(_is_column(each.text) for each in lines[at + 1 : at + 2]):
            with reading(line):
                raise NotationError(f"Expected a column of cards, not {quoted(line.text)}.")
        else:
            break
    else:
        return found
    return found._replace(rest=list(lines[at:]))


def _is_all_cards(text: str) -> bool:
    with suppress(NotationError):
        return bool(cards_in(text))
    return False


def read_layout(table: Table, layout: LayoutLines) -> Position:
    """Compulsory moves are left to be made."""
    try:
        return _position(table, layout)
    except NotationError as error:
        if not (games := games_that_fit(layout)) or table.rules.name in games:
            raise
        fault = f"It does not fit {label(table.rules)}." if _beyond_layouts(table) else error
        raise NotationError(
            f"{fault} This could be a deal of {listed(games)}. Choose its game first, or put a "
            f"line such as 'game: {games[0]}' above it."
        ) from None


def games_that_fit(layout: LayoutLines) -> list[str]:
    """The first few named games whose deal has piles of just these sizes."""
    games: list[str] = []
    for name, rules in NAMED_GAMES.items():
        table = table_for(rules)
        if len(table.tableau) == len(layout.columns) and len(games) < 4:
            with suppress(NotationError):
                games += [name] * _is_as_dealt(table, _position(table, layout).piles)
    return games


def _position(table: Table, layout: LayoutLines) -> Position:
    if lacking := _beyond_layouts(table):
        raise NotationError(
            f"A layout with a column on each line can't show {lacking}, as {label(table.rules)} "
            "needs. Give each pile a label, as in 'T1: 7H 6S', or put 'deck:' before a deck."
        )
    piles: list[Pile] = [()] * len(table.specs)
    columns = {line.number: _read_column(line) for line in layout.columns}
    _check_not_rows(table, layout, [len(cards) for cards, _ in columns.values()])
    if line := layout.headers.get("Talon"):
        with reading(line):
            cards = () if line.text in _NO_CARD else cards_in(_unmarked(line.text))
            if table.stock is not None:
                piles[table.stock] = cards[::-1]
            elif cards:
                raise NotationError(f"There is a talon here, but {label(table.rules)} has none.")
    if line := layout.headers.get("Freecells"):
        with reading(line):
            cells = _read_cells(table, line)
        piles[table.cells.start : table.cells.start + len(cells)] = cells
    if table.hole is None:
        _put_out(table, piles, layout.headers.get("Foundations"))
    is_begun = any(piles[at] for at in (*table.cells, *table.foundations))
    placed = dict(zip(table.tableau, _column_rows(table, layout, is_begun), strict=True))
    for place, row in placed.items():
        piles[place] = columns[row][0] if row in columns else ()
    if table.hole is not None and (line := layout.headers.get("Foundations")):
        with reading(line):
            piles[table.hole] = _hole(table, piles, line.text)
    position = checked_position(table, piles, ACE)
    # Many writers mark no card, and some mark those of Whitehead as if it were Klondike.
    is_marked = table.tableau_spec.face_down and any(down for _, down in columns.values())
    if _is_as_dealt(table, piles) and not is_marked:
        return position
    unseen = list(position.unseen)
    for place, row in placed.items():
        unseen[place] = columns[row][1] if row in columns else 0
        if unseen[place] > position.most_unseen(place):
            raise NotationError(f"Line {row}: The < > hold a card that the rules show face up.")
    return position._replace(unseen=tuple(unseen))


def _beyond_layouts(table: Table) -> str | None:
    if table.reserves:
        return "a reserve"
    if table.mechanic or table.discard is not None:
        return "such piles"
    is_plain = table.by_suit and table.base_rank == ACE and len(table.groups) == 1
    if not (is_plain or table.removes or table.hole is not None):
        return "such foundations"
    return None


def _is_as_dealt(table: Table, piles: Sequence[Pile]) -> bool:
    return all(len(piles[at]) == table.specs[at].dealt for at in (*table.tableau, *table.cells))


def _read_column(line: TextLine) -> tuple[Pile, int]:
    """Its cards, and how many are face down."""
    text = line.text.removeprefix(":").strip()
    hidden, _, shown = text.rpartition(">")
    with reading(line):
        if "<" in shown or not re.fullmatch(r"(?:<[^<>]*>[ ,;]*)*", hidden + ">" * bool(hidden)):
            raise NotationError("Face-down cards come first, each between < and >, as in <7H>.")
        down = cards_in(_unmarked(hidden))
        return down + (() if shown in _NO_CARD else cards_in(_unmarked(shown))), len(down)


def _check_not_rows(table: Table, layout: LayoutLines, lengths: list[int]) -> None:
    """Deals are also written as they lie on the screen, or as a deck of so many cards to a line."""
    sizes = [table.specs[place].dealt for place in table.tableau]
    if (
        lengths == sizes
        or len(lengths) < 2
        or any(re.match("[:<]", c.text) for c in layout.columns)
    ):
        return
    rows = [sum(size > row for size in sizes) for row in range(max(sizes))]
    is_wrapped = len(set(lengths[:-1])) == 1 and lengths[-1] <= lengths[0]
    if lengths == rows or (is_wrapped and sum(lengths) == table.size and not layout.headers):
        raise NotationError(
            "These lines could be columns, or the cards in the order that they are dealt. If they "
            "are columns, start each with a colon. If they are in dealing order, put the line "
            "'deck:' above them, or give them to Game as deck=."
        )


def _column_rows(table: Table, layout: LayoutLines, is_begun: bool) -> Sequence[int]:
    """The number of the line for each column. PySolFC leaves a blank line for an empty one."""
    rows, wanted = [line.number for line in layout.columns], len(table.tableau)
    if len(rows) == wanted:
        return rows
    if len(rows) < wanted and (rows or is_begun):
        headers = [line.number for line in layout.headers.values()]
        first = max(headers) + 1 if headers else rows[0]
        last = max(rows, default=first)
        # Blank lines at the end are often lost, but a deal of another game must not pass for one.
        fits = last - first < wanted if is_begun else last - first + 1 == wanted
        if fits and first <= min(rows, default=first):
            return range(first, first + wanted)
    advice = " Write a colon alone for an empty one." * (len(rows) < wanted)
    if len(rows) == 1:
        advice = " If it is a deck, put 'deck:' before it."
    raise NotationError(
        f"The layout has {counted(len(rows), 'column')}, but {label(table.rules)} has "
        f"{wanted}.{advice}"
    )


def _read_cells(table: Table, line: TextLine) -> list[Pile]:
    words = re.findall(r"[-*]+|[^-*]+", _unmarked(line.text))
    cells: list[Pile] = [
        cell
        for word in words
        for cell in ([()] if word[0] in "-*" else [(card,) for card in cards_in(word)])
    ]
    if spaced := _SPACED_CELLS.fullmatch(line.raw):
        slots = re.findall("....", spaced[1].rstrip())
        if len(slots) <= len(table.cells):
            cells = [cards_in(_unmarked(slot)) for slot in slots]
    if any(cells[len(table.cells) :]):
        used = max(at for at, cell in enumerate(cells, start=1) if cell)
        raise NotationError(
            f"That needs {counted(used, 'cell')}, but {label(table.rules)} has {len(table.cells)}."
        )
    return cells[: len(table.cells)]


def _put_out(table: Table, piles: list[Pile], line: TextLine | None) -> None:
    if line is None:
        for place, rank, suit in table.starters:
            piles[place] = (card_of(rank, suit),)
        return
    taken: set[int] = set()
    with reading(line):
        for suit, height in _read_heights(line.text):
            if table.removes and height not in (0, table.ranks):
                raise NotationError("In this game, only a whole suit goes to a foundation.")
            if not height:
                continue
            homes = (at for at, each in table.foundation.items() if each.suit in suit)
            if (home := next((at for at in homes if at not in taken), None)) is None:
                raise NotationError(f"This game has no foundation left for {suit}.")
            taken.add(home)
            piles[home] = tuple(card_of(rank, suit) for rank in range(ACE, height + 1))


def _read_heights(text: str) -> Iterator[tuple[str, int]]:
    at = len(text) * (text in _NO_CARD)
    while at < len(text):
        if not (match := _HEIGHT.match(text, at)):
            raise NotationError(
                f"Expected a suit and its top rank, as in H-5 or C-0, not {quoted(text[at:])}."
            )
        rank, at = match[2].upper(), match.end()
        yield (
            Card.parse(f"A{match[1]}").suit,
            int(rank) if rank.isdigit() else RANKS.index(rank) + 1,
        )


def _hole(table: Table, piles: list[Pile], text: str) -> Pile:
    """Only its top card is written. Those that are nowhere else lie under that."""
    top = () if text in _NO_CARD else cards_in(_unmarked(text))
    if len(top) > 1:
        raise NotationError("This game has one foundation, so give only its top card.")
    under = Counter(table.cards) - Counter(card for pile in (*piles, top) for card in pile)
    return (*under.elements(), *top) if top else ()


def write_layout(position: Position) -> str:
    table, piles = position.table, position.piles
    lacking = _beyond_layouts(table)
    if lacking or (position.waste and table.hole != table.waste):
        raise NotationError(f"It has no way to show {lacking or 'cards on the waste'}.")
    lines = []
    if table.stock is not None and not table.gathers:
        lines.append(_line("Talon:", *position.stock[::-1]))
    if table.hole is not None:
        lines.append(_line("Foundations:", *(piles[table.hole][-1:] or "-")))
    elif position.cards_out() or not lines:  # Klondike-Solver reads only a talon and columns
        lines.append(_line("Foundations:", *_heights(position)))
    if table.cells:
        lines.append(
            _line("Freecells:", *(piles[at][0] if piles[at] else "-" for at in table.cells))
        )
    for place in table.tableau:
        pile, down = piles[place], position.unseen[place]
        lines.append(_line(*(f"<{card}>" for card in pile[:down]), *pile[down:]) or ":")
    return "\n".join(lines) + "\n"


def _line(*words: object) -> str:
    return " ".join(map(str, words))


def _heights(position: Position) -> Iterator[str]:
    piles = [position.piles[place] for place in position.table.foundations]
    for suit in _SUIT_ORDER:
        heights = [len(pile) for pile in piles if pile and pile[0].suit == suit]
        yield from (f"{suit}-{('0' + RANKS)[height]}" for height in heights or [0])
