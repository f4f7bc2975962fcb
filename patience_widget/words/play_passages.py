"""What a rules page says may be done. The clauses say what may not."""

from __future__ import annotations

from collections.abc import Iterator

from ..engine.cards import ACE, KING, SUITS, a_rank, rank_label, rank_name
from ..engine.description import Table
from ..engine.errors import counted, listed
from ..engine.gathering import redealt_pile_size
from .passage import GAPS_FILL, GOES_UP, WASTE_FILLS, Passage

_WAYS_OUT: dict[str | None, list[str]] = {
    "grid": [
        "Move a card into a gap, and it leaves a new gap behind.",
        "Nothing fits after a {king}, or after another gap.",
    ],
    "accordion": ["Move a card onto an earlier one. That one is discarded, and the row closes up."],
    "clock": [
        "Start with the top card of the middle pile.",
        "An ace goes to 1 o'clock, a 2 to 2 o'clock, and so on. A {king} goes to the middle.",
        "There is never a choice, so one deal in {ranks} is won.",
    ],
}


def foundation_passages(table: Table, base_rank: int | None) -> Iterator[Passage]:
    places, king = table.out_places, rank_name(table.ranks)
    for text in _WAYS_OUT.get(table.mechanic, ()):
        yield Passage(text.format(king=king, ranks=table.ranks), table.tableau)
    if table.removes == "pairs":
        values = (
            f"{a_rank(rank)} is {rank}" for rank in (ACE, 11, 12, KING) if rank <= table.ranks
        )
        yield Passage(f"{listed(values, 'and').capitalize()}. Suits do not matter.", table.tableau)
    if table.by_suit:
        yield from _suit_foundations(table, base_rank)
    elif table.removes == "whole-suits":
        text = f"A suit that is built from {king} down to ace goes out."
        yield Passage(f"{text} That move is made for you.", places, GOES_UP)
    elif table.hole is not None and (order := table.specs[table.hole].builds):
        if order.wraps:
            yield Passage(
                f"It goes round the corner: an ace and {a_rank(table.ranks)} follow each other.",
                places,
            )
        if not (table.starters or table.first_card_starts or table.specs[table.hole].dealt):
            yield Passage("Any card may start it.", places)
    elif table.foundation and not table.mechanic:
        for place in places:
            ranks = " ".join(rank_label(card.rank) for card in table.sequence(place, ACE))
            yield Passage(f"{table.spoken(place).capitalize()} runs {ranks}.", (place,))


def cell_passages(table: Table) -> Iterator[Passage]:
    cells = f"The game has {counted(len(table.cells), 'cell')}."
    yield Passage(f"{cells} Any card may wait in one that is free.", table.cells)


def reserve_passages(table: Table) -> Iterator[Passage]:
    spec = table.specs[table.reserves[0]]
    if len(table.reserves) > 1:
        cards = "Any of its cards" if spec.dealt == 1 else "The top card of each"
    else:
        cards = "Its last card" if spec.closed else "Its cards"
    yield Passage(f"{cards} may {_uses(table)}.", table.reserves)


def _uses(table: Table) -> str:
    if table.removes == "pairs":
        return "be paired"
    uses = [_way_out(table)] * (table.removes != "whole-suits")
    uses += [f"a {table.words.pile}"] * table.tableau_spec.receives
    return f"go to {listed(uses)}" if uses else "not be played"


def _way_out(table: Table) -> str:
    return "a foundation" if table.foundation else table.spoken(table.out_places[0])


def _suit_foundations(table: Table, base_rank: int | None) -> Iterator[Passage]:
    places, rank, both_ways = table.foundations, table.base_rank or base_rank, "FK" in table.groups
    king = rank_name(table.ranks)
    if both_ways and len(table.groups["FK"]) == len(SUITS) * table.packs:
        yield Passage(f"Each ace and {king} starts a foundation.", places)
    elif both_ways:
        yield Passage(f"Each suit's first ace and first {king} starts a foundation.", places)
        full = "thirteen" if table.ranks == KING else table.ranks
        text = f"The second of each is an ordinary card, and ends a foundation of {full}."
        yield Passage(text, places)
    elif table.base_rank:
        yield Passage(f"Each {rank_name(table.base_rank)} starts a foundation.", places)
    elif table.base_chosen:
        text = "You choose the base rank, by putting up the top card of a reserve."
        yield Passage(f"{text} Each card of that rank then starts a foundation.", places)
    else:
        this_deal = f": in this deal, each {rank_name(rank)}" if rank else ""
        yield Passage(f"Each base card starts a foundation{this_deal}.", places)
    if rank != ACE:
        yield Passage(f"Foundations go round the corner: the ace follows the {king}.", places)
    if table.bases_go_up:
        text = "A card that can start a foundation must, as soon as it is on top of its pile."
        yield Passage(f"{text} That move is made for you.", places, GOES_UP)
    if both_ways:
        yield Passage("Where an ace pile and a king pile both take a card, you choose.", places)
    if table.takes_back:
        yield Passage("A foundation's top card may be taken back, and built with.", places)
    if table.tableau_spec.lifts:
        text = "A sequence may be lifted to a foundation in one move, its exposed card first."
        yield Passage(text, (*table.tableau, *places))


def tableau_passages(table: Table) -> Iterator[Passage]:
    spec, pile, top = table.tableau_spec, table.words.pile, table.words.top_card
    if table.mechanic or table.removes == "pairs":
        return iter(())
    steps, king = spec.builds.steps if spec.builds else (), a_rank(table.ranks)
    corner = f"{king} goes on an ace" if -1 in steps else f"an ace goes on {king}"
    out = _way_out(table)
    is_run = spec.sizes.part and not (spec.sizes.needs_room or spec.sizes.any_order)
    piece = spec.together and spec.together.suits.words
    sentences = {
        f"Any card may be put on a {pile}, whatever its rank or suit.": spec.builds and not steps,
        f"Building goes round the corner: {corner}.": steps and spec.builds and spec.builds.wraps,
        f"The direction may change along a {pile}.": len(steps) > 1,
        f"The {top} of a {pile} is exposed, and may go to {out}.": spec.capacity != 1
        and table.removes != "whole-suits",
        f"One card, a whole {pile} or any end of a {pile} may move.": is_run and not piece,
        f"A card may move alone, or with others that run {piece}.": is_run and piece,
        "Any face-up card may move, along with whatever lies on it.": spec.sizes.any_order,
        f"Each stretch of a run that is {piece} counts as one piece.": piece
        and spec.sizes.needs_room,
        "A face-down card turns up once it is uncovered.": spec.face_down,
    }
    return (Passage(text, table.tableau) for text, holds in sentences.items() if holds)


def gap_passages(table: Table) -> Iterator[Passage]:
    spec, places, (pile, gap, *_) = table.tableau_spec, table.tableau, table.words
    if table.mechanic or not (spec.receives or spec.refill):
        return
    yield Passage(f"A {gap} is an empty {pile}.", places)
    if spec.refill:
        source = ", or else the ".join(map(table.word, spec.refill))
        text = f"It must be filled at once from the {source}, while there is a card there."
        about = (*places, *table.of(spec.refill[0]))
        yield Passage(f"{text} That move is made for you.", about, GAPS_FILL)
    subject = "After that, it" if spec.refill else "It"
    if spec.gap_waits and spec.gap_ranks:
        text = f"{subject} takes the top reserve card or cards from another {pile}"
        yield Passage(f"{text}, or may stay empty.", (*places, *table.reserves))
    elif spec.holds_any_card and "tableau" not in spec.gives_to:
        yield Passage(f"{subject} takes any card that could go on a {pile}.", places)
    elif spec.holds_any_card and table.turn_needs == "no-gaps":
        yield Passage(f"{subject} takes anything that may move.", places)
    elif spec.holds_any_card:
        yield Passage(f"{subject} takes anything that may move, or may stay empty.", places)
    elif spec.refill:
        yield Passage("After that, it may stay empty, and the next rule holds.", places)


def stock_passages(table: Table) -> Iterator[Passage]:
    words, places = table.words, table.of("stock", "waste")
    if table.gathers:
        yield from _gathering(table)
        return
    when = "" if table.turn_needs or table.base_chosen else " whenever you like"
    if table.waste is None:
        text = f"Turn the stock{when}, to deal a row: one card face up onto each {words.pile}"
        is_short = table.specs[0].dealt % len(table.tableau)
        yield Passage(
            text + ", from the left, until the stock runs out" * bool(is_short) + ".", places
        )
        return
    text = f"Turn the stock{when}, {counted(table.packet, 'card')} at a time"
    yield Passage(f"{text}, onto the {words.waste_in_full}.", places)
    if table.hole != table.waste:
        yield Passage(f"A {words.waste} card may {_uses(table)}.", table.of("waste"))
    if table.shows_next and table.removes == "pairs":
        yield Passage(
            f"So may the stock's top card, even with the top of the {words.waste}.", places
        )
    if table.specs[table.waste].refill:
        text = f"If the {words.waste} is empty, the next card is turned at once."
        yield Passage(f"{text} That move is made for you.", places, WASTE_FILLS)
    if table.packet > 1 and table.singly:
        text = f"Once fewer than {table.packet} cards are left, they show face up and turn singly."
        yield Passage(text, places)
    elif table.packet > 1:
        yield Passage(f"If fewer than {table.packet} cards are left, they turn together.", places)
    if table.redeals != 0:
        often = ", as often as you like" * (table.redeals is None)
        yield Passage(f"A redeal turns the {words.waste} over, unshuffled{often}.", places)


def _gathering(table: Table) -> Iterator[Passage]:
    places, size = (*table.of("stock"), *table.tableau), redealt_pile_size(table)
    if table.mechanic == "grid":
        text = "A redeal shuffles the cards that are not yet in order, and deals them again."
        yield Passage(f"{text} Each row gets a gap just after its sorted cards.", places)
    else:
        verb = "shuffles" if table.reshuffles else "picks up"
        order = "" if table.reshuffles else ", in the same order"
        text = f"A redeal {verb} the {table.words.pile}s, and deals them again {size} at a time"
        yield Passage(f"{text}{order}.", places)
    if table.reshuffles:
        yield Passage(
            "The deal fixes each shuffle, so undoing one and redealing gives the same cards.",
            places,
        )
    if table.redeals is None:
        yield Passage("You may redeal as often as you like.", places)
