"""Choosing a line of play from the cards that the player has seen."""

from functools import lru_cache
from typing import Literal, NamedTuple

from ...engine.description import Shift
from ...engine.effects import shifted
from ...engine.legality import stock_move
from ...engine.lines import Line
from ...engine.masking import has_secrets, reveals
from ...engine.position import Position
from ...engine.progress import cards_key, is_progress
from ..assist import is_needless, safe_shifts
from ..exact.packing import new_search, pack, unpacked_shifts
from ..exact.prunings import prunings, safe_cards_can_be_forced, suits_canfield_search
from ..exact.redeals import SEVERAL, unlimited
from ..exact.search import DEFAULT_MEMORY, Budget, search_position, shortened_win
from ..exact.shortening import shortened
from ..exact.weights import Weights, weights_for
from ..kernel.general import GeneralSearch
from .candidates import lines_to_progress
from .vote import Sampler, vote

Basis = Literal["proof", "lost", "safe", "look", "vote", "judgement"]

# Budgets, in positions
PROOF = 150_000
TIDYING = 1500
CARDS_OUT = Weights(left=200, move=4)
_FILLING = -300  # as the weight of a pile, where each gap must be filled before the next row


class Plan(NamedTuple):
    """A line that ends in progress, and no later than the first unseen card."""

    line: Line
    basis: Basis
    chance: float | None = None
    others: tuple[tuple[Line, float | None], ...] = ()


@lru_cache(maxsize=128)
def fair_plan(known: Position) -> Plan | None:
    """`known` is masked, so nothing here can depend on a hidden card."""
    table, free_turning = known.table, prunings(known.table).free_turning
    if not has_secrets(known):
        return _open_plan(known)
    if not any(known.unseen) and (win := _win_without_shuffling(known)):
        return win
    # The specialist's vote is quick, and wins far more than tidying, even with redeals to count.
    if (free := unlimited(known, SEVERAL)) and (unlimited(known) or suits_canfield_search(free)):
        return _with_limit(known, fair_plan(free))
    if tidy := _tidy_and_turn(known):
        return Plan(tidy, "judgement")
    if safe_cards_can_be_forced(known) and (shift := next(safe_shifts(known), None)):
        if shift.source != table.waste or free_turning:
            return Plan(Line(known).then([shift]), "safe")
    in_step = len(known.waste) % table.packet == 0
    if table.turn and known.unseen_stock and free_turning and in_step:
        return Plan(Line(known).then([table.turn]), "look")
    if not (options := [each for each in candidate_lines(known) if not _reshuffles(each)]):
        return None
    (line, chance), *others = vote(known, options)
    return Plan(line, "vote", chance, tuple(others))


def _reshuffles(line: Line) -> bool:
    return line.end.table.reshuffles and line.end.table.redeal in line.shifts


def _with_limit(known: Position, plan: Plan | None) -> Plan | None:
    """Short of a proof, a plan redeals once at most."""
    if plan is None:
        return None
    line = Line(known).then(plan.line.shifts)
    if not unlimited(known):  # the chances were reckoned with more redeals than there are
        return Plan(line, "safe" if plan.basis == "safe" else "judgement")
    others = tuple((Line(known).then(other.shifts), chance) for other, chance in plan.others)
    return plan._replace(line=line, others=others)


def candidate_lines(known: Position) -> list[Line]:
    lines = lines_to_progress(known) or lines_to_progress(known, 3000)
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
    verdict, line = search_position(known, budget := Budget(PROOF))
    if line is not None:
        return Plan(shortened_win(line, budget), "proof", 1.0)
    if verdict == "unknown" and (tidy := _tidy_and_turn(known)):
        return Plan(tidy, "judgement")
    if not (options := candidate_lines(known)):
        return None
    return (
        Plan(options[0], "lost", 0.0) if verdict == "unwinnable" else Plan(options[0], "judgement")
    )


def _win_without_shuffling(known: Position) -> Plan | None:
    line = search_position(known._replace(redeals_left=0), budget := Budget(PROOF // 3)).line
    if line is None:
        return None
    return Plan(Line(known).then(shortened_win(line, budget).shifts), "proof", 1.0)


def _tidy_and_turn(known: Position) -> Line | None:
    """Where a turn cannot be taken back, get to the best position in reach before each one.

    None if redeals are unlimited, or if that uses up the stock or comes round without progress.
    """
    table, line, passed = known.table, Line(known), set()
    if known.redeals_left is None or unlimited(known):
        return None
    weights = CARDS_OUT if table.reshuffles and known.redeals_left else weights_for(table)
    while True:
        line = line.then(_tidied(line.end, weights).shifts)
        if table.turn_needs == "no-gaps" and line.end.stock and not is_progress(known, line.end):
            line = Line(known).then(_tidied(known, weights._replace(pile=_FILLING)).shifts)
        if line.end.is_won() or reveals(known, line.end):
            return line
        if not line.play(stock_move(line.end)):
            return line if is_progress(known, line.end) else None
        if is_progress(known, line.end):
            return line
        if cards_key(line.end) in passed:
            return None
        passed.add(cards_key(line.end))


def _tidied(known: Position, weights: Weights) -> Line:
    # Before a shuffle, there is only one look at each table.
    positions = TIDYING * (20 if known.table.reshuffles else 1)
    search = new_search(known, positions, DEFAULT_MEMORY, weights=weights)
    search.may_turn = False
    if isinstance(search, GeneralSearch):
        search.take_back = False  # which can make a position look better, and be no better
    sampler = Sampler(known)
    sampler.shuffle()
    packed = sampler.fill(pack(known))
    search.start(packed)
    Budget(positions).run(search)
    line = Line(known)
    # The search goes on past a sampled card, but the plan must not.
    for shift in unpacked_shifts(known.table, search.line(packed, max(search.goal, search.best))):
        if not reveals(known, line.end):
            line = line.then([shift])
    return shortened(line)
