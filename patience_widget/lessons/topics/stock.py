"""Steps about the stock, the waste and redeals."""

from __future__ import annotations

from ...engine.description import Shift
from ...engine.errors import counted
from .draft import Draft, Page


def turning(d: Draft) -> Page | None:
    table, word = d.table, d.words.waste
    if table.waste is None or table.stock is None or table.hole == table.waste:
        return None
    d.teaches("^Turn the stock", f"top card of the {word} can")
    uses = d.teaches(f"^A {word} card may").partition(" may ")[2]
    card, target = d.next_out()
    d.put(table.stock, card, *(d.card() for _ in range(table.packet - 1)))
    is_bare = table.turn_needs == "waste-empty" or (table.packet > 1 and not table.specs[1].refill)
    if not is_bare:
        d.put(table.waste, d.card(), d.card())
        d.tempt(
            Shift(table.waste, target, 2),
            "Leave those for now, and turn the stock.",
            "only the top",
        )
    elif table.packet > 1:
        d.tempt(Shift(table.waste, target, 2), f"Take {card} by itself.", "only the top", after=1)
    _fill_gaps(d)
    when = "" if table.turn_needs else " You may do so whenever you like."
    return d.task(
        "Turn the stock",
        f"""Click the stock to turn {_number(table.packet, "card")} onto the
        {d.words.waste_in_full}.{when} Only the top card of the {word} can be played. It may {uses}
        \n\nTurn the stock, and {card} will come up. Play it {d.out_words(target)}.""",
        f"{card} has gone."
        + f" The card that was under it is now on top of the {word}."
        * (table.packet > 1 or not is_bare),
        [table.turn, Shift(table.waste, target)],
    )


def _fill_gaps(d: Draft) -> None:
    """Where the piles start empty, and the stock waits for them."""
    if d.table.turn_needs == "no-gaps":
        for place in d.open_piles():
            if not d.table.specs[place].dealt:
                d.put(place, d.card())


def waste_first(d: Draft) -> Page | None:
    if d.table.waste is None or not (rule := d.teaches("must be played before the stock")):
        return None
    card, target = d.next_out()
    waste, d.compels = d.put(d.table.waste, card, beneath=0), bool(d.table.specs[1].refill)
    d.tempt(d.table.turn, f"Find a place for {card} first.", "must be played")
    return d.task(
        "Place each card",
        f"{rule}\n\nPlay {d.called(card)} {d.out_words(target)}."
        + " Then turn the stock." * (not d.compels),
        f"No card can wait on the {d.words.waste}. Each needs a place before you see the next.",
        [Shift(waste, target), *[d.table.turn] * (not d.compels)],
    )


def waste_refilling(d: Draft) -> Page | None:
    if d.table.waste is None or not d.teaches("the next card is turned at once"):
        return None
    card, target = d.next_out()
    waste, word, d.compels = d.put(d.table.waste, card, beneath=0), d.words.waste, True
    return d.task(
        f"The {word} fills itself",
        f"""When the {word} is empty, the stock is turned for you.\n\n{card} is its only card.
        Play it {d.out_words(target)}, and watch.""",
        "The next card came up without a click.",
        [Shift(waste, target)],
    )


def dealing_a_row(d: Draft) -> Page | None:
    table, pile = d.table, d.words.pile
    if not d.teaches("to deal a row"):
        return None
    _fill_gaps(d)
    when = "" if table.turn_needs else " You may do so whenever you like."
    short = " It goes from the left, for as long as the cards last." * bool(
        len(d.dealt.stock) % len(table.tableau)
    )
    return d.task(
        "Deal a row",
        f"""The stock deals one card face up onto each {pile}, whatever lies
        there.{short}{when}\n\nClick the stock.""",
        "The new cards cover the old ones. So make your useful moves before you deal.",
        [table.turn],
    )


def no_gaps(d: Draft) -> Page | None:
    if not (rule := d.teaches("must be filled before")):
        return None
    d.empty(*d.table.of("reserve") * bool(d.spec.refill))
    gap, card = d.gap(), d.ranked(max(d.spec.gap_ranks)) if len(d.spec.gap_ranks) == 1 else d.card()
    source = d.offer(card)
    _fill_gaps(d)
    d.tempt(d.table.turn, f"Move {card} into the {d.words.gap} first.", "must be filled")
    return d.task(
        f"Fill each {d.words.gap} first",
        f"{rule}\n\nMove {card} into the {d.words.gap}. Then click the stock.",
        f"With a card in every {d.words.pile}, the stock works again.",
        [Shift(source, gap), d.table.turn],
    )


def last_cards(d: Draft) -> Page | None:
    table = d.table
    if table.stock is None or not (rule := d.teaches("fewer than .* are left")):
        return None
    cards = [d.card() for _ in range(min(table.packet - 1, 2))]
    d.put(table.stock, *cards, beneath=0)
    _fill_gaps(d)
    turns = len(cards) if table.singly else 1
    left = "One card is" if len(cards) == 1 else "Two cards are"
    return d.task(
        "The end of the stock",
        f"{rule}\n\n{left} left. Click the stock{' twice' * (turns > 1)}.",
        f"{cards[0]} is on top of the {d.words.waste}, and the stock is empty.",
        [table.turn] * turns,
    )


def redealing(d: Draft) -> Page | None:
    table, word = d.table, d.words.waste
    if table.stock is None or not d.teaches("A redeal turns"):
        return None
    d.teaches("turned over only when")
    d.put(table.stock, d.card(), beneath=0)
    _fill_gaps(d)
    d.put(table.stock + 1, d.card(), d.card(), d.card())
    d.tempt(table.redeal, "Turn its last card first.", "only when the stock is empty")
    d.compels = bool(table.specs[table.stock + 1].refill)
    return d.task(
        "Redeal",
        f"""Once the stock is empty, you may turn the {word} over to make a new stock. That is a
        redeal. {_how_often(d)}\n\nTurn the last card. Then click the empty stock.""",
        "Nothing is shuffled, so the cards will come round in the same order.",
        [table.turn, table.redeal],
    )


def _how_often(d: Draft) -> str:
    d.teaches("redeal as often")
    if d.teaches("This game allows"):
        return f"This game allows {_number(d.table.redeals or 0, 'redeal')}."
    return "You may redeal as often as you like."


def _number(number: int, noun: str) -> str:
    words = {1: "one", 2: "two", 3: "three"}
    return counted(number, noun).replace(str(number), words.get(number, str(number)))


def last_pass(d: Draft) -> Page | None:
    table = d.table
    if table.stock is None or table.waste is None or table.redeals is None:
        return None
    d.teaches("This game allows")
    card, target = d.next_out()
    d.empty(table.stock)
    source = d.show(card) if table.hole == table.waste else d.put(table.waste, card)
    d.redeals_left = 0
    d.tempt(table.redeal, f"But {card} can still be played.", "this game allows")
    rule = "You go through the stock only once. Here it has run out."
    if table.redeals:
        used = "it has" if table.redeals == 1 else "they have"
        rule = f"This game allows {_number(table.redeals, 'redeal')}, and here {used} been used."
    return d.task(
        "No more redeals" if table.redeals else "No redeal",
        f"{rule} But the game is not over.\n\nPlay {d.called(card)} {d.out_words(target)}.",
        "Play on for as long as there is a move.",
        [Shift(source, target)],
    )


def gathering(d: Draft) -> Page | None:
    if not (rule := d.teaches("^A redeal (shuffles|picks up)")):
        return None
    card, target = d.next_out()
    source = d.pile(card)
    d.tempt(d.table.redeal, f"Play {card} first. A redeal might bury it.")
    return d.task(
        "Redeal",
        f"""{rule} {_how_often(d)}\n\nFirst play {card} {d.out_words(target)}, while you can. Then
        click Redeal.""",
        d.teaches("fixes each shuffle") or "The order is the same, but other cards may be on top.",
        [Shift(source, target), d.table.redeal],
    )
