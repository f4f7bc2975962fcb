"""Moves and goals in a player's words."""

from __future__ import annotations

from .cards import pretty, rank_name
from .clauses import moving
from .effects import Step, turn_size
from .errors import counted
from .legality import destination, run_words
from .table import REDEAL, RESERVE, STOCK, TURN, WASTE, Position, Shift


def caption(before: Position, shift: Shift) -> str:
    """A few characters for a list of moves."""
    if shift == REDEAL:
        return "Redeal"
    if shift == TURN:
        card = before.piles[STOCK][-turn_size(before)]
        return f"Turn {pretty(card)}" if card.rank else "Turn"
    table = before.table
    more = f" +{shift.size - 1}" if shift.size > 1 else ""
    where = destination(before, shift.target).replace(" an ", " ").replace(" a ", " ")
    if shift.target in table.tableau and not before.piles[shift.target]:
        where = f"to {table.spoken(shift.target)}"
    return f"{pretty(moving(before, shift)[0])}{more} {where}"


def narrate(step: Step) -> str:
    """A sentence that says all that a player would see happen."""
    shift, before, after, compulsory = step
    table = before.table
    if shift == REDEAL:
        return f"Turned {table.spoken(WASTE)} over."
    if shift == TURN:
        return f"Turned {pretty(after.piles[WASTE][-1])}."
    cards = run_words(moving(before, shift))
    if compulsory and shift.target in table.foundations:
        kind = rank_name(before.piles[shift.source][-1].rank)
        kind = kind if table.rules.base_rank else "base card"
        text = f"{cards} starts a foundation, as an exposed {kind} must"
    elif compulsory:
        gap = table.words.gap
        text = f"{cards} fills the {gap}, since {table.spoken(shift.source)} must fill each {gap}"
    else:
        text = f"{cards} from {table.spoken(shift.source)} {destination(before, shift.target)}"
    if len(left := after.piles[shift.source]) > after.face_down(shift.source):
        text += f", uncovering {pretty(left[-1])}"
    return text + "."


def standing(position: Position) -> str:
    """The score and the redeals left, in games that count them."""
    score, redeals = position.score(), position.redeals_left
    parts = [f"Score {score}".replace("-", "\N{MINUS SIGN}")] * (score is not None)
    if position.table.rules.redeals:
        parts.append(f"{counted(redeals or 0, 'redeal')} left")
    return " · ".join(parts)


def goal(position: Position) -> str:
    """What the player is aiming at, and how far off it is."""
    rules, left = position.table.rules, position.cards_left()
    if rules.win == "reserve" and not position.is_won():
        return f"Clear the reserve: {len(position.piles[RESERVE])} left"
    if not left:
        return f"All {52 * rules.packs} cards are out"
    if position.is_won():
        return f"Won. Now for all {52 * rules.packs}: {left} left"
    return f"Get all {52 * rules.packs} cards out: {left} left"
