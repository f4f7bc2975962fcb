"""Steps about building in the tableau."""

from __future__ import annotations

from ...engine.cards import ACE, a_rank, rank_name
from ...engine.clauses.clause import direction_words
from ...engine.description import Shift
from .draft import Draft, Page
from .runs import a_run
from .sketch import Test, Unfit, is_tidy

_SUITS_IN_FULL = {
    "in alternating colours": "Red goes on black, and black on red.",
    "in suit": "The two cards must be of the same suit.",
    "in any suit": "The suits do not matter.",
    "in one colour": "Red goes on red, and black on black.",
    "in any suit but their own": "The two cards must be of different suits.",
}


def building(draft: Draft) -> Page | None:
    if not ((order := draft.spec.builds) and order.steps):
        return None
    draft.teaches(f"^{draft.words.pile.capitalize()}s build")
    target = draft.pile(under := draft.card())
    # Where another suit will do, the example shows so.
    card = draft.find(
        lambda each: draft.goes_on(each, under) and each.suit != under.suit
    ) or draft.child(under)
    source, choices = draft.offer(card), [card]

    def misfit(test: Test, answer: str, rule: str) -> None:
        if (draft.open_piles() or draft.fussy) and (other := draft.find(test)):
            draft.tempt(Shift(draft.offer(other), target), f"{other} {answer}.", rule)
            choices.append(other)

    too_high = under.rank + 1 + (1 in order.steps)
    misfit(
        lambda each: each.rank == card.rank and not order.suits_fit(each, under),
        "has the right rank, but look at its suit",
        "build .* in ",
    )
    misfit(
        lambda each: each.rank == too_high and order.suits_fit(each, under),
        "is too high",
        "one rank",
    )
    way = "higher" if len(order.steps) == 1 else "higher or lower"
    corner = "" if _has_aces(draft) else draft.teaches("between ace and", "Building goes round")
    ask = f"Which can go on {under}: {draft.either(*choices)}? Move it there."
    return draft.task(
        f"Build {direction_words(order)}",
        f"""You can build on the {draft.words.pile}s. A card may go on another that is one rank
        {way}. {_SUITS_IN_FULL[order.suits.words]} {corner}
        \n\n{ask if choices[1:] else f"Move {draft.called(card)} onto {under}."}""",
        f"Yes, {card} goes on {under}. Building like this uncovers the cards that you need.",
        [Shift(source, target)],
    )


def building_anyhow(draft: Draft) -> Page | None:
    if not draft.teaches("whatever its rank or suit"):
        return None
    target = draft.pile(under := draft.card())
    source = draft.offer(card := draft.card(lambda each: abs(each.rank - under.rank) > 1))
    if (rule := draft.teaches("never move from")) and draft.open_piles():
        other = draft.card()
        draft.tempt(
            Shift(draft.pile(other), target), f"{other} must wait where it is.", "never move"
        )
    return draft.task(
        "Any card on any other",
        f"""Any card may be put on a {draft.words.pile}, whatever its rank or suit. {rule}
        \n\nPut {draft.called(card)} on {under}.""",
        f"""Now {under} must wait until {card} has gone, so choose your {draft.words.pile} with
        care.""",
        [Shift(source, target)],
    )


def staying_put(draft: Draft) -> Page | None:
    if not (
        draft.spec.builds and draft.spec.builds.steps and (rule := draft.teaches("never move from"))
    ):
        return None
    card, out = draft.next_out()
    source, target = draft.pile(card), draft.pile(under := draft.parent(card))
    draft.tempt(Shift(source, target), f"Play it {draft.out_words(out)}.", "never move")
    return draft.task(
        "Cards stay put",
        f"{rule} So {card} cannot go on {under}.\n\nPlay {card} {draft.out_words(out)}.",
        f"A card waits on its {draft.words.pile} until it can leave the tableau.",
        [Shift(source, out)],
    )


def changing_direction(draft: Draft) -> Page | None:
    if not ((order := draft.spec.builds) and draft.teaches("direction may change")):
        return None
    under = draft.card()
    card = draft.card(lambda each: order.fits(each, under) and each.rank == under.rank + 1)
    above = draft.find(lambda each: draft.goes_on(under, each))
    target = draft.pile(*filter(None, (above, under)), beneath=0 if draft.spec.capacity else None)
    so_far = f"{under} lies on {above}, going down. " if above else ""
    twin = "the other " * (card is above)
    if draft.open_piles()[1:] and (far := draft.find(lambda each: each.rank == card.rank + 1)):
        draft.tempt(
            Shift(draft.offer(far), target), f"{far} is two ranks higher. Try {card}.", "build"
        )
    return draft.task(
        "Up as well as down",
        f"""A {draft.words.pile} may be built up too, and may change direction at any card.
        \n\n{so_far}Go up, by putting {twin}{card} on {under}.""",
        "The next card may go up or down, as you please.",
        [Shift(draft.offer(card), target)],
    )


def the_corner(draft: Draft) -> Page | None:
    order, table = draft.spec.builds, draft.table
    if not (order and order.steps) or not _has_aces(draft):
        return None
    draft.teaches("Building goes round", "Nothing is built between ace")
    ace, name = draft.ranked(ACE), rank_name(table.ranks)
    king = draft.card(lambda card: card.rank == table.ranks and order.suits_fit(card, ace))
    target = draft.pile(ace)
    if order.wraps:
        source = draft.offer(king)
        has_room = 1 not in order.steps and draft.open_piles()
        if has_room and (
            two := draft.find(lambda card: card.rank == 2 and order.suits_fit(card, ace))
        ):
            draft.tempt(Shift(draft.offer(two), target), f"{two} would be going up.", "one rank")
        return draft.task(
            f"{a_rank(king.rank).capitalize()} on an ace",
            f"""Building does not stop at the ace. It goes round the corner to the {name}.
            \n\nPut {king} on {ace}.""",
            f"{king} is on {ace}, and the {draft.words.pile} can carry on down from there.",
            [Shift(source, target)],
        )
    source, queen = draft.pile(king), draft.card(lambda card: draft.goes_on(card, king))
    draft.tempt(Shift(source, target), f"Leave {king} there, and build on it.", "between ace")
    return draft.task(
        "Building stops at the ace",
        f"""Aces are low and {name}s are high, and neither goes on the other. So {king} cannot go on
        {ace}.
        \n\nYou can still build down from {king}. Put {queen} on it.""",
        f"{queen} fits on {king}."
        + f" But {king} itself has no higher card to go on." * (1 not in order.steps),
        [Shift(draft.offer(queen), source)],
    )


def not_on_a_base(draft: Draft) -> Page | None:
    if not (draft.table.by_suit and (rule := draft.teaches("Nothing is built on"))):
        return None
    if not (waiting := [at for at in draft.table.foundation if at not in draft.tops]):
        raise Unfit
    place = draft.dice.choice(waiting)
    base = draft.wanted(place, 0)
    source, card = draft.pile(base), draft.child(base)
    draft.tempt(Shift(draft.offer(card), source), f"{base} belongs on a foundation.", "is built on")
    return draft.task(
        "Keep base cards clear",
        f"{rule} So {card} cannot go on {base}.\n\nStart a foundation with {base} instead.",
        f"{base} is where it belongs.",
        [Shift(source, place)],
    )


def full_pile(draft: Draft) -> Page | None:
    most, pile = draft.spec.capacity, draft.words.pile
    if not (most and draft.spec.builds and (rule := draft.teaches(f"^A {pile} holds"))):
        return None
    cards = a_run(draft, min(most, 3)) if is_tidy(draft.table) else (draft.card(),)
    full = draft.pile(*cards, beneath=most - len(cards))
    blocked = draft.child(cards[-1])
    target = draft.pile(under := draft.card(), beneath=0)
    card = draft.child(under)
    draft.tempt(Shift(draft.offer(blocked), full), f"That {pile} is full. Try {card}.", "holds")
    return draft.task(
        f"A full {pile}",
        f"""{rule}
        \n\n{blocked} would fit on {cards[-1]}, and {card} on {under}. Only one of them has room.
        Move it.""",
        f"{blocked} has to wait, since the {pile} with {cards[-1]} is full.",
        [Shift(draft.offer(card), target)],
    )


def face_down(draft: Draft) -> Page | None:
    if (draft.table.coverable and draft.spec.capacity == 1) or not draft.teaches(
        "turns up once it is uncovered"
    ):
        return None
    draft.teaches("Face-down cards cannot")
    if draft.spec.builds and "tableau" in draft.spec.gives_to and draft.spec.sizes.single:
        target = draft.pile(under := draft.card())
        card, where = draft.child(under), f"onto {under}"
    else:
        card, target = draft.next_out()
        where = draft.out_words(target)
    source = draft.pile(secret := draft.card(), card, hidden=1)
    draft.tempt(Shift(source, target, 2), f"Move {card} by itself.", "face-down|top card")
    return draft.task(
        "Face-down cards",
        f"""A face-down card cannot move. It turns up once nothing lies on it.
        \n\nMove {card} {where}, and see what is underneath.""",
        f"It was {secret}. Each card that you turn up gives you more to play with.",
        [Shift(source, target)],
    )


def _has_aces(draft: Draft) -> bool:
    """Whether an ace can ever stay on top of a pile."""
    aces = sum(each.rank == ACE for each in draft.table.starters)
    return aces < 4 * draft.table.packs and not (draft.table.bases_go_up and draft.base_rank == ACE)
