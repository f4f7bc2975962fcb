"""Moves and goals in a player's words."""

from ..engine.cards import Card, pretty, rank_name
from ..engine.description import GROUP_WORDS, IN_PLAY, Shift, Table
from ..engine.effects import Movement, shifts_of
from ..engine.errors import counted, listed
from ..engine.position import Position


def caption(before: Position, shift: Shift) -> str:
    """A few characters for a list of moves."""
    table = before.table
    if shift == table.redeal:
        return "Redeal"
    if shift == table.turn:
        card = before.moving(shifts_of(before, shift)[0])[0]
        return f"Turn {pretty(card)}" if card.rank else "Turn"
    more = f" +{shift.size - 1}" if shift.size > 1 else ""
    where = destination(before, shift.target).replace(" an ", " ").replace(" a ", " ")
    if shift.target in table.tableau and not before.piles[shift.target]:
        where = f"to {table.spoken(shift.target)}"
    return f"{pretty(before.moving(shift)[0])}{more} {where}"


def narrate(movement: Movement) -> str:
    """A sentence that says all that a player would see happen."""
    shift, before, after, compulsory = movement
    table = before.table
    if shift == table.redeal:
        return f"Turned {table.spoken(shift.source)} over."
    if shift == table.turn:
        return f"Turned {pretty(after.waste[-1])}."
    cards = run_words(before.moving(shift))
    if compulsory and shift.target in table.foundations:
        kind = rank_name(before.piles[shift.source][-1].rank)
        kind = kind if table.base_rank else "base card"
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
    if position.table.redeals:
        parts.append(f"{counted(redeals or 0, 'redeal')} left")
    return " · ".join(parts)


def goal(position: Position) -> str:
    """What the player is aiming at, and how far off it is."""
    table, left = position.table, position.cards_left()
    if (piles := early_goal(table)) and not position.is_won():
        return f"Clear {piles}: {position.held(table.goal_places)} left"
    if not left:
        return f"All {table.size} cards are out"
    if position.is_won():
        return f"Won. Now for all {table.size}: {left} left"
    return f"Get all {table.size} cards out: {left} left"


def early_goal(table: Table) -> str:
    """What must be emptied, as in "the reserve", if the game is won before every card is out."""
    return "" if table.goal == IN_PLAY else f"the {listed(table.goal, 'and')}"


def run_words(cards: tuple[Card, ...]) -> str:
    if len(cards) > 4:
        return f"{pretty(cards[0])} and the {len(cards) - 1} cards on it"
    return " ".join(map(pretty, cards))


def destination(position: Position, target: int) -> str:
    """Where a card would land, such as "on 9♣" or "into a gap"."""
    table, pile = position.table, position.piles[target]
    kind = table.kinds[target]
    if kind == "tableau":
        return f"on {pretty(pile[-1])}" if pile else f"into a {table.words.gap}"
    if kind == "foundation":
        return f"to {GROUP_WORDS[table.foundation[target].group]}"
    return f"{'into' if kind == 'cell' else 'on'} {table.spoken(target)}"
