"""Steps for games whose cards leave in pairs, in whole suits, when beaten, or onto one pile."""

from __future__ import annotations

from ...engine.cards import ACE, SUIT_NAMES, a_rank, card_of, rank_name
from ...engine.description import Shift
from .draft import Draft, Page
from .sketch import Unfit


def one_up_or_down(draft: Draft) -> Page | None:
    if (hole := draft.table.hole) is None:
        return None
    rule, name = draft.teaches("one rank higher or lower"), draft.table.spoken(hole)
    draft.teaches("is exposed, and may go", f"Only the top card of a {draft.words.pile}")
    top = draft.card()
    higher, level = draft.ranked(top.rank + 1), draft.ranked(top.rank)
    draft.put(hole, top)
    second, first = draft.show(level), draft.show(higher)
    draft.tempt(
        Shift(second, hole), f"{level} is the same rank as {top}. Play {higher} first.", "rank"
    )
    if unbuilt := draft.teaches("put on the tableau", "No card is built"):
        draft.tempt(
            Shift(second, first), f"Cards go to {name}.", "put on the tableau|no card is built"
        )
        unbuilt = (
            "Cards cannot go anywhere else."
            if not (draft.table.cells or draft.spec.receives)
            else unbuilt
        )
    return draft.task(
        "One up or one down",
        f"""{rule} You may play {draft.free_cards()}. {unbuilt}
        {draft.teaches("Any card may start it")}
        \n\n{top} is on {name}. Play both {level} and {higher} there, in the order that works.""",
        f"Up to {higher}, and down again to {level}. Long chains like this win the game.",
        [Shift(first, hole), Shift(second, hole)],
    )


def ace_and_king(draft: Draft) -> Page | None:
    table = draft.table
    if (hole := table.hole) is None:
        return None
    king, ace, name = draft.ranked(table.ranks), draft.ranked(ACE), rank_name(table.ranks)
    draft.put(hole, king)
    source = draft.show(ace)
    draft.teaches("Nothing comes back")
    stays = f"A card on {table.spoken(hole)} never comes back."
    if draft.spec.receives:
        draft.tempt(Shift(hole, source), f"{king} has gone for good.", "comes back")
    if draft.teaches("^It goes round the corner"):
        if (
            table.ranks > 3
            and draft.open_piles()
            and (two := draft.find(lambda card: card.rank == 2))
        ):
            draft.tempt(Shift(draft.show(two), hole), f"{ace} has to go between them.", "one rank")
        return draft.task(
            "Round the corner",
            f"""An ace and {a_rank(king.rank)} follow each other, either way.
            \n\nPlay {ace} on {king}.""",
            f"From {ace} you could go on to a 2, or back to {a_rank(king.rank)}. {stays}",
            [Shift(source, hole)],
        )
    draft.teaches("between ace and")
    queen = draft.ranked(table.ranks - 1)
    draft.tempt(Shift(source, hole), f"From {king}, the only way is down.", "between ace")
    return draft.task(
        "No way round the corner",
        f"""Aces are low and {name}s are high, and neither goes on the other.
        \n\nWhich can go on {king}: {draft.either(ace, queen)}? Move it there.""",
        f"Only {a_rank(queen.rank)} can follow {a_rank(king.rank)}. {stays}",
        [Shift(draft.show(queen), hole)],
    )


def fresh_start(draft: Draft) -> Page | None:
    table = draft.table
    if table.stock is None or table.hole is None or table.hole != table.waste:
        return None
    draft.teaches("^Turn the stock")
    turned = draft.card()
    card = draft.ranked(turned.rank + 1)
    top = draft.card(lambda each: abs(each.rank - card.rank) not in (1, table.ranks - 1))
    draft.put(table.stock, turned)
    way = [table.turn, Shift(draft.show(card), draft.put(table.hole, top))]
    draft.tempt(way[1], "Turn the stock first.", "one rank")
    return draft.task(
        "Turn the stock",
        f"""Click the stock to turn a new card onto the {draft.words.waste}. You may do so whenever
        you like.
        \n\n{card} does not go on {top}. Turn the stock, and then play it.""",
        f"{turned} gave you a fresh start. The stock is short, so turn it only when you need to.",
        way,
    )


def pairs(draft: Draft) -> Page | None:
    if not (rule := draft.teaches("ranks add up to")):
        return None
    total, card = draft.table.ranks, draft.card(lambda each: each.rank < draft.table.ranks)
    partner, other = draft.ranked(total - card.rank), draft.ranked(total - card.rank + 1)
    source, wrong, right = draft.show(card), draft.show(other), draft.show(partner)
    draft.tempt(Shift(source, wrong), f"{card} and {other} make {total + 1}.", "add up")
    draft.teaches(f"Only the top card of a {draft.words.pile}")
    return draft.task(
        f"Pairs that make {total}",
        f"""{rule} {draft.teaches("Suits do not matter")}
        \n\nWhich pairs with {card}: {draft.either(other, partner)}? Drag {card} onto it.""",
        f"{card.rank} and {partner.rank} make {total}, so both cards go.",
        [Shift(source, right)],
    )


def alone(draft: Draft) -> Page | None:
    if not draft.teaches("is discarded alone"):
        return None
    draft.teaches("Nothing comes back")
    king, discard = draft.ranked(draft.table.ranks), draft.table.foundations[0]
    other = draft.ranked(king.rank - 1)
    draft.tempt(Shift(draft.show(other), discard), f"Try {king}.", "discarded alone")
    return draft.task(
        f"{a_rank(king.rank).capitalize()} goes alone",
        f"""{a_rank(king.rank).capitalize()} is worth {king.rank} by itself, so it needs no partner.
        \n\nWhich can go alone, {draft.either(other, king)}? Move it to the discard pile.""",
        f"{king} has gone. A discarded card never comes back.",
        [Shift(draft.show(king), discard)],
    )


def covered(draft: Draft) -> Page | None:
    table = draft.table
    if not (rule := draft.teaches("while another lies over it")):
        return None
    place = next(at for at in reversed(table.tableau) if table.specs[at].covered_by)
    gone, cover = table.specs[place].covered_by
    draft.teaches("turns up once it is uncovered")
    draft.empty(gone)
    draft.put(cover)
    (card, target), (below, second) = draft.next_out(), draft.next_out()
    draft.put(cover, card)
    draft.put(place, below)
    draft.tempt(Shift(place, second), f"{card} still lies over it.", "lies over it")
    name = "a face-down card" if draft.spec.face_down else str(below)
    then = "that card" if draft.spec.face_down else str(below)
    return draft.task(
        "Covered cards",
        f"""{rule} {"It turns up once it is clear." * draft.spec.face_down}
        \n\n{card} is the last card over {name}. Play {card} {draft.out_words(target)}. Then play
        {then} {draft.out_words(second)}.""",
        f"{below} was free as soon as both cards over it had gone.",
        [Shift(cover, target), Shift(place, second)],
    )


def pairing_the_stock(draft: Draft) -> Page | None:
    table = draft.table
    if table.stock is None or not draft.teaches("leaves the stock only in a pair"):
        return None
    draft.teaches("So may the stock's top card")
    card = draft.card(lambda each: each.rank < table.ranks)
    partner = draft.ranked(table.ranks - card.rank)
    other = draft.show(partner) if table.waste is None else draft.put(table.waste, partner)
    draft.put(table.stock, card)
    draft.tempt(table.turn, f"There is no need to turn it. Drag {card} onto {partner}.")
    even = f", even with the top of the {draft.words.waste}" * (table.waste is not None)
    return draft.task(
        "Pair from the stock",
        f"""The stock's top card shows, and can be paired where it lies{even}. It leaves the stock
        only in a pair, or by being turned.
        \n\nPair {card} with {partner}.""",
        "Look at the stock's top card before each turn.",
        [Shift(table.stock, other)],
    )


def outranked(draft: Draft) -> Page | None:
    if not draft.teaches("while a higher card of its suit"):
        return None
    draft.teaches("is exposed, and may go", f"Only the top card of a {draft.words.pile}")
    discard, low = draft.table.foundations[0], draft.card(lambda card: card.rank != ACE)
    high = draft.card(lambda card: card.suit == low.suit and card.rank > low.rank)
    beater, source = draft.pile(high), draft.show(low)
    draft.tempt(Shift(beater, discard), f"It is the lower card that goes: {low}.", "higher card")
    if unbuilt := draft.teaches("No card is built", "put on the tableau"):
        draft.tempt(
            Shift(source, beater), f"Move {low} to the discard pile.", "is built|is ever put"
        )
    return draft.task(
        "Discard the lower card",
        f"""Look at the top cards of the {draft.words.pile}s. When two are of one suit, you may
        discard the lower. {unbuilt}
        \n\nWhich can go, {draft.either(high, low)}? Move it to the discard pile.""",
        f"{high} beats {low}. {draft.teaches('Nothing comes back')}",
        [Shift(source, discard)],
    )


def aces_high(draft: Draft) -> Page | None:
    if not draft.teaches("with aces high"):
        return None
    discard, ace = draft.table.foundations[0], draft.ranked(ACE)
    king = draft.card(lambda card: card.suit == ace.suit and card.rank == draft.table.ranks)
    draft.tempt(Shift(draft.pile(ace), discard), "Nothing beats an ace.", "higher card")
    return draft.task(
        "Aces are high",
        f"""An ace beats every other card of its suit.
        \n\nWhich can go, {draft.either(ace, king)}? Discard it.""",
        "An ace is never discarded. That is why the four aces are left at the end.",
        [Shift(draft.show(king), discard)],
    )


def whole_suit(draft: Draft) -> Page | None:
    table = draft.table
    if not draft.teaches("down to ace goes out"):
        return None
    draft.teaches("Only a whole suit", "Nothing comes back")
    suit, draft.compels = draft.dice.choice(table.suits), True
    *upper, ace = (draft.take(card_of(rank, suit)) for rank in range(table.ranks, 0, -1))
    if not draft.goes_on(ace, upper[-1]):
        raise Unfit
    target, source = draft.pile(*upper), draft.offer(ace)
    draft.tempt(Shift(source, table.foundations[0]), f"Put {ace} on {upper[-1]}.", "whole suit")
    return draft.task(
        "Finish a suit",
        f"""Cards never go out one by one. Build a whole suit in one {draft.words.pile},
        from {rank_name(table.ranks)} down to ace, and it goes out by itself.
        \n\nThese {SUIT_NAMES[suit]} run from {upper[0]} to {upper[-1]}. Finish them with {ace}.""",
        f"That suit has gone for good. A deal has {len(table.foundations)} suits to finish.",
        [Shift(source, target)],
    )
