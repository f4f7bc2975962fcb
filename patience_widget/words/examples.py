"""Moves that show a rule at work. The engine says whether each is legal."""

from collections.abc import Iterator
from typing import NamedTuple

from ..engine.cards import ACE, ALL_RANKS, KING, Card, Pile, pretty
from ..engine.description import KINDS, Shift, Table
from ..engine.legality import broken_clause
from ..engine.position import Position
from .narration import run_words

_USUAL_BASE = 12


class Example(NamedTuple):
    position: Position  # with only the cards that matter
    shift: Shift
    words: str
    legal: bool

    def __str__(self) -> str:
        return f"{'Yes' if self.legal else 'No'}: {self.words}"


class _Case(NamedTuple):
    piles: dict[int, Pile]
    shift: Shift
    remark: str = ""


def examples(table: Table, topic: str, base_rank: int | None) -> tuple[Example, ...]:
    base = table.base_rank or base_rank or _USUAL_BASE
    sets = {"foundation": _foundations, "tableau": _building, "gap": _gaps}
    if topic not in sets or (topic != "foundation" and len(table.tableau) < 2):
        return ()
    return tuple(_judged(table, base, case) for case in sets[topic](table, base))


def _judged(table: Table, base: int, case: _Case) -> Example:
    piles = tuple(case.piles.get(place, ()) for place in range(len(table.names)))
    position = Position(table, piles, (0,) * len(piles), base, table.redeals)
    cards, under = position.touched(case.shift)
    where = f"on {pretty(under[-1])}" if under else f"into a {table.words.gap}"
    words = f"{run_words(cards)} {where}{case.remark}"
    return Example(position, case.shift, words, not broken_clause(position, case.shift))


def _foundations(table: Table, base: int) -> Iterator[_Case]:
    source = table.tableau[0]
    hearts = [at for at, each in table.foundation.items() if each.suit == "H"]
    place, run = hearts[0], table.sequence(hearts[0], base)

    def onto(height: int, *cards: Card, remark: str = "") -> _Case:
        return _Case({source: cards, place: run[:height]}, Shift(source, place, len(cards)), remark)

    yield onto(1, run[1])
    yield onto(1, Card(run[1].rank, "D"))
    if base not in (ACE, KING):
        yield onto(run.index(Card(ACE, "H")), Card(ACE, "H"))
    if table.tableau_spec.lifts:
        yield onto(3, run[5], run[4], run[3], remark=", lifted")
        yield onto(3, *run[3:6], remark=", lifted")
    if "FK" in table.groups:
        down = table.sequence(hearts[-1], base)
        yield _Case({source: down[1:2], hearts[-1]: down[:1]}, Shift(source, hearts[-1]))


def _building(table: Table, base: int) -> Iterator[_Case]:
    if not (order := table.tableau_spec.builds):
        return
    high, step, (source, target) = _clear_of(base), order.steps[-1], table.tableau[:2]

    def onto(under: Card, *cards: Card, size: int = 1, remark: str = "") -> _Case:
        return _Case({source: cards, target: (under,)}, Shift(source, target, size), remark)

    def follower(under: Card) -> Card:
        suits = "HSDC" if under.suit == "S" else "SHCD"
        cards = [Card((under.rank + step - 1) % KING + 1, suit) for suit in suits]
        return next((card for card in cards if order.suits_fit(card, under)), cards[0])

    top, corner = Card(high, "S"), Card(ACE if step < 0 else KING, "S")
    yield onto(top, follower(top))
    rivals = [Card(follower(top).rank, suit) for suit in "CHS"]
    yield onto(top, next((card for card in rivals if not order.fits(card, top)), rivals[-1]))
    yield onto(follower(top), top)
    if base not in (ACE, KING):
        yield onto(corner, follower(corner))
    run = follower(top), follower(follower(top))
    yield onto(top, *run, size=2, remark=", together")


def _gaps(table: Table, base: int) -> Iterator[_Case]:
    spec, (source, target) = table.tableau_spec, table.tableau[:2]
    card = Card(_clear_of(base), "H")
    if spec.refill:
        return
    if spec.gap_ranks != ALL_RANKS:
        for each in (Card(max(spec.gap_ranks, default=KING), "S"), card):
            yield _Case({source: (Card(3, "C"), each)}, Shift(source, target))
    elif (spec.gap_waits or spec.gap_sources != KINDS) and table.reserves and table.waste:
        piles: dict[int, Pile] = {table.reserves[0]: (card,), table.waste: (Card(card.rank, "S"),)}
        yield _Case(piles, Shift(table.reserves[0], target), ", from the reserve")
        remark = f", from the {table.words.waste} while the reserve has cards"
        yield _Case(piles, Shift(table.waste, target), remark)


def _clear_of(base: int) -> int:
    """A rank that, with the two below it, has nothing to do with the base cards."""
    return 5 if 6 <= base <= 8 else 8
