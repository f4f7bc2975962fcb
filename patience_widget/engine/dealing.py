"""Numbered shuffles, and laying a deck out. A deal number must always give the same cards."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import reduce

from .cards import PACK, Card, Pile
from .compiler import table_for
from .description import Table
from .effects import revealed
from .errors import BadValue, counted, listed
from .position import Position
from .rules import RuleSet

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


def deal(table: Table, deck: Pile) -> Position:
    """Lay out `deck`, which is in dealing order. Compulsory moves are left to be made."""
    if fault := deck_fault(deck, table.packs):
        raise BadValue(f"The deck {fault}.")
    base_rank = table.base_rank or deck[0].rank
    piles: list[Pile] = [()] * len(table.specs)
    if table.bases_dealt:
        bases = [card for card in deck if card.rank == base_rank]
        cards = (card for card in deck if card.rank != base_rank)
    else:
        bases = [] if table.base_rank else [deck[0]]
        cards = (card for card in deck[len(bases) :])
    for card in bases:
        piles[next(at for at, _ in table.homes(base_rank)[card] if not piles[at])] = (card,)
    for place in table.deal_order:
        piles[place] += (next(cards),)
    if table.stock is not None:
        piles[table.stock] = tuple(cards)[::-1]
    return as_dealt(table, piles, base_rank, table.redeals)


def numbered_deal(rules: RuleSet, number: int) -> Position:
    table = table_for(rules)
    return deal(table, shuffled(table.packs, number))


def dealing_stages(dealt: Position) -> list[Position]:
    """The table after no card of a fresh deal, after one, and so on up to `dealt` itself."""
    table, piles, stages = dealt.table, list(dealt.piles), [dealt]
    for place in reversed([*(at for at in table.foundations if piles[at]), *table.deal_order]):
        unseen = list(stages[-1].unseen)
        if table.stock is not None:
            piles[table.stock] += piles[place][-1:]
            unseen[table.stock] = len(piles[table.stock])
        piles[place] = piles[place][:-1]
        unseen[place] = min(unseen[place], len(piles[place]))
        stages.append(dealt._replace(piles=tuple(piles), unseen=tuple(unseen)))
    return stages[::-1]


def as_dealt(table: Table, piles: Sequence[Pile], base_rank: int, redeals: int | None) -> Position:
    """A position with every card unseen that a deal would leave so."""
    concealed = table.where(lambda spec: spec.face_down)
    unseen = tuple(len(pile) * (at in concealed) for at, pile in enumerate(piles))
    return reduce(revealed, concealed, Position(table, tuple(piles), unseen, base_rank, redeals))
