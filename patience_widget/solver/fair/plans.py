"""Choosing a line of play from the cards that the player has seen."""

from functools import lru_cache
from typing import Literal, NamedTuple

from ...engine.description import Shift
from ...engine.effects import shifted
from ...engine.lines import Line
from ...engine.masking import has_secrets, has_turned_blanks, masked
from ...engine.position import Position
from ...engine.progress import is_progress
from ..assist import is_needless, safe_shifts
from ..exact.prunings import (
    prunings,
    safe_cards_can_be_forced,
    suits_canfield_search,
    suits_card_sets,
)
from ..exact.redeals import SEVERAL, unlimited
from ..exact.search import Budget, search_position, shortened_win
from ..exact.shortening import shortened
from ..exact.weights import weights_for
from .ballots import LineBallot, WayBallot, has_ways
from .calibration import Signs, chance_by_outlook, outlook_signs
from .candidates import lines_to_progress
from .far_progress import far_progress
from .outlook import outlook
from .retracing import within_reach, without_retracing
from .vote import Ballot, vote

Basis = Literal["proof", "lost", "safe", "look", "vote", "judgement"]

PROOF, _GENERAL_PROOF = 150_000, 120_000  # positions to search, once every card has been seen


class Plan(NamedTuple):
    """A line that ends in progress, and no later than the first unseen card."""

    line: Line
    basis: Basis
    chance: float | None = None
    others: tuple[tuple[Line, float | None], ...] = ()
    signs: Signs = ()  # from which `chance` was reckoned
    behind: frozenset[Position] = frozenset()  # where the hints have been, and must not go again


@lru_cache(maxsize=128)
def fair_plan(known: Position) -> Plan | None:
    """`known` is masked, so nothing here can depend on a hidden card."""
    table, free_turning = known.table, prunings(known.table).free_turning
    if not has_secrets(known):
        return _open_plan(known)
    if table.reshuffles and not any(known.unseen) and (win := _win_without_shuffling(known)):
        return win
    # The specialist's vote is quick, and wins far more than tidying, even with redeals to count.
    if (free := unlimited(known, SEVERAL)) and (unlimited(known) or suits_canfield_search(free)):
        return _with_limit(known, fair_plan(free))
    if judged := _judged_plan(known):
        return judged
    if safe_cards_can_be_forced(known) and (shift := next(safe_shifts(known), None)):
        if shift.source != table.waste or free_turning:
            return Plan(Line(known).then([shift]), "safe")
    in_step = len(known.waste) % table.packet == 0
    if table.turn and known.unseen_stock and free_turning and in_step:
        return Plan(Line(known).then([table.turn]), "look")
    return _voted_plan(known)


def runners_up(plan: Plan, index: int = 0) -> list[Plan]:
    """Other plans, best first, from the position before one of a plan's moves."""
    if not index and any(line.shifts[0] != plan.line.shifts[0] for line, _ in plan.others):
        return [Plan(line, "vote", chance) for line, chance in plan.others]
    known = masked(plan.line.positions[index])
    return [Plan(line, "judgement") for line in candidate_lines(known, thorough=False)]


def onward(plan: Plan | None, earlier: Plan | None = None) -> Plan | None:
    """`plan`, or else the next best, by a way that the `earlier` plans have not already come."""
    if plan is None:
        return None
    passed = (*earlier.behind, *earlier.line.positions[:-1]) if earlier else ()
    behind = within_reach(passed, plan.line.positions[0])
    if line := without_retracing(plan.line, behind):
        return plan._replace(line=line, behind=behind)
    for other in runners_up(plan):
        if line := without_retracing(other.line, behind):
            kept = plan if plan.basis == "lost" else other
            return kept._replace(line=line, behind=behind)
    return None


def _voted_plan(known: Position) -> Plan | None:
    ballot: Ballot | None = None
    if has_ways(known):
        ballot = WayBallot(known)
        if ballot.is_lost:
            return next((Plan(line, "lost", 0.0) for line in candidate_lines(known)), None)
    if ballot is None or not ballot.bonuses:
        if not (lines := [each for each in candidate_lines(known) if not _reshuffles(each)]):
            return None
        ballot = LineBallot(known, lines)
    ((line, chance), *others), signs = vote(ballot)
    return Plan(line, "vote", chance, tuple(others), signs)


def _reshuffles(line: Line) -> bool:
    return line.end.table.reshuffles and line.end.table.redeal in line.shifts


def _with_limit(known: Position, plan: Plan | None) -> Plan | None:
    if plan is None:
        return None
    if not unlimited(known):  # the plan was made with more redeals than there are
        start, *stops = plan.line.positions
        first = next(at for at, stop in enumerate(stops) if is_progress(start, stop))
        line = Line(known).then(plan.line.shifts[: first + 1])  # which redeals once at most
        return Plan(line, "safe" if plan.basis == "safe" else "judgement")
    line = Line(known).then(plan.line.shifts)
    others = tuple((Line(known).then(other.shifts), chance) for other, chance in plan.others)
    return plan._replace(line=line, others=others)


def candidate_lines(known: Position, thorough: bool = True) -> list[Line]:
    lines = lines_to_progress(known)
    if thorough and not lines and (far := far_progress(known).line):
        return [far]
    return sorted((line for line in lines if not _is_detour(line)), key=_plain_merit)


def _is_detour(line: Line) -> bool:
    """Whether the line lays a card on the tableau that could safely have gone up instead."""
    shift, before = line.shifts[-1], line.positions[-2]
    if (
        shift.target not in before.table.tableau
        or shift.size > 1
        or not safe_cards_can_be_forced(before)
    ):
        return False
    taking = before.foundations_taking(before.piles[shift.source][-1])
    return bool(taking) and is_needless(
        shifted(before, Shift(shift.source, taking[0])), before.piles[shift.source][-1], set()
    )


def _plain_merit(line: Line) -> tuple[int, int, int]:
    return line.end.held(line.end.table.reserves), -line.end.cards_out(), len(line.shifts)


def _open_plan(known: Position) -> Plan | None:
    positions = PROOF if suits_card_sets(known) else _GENERAL_PROOF // known.table.packs
    verdict, line = search_position(known, budget := Budget(positions))
    if line is not None:
        return Plan(shortened_win(line, budget), "proof", 1.0)
    if verdict == "unknown" and (judged := _judged_plan(known)):
        return judged
    if not (options := candidate_lines(known)):
        return None
    return (
        Plan(options[0], "lost", 0.0) if verdict == "unwinnable" else Plan(options[0], "judgement")
    )


def _win_without_shuffling(known: Position) -> Plan | None:
    budget = Budget(_GENERAL_PROOF // 6)
    line = search_position(known._replace(redeals_left=0), budget).line
    if line is None:
        return None
    return Plan(Line(known).then(shortened_win(line, budget).shifts), "proof", 1.0)


def _judged_plan(known: Position) -> Plan | None:
    """The way to the best position in sight, unless the game is one for a vote."""
    if known.redeals_left is None or unlimited(known):
        return None
    if suits_card_sets(known) and not known.unseen_stock:
        return None
    if has_turned_blanks(known) and (known.stock or known.redeals_left) and not known.unseen_stock:
        return None  # that search cannot turn a blank
    if not (best := outlook(known, weights_for(known.table, "fair"))):
        return None
    signs = outlook_signs(best.line.end, best.cost)
    return Plan(shortened(best.line), "judgement", chance_by_outlook(known, signs), (), signs)
