"""What a game may start from: a deal number, a position or a deck."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import TypeGuard

from ..engine import dealing
from ..engine.cards import Card, find_card
from ..engine.compiler import table_for
from ..engine.dealing import LAST_DEAL, MICROSOFT
from ..engine.effects import settled
from ..engine.errors import BadValue, PatienceError, quoted, whole_number
from ..engine.position import Position
from ..formats.decks import read_deck
from ..formats.positions import read_position, write_piles
from ..formats.values import deal_number
from ..play.game import Game
from ..play.rules import Rules
from ..play.solving import read_count
from ..play.state import State, position_of, state_of
from ..solver.untold import fully_known
from .rules_names import rules_name

Deal = int | State | str  # text is one of Microsoft's numbers, or a deck written in one way only
GivenDeal = int | State | Game | str | Iterable[object]

MOST_DEALS = 10_000_000


def read_deals(deals: object, games: Sequence[Rules]) -> Sequence[Deal]:
    """Each is known to suit every one of `games`."""
    if isinstance(deals, State | Game):
        deals = [deals]
    if isinstance(deals, str | bytes | Mapping) or not _is_iterable(deals):
        name = "deals, unless it is a list of deal numbers, States or decks,"
        return range(1, read_count(name, deals, MOST_DEALS) + 1)
    assert isinstance(deals, Iterable)
    given = deals if isinstance(deals, range) else list(islice(deals, MOST_DEALS + 1))
    if given[MOST_DEALS:]:
        raise BadValue(f"A run takes at most {MOST_DEALS:,} deals.")
    if not given:
        raise BadValue("deals is empty. Give some deal numbers, or n for deals 1 to n.")
    if isinstance(given, range):
        read_deal(given[0], games)
        read_deal(given[-1], games)
        return given
    found = [read_deal(each, games, f"deals[{at}]") for at, each in enumerate(given)]
    if len(set(found)) < len(found):
        ((twice, _),) = Counter(found).most_common(1)
        name = f"Deal {twice}" if isinstance(twice, int) else f"deals[{found.index(twice)}]"
        raise BadValue(f"{name} is given more than once, which would distort the interval.")
    return in_order(found) if isinstance(deals, set | frozenset) else found


def read_deal(given: object, games: Sequence[Rules], name: str = "That deal") -> Deal:
    deal: Deal
    if isinstance(given, str) and re.search(r"(?m)^T1?:", given):  # as a CSV file holds a State
        given = State.parse(given, rules=games[0])
    if isinstance(given, State | Game):
        deal = given.state if isinstance(given, Game) else given
        if deal.rules not in games:
            raise BadValue(
                f"{name} is a position of {rules_name(deal.rules)}, not of "
                f"{rules_name(games[0])}. Give its .rules as the game."
            )
        fully_known(position_of(deal), "A run")
    elif isinstance(given, str) and given.strip().lower().startswith(MICROSOFT):
        return deal_number(given)
    elif isinstance(given, Card | str) and find_card(str(given)):
        raise BadValue(f"{name} is one card. To play one deck, put it in a list.")
    elif isinstance(given, bytes) or not _is_iterable(given):
        return whole_number("A deal number", given, 0, LAST_DEAL)
    else:
        try:
            deal = " ".join(map(str, read_deck(table_for(games[0]), given)))  # type: ignore[arg-type]
        except PatienceError as error:
            raise BadValue(f"{name} is not a deal number, a State or a deck. {error}") from None
    for rules in dict.fromkeys(games):
        try:
            start_of(rules, deal)
        except PatienceError as error:
            raise BadValue(f"{name} cannot be played as {rules_name(rules)}. {error}") from None
    return deal


def is_deck(deal: Deal) -> TypeGuard[str]:
    return isinstance(deal, str) and not deal.startswith(MICROSOFT)


def start_of(rules: Rules, deal: Deal) -> Position:
    table = table_for(rules)
    if is_deck(deal):
        return settled(dealing.deal(table, read_deck(table, deal)))
    if not isinstance(deal, State):
        return settled(dealing.numbered_deal(rules, deal))
    position = position_of(deal)
    if deal.rules == rules:
        return position._replace(table=table)
    if position.table.names != table.names:
        raise BadValue("Its piles are not those of that game. A deck can be dealt for both.")
    # As if it were typed under these rules, with as many redeals used up.
    lines = [line for line in write_piles(position) if not line.startswith("redeals")]
    start = read_position("\n".join(lines), rules=rules)
    used = (position.table.redeals or 0) - (position.redeals_left or 0)
    return settled(start._replace(redeals_left=table.redeals and max(table.redeals - used, 0)))


def game_of(rules: Rules, deal: Deal) -> Game:
    if isinstance(deal, State):
        return Game(state_of(start_of(rules, deal)))
    return Game(rules, deck=deal) if is_deck(deal) else Game(rules, deal)


def deal_name(deal: Deal) -> str:
    if isinstance(deal, State):
        return f"the position {deal!r}"
    return f"the deck {quoted(deal)}" if is_deck(deal) else f"deal {deal}"


def in_order(deals: Iterable[Deal]) -> list[Deal]:
    return sorted(deals, key=lambda deal: (0, deal) if isinstance(deal, int) else (1, str(deal)))


def _is_iterable(value: object) -> bool:
    return isinstance(value, Iterable) and getattr(value, "ndim", 1) > 0
