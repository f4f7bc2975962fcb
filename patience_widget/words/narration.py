"""Moves and goals in a player's words."""

from typing import NamedTuple

from ..engine.cards import SUIT_NAMES, Card, pretty, rank_name
from ..engine.description import GROUP_WORDS, Shift, Table
from ..engine.effects import Movement, shifts_of
from ..engine.errors import counted, listed
from ..engine.pile_spec import IN_PLAY
from ..engine.position import Position


def caption(before: Position, shift: Shift) -> str:
    """A few characters for a list of moves."""
    table = before.table
    if shift == table.redeal:
        return "Redeal"
    if shift == table.turn and table.waste is None:
        return "Deal a row"
    if table.is_pair(shift):
        return " + ".join(pretty(before.piles[place][-1]) for place in shift[:2])
    if shift == table.turn:
        card = before.moving(shifts_of(before, shift)[0])[0]
        return f"Turn {pretty(card)}" if card.rank else "Turn"
    more = f" +{shift.size - 1}" if shift.size > 1 else ""
    where = destination(before, shift.target).replace(" an ", " ").replace(" a ", " ")
    if shift.target in table.tableau and not before.piles[shift.target] and not table.mechanic:
        where = f"to {table.spoken(shift.target)}"
    return f"{pretty(before.moving(shift)[0])}{more} {where}"


def narrate(movement: Movement) -> str:
    """A sentence that says all that a player would see happen."""
    shift, before, after, compulsory = movement
    table = before.table
    if shift in table.stock_moves:
        return _stock_news(movement)
    cards, gap = run_words(before.moving(shift)), table.words.gap
    if table.is_pair(shift):
        text = f"Discarded {cards} and {pretty(before.piles[shift.target][-1])}"
    elif not compulsory:
        source = (
            ""
            if table.tableau_spec.capacity == 1 or table.mechanic
            else f" from {table.spoken(shift.source)}"
        )
        text = f"{cards}{source} {destination(before, shift.target)}"
    elif table.removes == "whole-suits" and shift.target in table.foundations:
        text = f"A suit of {SUIT_NAMES[before.moving(shift)[0].suit]} is complete, and goes out"
    elif shift.target in table.foundations:
        kind = rank_name(before.piles[shift.source][-1].rank)
        kind = kind if table.base_rank else "base card"
        text = f"{cards} starts a foundation, as an exposed {kind} must"
    else:
        text = f"{cards} fills the {gap}, since {table.spoken(shift.source)} must fill each {gap}"
    uncovered = [shift.source] * (table.mechanic != "accordion")
    uncovered += [shift.target] * table.is_pair(shift) + freed_places(before, after)
    tops = filter(None, (top_card(after, place) for place in dict.fromkeys(uncovered)))
    if names := [pretty(card) for card in tops if card.rank]:
        text += f", uncovering {listed(names, 'and')}"
    return text + "."


def _stock_news(movement: Movement) -> str:
    shift, before, after, _ = movement
    table = before.table
    if table.gathers:
        return f"{'Shuffled' if table.reshuffles else 'Gathered'} the cards, and dealt them again."
    if shift == table.redeal:
        return f"Turned {table.spoken(shift.source)} over."
    tops = [after.piles[each.target][-1] for each in shifts_of(before, shift)]
    if not all(card.rank for card in tops):
        return "Dealt a row." if table.waste is None else "Turned the stock."
    cards = " ".join(map(pretty, tops))
    return f"Dealt {cards}." if table.waste is None else f"Turned {cards}."


def freed_places(before: Position, after: Position) -> list[int]:
    """Those that were covered, and no longer are."""
    return [
        at for at in before.table.coverable if before.is_covered(at) and not after.is_covered(at)
    ]


def top_card(position: Position, place: int) -> Card | None:
    """The top card of a pile, if it lies face up."""
    pile = position.piles[place]
    return pile[-1] if len(pile) > position.face_down(place) else None


def standing(position: Position) -> str:
    """The score and the redeals left, in games that count them."""
    score, redeals = position.score(), position.redeals_left
    parts = [f"Score {score}".replace("-", "\N{MINUS SIGN}")] * (score is not None)
    if position.table.redeals:
        parts.append(f"{counted(redeals or 0, 'redeal')} left")
    return " · ".join(parts)


def goal(position: Position) -> str:
    """What the player is aiming at, and how far off it is."""
    table, left = position.table, position.cards_left()
    if (piles := early_goal(table)) and not position.is_won():
        return f"Clear {piles}: {position.held(table.goal_places)} left"
    if not position.base_rank and table.base_chosen:
        return "Choose the base card: put up a card from the reserve"
    if not left:
        return goal_words(table).done
    if position.is_won():
        return f"Won. Now for all {table.to_put_out}: {left} left"
    return f"{goal_words(table).to_do}: {left} left"


class GoalWords(NamedTuple):
    """The whole of a game's goal."""

    to_do: str
    done: str
    reached: str = "out"  # as in "12 of 52 cards out"


def goal_words(table: Table) -> GoalWords:
    total = table.to_put_out
    if table.mechanic == "grid":
        return GoalWords(
            f"Put all {total} cards in order", f"All {total} cards are in order", "in order"
        )
    if table.mechanic == "accordion":
        return GoalWords("Cover every card but one", "The row is down to one card")
    if table.removes == "outranked":
        return GoalWords("Discard all but the aces", "Only the aces are left")
    if table.to_clear != IN_PLAY:
        return GoalWords("Clear the table", "The table is clear")
    return GoalWords(f"Get all {total} cards out", f"All {total} cards are out")


def early_goal(table: Table) -> str:
    """What must be emptied, as in "the reserve", if the game is won before every card is out."""
    return f"the {listed(table.goal, 'and')}" if table.ends_early else ""


def run_words(cards: tuple[Card, ...]) -> str:
    if len(cards) > 4:
        return f"{pretty(cards[0])} and the {len(cards) - 1} cards on it"
    return " ".join(map(pretty, cards))


def destination(position: Position, target: int) -> str:
    """Where a card would land, such as "on 9♣" or "into a gap"."""
    table, top = position.table, top_card(position, target)
    kind = table.kinds[target]
    if table.removes == "pairs" and kind != "foundation":
        blank = "a face-down card" if position.piles[target] else "an empty place"
        return f"with {pretty(top) if top else blank}"
    if top and (kind == "tableau" or target == table.hole):
        return f"on {pretty(top)}"
    if kind == "tableau" and not position.piles[target]:
        return (
            _grid_gap(position, target) if table.mechanic == "grid" else f"into a {table.words.gap}"
        )
    if kind == "foundation":
        group = (
            table.target_names[target] if table.by_suit or table.removes == "whole-suits" else ""
        )
        return f"to {GROUP_WORDS.get(group) or table.spoken(target)}"
    return f"{'into' if kind == 'cell' else 'on'} {table.spoken(target)}"


def _grid_gap(position: Position, gap: int) -> str:
    row, column = divmod(gap - position.table.tableau.start, position.table.ranks)
    if not column:
        return f"to the start of row {row + 1}"
    left = top_card(position, gap - 1)
    return f"after {pretty(left)}" if left else "after another gap"
