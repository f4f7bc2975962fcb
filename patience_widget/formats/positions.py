"""A position as plain text. docs/notation.md gives the format."""

from collections import Counter
from collections.abc import Iterator

from ..engine.cards import ACE, RANKS, Card, Pile
from ..engine.compiler import table_for
from ..engine.dealing import as_dealt, deck_fault
from ..engine.description import Table
from ..engine.errors import NotationError, counted, whole_number
from ..engine.position import Position
from ..engine.rules import RuleSet
from .foundation_lines import (
    check_one_base,
    foundation_for,
    read_base,
    read_tops,
    suitless_foundation_for,
)
from .labelled_lines import FORMAT, read_labelled
from .partial_positions import MORE_CARDS, Sketch, filled, with_runs_shown
from .pile_lines import read_piles
from .rule_lines import read_rule_lines, write_rules
from .text_lines import TextLine, reading
from .values import typed_value

LONGEST_POSITION = 100_000
_LAST_SHUFFLE = 2**32 - 1


def write_position(position: Position) -> str:
    rules = write_rules(position.table.rules)
    return "\n".join([f"format: {FORMAT}", *rules, *write_piles(position)])


def write_piles(position: Position) -> Iterator[str]:
    table = position.table
    if table.base_rank is None and position.base_rank:
        yield f"base: {RANKS[position.base_rank - 1]}"
    if table.redeals:
        yield f"redeals left: {position.redeals_left}"
    if table.reshuffles:
        yield f"shuffle: {position.shuffle}"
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
    lines, lists = read_labelled(text, "A position", LONGEST_POSITION)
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
    settings: dict[str, TextLine] = {
        name: lines.pop(name) for name in ("base", "redeals left", "shuffle") if name in lines
    }
    marked: dict[int, tuple[TextLine, int]] = {}
    foundations: list[tuple[TextLine, str, Pile]] = []
    sketches: dict[int, Sketch] = {}
    held = Counter[Card]()
    for name, line in lines.items():
        with reading(line):
            if fill and name in table.groups and table.foundation:
                foundations += [(line, name, run) for run in read_tops(table, name, line.text)]
                if table.base_rank is None and "base" not in settings:
                    check_one_base(foundations, name)
                continue
            for place, (sketch, unseen) in read_piles(table, name, line.text, fill).items():
                if unseen is not None:
                    marked[place] = line, unseen
                if place in table.foundation:
                    foundations += [(line, name, _cards(sketch))] if sketch else []
                    continue
                _check_room(table, place, sketch, place in sketches)
                _count(held, _cards(sketch), table)
                sketches[place] = sketch
    piles = [_cards(sketches.get(place, ())) for place in table.everywhere]
    base_rank = read_base(table, settings.get("base"), [cards for *_, cards in foundations])
    spare = Counter(table.cards) - held - Counter(card for *_, run in foundations for card in run)
    for line, name, cards in foundations:
        with reading(line):
            if table.by_suit:
                place, cards = foundation_for(table, piles, name, cards, base_rank, fill)
            else:
                place, cards = suitless_foundation_for(
                    table, piles, name, cards, spare if fill else None
                )
            piles[place] = sketches[place] = cards
            _count(held, cards, table)
    if fill:
        piles = filled(table, base_rank, sketches)
    position = restated(checked_position(table, piles, base_rank), settings)
    if fill and show_runs:
        unmarked = {at: sketch for at, sketch in sketches.items() if at not in marked}
        position = with_runs_shown(position, unmarked)
    return _with_marks(position, marked)


def checked_position(table: Table, piles: list[Pile], base_rank: int) -> Position:
    """Piles that somebody wrote down, as a position, if play could go on from them."""
    if fault := deck_fault((card for pile in piles for card in pile), table, table.cards):
        few = 2 * sum(map(len, piles)) < table.size
        advice = " State.parse(text, fill=True) fills in the cards that are left out." * few
        raise NotationError(f"The position {fault}.{advice}")
    for place, pile in enumerate(piles):
        _check_room(table, place, pile, False)
    if table.mechanic == "accordion":
        row = sorted((piles[at] for at in table.tableau), key=lambda pile: not pile)
        piles = [*row, piles[-1]]
        if not row[0]:
            raise NotationError("The row needs a card, since the last one is never discarded.")
    if table.removes == "outranked" and any(card.rank == ACE for card in piles[-1]):
        raise NotationError("An ace is never discarded, so each needs a place in the position.")
    if table.gathers and piles[0]:
        raise NotationError("This game deals every card, so none can be in the stock.")
    return as_dealt(table, piles, base_rank, table.redeals)


def restated(dealt: Position, lines: dict[str, TextLine]) -> Position:
    """`dealt` with any base rank, redeals left and shuffle that `lines` give."""
    table, line = dealt.table, lines.get("base")
    return dealt._replace(
        base_rank=read_base(table, line, []) if line else dealt.base_rank,
        redeals_left=_read_redeals(table, lines.get("redeals left")),
        shuffle=_read_shuffle(table, lines["shuffle"]) if "shuffle" in lines else dealt.shuffle,
    )


def _cards(sketch: Sketch) -> Pile:
    return tuple(card for card in sketch if isinstance(card, Card))


def _check_room(table: Table, place: int, sketch: Sketch, is_given: bool) -> None:
    if is_given:
        raise NotationError(f"{table.names[place]} was already given.")
    most = table.specs[place].capacity
    if most and (len(sketch) > most or (most == 1 and MORE_CARDS in sketch)):
        cards = "one card" if most == 1 else f"at most {most} cards"
        raise NotationError(f"A {table.word(table.kinds[place])} holds {cards}.")


def _count(held: Counter[Card], cards: Pile, table: Table) -> None:
    held.update(cards)
    for card in cards:
        if card not in table.cards:
            raise NotationError(f"This game is played without {card}.")
        if held[card] > table.copies:
            packs = counted(table.packs, "pack")
            raise NotationError(f"That makes too many of {card} for a game with {packs}.")


def _read_shuffle(table: Table, line: TextLine) -> int:
    with reading(line):
        if not table.reshuffles:
            raise NotationError("This game has no redeal that shuffles.")
        return whole_number("shuffle", typed_value(line.text), 0, _LAST_SHUFFLE)


def _read_redeals(table: Table, line: TextLine | None) -> int | None:
    if not line:
        return table.redeals
    with reading(line):
        if table.redeals is None:
            raise NotationError("This game does not count its redeals.")
        return whole_number("redeals left", typed_value(line.text), 0, table.redeals)


def _with_marks(position: Position, marked: dict[int, tuple[TextLine, int]]) -> Position:
    unseen = list(position.unseen)
    for place, (line, count) in marked.items():
        with reading(line):
            if count > position.most_unseen(place):
                raise NotationError("The brackets hold a card that the rules show face up.")
        unseen[place] = count
    return position._replace(unseen=tuple(unseen))
