"""Choosing among lines by dealing the unseen cards at random, and searching each sample briefly."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ...engine.lines import Line
from ...engine.masking import reveals, unmasked, unseen_cards
from ...engine.position import Position
from ..exact.packing import CODES, FIRST_STAND_IN, pack
from ..exact.prunings import suits_canfield_search, suits_klondike_search
from ..exact.search import Verdict, greedy_search, probe
from ..kernel.canfield import CanfieldSearch
from .calibration import UNDECIDED, Signs, chance, vote_curve, vote_signs


class _Effort(NamedTuple):
    """In positions."""

    sample: int
    second_look: int  # at a sample that is undecided, though another option wins it
    whole_vote: int


def _effort(known: Position) -> _Effort:
    if suits_klondike_search(known):
        # It hides more, so many brief samples tell more than a few thorough ones.
        return _Effort(400, 0, 200_000)
    return _Effort(1000, 8000, 1_800_000 if suits_canfield_search(known) else 40_000)


# After each round of samples, the options that are well behind drop out.
_ROUND, _MOST_SAMPLES, _FEWEST_SAMPLES = 24, 192, 3
_EASE = 0.2  # how much less a hard win is worth than an easy one
# A search that knows the sampled cards overrates moves that commit before a card is seen.
_REVEAL_BONUS = 0.03
# These two only break ties.
_MOVE_COST, _CARD_OUT_BONUS = 0.0002, 0.001


class Sampler:
    def __init__(self, known: Position) -> None:
        self._cards = [CODES[card] for card in unseen_cards(known)]
        self._dice = random.Random(repr(pack(known)))

    def shuffle(self) -> None:
        self._dice.shuffle(self._cards)

    def fill(self, packed: list[int]) -> bytes:
        cards, first = self._cards, FIRST_STAND_IN
        return bytes([number if number < first else cards[number - first] for number in packed])


def sampled_positions(known: Position) -> Iterator[Position]:
    """Without end, ways in which the unseen cards and the shuffles to come might lie."""
    dice, cards = random.Random(repr(pack(known))), unseen_cards(known)
    while True:
        dice.shuffle(cards)
        yield unmasked(known, cards, dice.getrandbits(32) if known.table.reshuffles else 0)


@dataclass
class _Tally:
    line: Line
    packed: list[int]
    bonus: float
    samples: int = 0
    wins: int = 0
    undecided: int = 0
    points: float = 0

    def count(self, verdict: Verdict, used: float) -> None:
        """`used` is the share of its positions that the search needed."""
        worth = {"winnable": 1, "unknown": UNDECIDED, "unwinnable": 0}[verdict]
        self.samples += 1
        self.wins += verdict == "winnable"
        self.undecided += verdict == "unknown"
        self.points += worth * (1 - _EASE * used)

    def merit(self) -> float:
        return self.points / self.samples + self.bonus

    def signs(self, known: Position) -> Signs:
        return vote_signs(known, self.wins, self.undecided, self.samples)


def vote(known: Position, options: list[Line]) -> tuple[list[tuple[Line, float | None]], Signs]:
    """The options, best first, each with any chance that can be told; and the best one's signs."""
    effort = _effort(known)
    sampler, search = Sampler(known), greedy_search(known, effort.sample)
    tallies = [_Tally(line, pack(line.end), _bonus(known, line)) for line in options]
    deeper = greedy_search(known, effort.second_look) if effort.second_look else None
    if isinstance(deeper, CanfieldSearch):
        deeper.reserve_cost = 0  # takes turns among the sizes of the reserve, so it is not trapped
    running, work = list(tallies), 0
    for samples in range(1, _MOST_SAMPLES + 1):
        sampler.shuffle()
        results = [probe(search, sampler.fill(tally.packed), effort.sample) for tally in running]
        work += sum(searched for _, searched in results)
        winnable = any(verdict == "winnable" for verdict, _ in results)
        for tally, (verdict, searched) in zip(running, results, strict=True):
            if verdict == "unknown" and winnable and deeper:
                # Only the samples on which the options differ decide the vote, so make sure.
                verdict, more = probe(deeper, sampler.fill(tally.packed), effort.second_look)
                work += more
            tally.count(verdict, searched / effort.sample)
        if samples % _ROUND == 0:
            running = _survivors(running, samples // _ROUND)
        if (len(running) == 1 and samples >= _ROUND) or (
            work > effort.whole_vote and samples >= _FEWEST_SAMPLES
        ):
            break

    best = max(running, key=_Tally.merit)
    curve = vote_curve(known)
    chances = {id(each): chance(curve, each.signs(known)) for each in tallies}
    rest = sorted((each for each in tallies if each is not best), key=lambda t: -chances[id(t)])
    telling = isinstance(search, CanfieldSearch) or best.undecided * 2 <= best.samples
    # Those that dropped out early have rougher estimates, which are capped at the winner's.
    most = chances[id(best)]
    ranked = [(t.line, min(chances[id(t)], most) if telling else None) for t in (best, *rest)]
    return ranked, best.signs(known)


def _bonus(known: Position, line: Line) -> float:
    out = line.end.cards_out() - known.cards_out()
    return (
        _REVEAL_BONUS * reveals(known, line.end)
        + _CARD_OUT_BONUS * out
        - _MOVE_COST * len(line.shifts)
    )


def _survivors(running: list[_Tally], rounds: int) -> list[_Tally]:
    ranked = sorted(running, key=_Tally.merit, reverse=True)
    cut = ranked[0].merit() - abs(ranked[0].merit()) / (3 * rounds)
    return [tally for tally in ranked if tally.merit() >= cut][: max(12 // rounds, 2)]
