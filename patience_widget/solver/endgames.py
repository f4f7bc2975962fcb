"""Composing endgames in which exactly one move keeps the win.

Some games seldom pass through one, since a harmless move is nearly always to hand. So this lays
out some cards at random, jams them, and swaps them about while that brings it nearer to a puzzle.
"""

import random
from collections import Counter
from typing import NamedTuple

from ..engine.cards import PACK, Card, Pile
from ..engine.dealing import as_dealt, deal, shuffled
from ..engine.description import Shift, Table
from ..engine.effects import due_shift, played, settled
from ..engine.legality import legal_shifts
from ..engine.lines import Line
from ..engine.position import Position
from .exact.packing import new_search, pack, unpacked_shifts
from .exact.prunings import prunings
from .exact.search import DEFAULT_MEMORY, Budget, probe, search_position
from .quick_verdicts import QuickVerdicts

_POSITIONS = 300  # for each proof of a loss, which keeps a puzzle within a person's reach
_LAYOUTS, _FUSSY_LAYOUTS, _SWAPS = 60, 25, 200
_MOST_CHOICES = 5
_PLAYED = 20_000  # positions searched to play a deal on
# What it costs to have no winning move. Puzzles lie at the edge of what is lost, so not much.
_ALL_LOST = 2.25
_UNPLAYABLE = -100.0


class Puzzle(NamedTuple):
    position: Position
    answer: Shift
    merit: float


def usual_size(table: Table) -> int:
    """How many cards to leave in play."""
    if not table.by_suit:
        return 2 * table.ranks if table.removes == "whole-suits" else 10
    tableau = len(table.tableau) * (1 + _is_deep(table)) + 2 * len(table.cells)
    return min(tableau + 13 * table.packs + 4 * (table.redeals is not None), 40 * table.packs + 4)


def compose(table: Table, cards: int, dice: random.Random) -> Puzzle | None:
    """A puzzle with a choice of moves and a real answer or, failing that, the best that was met."""
    found: Puzzle | None = None
    lay_out = _random_position if prunings(table).many_redeals else _played_position
    for layouts in range(_LAYOUTS):
        position, best = _jammed(lay_out(table, cards, dice), dice), _UNPLAYABLE
        judge = _Judge()
        for _ in range(_SWAPS):
            trial = _swapped(position, dice)
            merit, answer = judge.merit(trial, best)
            if merit >= best:
                position, best = trial, merit
            if answer and (not found or merit > found.merit) and _is_sound(trial, answer):
                found = Puzzle(trial, answer, merit)
                if merit == 0:
                    return found
        if found and layouts >= _FUSSY_LAYOUTS:
            break
    return found


class _Judge:
    """Weighs up rearrangements of one layout, with the same searches for all of them."""

    def __init__(self) -> None:
        self._quick = QuickVerdicts(_POSITIONS)

    def merit(self, position: Position, to_beat: float) -> tuple[float, Shift | None]:
        """0 for a good puzzle and less for each flaw; and the answer, if there is just one."""
        if due_shift(position) or position.is_won():
            return _UNPLAYABLE - 1, None
        if len(shifts := legal_shifts(position)) > _MOST_CHOICES:
            return _UNPLAYABLE / 2 - len(shifts), None
        keepers: list[Shift] = []
        merit, cost = _credit(len(shifts)) - _ALL_LOST, 0
        for shift in reversed(shifts):  # the stock's move, listed last, is the likeliest keeper
            after = played(position, shift)
            if self._quick.verdict(after)[0] != "unwinnable":
                keepers.append(shift)
                cost += (
                    2 if shift in after.table.stock_moves or after.is_won() else 1
                )  # dull answers
                losers = len(shifts) - len(keepers)
                if (merit := _credit(losers) - cost - 2 * (not losers)) < to_beat:
                    return merit, None
        return merit, keepers[0] if len(keepers) == 1 < len(shifts) else None


def _credit(losing_moves: int) -> float:
    return 1.5 * min(losing_moves, 2) - 2


def _is_sound(position: Position, answer: Shift) -> bool:
    """The judge's searches were set up for other positions, so they only point the way."""
    return all(
        search_position(played(position, shift), Budget(40 * _POSITIONS)).verdict
        == ("winnable" if shift == answer else "unwinnable")
        for shift in legal_shifts(position)
    )


def _random_position(table: Table, cards: int, dice: random.Random) -> Position:
    base_rank = table.base_rank or dice.randint(1, 13)
    piles: list[Pile] = [()] * len(table.names)
    left = Counter(PACK * table.packs)
    wanted = {place: table.sequence(place, base_rank) for place in table.foundations}
    # Uneven foundations leave long sequences to be built, in which cards block one another.
    pace = {place: dice.random() ** 2 + 0.05 for place in wanted}
    while left.total() > cards:
        growing = [at for at in wanted if any(left[c] for c in wanted[at][len(piles[at]) :][:1])]
        growing = [at for at in growing if not piles[at]] or growing
        [place] = dice.choices(growing, [pace[at] for at in growing])
        piles[place] = wanted[place][: len(piles[place]) + 1]
        left[piles[place][-1]] -= 1
    loose = list(left.elements())
    dice.shuffle(loose)
    for card, place in zip(loose, _places(table, cards, dice), strict=False):
        piles[place] += (card,)
    redeals = table.redeals and dice.randint(0, table.redeals)
    return as_dealt(table, piles, base_rank, redeals)


def _played_position(table: Table, cards: int, dice: random.Random) -> Position:
    """For games that cannot be laid out anyhow: a deal, as far on as a brief search takes it."""
    start = settled(deal(table, shuffled(table, dice.randrange(10**6))))
    search, packed = new_search(start, _PLAYED, DEFAULT_MEMORY), bytes(pack(start))
    probe(search, packed, _PLAYED)
    moves = search.line(packed, search.goal if search.goal >= 0 else search.best)
    positions = Line(start).then(unpacked_shifts(table, moves)).positions
    near_end = (each for each in positions if each.cards_left() <= cards and not each.is_won())
    return next(near_end, positions[max(len(positions) - 2, 0)])


def _places(table: Table, cards: int, dice: random.Random) -> list[int]:
    """Where each card goes. The waste gets no more than can be seen."""
    stocks, wastes = table.of("stock"), table.of("waste")
    # Turning is then fatal only if it buries the waste's card, which would be every answer.
    if table.redeals is None and table.reserves and dice.random() >= 0.5:
        stocks = wastes = ()
    places = [*table.reserves, *table.tableau, *table.cells]
    places += wastes * dice.randint(1, min(table.packet, 3))
    # A long stock gives a game of many piles too many chances for any move to be fatal.
    stock_share = 3 if len(table.tableau) < 8 else dice.randint(0, 1)
    takers = [*table.tableau] * _is_deep(table) + [*stocks] * stock_share + [*table.reserves] * 2
    return places + dice.choices(takers or table.tableau, k=cards)


def _is_deep(table: Table) -> bool:
    """Whether the deal leaves cards in a pile that do not form a run."""
    return any(table.specs[place].dealt > 1 for place in table.tableau)


def _jammed(position: Position, dice: random.Random) -> Position:
    """Rearranged to leave few moves. In an easy game nothing else would ever be lost."""

    def freedom(each: Position) -> int:
        return len(legal_shifts(each)) + 10 * bool(due_shift(each))

    least = freedom(position)
    for _ in range(_SWAPS):
        if least and (moves := freedom(trial := _swapped(position, dice))) <= least:
            position, least = trial, moves
    return position


def _swapped(position: Position, dice: random.Random) -> Position:
    piles: list[list[Card]] = [list(pile) for pile in position.piles]
    in_play = range(position.table.foundations.start)
    slots = [(at, index) for at in in_play for index in range(len(piles[at]))]
    # The cards on top matter most.
    (a, i), (b, j) = dice.choices(slots, [(i + 1) / len(piles[at]) for at, i in slots], k=2)
    piles[a][i], piles[b][j] = piles[b][j], piles[a][i]
    return position._replace(piles=tuple(map(tuple, piles)))
