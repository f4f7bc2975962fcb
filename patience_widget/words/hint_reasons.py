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
from .clearing_reasons import clearing_reason
from .narration import destination, run_words

_LATE = 4  # cards that must go up first
_TIMES = {1: "once", 2: "twice"}


def reason(line: Line, index: int) -> str:
    """`line` is masked, so the words cannot name a card that the player has not seen."""
    shift, before, after = line.shifts[index], *line.positions[index : index + 2]
    if shift in before.table.stock_moves:
        return _turning(line, index)
    table = before.table
    if table.mechanic or shift.target in (table.hole, table.discard) or table.is_pair(shift):
        return clearing_reason(line, index)
    names = CardNames(line, index)
    single = shift.size == 1 and shift.source in table.tableau
    cards = names.top(shift.source) if single else run_words(before.moving(shift))
    if not before.base_rank and after.base_rank:
        more = line.end.cards_out() - after.cards_out()
        return f"Makes {cards} the base card" + f", and {more} more can then go up" * (more > 0)
    if shift.source in table.reserves:
        return f"Frees {cards} from the reserve"
    left = before.piles[shift.source][: -shift.size]
    where = destination(before, shift.target)
    if shift.target in table.tableau and before.piles[shift.target]:
        where = f"onto {names.top(shift.target)}"
    if shift.target in table.foundations:
        text = f"Puts {cards} up" + f" on {table.spoken(shift.target)}" * (not table.by_suit)
    elif table.removes == "whole-suits" and after.cards_out() > before.cards_out():
        return f"Moves {cards} {where}, which completes a suit"
    elif (
        table.tableau_spec.together and len(set(table.suits)) > 1 and after.joins() > before.joins()
    ):
        text = f"Builds {cards} in suit {where}"
    elif shift.source in table.foundations:
        return f"Takes {cards} back from its foundation {where}{_followed(line, index, names)}"
    elif (order := table.tableau_spec.builds) and not order.steps and before.piles[shift.target]:
        return f"Lays {cards} {where.replace('onto', 'on')}{_waiting(before, shift)}"
    elif (
        table.turn_needs == "no-gaps"
        and line.shifts[index + 1 :][:1] == [table.turn]
        and not before.piles[shift.target]
    ):
        return f"Fills a {table.words.gap} with {cards}, so that the next row can be dealt"
    elif (
        shift.source == table.waste
        and _is_wanted_late(before, shift)
        and not _followed(line, index, names)
    ):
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


def _wait(position: Position, place: int) -> int:
    """How many cards must go up before the top card of a pile can."""
    piles = position.piles
    homes = position.table.homes(position.base_rank)[piles[place][-1]]
    return min((wait for at, height in homes if (wait := height - len(piles[at])) >= 0), default=0)


def _is_wanted_late(position: Position, shift: Shift) -> bool:
    return (
        not position.piles[shift.target]
        and not position.table.removes
        and shift.target in position.table.tableau
        and _wait(position, shift.source) >= _LATE
    )


def _waiting(position: Position, shift: Shift) -> str:
    """Where any card goes on any other, what matters is which will be wanted first."""
    if _wait(position, shift.source) <= _wait(position, shift.target):
        return ", which is not wanted any sooner"
    return ", where it seems to be least in the way"


def _followed(line: Line, index: int, names: CardNames) -> str:
    target, after = line.shifts[index].target, line.positions[index + 1]
    for later, use in enumerate(line.shifts[index + 1 :], start=index + 1):
        if use.target == target and line.positions[later].piles[target] == after.piles[target]:
            return f", so that {names.later(later, use.source, use.size)} can follow it"
    return ""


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
                goal = "to a foundation" if table.foundation else "out"
                return f", to get {names.later(later, source)} {goal}"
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
            card = after.piles[shift.source][:1] or before.piles[table.reserves[0]][-1:]
            filler = names.other(card[0]) if card and card[0].rank else "a card"
            return f" and opens a {table.words.gap} for {filler} from the reserve"
        if (
            not left
            and before.piles[shift.target]
            and not after.piles[shift.source]
            and table.tableau_spec.gap_ranks
        ):
            return f" and opens a {table.words.gap}"
        if reveals(before, after):
            return " and turns up a new card"
    went_up = (
        after.cards_out() - before.cards_out() - shift.size * (shift.target in table.foundations)
    )
    if went_up and table.bases_go_up and len(after.piles[shift.source]) < len(left):
        return f" and uncovers {names.other(left[-1])}, which starts a foundation"
    return ""


def _purpose(line: Line, index: int, names: CardNames) -> str:
    """The first later move that uses the card which this one uncovers, or the card that it lays."""
    shift, after = line.shifts[index], line.positions[index + 1]
    table = after.table
    for later in range(index + 1, min(index + 40, len(line.shifts))):
        use, position = line.shifts[later], line.positions[later]
        if use in table.stock_moves and table.waste is None:
            break  # a new row or a redeal changes every pile
        if use in table.stock_moves:
            continue
        at_source = position.piles[shift.source] == after.piles[shift.source]
        at_target = position.piles[shift.target] == after.piles[shift.target]
        if at_source and shift.source in (use.source, use.target):
            where = "up" if use.target in table.foundation else destination(position, use.target)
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
    new = [
        each for each in new if each.source not in (table.stock, table.waste, *table.foundations)
    ]
    for each in sorted(new):
        lead = names.other(after.moving(each)[0])
        if each.source == shift.target or not after.moving(each)[0].rank:
            continue
        if each.target in table.foundations:
            way = "up" if table.foundation else "out"
            return f", so that {names.later(index + 1, each.source, each.size)} can go {way}"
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
    if table.gathers:
        return _regathering(line, index)
    if table.waste is None:
        return f"Deals a new row onto the {table.words.pile}s"
    if table.hole == table.waste and not before.unseen_stock:
        return f"Turn to {pretty(before.stock[-1])}, and build on that"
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
        has_gap = table.tableau_spec.gap_ranks and not all(before.piles[at] for at in table.tableau)
        kept = has_gap and before.waste and table.turn_needs is None
        free = (
            f", and keep the {table.words.gap} for later"
            if kept and before.redeals_left == 0
            else ""
        )
        return f"{steps} to see {'a new card' if table.packet == 1 else 'new cards'}{free}"
    waiting = line.positions[last].stock[::-1]
    turned = waiting[len(waiting) - len(end.stock) - 1] if run[-1] == table.turn else None
    return f"{steps} to reach {pretty(turned)}" if turned and turned.rank else steps.rstrip(",")


def _regathering(line: Line, index: int) -> str:
    if line.end.table.reshuffles:
        return "Shuffles the cards that are left, and deals them again"
    later = line.shifts[index + 1 :][:1]
    if not later or later[0] == line.shifts[index]:
        return "Gathers the piles, and deals them again"
    return f"Redeals, so that {pretty(line.positions[index + 1].moving(later[0])[0])} can be played"
