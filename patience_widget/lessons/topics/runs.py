"""Steps about which cards move together."""

from __future__ import annotations

from ...engine.cards import Card, Pile
from ...engine.clauses.clause import direction_words
from ...engine.description import Shift
from ...engine.errors import listed
from .draft import Draft, Page
from .sketch import is_tidy


def one_at_a_time(draft: Draft) -> Page | None:
    if not (rule := draft.teaches("^Cards move from .* one at a time")) or not draft.spec.builds:
        return None
    low, high = reversed(cards := a_run(draft, 2))
    source, target = draft.pile(*cards), draft.pile(under := draft.parent(high))
    text = f"{rule} So {high} and {low} cannot go onto {under} together.\n\n"
    if other := draft.find(lambda card: draft.goes_on(low, card) and card is not high):
        way = [Shift(source, draft.pile(other)), Shift(source, target)]
        text += f"Move {low} onto {other} first. Then move {high}."
        answer, success = f"Move {low} out of the way first.", "Two cards took two moves."
    elif (
        draft.spec.holds_any_card
        and not draft.spec.refill
        and draft.open_piles()
        and not draft.spec.capacity
    ):
        gap = draft.gap()
        way = [Shift(source, gap), Shift(source, target), Shift(gap, target)]
        text += f"Move {low} into the {draft.words.gap}, {high} onto {under},"
        text += f" and {low} back onto {high}."
        answer, success = f"Move {low} out of the way first.", "Two cards took three moves."
    else:
        way = [Shift(draft.offer(card := draft.child(under := draft.card())), draft.pile(under))]
        text += f"{card} has nothing on it, so it is free to move. Put it on {under}."
        answer, success = f"{high} has to wait.", f"{high} can move only once {low} has gone."
    draft.tempt(Shift(source, target, 2), answer, "one at a time")
    return draft.task("One card at a time", text, success, way)


def runs(draft: Draft) -> Page | None:
    spec, sizes = draft.spec, draft.spec.sizes
    if not (spec.run_order and sizes.part and "tableau" in spec.gives_to) or sizes.any_order:
        return None
    draft.teaches("move together only if", "any end of a", "may move alone, or with")
    order = spec.together or spec.run_order
    draft.empty(*draft.table.cells)
    size = 2 if spec.capacity or (sizes.needs_room and len(draft.table.cells) < 2) else 3
    cards = a_run(draft, size if draft.fussy else 2)
    source = draft.pile(*cards)
    target = draft.pile(under := draft.parent(cards[0]), beneath=0 if spec.capacity else None)
    ask = f"Move {_spaced(cards)} onto {under}. Pick up {cards[0]}, and the rest will follow."
    if order.steps and not is_tidy(draft.table) and draft.open_piles():
        head, onto = _rival(draft, under, target)
        near = spec.together and not sizes.needs_room
        stray = near and draft.find(
            lambda each: draft.goes_on(each, head) and not order.fits(each, head)
        )
        stray = stray or draft.card(
            lambda each: not (draft.table.builds_on(each, head) or order.fits(each, head))
        )
        why = "Look at their suits" if stray.rank == head.rank - 1 else "Look at their ranks"
        answer = f"{head} and {stray} are not a run. {why}, and then try {cards[0]}."
        draft.tempt(Shift(draft.pile(head, stray), onto, 2), answer, "together only if")
        ask = f"{head} {stray} is not a run, but {_spaced(cards)} is. Move the run onto {under}."
        ask += f" Pick it up by {cards[0]}."
    elif order.steps and sizes.single and not draft.table.builds_on(cards[-1], under):
        draft.tempt(Shift(source, target), f"Pick up {cards[0]}, further in.", "build")
    if sizes.needs_room and not (draft.table.cells or spec.together):
        draft.gap()
    how = f"go {direction_words(order)} {order.suits.words}" if order.steps else "lie together"
    return draft.task(
        "Move a run",
        f"""Cards that {how} are a run, and may move together. You may take all of a run, or just
        the end of it.
        \n\n{ask}""",
        f"Only the first card, {cards[0]}, had to fit on {under}.",
        [Shift(source, target, len(cards))],
    )


def whole_piles(draft: Draft) -> Page | None:
    if "tableau" not in draft.spec.gives_to or not (
        rule := draft.teaches("^Only a whole .* moves to")
    ):
        return None
    cards = a_run(draft, 2 if draft.spec.capacity else 3)
    source = draft.pile(*cards, beneath=0)
    target = draft.pile(under := draft.parent(cards[0]), beneath=0)
    if draft.open_piles() and not draft.spec.capacity:
        head, onto = _rival(draft, under, target)
        first = draft.find(lambda card: draft.goes_on(head, card)) or draft.card()
        answer = f"{head} is in the middle of its {draft.words.pile}. Try {cards[0]}."
        if draft.goes_on(head, first) or not is_tidy(draft.table):
            part = draft.pile(first, head, draft.child(head), beneath=0)
            draft.tempt(Shift(part, onto, 2), answer, "only a whole")
    draft.compels = bool(draft.spec.refill)
    return draft.task(
        f"Move a whole {draft.words.pile}",
        f"""{rule} {draft.teaches("move together only if")}
        \n\nMove all of {_spaced(cards)} onto {under}. Pick it up by {cards[0]}.""",
        f"The whole {draft.words.pile} moved, since its first card fits on {under}.",
        [Shift(source, target, len(cards))],
    )


def groups(draft: Draft) -> Page | None:
    if not (rule := draft.teaches("along with whatever lies on it")):
        return None
    target = draft.pile(under := draft.card(), beneath=0 if draft.spec.capacity else None)
    head = draft.child(under)
    others = [
        draft.card(
            lambda card: abs(card.rank - head.rank) > 1 and not draft.table.builds_on(card, under)
        )
        for _ in range(1 if draft.spec.capacity or not draft.fussy else 2)
    ]
    source = draft.pile(head, *others)
    draft.tempt(Shift(source, target), f"Pick up {head}, further in.", "build")
    return draft.task(
        "Move any group",
        f"""{rule} Those cards need not be in order.
        \n\n{head} lies under {listed(others, "and")}. Move it onto {under} all the same.""",
        f"Only {head} had to fit. The rest came along for the ride.",
        [Shift(source, target, 1 + len(others))],
    )


def room_to_move(draft: Draft) -> Page | None:
    spec, table, gap = draft.spec, draft.table, draft.words.gap
    if not ((table.cells or spec.holds_any_card) and draft.teaches("could carry it")):
        return None
    draft.teaches("counts as one piece")
    short, long = a_run(draft, 2, in_pieces=True), a_run(draft, 3, in_pieces=True)
    source, target = draft.pile(*short), draft.pile(under := draft.parent(short[0]))
    blocked, onto = draft.pile(*long), draft.pile(other := draft.parent(long[0]))
    for cell in table.cells[1:]:
        draft.put(cell, draft.card(), beneath=0)
    draft.empty(spare := table.cells[0] if table.cells else draft.gap())
    unit = "piece" if spec.together else "card"
    draft.tempt(
        Shift(blocked, onto, 3), f"That run has three {unit}s. Try the shorter one.", "carry"
    )
    counts = ["Each free cell adds one."] * bool(table.cells)
    counts += [f"Each {gap} doubles the number, unless the run is going into it."] * (
        spec.holds_any_card
    )
    pieces = (
        f"A longer run may be made of several pieces, each {spec.together.suits.words}."
        if spec.together
        else ""
    )
    room = "free cell" if spare in table.cells else gap
    return draft.task(
        "Room to move",
        f"""{pieces} Moving a run is a short cut for moving it {unit} by {unit}, so it needs room.
        With no room, one {unit} can move. {" ".join(counts)}
        \n\nThere is one {room} here. {_spaced(long)} would fit on {other}, and {_spaced(short)} on
        {under}. Only one of them has room. Move it.""",
        f"One {room} is room for two {unit}s: one waits there while the other moves.",
        [Shift(source, target, 2)],
    )


def a_run(draft: Draft, size: int, in_pieces: bool = False) -> Pile:
    """Cards that move together; or that are built on one another, but only as a supermove."""
    together, cards = draft.spec.together, [draft.card()]

    def follows(card: Card) -> bool:
        joined = not together or together.fits(card, cards[-1]) != in_pieces
        return joined and draft.goes_on(card, cards[-1]) and draft.is_plain(card)

    while len(cards) < size:
        cards.append(draft.card(follows))
    return tuple(cards)


def _rival(draft: Draft, under: Card, target: int) -> tuple[Card, int]:
    """Another card that fits on `under`, or else one that fits on some other pile."""
    if head := draft.find(lambda card: draft.goes_on(card, under) and card not in draft.named):
        return head, target
    head = draft.card()
    return head, draft.pile(draft.parent(head))


def _spaced(cards: Pile) -> str:
    return " ".join(map(str, cards))
