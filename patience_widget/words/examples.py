"""Moves that show a rule at work. The engine says whether each is legal."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..engine.cards import ACE, ALL_RANKS, SUITS, Card, Pile, pretty
from ..engine.description import Shift, Table
from ..engine.legality import broken_clause
from ..engine.pile_spec import KINDS
from ..engine.position import Position
from .narration import destination, run_words

_USUAL_BASE = 12
_FEWEST_RANKS = 6  # for the examples of building


class Example(NamedTuple):
    position: Position  # with only the cards that matter
    shift: Shift
    other: Pile  # the card that they would go on or beside, if there is one
    words: str
    legal: bool

    def __str__(self) -> str:
        return f"{'Yes' if self.legal else 'No'}: {self.words}"


class _Case(NamedTuple):
    piles: dict[int, Pile]
    shift: Shift
    remark: str = ""
    beside: int | None = None  # the place to picture, if it is not the target


def examples(table: Table, topic: str, base_rank: int | None) -> tuple[Example, ...]:
    base = table.base_rank or base_rank or min(_USUAL_BASE, table.ranks - 1)
    sets = {"tableau": _building, "gap": _gaps}
    if topic == "foundation":
        cases = _WAYS_OUT.get(table.mechanic or table.removes, _foundations)(table, base)
    elif topic in sets and len(table.tableau) > 1 and table.ranks >= _FEWEST_RANKS:
        cases = sets[topic](table, base)
    else:
        return ()
    return tuple(_judged(table, base, case) for case in cases)


def _judged(table: Table, base: int, case: _Case) -> Example:
    piles = tuple(case.piles.get(place, ()) for place in table.everywhere)
    position = Position(table, piles, (0,) * len(piles), base, table.redeals)
    cards, under = position.touched(case.shift)
    where = f"on {pretty(under[-1])}" if under else f"into a {table.words.gap}"
    if (
        table.is_pair(case.shift)
        or table.mechanic
        or (case.shift.target in table.foundations and not under)
    ):
        where = destination(position, case.shift.target)
    legal = not broken_clause(position, case.shift)
    other = under if case.beside is None else piles[case.beside][-1:]
    return Example(position, case.shift, other, f"{run_words(cards)} {where}{case.remark}", legal)


def _foundations(table: Table, base: int) -> Iterator[_Case]:
    if not table.by_suit:
        yield from (_steps if table.hole is None else _hole)(table, base)
        return
    source, suit = table.tableau[-1], table.suits[2]
    hearts = [at for at, each in table.foundation.items() if each.suit == suit]
    place, run = hearts[0], table.sequence(hearts[0], base)

    def onto(height: int, *cards: Card, remark: str = "") -> _Case:
        return _Case({source: cards, place: run[:height]}, Shift(source, place, len(cards)), remark)

    yield onto(1, run[1])
    yield onto(1, Card(run[1].rank, "D") if table.suits == SUITS else run[2])
    if base not in (ACE, table.ranks):
        yield onto(run.index(Card(ACE, suit)), Card(ACE, suit))
    if table.tableau_spec.lifts and table.ranks >= _FEWEST_RANKS:
        yield onto(3, run[5], run[4], run[3], remark=", lifted")
        yield onto(3, *run[3:6], remark=", lifted")
    if "FK" in table.groups:
        down = table.sequence(hearts[-1], base)
        yield _Case({source: down[1:2], hearts[-1]: down[:1]}, Shift(source, hearts[-1]))


def _building(table: Table, base: int) -> Iterator[_Case]:
    if not ((order := table.tableau_spec.builds) and order.steps):
        return
    high, step, (source, target) = _clear_of(table, base), order.steps[-1], table.tableau[:2]

    def onto(under: Card, *cards: Card, size: int = 1, remark: str = "") -> _Case:
        return _Case({source: cards, target: (under,)}, Shift(source, target, size), remark)

    def follower(under: Card) -> Card:
        suits = "HSDC" if under.suit == "S" else "SHCD"
        cards = [
            Card((under.rank + step - 1) % table.ranks + 1, suit)
            for suit in suits
            if suit in table.suits
        ]
        return next((card for card in cards if order.suits_fit(card, under)), cards[0])

    top, corner = Card(high, table.suits[1]), Card(ACE if step < 0 else table.ranks, table.suits[1])
    yield onto(top, follower(top))
    rivals = [Card(follower(top).rank, suit) for suit in "CHS" if suit in table.suits]
    rival = next((card for card in rivals if not order.fits(card, top)), rivals[-1])
    if rival != follower(top):
        yield onto(top, rival)
    yield onto(follower(top), top)
    if base not in (ACE, table.ranks):
        yield onto(corner, follower(corner))
    run = follower(top), follower(follower(top))
    spec = table.tableau_spec
    if spec.together or spec.sizes.any_order:
        own = Card(run[1].rank, run[0].suit) if spec.together else Card(table.ranks, run[0].suit)
        yield onto(top, run[0], own, size=2, remark=", together")
    if spec.together:
        others = [Card(run[1].rank, suit) for suit in table.suits if suit != run[0].suit]
        for card in [each for each in others if order.fits(each, run[0])][
            : not spec.sizes.needs_room
        ]:
            yield onto(top, run[0], card, size=2, remark=", together")
    elif not spec.sizes.any_order:
        yield onto(top, *run, size=2, remark=", together")


def _gaps(table: Table, base: int) -> Iterator[_Case]:
    spec, (source, target) = table.tableau_spec, table.tableau[:2]
    card = Card(_clear_of(table, base), table.suits[2])
    if spec.refill or not spec.gap_ranks:
        return
    if spec.gap_ranks != ALL_RANKS:
        for each in (Card(max(spec.gap_ranks), table.suits[1]), card):
            yield _Case({source: (Card(3, "C"), each)}, Shift(source, target))
    elif (spec.gap_waits or spec.gap_sources != KINDS) and table.reserves and table.waste:
        piles: dict[int, Pile] = {
            table.reserves[0]: (card,),
            table.waste: (Card(card.rank, table.suits[1]),),
        }
        yield _Case(piles, Shift(table.reserves[0], target), ", from the reserve")
        remark = f", from the {table.words.waste} while the reserve has cards"
        yield _Case(piles, Shift(table.waste, target), remark)


def _clear_of(table: Table, base: int) -> int:
    """A rank that, with the two below it, has nothing to do with the base cards."""
    return 5 if 6 <= base <= 8 or table.ranks < 9 else 8


def _hole(table: Table, base: int) -> Iterator[_Case]:
    source, hole, suits = table.tableau[-1], table.out_places[0], table.suits
    middle = table.ranks // 2 + 1
    for rank, under in (
        (middle + 1, middle),
        (middle - 1, middle),
        (middle, middle),
        (ACE, table.ranks),
    ):
        yield _Case(
            {source: (Card(rank, suits[2]),), hole: (Card(under, suits[1]),)}, Shift(source, hole)
        )


def _steps(table: Table, base: int) -> Iterator[_Case]:
    source, place = table.tableau[-1], table.foundations[2]
    run = table.sequence(place, base)
    run = tuple(Card(card.rank, table.suits[1]) for card in run)
    for card in (Card(run[1].rank, table.suits[2]), Card(run[0].rank + 1, table.suits[1])):
        yield _Case({source: (card,), place: run[:1]}, Shift(source, place), ", in steps of three")


def _whole_suits(table: Table, base: int) -> Iterator[_Case]:
    source = table.tableau[-1]
    yield _Case(
        {source: (Card(ACE, table.suits[1]),)}, Shift(source, table.foundations[0]), ", alone"
    )


def _pairs(table: Table, base: int) -> Iterator[_Case]:
    (*_, other, source), suits = (
        table.tableau if len(table.tableau) > 1 else (0, *table.tableau),
        table.suits,
    )
    low = table.ranks // 2 - 1 or ACE
    for rank in (table.ranks - low, low):
        yield _Case(
            {source: (Card(low, suits[2]),), other: (Card(rank, suits[1]),)}, Shift(source, other)
        )
    yield _Case(
        {source: (Card(table.ranks, suits[2]),)}, Shift(source, table.foundations[0]), ", alone"
    )


def _outranked(table: Table, base: int) -> Iterator[_Case]:
    for other in table.tableau[:-1][-1:]:
        for top in (Card(table.ranks, "H"), Card(ACE, "H"), Card(table.ranks, "S")):
            piles: dict[int, Pile] = {other + 1: (Card(2, "H"),), other: (top,)}
            yield _Case(
                piles,
                Shift(other + 1, table.foundations[0]),
                f", with {pretty(top)} showing",
                other,
            )


def _grid(table: Table, base: int) -> Iterator[_Case]:
    first, source = table.tableau[0], table.tableau[-1]
    for card, left in (("3H", 2), ("3S", 2), ("2H", table.ranks)):
        yield _Case(
            {first: (Card(left, "H"),), source: (Card(card),)},
            Shift(source, first + 1),
            beside=first,
        )


def _accordion(table: Table, base: int) -> Iterator[_Case]:
    for rank, suit in ((3, table.suits[0]), (2, table.suits[2]), (3, table.suits[2])):
        yield _Case({0: (Card(2, table.suits[0]),), 1: (Card(rank, suit),)}, Shift(1, 0))


def _clock(table: Table, base: int) -> Iterator[_Case]:
    pile = (Card(2, table.suits[2]),) * table.tableau_spec.dealt
    for hour in table.foundations[1::-1]:
        yield _Case({table.tableau[-1]: pile}, Shift(table.tableau[-1], hour))


_WAYS_OUT: dict[str | None, Callable[[Table, int], Iterator[_Case]]] = {
    "whole-suits": _whole_suits,
    "pairs": _pairs,
    "outranked": _outranked,
    "grid": _grid,
    "accordion": _accordion,
    "clock": _clock,
}
