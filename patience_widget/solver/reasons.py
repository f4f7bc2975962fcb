"""Why a move of a plan is made, in a player's words. Each claim is read off the plan itself."""

from __future__ import annotations

from ..engine.cards import Card, pretty
from ..engine.clauses import moving
from ..engine.legality import destination, legal_shifts, run_words
from ..engine.table import REDEAL, RESERVE, STOCK, TURN, WASTE, Position, Shift
from .lines import Line
from .unseen import reveals

_TIMES = {1: "once", 2: "twice"}


def reason(line: Line, index: int) -> str:
    """`line` is masked, so the words cannot name a card that the player has not seen."""
    shift, before, after = line.shifts[index], *line.positions[index : index + 2]
    if shift in (TURN, REDEAL):
        return _turning(line, index)
    table, cards = before.table, run_words(moving(before, shift))
    if shift.source == RESERVE:
        return f"Frees {cards} from the reserve"
    left = before.piles[shift.source][: -shift.size]
    if shift.target in table.foundations:
        text = f"Puts {cards} up"
    elif shift.source == WASTE:
        text = f"Takes {cards} off {table.spoken(WASTE)}"
    else:
        text = f"Moves {cards} {destination(before, shift.target).replace('on ', 'onto ')}"
    return text + (_effect(before, after, shift, left) or _purpose(line, index))


def _effect(before: Position, after: Position, shift: Shift, left: tuple[Card, ...]) -> str:
    table = before.table
    if shift.source in table.tableau:
        if not left and len(after.piles[RESERVE]) < len(before.piles[RESERVE]):
            filler = pretty(before.piles[RESERVE][-1])
            return f" and opens a {table.words.gap} for {filler} from the reserve"
        if not left and before.piles[shift.target] and not after.piles[shift.source]:
            return f" and opens a {table.words.gap}"
        if reveals(before, after):
            return " and turns up a new card"
    went_up = (
        after.cards_out() - before.cards_out() - shift.size * (shift.target in table.foundations)
    )
    if went_up and len(after.piles[shift.source]) < len(left):
        return f" and uncovers {pretty(left[-1])}, which starts a foundation"
    return ""


def _purpose(line: Line, index: int) -> str:
    """The first later move that uses the card which this one uncovers, or the card that it lays."""
    shift, before = line.shifts[index], line.positions[index]
    table, after = before.table, line.positions[index + 1]
    for later in range(index + 1, min(index + 40, len(line.shifts))):
        use, position = line.shifts[later], line.positions[later]
        if use in (TURN, REDEAL):
            continue
        lead = pretty(moving(position, use)[0])
        at_source = position.piles[shift.source] == after.piles[shift.source]
        at_target = position.piles[shift.target] == after.piles[shift.target]
        where = "up" if use.target in table.foundations else destination(position, use.target)
        if at_source and shift.source in (use.source, use.target):
            return f", so that {lead} can go {where}"
        if use.target == shift.target and at_target:
            return f", so that {lead} can follow it"
    if shift.target in table.foundations or shift.source == WASTE:
        return _opening(before, after, shift)
    left = after.piles[shift.source]
    return f" and uncovers {pretty(left[-1])}" if left else ""


def _opening(before: Position, after: Position, shift: Shift) -> str:
    """A move that this one makes legal, for when the plan goes no further."""
    if reveals(before, after):
        return ""
    old, table = set(legal_shifts(before)), before.table
    new = [each for each in legal_shifts(after) if each not in old and each.source >= RESERVE]
    for each in sorted(new):
        lead = pretty(moving(after, each)[0])
        if each.target in table.foundations:
            return f", so that {lead} can go up"
        if (each.target == shift.target and each.size == len(after.piles[each.source])) or (
            (each.source, each.target) == (RESERVE, shift.target)
        ):
            return f", so that {lead} can follow it from {table.spoken(each.source)}"
    return ""


def _turning(line: Line, index: int) -> str:
    before = line.positions[index]
    table, last = before.table, index
    while last + 1 < len(line.shifts) and line.shifts[last + 1] in (TURN, REDEAL):
        if line.positions[last + 1].cards_out() > before.cards_out():
            break
        last += 1
    run, end = line.shifts[index : last + 1], line.positions[last + 1]
    if TURN not in run:
        return f"Turns {table.spoken(WASTE)} over for another pass"
    count = run.count(TURN)
    steps = f"Turn {_TIMES.get(count, f'{count} times')}"
    if REDEAL in run:
        steps = f"Redeal and {steps.lower()}" if run[0] == REDEAL else f"{steps}, with a redeal,"
    if reveals(before, end) and last + 1 == len(line.shifts):
        kept = any(not before.piles[at] for at in table.tableau) and before.piles[WASTE]
        free = (
            f", and keep the {table.words.gap} for later"
            if kept and before.redeals_left == 0
            else ""
        )
        return f"{steps} to see {'a new card' if table.rules.turn == 1 else 'new cards'}{free}"
    waiting = line.positions[last].piles[STOCK][::-1]
    turned = waiting[len(waiting) - len(end.piles[STOCK]) - 1] if run[-1] == TURN else None
    return f"{steps} to reach {pretty(turned)}" if turned else steps.rstrip(",")
