"""Numbered shuffles, and laying a deck out. A deal number must always give the same cards."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable, Iterator

from .cards import PACK, Card, Pile
from .effects import revealed
from .errors import BadValue, counted, listed
from .rules import Rules, pile_sizes
from .table import RESERVE, STOCK, Position, table_for

LAST_DEAL = 10**20 - 1
_FIRST_LONG_DEAL = 32_000


def shuffled(packs: int, number: int) -> Pile:
    """The cards of deal `number`, in dealing order."""
    cards = list(PACK * packs)
    short = number < _FIRST_LONG_DEAL
    if short and packs == 1:
        cards.sort(key=lambda card: (card.rank, "CDHS".index(card.suit)))
    generator, state = random.Random(number), number
    for i in range(len(cards) - 1, 0, -1):
        if short:
            state = (214013 * state + 2531011) % 2**31
            j = (state >> 16) % (i + 1)
        else:
            j = int(generator.random() * (i + 1))
        cards[i], cards[j] = cards[j], cards[i]
    return tuple(reversed(cards))


def deck_fault(cards: Iterable[Card], packs: int) -> str | None:
    """What keeps `cards` from being whole packs, if anything."""
    held, wanted = Counter(cards), Counter(PACK * packs)
    faults = [
        f"{words} {_some(sorted(wrong))}"
        for words, wrong in (("too many of", held - wanted), ("too few of", wanted - held))
        if wrong
    ]
    if not faults:
        return None
    return (
        f"has {counted(held.total(), 'card')}, with {', and '.join(faults)}; "
        f"this game needs {counted(packs, 'whole pack')} ({wanted.total()} cards)"
    )


def _some(cards: list[Card]) -> str:
    shown = [*cards[:6], f"{len(cards) - 6} more"] if len(cards) > 7 else cards
    return listed(shown, "and")


def deal(rules: Rules, deck: Pile) -> Position:
    """Lay out `deck`, which is in dealing order. Compulsory moves are left to be made."""
    if fault := deck_fault(deck, rules.packs):
        raise BadValue(f"The deck {fault}.")
    table = table_for(rules)
    base_rank = rules.base_rank or deck[0].rank
    piles: list[Pile] = [()] * len(table.names)
    if rules.bases_dealt:
        bases = [card for card in deck if card.rank == base_rank]
        cards = (card for card in deck if card.rank != base_rank)
    else:
        bases = [] if rules.base_rank else [deck[0]]
        cards = (card for card in deck[len(bases) :])
    for card in bases:
        piles[next(at for at, _ in table.homes(base_rank)[card] if not piles[at])] = (card,)
    piles[RESERVE] = tuple(next(cards) for _ in range(rules.reserve))
    for number in tableau_order(rules):
        piles[table.tableau[number]] += (next(cards),)
    piles[STOCK] = tuple(cards)[::-1]
    return as_dealt(Position(table, tuple(piles), (0,) * len(piles), base_rank, rules.redeals))


def numbered_deal(rules: Rules, number: int) -> Position:
    return deal(rules, shuffled(rules.packs, number))


def dealing_stages(dealt: Position) -> list[Position]:
    """The table after no card of a fresh deal, after one, and so on up to `dealt` itself."""
    table, piles = dealt.table, list(dealt.piles)
    order = [place for place in table.foundations if piles[place]]
    order += [RESERVE] * table.rules.reserve
    order += [table.tableau[number] for number in tableau_order(table.rules)]
    stages = [dealt]
    for place in reversed(order):
        piles[place], piles[STOCK] = piles[place][:-1], piles[STOCK] + piles[place][-1:]
        unseen = (len(piles[STOCK]), *map(min, dealt.unseen[1:], map(len, piles[1:])))
        stages.append(dealt._replace(piles=tuple(piles), unseen=unseen))
    return stages[::-1]


def as_dealt(position: Position) -> Position:
    """`position` with every card unseen that a deal would leave so."""
    table = position.table
    concealed = [STOCK, *([] if table.rules.reserve_face_up else [RESERVE])]
    concealed += table.tableau if table.rules.face_down else ()
    unseen = tuple(len(pile) * (at in concealed) for at, pile in enumerate(position.piles))
    position = position._replace(unseen=unseen)
    for place in concealed:
        position = revealed(position, place)
    return position


def tableau_order(rules: Rules) -> Iterator[int]:
    """The pile that gets each card: a row at a time, and any face-up row last."""
    sizes = [size - rules.face_down for size in pile_sizes(rules)]
    across = range(rules.piles)[:: 1 if rules.deal_from == "left" else -1]
    for row in range(max(sizes)):
        yield from (pile for pile in across if sizes[pile] > row)
    if rules.face_down:
        yield from across
