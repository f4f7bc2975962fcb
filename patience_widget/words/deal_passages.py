"""What a rules page says of the goal and the deal."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from ..engine.cards import KING, SUIT_NAMES, SUITS, Card, a_rank, pretty, rank_name
from ..engine.description import Table
from ..engine.errors import counted, listed
from ..engine.pile_spec import IN_PLAY
from .narration import early_goal
from .passage import Passage

_GOALS: dict[str | None, str] = {
    "grid": "Sort each row into one suit, from the 2 at its left end up to the {king}.",
    "accordion": "Close the row up until only one card is left.",
    "clock": "Get every card to its place on the clock. The last {king} must come last of all.",
    "whole-suits": "Build every suit from {king} down to ace, so that all {size} cards go out.",
    "pairs": "Discard all {size} cards.",
    "outranked": "Discard every card but the four aces.",
}
_SHAPES = {"circle": "A circle", "pyramid": "A pyramid"}


def goal_passage(table: Table) -> Passage:
    text = _GOALS.get(table.mechanic or table.removes, "Get all {size} cards onto the foundations.")
    if table.hole is not None:
        cards = "all {size} cards" if table.to_clear == IN_PLAY else "every card on the table"
        text = f"Get {cards} onto {table.spoken(table.hole)}."
    text = text.format(king=rank_name(table.ranks), size=table.size)
    if table.scoring:
        start = str(table.scoring.start).replace("-", "\N{MINUS SIGN}")
        card = "card there" if table.by_suit else "card that goes out"
        text += f" Each {card} scores {table.scoring.per_card}, from a start of {start}."
    if piles := early_goal(table):
        text = f"Empty {piles}. You may then play on to {text[0].lower()}{text[1:]}"
        return Passage(text, table.goal_places)
    return Passage(text, table.out_places)


def deal_passages(table: Table) -> Iterator[Passage]:
    yield Passage(f"{_pack(table)}, shuffled.")
    if text := _starters(table):
        yield Passage(text, table.foundations)
    if table.reserves:
        yield Passage(_reserve(table), table.reserves)
    yield Passage(_tableau(table), table.tableau)
    if table.kings_sunk:
        yield Passage(
            f"Each {rank_name(table.ranks)} is moved to the bottom of its pile.", table.tableau
        )
    if table.dealt_last in table.cards:
        yield Passage("The ace of spades is dealt last.")
    if cells := table.where(lambda spec: spec.kind == "cell" and spec.dealt):
        yield Passage(f"A card is dealt to {len(cells)} of the cells.", cells)
    for place in table.where(lambda spec: spec.kind == "waste" and spec.dealt):
        yield Passage(f"One card starts {table.spoken(place)}.", (place,))
    for place in table.where(lambda spec: spec.kind == "stock" and spec.dealt):
        cards = counted(table.specs[place].dealt, "card")
        showing = ", with the next one showing" * table.shows_next
        yield Passage(f"The stock is the rest: {cards}, face down{showing}.", (place,))


def _pack(table: Table) -> str:
    text = counted(table.packs, "pack")
    if table.ranks < KING:
        text += f" of ace to {rank_name(table.ranks)}"
    if table.suits != SUITS:
        text += f", all {listed(dict.fromkeys(SUIT_NAMES[suit] for suit in table.suits), 'and')}"
    return text


def _starters(table: Table) -> str:
    ranks = list(dict.fromkeys(each.rank for each in table.starters))
    if table.hole is not None and table.starters:
        return (
            f"{pretty(Card(*table.starters[0][1:]))} is taken out first, and starts the foundation."
        )
    if table.first_card_starts and table.hole is not None:
        return "The first card starts the foundation."
    if table.first_card_starts:
        return "The first card starts a foundation. It and all of its rank are the base cards."
    if len(ranks) > 1:
        return f"{listed(map(a_rank, ranks), 'and').capitalize()} start the foundations."
    return (
        f"The {rank_name(ranks[0])}s are taken out first, and start the foundations."
        if ranks
        else ""
    )


def _reserve(table: Table) -> str:
    spec, piles = table.specs[table.reserves[0]], len(table.reserves)
    cards = counted(sum(table.specs[place].dealt for place in table.reserves), "card")
    if piles > 1 and spec.dealt == 1:
        return f"The reserve gets {cards}, spread out face up."
    showing = "with only the top one face up" if spec.face_down else "all face up"
    spread = f" in {piles} piles" * (piles > 1)
    return f"The reserve gets {cards}{spread}, {'face down' if spec.closed else showing}."


def _tableau(table: Table) -> str:
    specs = [table.specs[place] for place in table.tableau]
    piles, sizes = counted(len(specs), table.words.pile), [spec.dealt for spec in specs]
    if table.mechanic == "grid":
        rows = f"{len(specs) // table.ranks} rows of {table.ranks}"
        return f"The cards are dealt face up in {rows}. Then the aces are taken out, to leave gaps."
    if table.mechanic == "accordion":
        return f"{len(specs)} cards are dealt face up in one long row, which reads like a page."
    if table.mechanic == "clock":
        return f"Each hour of a clock gets {sizes[0]} cards, face down, and so does the middle."
    where = _SHAPES.get(table.shape, "The tableau")
    if table.shape == "peaks":
        where = f"A range of {counted(len(specs) // 9, 'peak')}"
    if specs[0].capacity == 1 and table.coverable:
        showing = "The covered ones are face down" if specs[0].face_down else "All are face up"
        return f"{where} has {len(specs)} cards, each row lying over the one before. {showing}."
    if not any(sizes):
        return f"{where} has {piles}, which start empty."
    downs, least, most = [spec.dealt_down or 0 for spec in specs], min(sizes), max(sizes)
    each = counted(most, "card") if least == most else f"{least} to {most} cards"
    showing = "with only the top one of each face up" if specs[0].face_down else "face up"
    is_plain = least == most or sizes == list(range(least, most + 1))
    return (
        f"{where} has {piles} of {each}{f', {showing}' * (not any(downs))}."
        + f" {_from_the_left(sizes)}." * (not is_plain)
        + f" {_from_the_left(downs, ' face down')}." * any(downs)
    )


def _from_the_left(amounts: list[int], how: str = "") -> str:
    """How many cards each pile has."""
    runs = [len(list(run)) for _, run in groupby(amounts)]
    if len(runs) == 1:
        return f"Each has {amounts[0]}{how}"
    if len(runs) == 2:
        first = f"The first {runs[0]} have" if runs[0] > 1 else "The first has"
        rest = "the rest have" if runs[1] > 1 else "the last has"
        return f"{first} {amounts[0]}{how}, and {rest} {amounts[-1] or 'none'}"
    return f"From the left, they have {', '.join(map(str, amounts[:-1]))} and {amounts[-1]}{how}"
