"""Steps about the stock, the waste and redeals."""

from __future__ import annotations

from ...engine.description import Shift
from ...engine.errors import counted
from .draft import Draft, Page


def turning(draft: Draft) -> Page | None:
    table, word = draft.table, draft.words.waste
    if table.waste is None or table.stock is None or table.hole == table.waste:
        return None
    draft.teaches("^Turn the stock", f"top card of the {word} can")
    uses = draft.teaches(f"^A {word} card may").partition(" may ")[2]
    card, target = draft.next_out()
    draft.put(table.stock, card, *(draft.card() for _ in range(table.packet - 1)))
    is_bare = table.turn_needs == "waste-empty" or (table.packet > 1 and not table.specs[1].refill)
    if not is_bare:
        draft.put(table.waste, draft.card(), draft.card())
        draft.tempt(
            Shift(table.waste, target, 2),
            "Leave those for now, and turn the stock.",
            "only the top",
        )
    elif table.packet > 1:
        draft.tempt(
            Shift(table.waste, target, 2), f"Take {card} by itself.", "only the top", after=1
        )
    _fill_gaps(draft)
    when = "" if table.turn_needs else " You may do so whenever you like."
    return draft.task(
        "Turn the stock",
        f"""Click the stock to turn {_number(table.packet, "card")} onto the
        {draft.words.waste_in_full}.{when} Only the top card of the {word} can be played. It may
        {uses}
        \n\nTurn the stock, and {card} will come up. Play it {draft.out_words(target)}.""",
        f"{card} has gone."
        + f" The card that was under it is now on top of the {word}."
        * (table.packet > 1 or not is_bare),
        [table.turn, Shift(table.waste, target)],
    )


def _fill_gaps(draft: Draft) -> None:
    """Where the piles start empty, and the stock waits for them."""
    if draft.table.turn_needs == "no-gaps":
        for place in draft.open_piles():
            if not draft.table.specs[place].dealt:
                draft.put(place, draft.card())


def waste_first(draft: Draft) -> Page | None:
    if draft.table.waste is None or not (rule := draft.teaches("must be played before the stock")):
        return None
    card, target = draft.next_out()
    waste, draft.compels = (
        draft.put(draft.table.waste, card, beneath=0),
        bool(draft.table.specs[1].refill),
    )
    draft.tempt(draft.table.turn, f"Find a place for {card} first.", "must be played")
    return draft.task(
        "Place each card",
        f"{rule}\n\nPlay {draft.called(card)} {draft.out_words(target)}."
        + " Then turn the stock." * (not draft.compels),
        f"No card can wait on the {draft.words.waste}. Each needs a place before you see the next.",
        [Shift(waste, target), *[draft.table.turn] * (not draft.compels)],
    )


def waste_refilling(draft: Draft) -> Page | None:
    if draft.table.waste is None or not draft.teaches("the next card is turned at once"):
        return None
    card, target = draft.next_out()
    waste, word, draft.compels = (
        draft.put(draft.table.waste, card, beneath=0),
        draft.words.waste,
        True,
    )
    return draft.task(
        f"The {word} fills itself",
        f"""When the {word} is empty, the stock is turned for you.
        \n\n{card} is its only card. Play it {draft.out_words(target)}, and watch.""",
        "The next card came up without a click.",
        [Shift(waste, target)],
    )


def dealing_a_row(draft: Draft) -> Page | None:
    table, pile = draft.table, draft.words.pile
    if not draft.teaches("to deal a row"):
        return None
    _fill_gaps(draft)
    when = "" if table.turn_needs else " You may do so whenever you like."
    short = " It goes from the left, for as long as the cards last." * bool(
        len(draft.dealt.stock) % len(table.tableau)
    )
    return draft.task(
        "Deal a row",
        f"""The stock deals one card face up onto each {pile}, whatever lies there.{short}{when}
        \n\nClick the stock.""",
        "The new cards cover the old ones. So make your useful moves before you deal.",
        [table.turn],
    )


def no_gaps(draft: Draft) -> Page | None:
    if not (rule := draft.teaches("must be filled before")):
        return None
    draft.empty(*draft.table.of("reserve") * bool(draft.spec.refill))
    gap, card = (
        draft.gap(),
        draft.ranked(max(draft.spec.gap_ranks)) if len(draft.spec.gap_ranks) == 1 else draft.card(),
    )
    source = draft.offer(card)
    _fill_gaps(draft)
    draft.tempt(
        draft.table.turn, f"Move {card} into the {draft.words.gap} first.", "must be filled"
    )
    return draft.task(
        f"Fill each {draft.words.gap} first",
        f"{rule}\n\nMove {card} into the {draft.words.gap}. Then click the stock.",
        f"With a card in every {draft.words.pile}, the stock works again.",
        [Shift(source, gap), draft.table.turn],
    )


def last_cards(draft: Draft) -> Page | None:
    table = draft.table
    if table.stock is None or not (rule := draft.teaches("fewer than .* are left")):
        return None
    cards = [draft.card() for _ in range(min(table.packet - 1, 2))]
    draft.put(table.stock, *cards, beneath=0)
    _fill_gaps(draft)
    turns = len(cards) if table.singly else 1
    left = "One card is" if len(cards) == 1 else "Two cards are"
    return draft.task(
        "The end of the stock",
        f"{rule}\n\n{left} left. Click the stock{' twice' * (turns > 1)}.",
        f"{cards[0]} is on top of the {draft.words.waste}, and the stock is empty.",
        [table.turn] * turns,
    )


def redealing(draft: Draft) -> Page | None:
    table, word = draft.table, draft.words.waste
    if table.stock is None or not draft.teaches("A redeal turns"):
        return None
    draft.teaches("turned over only when")
    draft.put(table.stock, draft.card(), beneath=0)
    _fill_gaps(draft)
    draft.put(table.stock + 1, draft.card(), draft.card(), draft.card())
    draft.tempt(table.redeal, "Turn its last card first.", "only when the stock is empty")
    draft.compels = bool(table.specs[table.stock + 1].refill)
    return draft.task(
        "Redeal",
        f"""Once the stock is empty, you may turn the {word} over to make a new stock. That is a
        redeal. {_how_often(draft)}
        \n\nTurn the last card. Then click the empty stock.""",
        "Nothing is shuffled, so the cards will come round in the same order.",
        [table.turn, table.redeal],
    )


def _how_often(draft: Draft) -> str:
    draft.teaches("redeal as often")
    if draft.teaches("This game allows"):
        return f"This game allows {_number(draft.table.redeals or 0, 'redeal')}."
    return "You may redeal as often as you like."


def _number(number: int, noun: str) -> str:
    words = {1: "one", 2: "two", 3: "three"}
    return counted(number, noun).replace(str(number), words.get(number, str(number)))


def last_pass(draft: Draft) -> Page | None:
    table = draft.table
    if table.stock is None or table.waste is None or table.redeals is None:
        return None
    draft.teaches("This game allows")
    card, target = draft.next_out()
    draft.empty(table.stock)
    source = draft.show(card) if table.hole == table.waste else draft.put(table.waste, card)
    draft.redeals_left = 0
    draft.tempt(table.redeal, f"But {card} can still be played.", "this game allows")
    rule = "You go through the stock only once. Here it has run out."
    if table.redeals:
        used = "it has" if table.redeals == 1 else "they have"
        rule = f"This game allows {_number(table.redeals, 'redeal')}, and here {used} been used."
    return draft.task(
        "No more redeals" if table.redeals else "No redeal",
        f"{rule} But the game is not over.\n\nPlay {draft.called(card)} {draft.out_words(target)}.",
        "Play on for as long as there is a move.",
        [Shift(source, target)],
    )


def gathering(draft: Draft) -> Page | None:
    if not (rule := draft.teaches("^A redeal (shuffles|picks up)")):
        return None
    card, target = draft.next_out()
    source = draft.pile(card)
    draft.tempt(draft.table.redeal, f"Play {card} first. A redeal might bury it.")
    return draft.task(
        "Redeal",
        f"""{rule} {_how_often(draft)}
        \n\nFirst play {card} {draft.out_words(target)}, while you can. Then click Redeal.""",
        draft.teaches("fixes each shuffle")
        or "The order is the same, but other cards may be on top.",
        [Shift(source, target), draft.table.redeal],
    )
