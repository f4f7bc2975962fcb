"""What the foundations take."""

from __future__ import annotations

from collections.abc import Iterator

from ..cards import SUIT_NAMES, a_rank, pretty, rank_name
from ..description import GROUP_WORDS, Shift, Table
from ..errors import listed
from ..position import Position
from .clause import Clause, is_one_card


def foundation_clauses(table: Table) -> Iterator[Clause]:
    def takes_top(position: Position, shift: Shift) -> bool:
        piles, homes = position.piles, table.homes(position.base_rank)
        return (shift.target, len(piles[shift.target])) in homes[piles[shift.source][-1]]

    def in_order(position: Position, shift: Shift) -> bool:
        if shift.size == 1:
            return True
        height = len(position.piles[shift.target])
        wanted = table.sequence(shift.target, position.base_rank)[height : height + shift.size]
        return position.moving(shift)[::-1] == wanted

    def starts_none(position: Position, shift: Shift) -> bool:
        return shift.size == 1 or not any(
            map(position.foundation_started_by, position.moving(shift))
        )

    targets, lifting = tuple(table.foundation), table.where(lambda spec: spec.lifts)
    if table.removes == "whole-suits":
        whole = f"{rank_name(table.ranks)} down to ace"
        yield Clause(
            f"only a whole suit, from {whole}, goes to a foundation", table.everywhere, targets
        )
        return
    others = table.where(lambda spec: spec.builds and not spec.lifts)
    yield Clause("cards go to a foundation one at a time", others, targets, is_one_card)
    order = "foundations build up in suit"
    if "FK" in table.groups:
        order = f"aces build up in suit and {rank_name(table.ranks)}s down"
    elif table.mechanic == "clock":
        order = "each card goes to the hour of its rank"
    elif not table.by_suit:
        order = "the foundations go up in steps of one, two, three and four, in any suit"
    yield Clause(order, table.everywhere, targets, takes_top, _wanted_next, of_building=True)
    sentence = "a sequence is lifted only if it is of one suit and runs the foundation's way"
    yield Clause(sentence, lifting, targets, in_order)
    sentence = "a lifted sequence cannot include a card that would start a foundation"
    yield Clause(sentence, lifting, targets, starts_none)


def _wanted_next(position: Position, shift: Shift) -> str:
    table, card = position.table, position.piles[shift.source][-1]
    suit, _, group, *_ = table.foundation[shift.target]
    if not suit:
        rest = table.sequence(shift.target, position.base_rank)[len(position.piles[shift.target]) :]
        need = f"needs {a_rank(rest[0].rank)}" if rest else "is full"
        return f", and {table.spoken(shift.target)} {need}"
    if suit != card.suit:
        return f", and {table.names[shift.target]} is for {SUIT_NAMES[suit]}"
    wanted = {
        pretty(needed): None
        for place, _ in table.homes(position.base_rank)[card]
        for needed in table.sequence(place, position.base_rank)[len(position.piles[place]) :][:1]
    }
    if taking := position.foundations_taking(card):
        other = table.foundation[taking[0]].group
        where = table.names[taking[0]] if other == group else GROUP_WORDS[other]
        return f", and it fits {where} instead"
    if not wanted:
        return ""
    return f", and {SUIT_NAMES[suit]} need {listed(wanted)} next"
