"""Numbered shuffles, and laying a deck out. A deal number must always give the same cards."""

import random
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from .cards import ACE, PACK, SUIT_NAMES, Card, Pile, rank_name
from .compiler import table_for
from .description import Table
from .errors import BadValue, counted, listed
from .position import Position
from .rules import RuleSet

LAST_DEAL = 10**20 - 1
FIRST_LONG_DEAL = 32_000
MICROSOFT, LAST_MICROSOFT_DEAL = "ms", 2**33 - 1

DealNumber = int | str  # text only for one of Microsoft's, as in "ms146692"


def shuffled(table: Table, number: DealNumber) -> Pile:
    """The cards of deal `number`, in dealing order."""
    cards = list(table.deck)
    short = isinstance(number, str) or number < FIRST_LONG_DEAL
    seed = int(number.removeprefix(MICROSOFT)) if isinstance(number, str) else number
    if short and table.packs == 1:
        cards.sort(key=lambda card: (card.rank, "CDHS".index(card.suit)))
    generator, draws = random.Random(seed), _microsoft_draws(seed)
    for i in range(len(cards) - 1, 0, -1):
        j = next(draws) % (i + 1) if short else int(generator.random() * (i + 1))
        cards[i], cards[j] = cards[j], cards[i]
    return tuple(reversed(cards))


def _microsoft_draws(seed: int) -> Iterator[int]:
    """Microsoft's random numbers, which FreeCell Pro varies to reach its higher deals."""
    state = seed
    while True:
        state = (214013 * state + 2531011) % 2**32
        if seed < 2**32:
            yield (state >> 16) % 2**15 + 2**15 * (seed >= 2**31)
        else:
            yield (state >> 16) + 1


def deck_fault(cards: Iterable[Card], table: Table, whole: Pile) -> str | None:
    """What keeps `cards` from being the `whole` that a game needs, if anything."""
    held, wanted = Counter(cards), Counter(whole)
    faults = [
        f"{words} {_some(sorted(wrong))}"
        for words, wrong in (("too many of", held - wanted), ("too few of", wanted - held))
        if wrong
    ]
    if not faults:
        return None
    needed = counted(table.packs, "whole pack")
    if len(wanted) < len(PACK):
        suits = listed(dict.fromkeys(SUIT_NAMES[card.suit] for card in whole), "and")
        needed = f"{rank_name(whole[0].rank)} to {rank_name(table.ranks)} of {suits}"
    return (
        f"has {counted(held.total(), 'card')}, with {', and '.join(faults)}; "
        f"this game needs {needed} ({wanted.total()} cards)"
    )


def _some(cards: list[Card]) -> str:
    shown = [*cards[:6], f"{len(cards) - 6} more"] if len(cards) > 7 else cards
    return listed(shown, "and")


def deal(table: Table, deck: Pile) -> Position:
    """Lay out `deck`, which is in dealing order. Compulsory moves are left to be made."""
    if fault := deck_fault(deck, table, table.deck):
        raise BadValue(f"The deck {fault}.")
    cards = sorted(
        deck[::-1] if table.dealt_backward else deck, key=lambda c: c is table.dealt_last
    )
    base_rank = 0 if table.base_chosen else table.base_rank or cards[0].rank
    piles: list[Pile] = [()] * len(table.specs)
    if table.first_card_starts:
        homes = (place for place, _ in table.homes(base_rank)[cards[0]])
        piles[next(homes, table.foundations[0])] = (cards.pop(0),)
    for place, rank, suit in table.starters:
        fitting = [at for at, card in enumerate(cards) if card.rank == rank and suit in card.suit]
        piles[place] = (cards.pop(fitting[-1]),)
    for place, card in zip(table.deal_order, cards, strict=False):
        if card.rank != ACE or table.mechanic != "grid":
            piles[place] += (card,)
    if rest := tuple(cards[len(table.deal_order) :]):
        piles[table.foundations[0] if table.stock is None else table.stock] = rest[::-1]
    for place in table.tableau if table.kings_sunk else ():
        piles[place] = _with_kings_sunk(piles[place], table.ranks)
    return as_dealt(table, piles, base_rank, table.redeals)


def _with_kings_sunk(pile: Pile, king: int) -> Pile:
    """Each king changes places with the lowest card that is not one."""
    cards = list(pile)
    for sunk, at in enumerate(at for at, card in enumerate(pile) if card.rank == king):
        cards[sunk], cards[at] = cards[at], cards[sunk]
    return tuple(cards)


def numbered_deal(rules: RuleSet, number: DealNumber) -> Position:
    table = table_for(rules)
    return deal(table, shuffled(table, number))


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
    position = Position(table, tuple(piles), (), base_rank, redeals)
    unseen = (
        min(position.most_unseen(place), table.size if spec.dealt_down is None else spec.dealt_down)
        for place, spec in enumerate(table.specs)
    )
    # The cards themselves fix the reshuffles, so that a typed deck has its own.
    text = "/".join(" ".join(map(str, pile)) for pile in piles) if table.reshuffles else ""
    return position._replace(unseen=tuple(unseen), shuffle=zlib.crc32(text.encode()))
