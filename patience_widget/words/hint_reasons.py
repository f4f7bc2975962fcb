"""Why a move of a plan is made, in a player's words. Each claim is read off the plan itself."""

from ..engine.cards import Card, pretty
from ..engine.description import Shift
from ..engine.errors import listed
from ..engine.legality import legal_shifts
from ..engine.lines import Line
from ..engine.masking import reveals
from ..engine.position import Position
from ..engine.turning import reachable_cards
from .card_names import CardNames
from .narration import destination, run_words

_LATE = 4  # cards that must go up first
_TIMES = {1: "once", 2: "twice"}


def reason(line: Line, index: int) -> str:
    """`line` is masked, so the words cannot name a card that the player has not seen."""
    shift, before, after = line.shifts[index], *line.positions[index : index + 2]
    if shift in before.table.stock_moves:
        return _turning(line, index)
    table, names = before.table, CardNames(line, index)
    single = shift.size == 1 and shift.source in table.tableau
    cards = names.top(shift.source) if single else run_words(before.moving(shift))
    if shift.source in table.reserves:
        return f"Frees {cards} from the reserve"
    left = before.piles[shift.source][: -shift.size]
    where = destination(before, shift.target)
    if shift.target in table.tableau and before.piles[shift.target]:
        where = f"onto {names.top(shift.target)}"
    if shift.target in table.foundations:
        text = f"Puts {cards} up"
    elif shift.source == table.waste and _is_wanted_late(before, shift):
        return f"Spends a {table.words.gap} on {cards}, a card that is wanted late"
    elif shift.source == table.waste:
        text = f"Takes {cards} off {table.spoken(shift.source)} {where}"
    else:
        text = f"Moves {cards} {where}"
    return text + (
        _effect(before, after, shift, left, names)
        or _digging(line, index, names)
        or _purpose(line, index, names)
    )


def _is_wanted_late(position: Position, shift: Shift) -> bool:
    piles = position.piles
    homes = position.table.homes(position.base_rank)[position.waste[-1]]
    waits = [wait for place, height in homes if (wait := height - len(piles[place])) >= 0]
    return (
        not piles[shift.target]
        and shift.target in position.table.tableau
        and min(waits, default=0) >= _LATE
    )


def _digging(line: Line, index: int, names: CardNames) -> str:
    """What the plan is after in this pile, if it takes more moves from the pile to get there."""
    source, table = line.shifts[index].source, line.end.table
    for later in range(index + 1, len(line.shifts) if source in table.tableau else 0):
        shift, before, after = line.shifts[later], *line.positions[later : later + 2]
        if shift.target == source or shift in table.stock_moves:
            break
        if shift.source == source:
            left = before.piles[source][: -shift.size]
            if shift.target in table.foundations:
                return f", to get {names.later(later, source)} to a foundation"
            if not left:
                return f", to clear {table.spoken(source)}"
            if len(after.piles[source]) < len(left) and left[-1].rank:
                return f", to dig out {names.later(later, source, shift.size + 1)}"
    return ""


def _effect(
    before: Position, after: Position, shift: Shift, left: tuple[Card, ...], names: CardNames
) -> str:
    table = before.table
    if shift.source in table.tableau:
        if not left and after.held(table.reserves) < before.held(table.reserves):
            filler = names.other(before.piles[table.reserves[0]][-1])
            return f" and opens a {table.words.gap} for {filler} from the reserve"
        if not left and before.piles[shift.target] and not after.piles[shift.source]:
            return f" and opens a {table.words.gap}"
        if reveals(before, after):
            return " and turns up a new card"
    went_up = (
        after.cards_out() - before.cards_out() - shift.size * (shift.target in table.foundations)
    )
    if went_up and len(after.piles[shift.source]) < len(left):
        return f" and uncovers {names.other(left[-1])}, which starts a foundation"
    return ""


def _purpose(line: Line, index: int, names: CardNames) -> str:
    """The first later move that uses the card which this one uncovers, or the card that it lays."""
    shift, after = line.shifts[index], line.positions[index + 1]
    table = after.table
    for later in range(index + 1, min(index + 40, len(line.shifts))):
        use, position = line.shifts[later], line.positions[later]
        if use in table.stock_moves:
            continue
        at_source = position.piles[shift.source] == after.piles[shift.source]
        at_target = position.piles[shift.target] == after.piles[shift.target]
        if at_source and shift.source in (use.source, use.target):
            where = "up" if use.target in table.foundations else destination(position, use.target)
            if use.target in table.tableau and position.piles[use.target]:
                where = f"on {names.later(later, use.target)}"
            return f", so that {names.later(later, use.source, use.size)} can go {where}"
        if use.target == shift.target and at_target:
            return f", so that {names.later(later, use.source, use.size)} can follow it"
    if shift.target in table.foundations or shift.source == table.waste:
        return _opening(line, index, names)
    left = after.piles[shift.source]
    return f" and uncovers {names.other(left[-1])}" if left else ""


def _opening(line: Line, index: int, names: CardNames) -> str:
    """A move that this one makes legal, for when the plan goes no further."""
    shift, before, after = line.shifts[index], *line.positions[index : index + 2]
    if reveals(before, after):
        return ""
    old, table = set(legal_shifts(before)), before.table
    new = [each for each in legal_shifts(after) if each not in old]
    new = [each for each in new if each.source not in (table.stock, table.waste)]
    for each in sorted(new):
        lead = names.other(after.moving(each)[0])
        if each.source == shift.target:
            continue
        if each.target in table.foundations:
            return f", so that {names.later(index + 1, each.source, each.size)} can go up"
        is_whole = each.size == len(after.piles[each.source])
        if each.target == shift.target and (is_whole or each.source in table.reserves):
            return f", so that {lead} can follow it from {table.spoken(each.source)}"
    if shift.source == table.waste and table.packet > 1 and after.redeals_left != 0:
        old_tops = reachable_cards(before)
        if fresh := [names.other(card) for card in reachable_cards(after) if card not in old_tops]:
            named = (
                listed(fresh, "and")
                if len(fresh) <= 3
                else f"{fresh[0]} and {len(fresh) - 1} more cards"
            )
            return f", which brings {named} within reach"
    return ""


def _turning(line: Line, index: int) -> str:
    before = line.positions[index]
    table, last = before.table, index
    while last + 1 < len(line.shifts) and line.shifts[last + 1] in table.stock_moves:
        if line.positions[last + 1].cards_out() > before.cards_out():
            break
        last += 1
    run, end = line.shifts[index : last + 1], line.positions[last + 1]
    if table.turn not in run:
        return f"Turns the {table.words.waste} over for another pass"
    count = sum(shift == table.turn for shift in run)
    steps = f"Turn {_TIMES.get(count, f'{count} times')}"
    if table.redeal in run:
        steps = (
            f"Redeal and {steps.lower()}" if run[0] == table.redeal else f"{steps}, with a redeal,"
        )
    if reveals(before, end) and last + 1 == len(line.shifts):
        kept = any(not before.piles[at] for at in table.tableau) and before.waste
        free = (
            f", and keep the {table.words.gap} for later"
            if kept and before.redeals_left == 0
            else ""
        )
        return f"{steps} to see {'a new card' if table.packet == 1 else 'new cards'}{free}"
    waiting = line.positions[last].stock[::-1]
    turned = waiting[len(waiting) - len(end.stock) - 1] if run[-1] == table.turn else None
    return f"{steps} to reach {pretty(turned)}" if turned else steps.rstrip(",")
