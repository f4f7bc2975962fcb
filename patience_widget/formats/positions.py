"""A position as plain text. docs/notation.md gives the format."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product

from ..engine.cards import KING, RANKS, Card, Pile, find_card, rank_name
from ..engine.compiler import table_for
from ..engine.dealing import as_dealt, deck_fault
from ..engine.description import Table
from ..engine.errors import NotationError, counted, quoted, whole_number
from ..engine.position import Position
from ..engine.rules import RuleSet
from .decks import cards_in
from .labelled_lines import FORMAT, read_labelled
from .notation import place_named
from .partial_positions import ANY_CARD, MORE_CARDS, Sketch, filled, with_runs_shown
from .rule_lines import read_rule_lines, write_rules
from .text_lines import TextLine, reading
from .values import typed_value

_LONGEST_TEXT = 100_000
_NO_CARDS = ("-", "--", "empty", "(empty)", "none")


def write_position(position: Position) -> str:
    rules = write_rules(position.table.rules)
    return "\n".join([f"format: {FORMAT}", *rules, *write_piles(position)])


def write_piles(position: Position) -> Iterator[str]:
    table = position.table
    if table.base_rank is None:
        yield f"base: {RANKS[position.base_rank - 1]}"
    if table.redeals:
        yield f"redeals left: {position.redeals_left}"
    usual = as_dealt(table, position.piles, position.base_rank, None).unseen
    for name, place in position.table.places.items():
        cards, unseen = list(map(str, position.piles[place])), position.unseen[place]
        hidden = [f"[{' '.join(cards[:unseen])}]"] if unseen or usual[place] else []
        yield " ".join([f"{name}:", *hidden, *cards[unseen:]])


def read_position(
    text: str, fill: bool = False, rules: RuleSet | None = None, show_runs: bool = True
) -> Position:
    """With `fill`, cards may be left out. `rules` serve if the text names none.

    Compulsory moves are left to be made. With `fill` and `show_runs`, a typed run is face up.
    """
    lines, lists = read_labelled(text, "A position", _LONGEST_TEXT)
    if "deal" in lines and ":" not in lines["deal"].raw:
        del lines["deal"]  # a title, such as "Deal 15"
    if line := lines.get("deal") or next((each[0] for each in lists.values()), None):
        with reading(line):
            raise NotationError("This belongs to a saved game, which Game.parse reads.")
    lines.pop("format", None)
    rules = read_rule_lines(lines.pop("game", None), lines.pop("rules", None), rules)
    return position_from(table_for(rules), lines, fill, show_runs)


def position_from(
    table: Table, lines: dict[str, TextLine], fill: bool = False, show_runs: bool = True
) -> Position:
    """`lines` holds the piles, and any base rank and redeals left."""
    base_line, redeals_line = lines.pop("base", None), lines.pop("redeals left", None)

    piles: list[Pile] = [()] * len(table.names)
    marked: dict[int, tuple[TextLine, int]] = {}
    foundations: list[tuple[TextLine, str, Pile]] = []
    sketches: dict[int, Sketch] = {}
    held = Counter[Card]()
    for name, line in lines.items():
        with reading(line):
            if fill and name in table.groups:
                foundations += [(line, name, run) for run in _read_tops(table, name, line.text)]
                if table.base_rank is None and not base_line:
                    _check_one_base(foundations, name)
                continue
            place = place_named(table, name)
            sketch, unseen = _read_pile(line.text, fill and place not in table.foundations)
            cards = tuple(card for card in sketch if isinstance(card, Card))
            if unseen is not None:
                marked[place] = line, unseen
            if place in table.cells and (len(sketch) > 1 or MORE_CARDS in sketch):
                raise NotationError("A cell holds one card.")
            if place not in table.foundations:
                _count(held, cards, table)
        if place not in table.foundations:
            piles[place], sketches[place] = cards, sketch
        elif cards:
            foundations.append((line, name, cards))

    base_rank = _read_base(table, base_line, [cards for *_, cards in foundations])
    for line, name, cards in foundations:
        with reading(line):
            place, cards = _foundation_for(table, piles, name, cards, base_rank, fill)
            piles[place] = sketches[place] = cards
            _count(held, cards, table)
    if fill:
        piles = filled(table, base_rank, sketches)
    if fault := deck_fault((card for pile in piles for card in pile), table.packs):
        few = 2 * sum(map(len, piles)) < table.size
        advice = " State.parse(text, fill=True) fills in the cards that are left out." * few
        raise NotationError(f"The position {fault}.{advice}")
    redeals = _read_redeals(table, redeals_line)
    position = as_dealt(table, piles, base_rank, redeals)
    if fill and show_runs:
        unmarked = {at: sketch for at, sketch in sketches.items() if at not in marked}
        position = with_runs_shown(position, unmarked)
    return _with_marks(position, marked)


def restated(dealt: Position, lines: dict[str, TextLine]) -> Position:
    """`dealt` with any base rank and redeals left that `lines` give."""
    table, line = dealt.table, lines.get("base")
    return dealt._replace(
        base_rank=_read_base(table, line, []) if line else dealt.base_rank,
        redeals_left=_read_redeals(table, lines.get("redeals left")),
    )


def _count(held: Counter[Card], cards: Pile, table: Table) -> None:
    held.update(cards)
    for card in cards:
        if held[card] > table.packs:
            packs = counted(table.packs, "pack")
            raise NotationError(f"That makes too many of {card} for a game with {packs}.")


def _read_pile(text: str, fill: bool) -> tuple[Sketch, int | None]:
    if text.lower() in _NO_CARDS:
        return (), None
    if not text.startswith("["):
        return _read_sketch(text, fill), None
    hidden, bracket, shown = text[1:].partition("]")
    if not bracket:
        raise NotationError("The [ before the unseen cards has no ].")
    unseen = _read_sketch(hidden, fill)
    if MORE_CARDS in unseen:
        raise NotationError("Brackets count their cards, so write ? for each, and not ...")
    return unseen + _read_sketch(shown, fill), len(unseen)


def _read_sketch(text: str, fill: bool) -> Sketch:
    if not fill:
        if ANY_CARD in text.split() or MORE_CARDS in text.split():
            raise NotationError(
                "? and ... stand for cards only with fill=True, and never on a foundation."
            )
        return cards_in(text)
    parts = re.split(r"(\?|\.\.\.)", text)
    if parts.count(MORE_CARDS) > 1:
        raise NotationError("A pile may have ... only once.")
    return tuple(
        item
        for part in parts
        for item in ((part,) if part in (ANY_CARD, MORE_CARDS) else cards_in(part))
    )


def _read_base(table: Table, line: TextLine | None, foundations: list[Pile]) -> int:
    if line:
        with reading(line):
            card = find_card(line.text + " S") or find_card(line.text)
            if card is None:
                raise NotationError(f"{quoted(line.text)} is not a rank.")
            if table.base_rank not in (None, card.rank):
                raise NotationError(f"This game's base rank cannot be {rank_name(card.rank)}.")
            return card.rank
    if table.base_rank is None and not foundations:
        raise NotationError("With no foundation begun, a position needs a line such as 'base: Q'.")
    return table.base_rank or foundations[0][0].rank


def _read_redeals(table: Table, line: TextLine | None) -> int | None:
    if not line:
        return table.redeals
    with reading(line):
        if table.redeals is None:
            raise NotationError("This game does not count its redeals.")
        return whole_number("redeals left", typed_value(line.text), 0, table.redeals)


def _read_tops(table: Table, group: str, text: str) -> list[Pile]:
    """A line such as "F: 5H 3C": a card for each foundation or, failing that, one foundation."""
    if group == "F" and len(table.groups) > 1:
        raise NotationError("Write FA for the ace piles and FK for the king piles.")
    cards = tuple(card for card in _read_pile(text, fill=False)[0] if isinstance(card, Card))
    if len({card.suit for card in cards}) == 1 and 4 * len(cards) > len(table.groups[group]):
        return [cards]
    return [(card,) for card in cards]


def _check_one_base(foundations: list[tuple[TextLine, str, Pile]], group: str) -> None:
    if len({cards[0].rank for _, name, cards in foundations if name == group}) > 1:
        raise NotationError("These top cards need a line such as 'base: Q'.")


def _foundation_for(
    table: Table, piles: list[Pile], name: str, cards: Pile, base_rank: int, fill: bool
) -> tuple[int, Pile]:
    """Each place belongs to a suit, which a person typing need not know.

    With `fill`, the top cards stand for the whole foundation, of the kind named if they can.
    """
    if name in table.groups:
        searches = [(table.groups[name], KING)]
    else:
        named = table.places[name]
        anywhere, alike = (named, *table.foundations), table.groups[table.foundation[named].group]
        searches = [(anywhere, 1), *([((named, *alike), KING), (anywhere, KING)] if fill else [])]
    for places, starts in searches:
        for start, place in product(range(starts), places):
            whole = table.sequence(place, base_rank)[: start + len(cards)]
            if not piles[place] and whole[start:] == cards:
                return place, whole
    raise NotationError(
        f"{quoted(' '.join(map(str, cards)))} fits no free foundation: "
        f"each runs in one suit from its base card, and the base rank is {rank_name(base_rank)}."
    )


def _with_marks(position: Position, marked: dict[int, tuple[TextLine, int]]) -> Position:
    unseen = list(position.unseen)
    for place, (line, count) in marked.items():
        with reading(line):
            if count > unseen[place]:
                raise NotationError("The brackets hold a card that the rules show face up.")
        unseen[place] = count
    return position._replace(unseen=tuple(unseen))
