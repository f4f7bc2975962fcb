"""Choosing among lines by dealing the unseen cards at random, and searching each sample briefly."""

import math
from itertools import islice
from typing import NamedTuple

from ...engine.lines import Line
from ..exact.search import Verdict, check_in, slice_size, verdict_of
from ..exact.slicing import Resumable, carry_out
from ..kernel.canfield import CanfieldSearch
from .ballots import LineBallot, WayBallot
from .calibration import UNDECIDED, Signs, chance, vote_curve, vote_signs
from .samples import sampled_orders

Ballot = LineBallot | WayBallot

# After each round of samples, the options that are clearly no better than the leader drop out.
_ROUND, _MOST_SAMPLES, _FEWEST_SAMPLES = 24, 576, 3
_SCOUTED = 96  # samples in which to look for further ways
_MOST_RUNNING, _MOST_RANKED = 8, 6
_CLEARLY, _NO_BETTER = 1.5, 0.004  # in standard errors, and as a share of a win
_START_WORK = 50  # starting a search takes about as long as this many positions
_DETOUR_COST = 0.05  # a win that took much trial and error is one that a player may miss


class Result(NamedTuple):
    ranked: list[tuple[Line, float | None]]  # best first, each with any chance that can be told
    signs: Signs  # those of the best


def vote(ballot: Ballot) -> Result:
    return carry_out(("vote", ballot.known), _Count(ballot).result())


class _Count:
    def __init__(self, ballot: Ballot) -> None:
        self._ballot, self._work = ballot, 0
        self._orders: list[list[int]] = []
        self._hopeless: dict[int, float] = {}  # samples that no way was found to win
        self._worths: list[list[float]] = [[] for _ in ballot.bonuses]  # by option, and by sample
        self._running = list(range(len(ballot.bonuses)))  # with the leader first

    def result(self) -> Resumable[Result]:
        ballot = self._ballot
        for order in islice(sampled_orders(ballot.known), _MOST_SAMPLES):
            self._orders.append(order)
            yield from self._count_sample()
            samples = len(self._orders)
            if samples % _ROUND == 0:
                yield from self._catch_up()
                self._drop_out()
                if len(self._running) == 1 and (samples >= _SCOUTED or not self._is_scouting()):
                    break
            if self._work > ballot.effort.whole_vote and samples >= _FEWEST_SAMPLES:
                break
        return self._ranking()

    def _is_scouting(self) -> bool:
        return isinstance(self._ballot, WayBallot) and len(self._orders) <= _SCOUTED

    def _count_sample(self) -> Resumable[None]:
        ballot, order = self._ballot, self._orders[-1]
        worths = [(yield from self._worth(self._running[0], order, ballot.effort.sample))]
        if worths[0] <= UNDECIDED and self._is_scouting():
            assert isinstance(ballot, WayBallot)
            ballot.start(None, order)
            if (yield from self._search(2 * max(ballot.effort[:2]))) == "winnable":
                ballot.add_winning_way()
            else:
                self._hopeless[len(self._orders) - 1] = worths[0]
                worths *= len(self._running)
        for option in self._running[len(worths) :]:
            worths.append((yield from self._worth(option, order, ballot.effort.sample)))
        for option, worth in zip(self._running, worths, strict=True):
            if worth == UNDECIDED < max(worths) and ballot.effort.second_look:
                # Only the samples on which the options differ decide the vote, so make sure.
                worth = yield from self._worth(option, order, ballot.effort.second_look)
            self._worths[option].append(worth)

    def _catch_up(self) -> Resumable[None]:
        """Try each new option on the samples so far, for as long as it might lead."""
        effort, leader = self._ballot.effort, max(self._running, key=self._merit)
        while (option := len(self._worths)) < len(self._ballot.bonuses):
            self._worths.append(worths := [])
            for at, order in enumerate(self._orders):
                if (worth := self._hopeless.get(at)) is None:
                    worth = yield from self._worth(option, order, max(effort[:2]))
                worths.append(worth)
                if len(worths) % (_ROUND // 2) == 0 and (
                    self._is_behind(option, leader) or self._work > effort.whole_vote
                ):
                    break
            if len(worths) == len(self._orders):
                self._running.append(option)

    def _drop_out(self) -> None:
        leader, *rest = sorted(self._running, key=self._merit, reverse=True)[:_MOST_RUNNING]
        self._running = [leader, *(each for each in rest if not self._is_behind(each, leader))]

    def _worth(self, option: int, order: list[int], positions: int) -> Resumable[float]:
        search = self._ballot.search
        self._ballot.start(option, order)
        if (verdict := (yield from self._search(positions))) != "winnable":
            return UNDECIDED if verdict == "unknown" else 0
        detours = search.count - search.waiting - len(search.path(search.goal)) + 1
        return 1 - _DETOUR_COST * math.log1p(detours / 5)

    def _search(self, positions: int) -> Resumable[Verdict]:
        search = self._ballot.search
        check_in()
        yield
        while search.advance(positions, slice_size(search)):
            check_in()
            yield
        self._work += search.count + _START_WORK
        return verdict_of(search)

    def _merit(self, option: int) -> float:
        worths = self._worths[option]
        return sum(worths) / len(worths) + self._ballot.bonuses[option]

    def _leads(self, leader: int, option: int) -> list[float]:
        """On each sample that both have met."""
        return [a - b for a, b in zip(self._worths[leader], self._worths[option], strict=False)]

    def _is_behind(self, option: int, leader: int) -> bool:
        leads, bonuses = self._leads(leader, option), self._ballot.bonuses
        samples = len(leads)
        mean = sum(leads) / samples
        # Two options that have agreed so far may yet differ.
        spread = sum((lead - mean) ** 2 for lead in leads) + 0.3
        margin = mean + bonuses[leader] - bonuses[option] + _NO_BETTER
        return margin > _CLEARLY * math.sqrt(spread) / samples

    def _ranking(self) -> Result:
        ballot, best = self._ballot, max(self._running, key=self._merit)
        worths, curve = self._worths[best], vote_curve(ballot.known)
        samples, undecided = len(worths), worths.count(UNDECIDED)
        # Those that dropped out met fewer samples, so each is judged by how far it fell short.
        shortfalls = {
            option: max(sum(leads) / len(leads), 0)
            for option in range(len(self._worths))
            if (leads := self._leads(best, option))
        }
        options = sorted(shortfalls, key=lambda each: (each != best, shortfalls[each]))
        del options[_MOST_RANKED:]
        signs = [
            vote_signs(ballot.known, max(sum(worths) - short * samples, 0), undecided, samples)
            for short in map(shortfalls.__getitem__, options)
        ]
        telling = isinstance(ballot.search, CanfieldSearch) or undecided * 2 <= samples
        chances = [chance(curve, each) if telling else None for each in signs]
        return Result(list(zip(map(ballot.line, options), chances, strict=True)), signs[0])
