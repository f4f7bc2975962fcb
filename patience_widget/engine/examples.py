"""Moves that show a rule at work. The engine says whether each is legal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .cards import ACE, KING, Card, Pile, pretty
from .clauses import builds_on, touched
from .legality import broken_clause, run_words
from .table import RESERVE, STOCK, WASTE, Position, Shift, Table

_USUAL_BASE = 12


class Example(NamedTuple):
    position: Position  # with only the cards that matter
    shift: Shift
    words: str
    legal: bool

    def __str__(self) -> str:
        return f"{'Yes' if self.legal else 'No'}: {self.words}"


class _Scene(NamedTuple):
    piles: dict[int, Pile]
    shift: Shift
    remark: str = ""


def examples(table: Table, topic: str, base_rank: int | None) -> tuple[Example, ...]:
    base = table.rules.base_rank or base_rank or _USUAL_BASE
    sets = {"foundation": _foundations, "tableau": _building, "gap": _gaps}
    if topic not in sets or (topic != "foundation" and len(table.tableau) < 2):
        return ()
    return tuple(_judged(table, base, scene) for scene in sets[topic](table, base))


def _judged(table: Table, base: int, scene: _Scene) -> Example:
    piles = tuple(scene.piles.get(place, ()) for place in range(len(table.names)))
    position = Position(table, piles, (0,) * len(piles), base, table.rules.redeals)
    cards, under = touched(position, scene.shift)
    where = f"on {pretty(under[-1])}" if under else f"into a {table.words.gap}"
    words = f"{run_words(cards)} {where}{scene.remark}"
    return Example(position, scene.shift, words, not broken_clause(position, scene.shift))


def _foundations(table: Table, base: int) -> Iterator[_Scene]:
    source = table.tableau[0]
    hearts = [at for at, each in table.foundation.items() if each.suit == "H"]
    place, run = hearts[0], table.sequence(hearts[0], base)

    def onto(height: int, *cards: Card, remark: str = "") -> _Scene:
        return _Scene(
            {source: cards, place: run[:height]}, Shift(source, place, len(cards)), remark
        )

    yield onto(1, run[1])
    yield onto(1, Card(run[1].rank, "D"))
    if base not in (ACE, KING):
        yield onto(run.index(Card(ACE, "H")), Card(ACE, "H"))
    if table.rules.lifts:
        yield onto(3, run[5], run[4], run[3], remark=", lifted")
        yield onto(3, *run[3:6], remark=", lifted")
    if table.rules.foundations == "up-and-down":
        down = table.sequence(hearts[-1], base)
        yield _Scene({source: down[1:2], hearts[-1]: down[:1]}, Shift(source, hearts[-1]))


def _building(table: Table, base: int) -> Iterator[_Scene]:
    rules, (source, target) = table.rules, table.tableau[:2]
    high = _clear_of(base)

    def onto(under: Card, *cards: Card, size: int = 1, remark: str = "") -> _Scene:
        return _Scene({source: cards, target: (under,)}, Shift(source, target, size), remark)

    def follower(under: Card) -> Card:
        suit = under.suit if rules.build == "same-suit" else "H" if under.suit == "S" else "S"
        return Card(under.rank - 1 or KING, suit)

    top = Card(high, "S")
    yield onto(top, follower(top))
    rivals = (Card(high - 1, suit) for suit in "CH")
    yield onto(top, next((c for c in rivals if not builds_on(rules, c, top)), Card(high - 1, "S")))
    yield onto(follower(top), top)
    if base not in (ACE, KING):
        yield onto(Card(ACE, "S"), follower(Card(ACE, "S")))
    run = follower(top), follower(follower(top))
    yield onto(top, *run, size=2, remark=", together")


def _gaps(table: Table, base: int) -> Iterator[_Scene]:
    rules, (source, target) = table.rules, table.tableau[:2]
    card = Card(_clear_of(base), "H")
    if rules.refill:
        return
    if rules.gaps == "kings":
        for each in (Card(KING, "S"), card):
            yield _Scene({source: (Card(3, "C"), each)}, Shift(source, target))
    elif (
        rules.gaps != "any" and RESERVE in table.places.values() and STOCK in table.places.values()
    ):
        piles: dict[int, Pile] = {RESERVE: (card,), WASTE: (Card(card.rank, "S"),)}
        yield _Scene(piles, Shift(RESERVE, target), ", from the reserve")
        remark = f", from the {table.words.waste} while the reserve has cards"
        yield _Scene(piles, Shift(WASTE, target), remark)


def _clear_of(base: int) -> int:
    """A rank that, with the two below it, has nothing to do with the base cards."""
    return 5 if 6 <= base <= 8 else 8
