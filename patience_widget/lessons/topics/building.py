"""Steps about building in the tableau, and about which cards move together."""

from __future__ import annotations

from ...engine.cards import ACE, Card, Pile, a_rank, rank_name
from ...engine.clauses.clause import direction_words
from ...engine.description import Shift
from ...engine.errors import listed
from .draft import Draft, Page
from .sketch import Test, Unfit, is_tidy

_SUITS_IN_FULL = {
    "in alternating colours": "Red goes on black, and black on red.",
    "in suit": "The two cards must be of the same suit.",
    "in any suit": "The suits do not matter.",
    "in one colour": "Red goes on red, and black on black.",
    "in any suit but their own": "The two cards must be of different suits.",
}


def building(d: Draft) -> Page | None:
    if not ((order := d.spec.builds) and order.steps):
        return None
    d.teaches(f"^{d.words.pile.capitalize()}s build")
    target = d.pile(under := d.card())
    # Where another suit will do, the example shows so.
    card = d.find(lambda c: d.goes_on(c, under) and c.suit != under.suit) or d.child(under)
    source, choices = d.offer(card), [card]

    def misfit(test: Test, answer: str, rule: str) -> None:
        if (d.open_piles() or d.fussy) and (other := d.find(test)):
            d.tempt(Shift(d.offer(other), target), f"{other} {answer}.", rule)
            choices.append(other)

    too_high = under.rank + 1 + (1 in order.steps)
    misfit(
        lambda c: c.rank == card.rank and not order.suits_fit(c, under),
        "has the right rank, but look at its suit",
        "build .* in ",
    )
    misfit(lambda c: c.rank == too_high and order.suits_fit(c, under), "is too high", "one rank")
    way = "higher" if len(order.steps) == 1 else "higher or lower"
    corner = "" if _has_aces(d) else d.teaches("between ace and", "Building goes round")
    ask = f"Which can go on {under}: {d.either(*choices)}? Move it there."
    return d.task(
        f"Build {direction_words(order)}",
        f"""You can build on the {d.words.pile}s. A card may go on another that is one rank
        {way}. {_SUITS_IN_FULL[order.suits.words]} {corner}
        \n\n{ask if choices[1:] else f"Move {d.called(card)} onto {under}."}""",
        f"Yes, {card} goes on {under}. Building like this uncovers the cards that you need.",
        [Shift(source, target)],
    )


def building_anyhow(d: Draft) -> Page | None:
    if not d.teaches("whatever its rank or suit"):
        return None
    target = d.pile(under := d.card())
    source = d.offer(card := d.card(lambda each: abs(each.rank - under.rank) > 1))
    if (rule := d.teaches("never move from")) and d.open_piles():
        other = d.card()
        d.tempt(Shift(d.pile(other), target), f"{other} must wait where it is.", "never move")
    return d.task(
        "Any card on any other",
        f"""Any card may be put on a {d.words.pile}, whatever its rank or suit. {rule}
        \n\nPut {d.called(card)} on {under}.""",
        f"Now {under} must wait until {card} has gone, so choose your {d.words.pile} with care.",
        [Shift(source, target)],
    )


def staying_put(d: Draft) -> Page | None:
    if not (d.spec.builds and d.spec.builds.steps and (rule := d.teaches("never move from"))):
        return None
    card, out = d.next_out()
    source, target = d.pile(card), d.pile(under := d.parent(card))
    d.tempt(Shift(source, target), f"Play it {d.out_words(out)}.", "never move")
    return d.task(
        "Cards stay put",
        f"{rule} So {card} cannot go on {under}.\n\nPlay {card} {d.out_words(out)}.",
        f"A card waits on its {d.words.pile} until it can leave the tableau.",
        [Shift(source, out)],
    )


def changing_direction(d: Draft) -> Page | None:
    if not ((order := d.spec.builds) and d.teaches("direction may change")):
        return None
    under = d.card()
    card = d.card(lambda each: order.fits(each, under) and each.rank == under.rank + 1)
    above = d.find(lambda each: d.goes_on(under, each))
    target = d.pile(*filter(None, (above, under)), beneath=0 if d.spec.capacity else None)
    so_far = f"{under} lies on {above}, going down. " if above else ""
    return d.task(
        "Up as well as down",
        f"""A {d.words.pile} may be built up too, and may change direction at any card.
        \n\n{so_far}Go up, by putting {card} on {under}.""",
        "The next card may go up or down, as you please.",
        [Shift(d.offer(card), target)],
    )


def the_corner(d: Draft) -> Page | None:
    order, table = d.spec.builds, d.table
    if not (order and order.steps) or not _has_aces(d):
        return None
    d.teaches("Building goes round", "Nothing is built between ace")
    ace, name = d.ranked(ACE), rank_name(table.ranks)
    king = d.card(lambda card: card.rank == table.ranks and order.suits_fit(card, ace))
    target = d.pile(ace)
    if order.wraps:
        return d.task(
            f"{a_rank(king.rank).capitalize()} on an ace",
            f"""Building does not stop at the ace. It goes round the corner to the {name}.
            \n\nPut {king} on {ace}.""",
            f"{king} is on {ace}, and the {d.words.pile} can carry on down from there.",
            [Shift(d.offer(king), target)],
        )
    source, queen = d.pile(king), d.card(lambda card: d.goes_on(card, king))
    d.tempt(Shift(source, target), f"Leave {king} there, and build on it.", "between ace")
    return d.task(
        "Building stops at the ace",
        f"""Aces are low and {name}s are high, and neither goes on the other. So {king} cannot go
        on {ace}.\n\nYou can still build down from {king}. Put {queen} on it.""",
        f"{queen} fits on {king}. But {king} itself has no higher card to go on.",
        [Shift(d.offer(queen), source)],
    )


def not_on_a_base(d: Draft) -> Page | None:
    if not (d.table.by_suit and (rule := d.teaches("Nothing is built on"))):
        return None
    if not (waiting := [at for at in d.table.foundation if at not in d.tops]):
        raise Unfit
    place = d.dice.choice(waiting)
    base = d.wanted(place, 0)
    source, card = d.pile(base), d.child(base)
    d.tempt(Shift(d.offer(card), source), f"{base} belongs on a foundation.", "is built on")
    return d.task(
        "Keep base cards clear",
        f"{rule} So {card} cannot go on {base}.\n\nStart a foundation with {base} instead.",
        f"{base} is where it belongs.",
        [Shift(source, place)],
    )


def full_pile(d: Draft) -> Page | None:
    most, pile = d.spec.capacity, d.words.pile
    if not (most and d.spec.builds and (rule := d.teaches(f"^A {pile} holds"))):
        return None
    cards = _run(d, min(most, 3)) if is_tidy(d.table) else (d.card(),)
    full = d.pile(*cards, beneath=most - len(cards))
    blocked = d.child(cards[-1])
    target = d.pile(under := d.card(), beneath=0)
    card = d.child(under)
    d.tempt(Shift(d.offer(blocked), full), f"That {pile} is full. Try {card}.", "holds")
    return d.task(
        f"A full {pile}",
        f"""{rule}\n\n{blocked} would fit on {cards[-1]}, and {card} on {under}. Only one of
        them has room. Move it.""",
        f"{blocked} has to wait, since the {pile} with {cards[-1]} is full.",
        [Shift(d.offer(card), target)],
    )


def face_down(d: Draft) -> Page | None:
    if (d.table.coverable and d.spec.capacity == 1) or not d.teaches(
        "turns up once it is uncovered"
    ):
        return None
    d.teaches("Face-down cards cannot")
    if d.spec.builds and "tableau" in d.spec.gives_to and d.spec.sizes.single:
        target = d.pile(under := d.card())
        card, where = d.child(under), f"onto {under}"
    else:
        card, target = d.next_out()
        where = d.out_words(target)
    source = d.pile(secret := d.card(), card, hidden=1)
    d.tempt(Shift(source, target, 2), f"Move {card} by itself.", "face-down|top card")
    return d.task(
        "Face-down cards",
        f"""A face-down card cannot move. It turns up once nothing lies on it.
        \n\nMove {card} {where}, and see what is underneath.""",
        f"It was {secret}. Each card that you turn up gives you more to play with.",
        [Shift(source, target)],
    )


def one_at_a_time(d: Draft) -> Page | None:
    if not (rule := d.teaches("^Cards move from .* one at a time")) or not d.spec.builds:
        return None
    low, high = reversed(cards := _run(d, 2))
    source, target = d.pile(*cards), d.pile(under := d.parent(high))
    text = f"{rule} So {high} cannot go on {under} while {low} lies on it.\n\n"
    if other := d.find(lambda card: d.goes_on(low, card) and card is not high):
        way = [Shift(source, d.pile(other)), Shift(source, target)]
        text += f"Move {low} onto {other} first. Then move {high}."
        answer, success = f"Move {low} out of the way first.", "Two cards took two moves."
    elif d.spec.holds_any_card and not d.spec.refill and d.open_piles() and not d.spec.capacity:
        gap = d.gap()
        way = [Shift(source, gap), Shift(source, target), Shift(gap, target)]
        text += (
            f"Move {low} into the {d.words.gap}, {high} onto {under}, and {low} back onto {high}."
        )
        answer, success = f"Move {low} out of the way first.", "Two cards took three moves."
    else:
        way = [Shift(d.offer(card := d.child(under := d.card())), d.pile(under))]
        text += f"{card} has nothing on it, so it is free to move. Put it on {under}."
        answer, success = f"{high} has to wait.", f"{high} can move only once {low} has gone."
    d.tempt(Shift(source, target, 2), answer, "one at a time")
    return d.task("One card at a time", text, success, way)


def runs(d: Draft) -> Page | None:
    spec, pile, sizes = d.spec, d.words.pile, d.spec.sizes
    if not (spec.run_order and sizes.part and "tableau" in spec.gives_to) or sizes.any_order:
        return None
    d.teaches("move together only if", "any end of a", "may move alone, or with")
    order = spec.together or spec.run_order
    d.empty(*d.table.cells)
    size = 2 if spec.capacity or (sizes.needs_room and len(d.table.cells) < 2) else 3
    cards = _run(d, size if d.fussy else 2)
    source = d.pile(*cards)
    target = d.pile(under := d.parent(cards[0]), beneath=0 if spec.capacity else None)
    ask = f"Move {_spaced(cards)} onto {under}. Pick up {cards[0]}, and the rest will follow."
    if order.steps and not is_tidy(d.table) and d.open_piles():
        head, onto = _rival(d, under, target)
        near = spec.together and not sizes.needs_room
        stray = near and d.find(lambda c: d.goes_on(c, head) and not order.fits(c, head))
        stray = stray or d.card(lambda c: not (d.table.builds_on(c, head) or order.fits(c, head)))
        why = "Look at their suits" if stray.rank == head.rank - 1 else "Look at their ranks"
        answer = f"{head} and {stray} are not a run. {why}, and then try {cards[0]}."
        d.tempt(Shift(d.pile(head, stray), onto, 2), answer, "together only if")
        ask = f"{head} {stray} is not a run, but {_spaced(cards)} is. Move the run onto {under}."
        ask += f" Pick it up by {cards[0]}."
    if sizes.needs_room and not (d.table.cells or spec.together):
        d.gap()
    how = f"go {direction_words(order)} {order.suits.words}" if order.steps else "lie together"
    return d.task(
        "Move a run",
        f"""Cards that {how} are a run, and may move together. You may take all of a run, or just
        the end of it.\n\n{ask}""",
        f"Only the first card, {cards[0]}, had to fit on {under}.",
        [Shift(source, target, len(cards))],
    )


def whole_piles(d: Draft) -> Page | None:
    if "tableau" not in d.spec.gives_to or not (rule := d.teaches("^Only a whole .* moves to")):
        return None
    cards = _run(d, 2 if d.spec.capacity else 3)
    source = d.pile(*cards, beneath=0)
    target = d.pile(under := d.parent(cards[0]), beneath=0)
    if d.open_piles() and not d.spec.capacity:
        head, onto = _rival(d, under, target)
        first = d.find(lambda card: d.goes_on(head, card)) or d.card()
        answer = f"{head} is in the middle of its {d.words.pile}. Try {cards[0]}."
        if d.goes_on(head, first) or not is_tidy(d.table):
            part = d.pile(first, head, d.child(head), beneath=0)
            d.tempt(Shift(part, onto, 2), answer, "only a whole")
    d.compels = bool(d.spec.refill)
    return d.task(
        f"Move a whole {d.words.pile}",
        f"""{rule} {d.teaches("move together only if")}\n\nMove all of {_spaced(cards)} onto
        {under}. Pick it up by {cards[0]}.""",
        f"The whole {d.words.pile} moved, since its first card fits on {under}.",
        [Shift(source, target, len(cards))],
    )


def groups(d: Draft) -> Page | None:
    if not (rule := d.teaches("along with whatever lies on it")):
        return None
    target = d.pile(under := d.card(), beneath=0 if d.spec.capacity else None)
    head = d.child(under)
    others = [
        d.card(lambda card: abs(card.rank - head.rank) > 1 and not d.table.builds_on(card, under))
        for _ in range(1 if d.spec.capacity or not d.fussy else 2)
    ]
    source = d.pile(head, *others)
    d.tempt(Shift(source, target), f"Pick up {head}, further in.", "build")
    return d.task(
        "Move any group",
        f"""{rule} Those cards need not be in order.\n\n{head} lies under
        {listed(others, "and")}. Move it onto {under} all the same.""",
        f"Only {head} had to fit. The rest came along for the ride.",
        [Shift(source, target, 1 + len(others))],
    )


def room_to_move(d: Draft) -> Page | None:
    spec, table, gap = d.spec, d.table, d.words.gap
    if not ((table.cells or spec.holds_any_card) and d.teaches("could carry it")):
        return None
    d.teaches("counts as one piece")
    short, long = _run(d, 2, in_pieces=True), _run(d, 3, in_pieces=True)
    source, target = d.pile(*short), d.pile(under := d.parent(short[0]))
    blocked, onto = d.pile(*long), d.pile(other := d.parent(long[0]))
    for cell in table.cells[1:]:
        d.put(cell, d.card(), beneath=0)
    d.empty(spare := table.cells[0] if table.cells else d.gap())
    unit = "piece" if spec.together else "card"
    d.tempt(Shift(blocked, onto, 3), f"That run has three {unit}s. Try the shorter one.", "carry")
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
    return d.task(
        "Room to move",
        f"""{pieces} Moving a run is a short cut for moving it {unit} by {unit}, so it needs room.
        With no room, one {unit} can move. {" ".join(counts)}\n\nThere is one {room} here.
        {_spaced(long)} would fit on {other}, and {_spaced(short)} on {under}. Only one of
        them has room. Move it.""",
        f"One {room} is room for two {unit}s: one waits there while the other moves.",
        [Shift(source, target, 2)],
    )


def _has_aces(d: Draft) -> bool:
    """Whether an ace can ever stay on top of a pile."""
    aces = sum(each.rank == ACE for each in d.table.starters)
    return aces < 4 * d.table.packs and not (d.table.bases_go_up and d.base_rank == ACE)


def _run(d: Draft, size: int, in_pieces: bool = False) -> Pile:
    """Cards that move together; or that are built on one another, but only as a supermove."""
    together, cards = d.spec.together, [d.card()]

    def follows(card: Card) -> bool:
        joined = not together or together.fits(card, cards[-1]) != in_pieces
        return joined and d.goes_on(card, cards[-1]) and d.is_plain(card)

    while len(cards) < size:
        cards.append(d.card(follows))
    return tuple(cards)


def _rival(d: Draft, under: Card, target: int) -> tuple[Card, int]:
    """Another card that fits on `under`, or else one that fits on some other pile."""
    if head := d.find(lambda card: d.goes_on(card, under) and card not in d.named):
        return head, target
    head = d.card()
    return head, d.pile(d.parent(head))


def _spaced(cards: Pile) -> str:
    return " ".join(map(str, cards))
