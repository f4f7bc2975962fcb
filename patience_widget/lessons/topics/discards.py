"""Steps for games whose cards leave in pairs, in whole suits, when beaten, or onto one pile."""

from __future__ import annotations

from ...engine.cards import ACE, SUIT_NAMES, a_rank, card_of, rank_name
from ...engine.description import Shift
from .draft import Draft, Page
from .sketch import Unfit


def one_up_or_down(d: Draft) -> Page | None:
    if (hole := d.table.hole) is None:
        return None
    rule, name = d.teaches("one rank higher or lower"), d.table.spoken(hole)
    d.teaches("is exposed, and may go", f"Only the top card of a {d.words.pile}")
    top = d.card()
    higher, level = d.ranked(top.rank + 1), d.ranked(top.rank)
    d.put(hole, top)
    second, first = d.show(level), d.show(higher)
    d.tempt(Shift(second, hole), f"{level} is the same rank as {top}. Play {higher} first.", "rank")
    if unbuilt := d.teaches("put on the tableau", "No card is built"):
        d.tempt(Shift(second, first), f"Cards go to {name}.", "put on the tableau|no card is built")
        unbuilt = (
            "Cards cannot go anywhere else." if not (d.table.cells or d.spec.receives) else unbuilt
        )
    return d.task(
        "One up or one down",
        f"""{rule} You may play {d.free_cards()}. {unbuilt} {d.teaches("Any card may start it")}
        \n\n{top} is on {name}. Play both {level} and {higher} there, in the order that works.""",
        f"Up to {higher}, and down again to {level}. Long chains like this win the game.",
        [Shift(first, hole), Shift(second, hole)],
    )


def ace_and_king(d: Draft) -> Page | None:
    table = d.table
    if (hole := table.hole) is None:
        return None
    king, ace, name = d.ranked(table.ranks), d.ranked(ACE), rank_name(table.ranks)
    d.put(hole, king)
    source = d.show(ace)
    d.teaches("Nothing comes back")
    stays = f"A card on {table.spoken(hole)} never comes back."
    if d.spec.receives:
        d.tempt(Shift(hole, source), f"{king} has gone for good.", "comes back")
    if d.teaches("^It goes round the corner"):
        return d.task(
            "Round the corner",
            f"An ace and {a_rank(king.rank)} follow each other, either way.\n\nPlay {ace} on {king}.",
            f"From {ace} you could go on to a 2, or back to {a_rank(king.rank)}. {stays}",
            [Shift(source, hole)],
        )
    d.teaches("between ace and")
    queen = d.ranked(table.ranks - 1)
    d.tempt(Shift(source, hole), f"From {king}, the only way is down.", "between ace")
    return d.task(
        "No way round the corner",
        f"""Aces are low and {name}s are high, and neither goes on the other.\n\nWhich can go on
        {king}: {d.either(ace, queen)}? Move it there.""",
        f"Only {a_rank(queen.rank)} can follow {a_rank(king.rank)}. {stays}",
        [Shift(d.show(queen), hole)],
    )


def fresh_start(d: Draft) -> Page | None:
    table = d.table
    if table.stock is None or table.hole is None or table.hole != table.waste:
        return None
    d.teaches("^Turn the stock")
    turned = d.card()
    card = d.ranked(turned.rank + 1)
    top = d.card(lambda each: abs(each.rank - card.rank) not in (1, table.ranks - 1))
    d.put(table.stock, turned)
    way = [table.turn, Shift(d.show(card), d.put(table.hole, top))]
    d.tempt(way[1], "Turn the stock first.", "one rank")
    return d.task(
        "Turn the stock",
        f"""Click the stock to turn a new card onto the {d.words.waste}. You may do so whenever you
        like.\n\n{card} does not go on {top}. Turn the stock, and then play it.""",
        f"{turned} gave you a fresh start. The stock is short, so turn it only when you need to.",
        way,
    )


def pairs(d: Draft) -> Page | None:
    if not (rule := d.teaches("ranks add up to")):
        return None
    total, card = d.table.ranks, d.card(lambda each: each.rank < d.table.ranks)
    partner, other = d.ranked(total - card.rank), d.ranked(total - card.rank + 1)
    source, wrong, right = d.show(card), d.show(other), d.show(partner)
    d.tempt(Shift(source, wrong), f"{card} and {other} make {total + 1}.", "add up")
    d.teaches(f"Only the top card of a {d.words.pile}")
    return d.task(
        f"Pairs that make {total}",
        f"""{rule} {d.teaches("Suits do not matter")}\n\nWhich pairs with {card}: {d.either(other, partner)}? Drag {card} onto it.""",
        f"{card.rank} and {partner.rank} make {total}, so both cards go.",
        [Shift(source, right)],
    )


def alone(d: Draft) -> Page | None:
    if not d.teaches("is discarded alone"):
        return None
    d.teaches("Nothing comes back")
    king, discard = d.ranked(d.table.ranks), d.table.foundations[0]
    other = d.ranked(king.rank - 1)
    d.tempt(Shift(d.show(other), discard), f"Try {king}.", "discarded alone")
    return d.task(
        f"{a_rank(king.rank).capitalize()} goes alone",
        f"""{a_rank(king.rank).capitalize()} is worth {king.rank} by itself, so it needs no partner.
        \n\nWhich can go alone, {d.either(other, king)}? Move it to the discard pile.""",
        f"{king} has gone. A discarded card never comes back.",
        [Shift(d.show(king), discard)],
    )


def covered(d: Draft) -> Page | None:
    table = d.table
    if not (rule := d.teaches("while another lies over it")):
        return None
    place = next(at for at in reversed(table.tableau) if table.specs[at].covered_by)
    gone, cover = table.specs[place].covered_by
    d.teaches("turns up once it is uncovered")
    d.empty(gone)
    d.put(cover)
    (card, target), (below, second) = d.next_out(), d.next_out()
    d.put(cover, card)
    d.put(place, below)
    d.tempt(Shift(place, second), f"{card} still lies over it.", "lies over it")
    name = "a face-down card" if d.spec.face_down else str(below)
    then = "that card" if d.spec.face_down else str(below)
    return d.task(
        "Covered cards",
        f"""{rule} {"It turns up once it is clear." * d.spec.face_down}\n\n{card} is the last card
        over {name}. Play {card} {d.out_words(target)}.
        Then play {then} {d.out_words(second)}.""",
        f"{below} was free as soon as both cards over it had gone.",
        [Shift(cover, target), Shift(place, second)],
    )


def pairing_the_stock(d: Draft) -> Page | None:
    table = d.table
    if table.stock is None or not d.teaches("leaves the stock only in a pair"):
        return None
    d.teaches("So may the stock's top card")
    card = d.card(lambda each: each.rank < table.ranks)
    partner = d.ranked(table.ranks - card.rank)
    other = d.show(partner) if table.waste is None else d.put(table.waste, partner)
    d.put(table.stock, card)
    d.tempt(table.turn, f"There is no need to turn it. Drag {card} onto {partner}.")
    even = f", even with the top of the {d.words.waste}" * (table.waste is not None)
    return d.task(
        "Pair from the stock",
        f"""The stock's top card shows, and can be paired where it lies{even}. It leaves the stock
        only in a pair, or by being turned.\n\nPair {card} with {partner}.""",
        "Look at the stock's top card before each turn.",
        [Shift(table.stock, other)],
    )


def outranked(d: Draft) -> Page | None:
    if not d.teaches("while a higher card of its suit"):
        return None
    d.teaches("is exposed, and may go", f"Only the top card of a {d.words.pile}")
    discard, low = d.table.foundations[0], d.card(lambda card: card.rank != ACE)
    high = d.card(lambda card: card.suit == low.suit and card.rank > low.rank)
    beater, source = d.pile(high), d.show(low)
    d.tempt(Shift(beater, discard), f"It is the lower card that goes: {low}.", "higher card")
    if unbuilt := d.teaches("No card is built", "put on the tableau"):
        d.tempt(Shift(source, beater), f"Move {low} to the discard pile.", "is built|is ever put")
    return d.task(
        "Discard the lower card",
        f"""Look at the top cards of the {d.words.pile}s. When two are of one suit, you may discard
        the lower. {unbuilt}\n\nWhich can go, {d.either(high, low)}? Move it to the discard pile.""",
        f"{high} beats {low}. {d.teaches('Nothing comes back')}",
        [Shift(source, discard)],
    )


def aces_high(d: Draft) -> Page | None:
    if not d.teaches("with aces high"):
        return None
    discard, ace = d.table.foundations[0], d.ranked(ACE)
    king = d.card(lambda card: card.suit == ace.suit and card.rank == d.table.ranks)
    d.tempt(Shift(d.pile(ace), discard), "Nothing beats an ace.", "higher card")
    return d.task(
        "Aces are high",
        f"An ace beats every other card of its suit.\n\nWhich can go, {d.either(ace, king)}? Discard it.",
        "An ace is never discarded. That is why the four aces are left at the end.",
        [Shift(d.show(king), discard)],
    )


def whole_suit(d: Draft) -> Page | None:
    table = d.table
    if not d.teaches("down to ace goes out"):
        return None
    d.teaches("Only a whole suit", "Nothing comes back")
    suit, d.compels = d.dice.choice(table.suits), True
    *upper, ace = (d.take(card_of(rank, suit)) for rank in range(table.ranks, 0, -1))
    if not d.goes_on(ace, upper[-1]):
        raise Unfit
    target, source = d.pile(*upper), d.offer(ace)
    d.tempt(Shift(source, table.foundations[0]), f"Put {ace} on {upper[-1]}.", "whole suit")
    return d.task(
        "Finish a suit",
        f"""Cards never go to a foundation one by one. Build a whole suit in one {d.words.pile},
        from {rank_name(table.ranks)} down to ace, and it goes out by itself.\n\nThese
        {SUIT_NAMES[suit]} run from {upper[0]} to {upper[-1]}. Finish them with {ace}.""",
        f"That suit has gone for good. Finish all {len(table.foundations)}, and you have won.",
        [Shift(source, target)],
    )
