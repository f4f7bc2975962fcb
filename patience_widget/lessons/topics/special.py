"""Steps for the games that are played in a way of their own: a grid, a row and a clock."""

from __future__ import annotations

from ...engine.cards import SUIT_NAMES, Card, rank_name
from ...engine.description import Shift
from ...engine.legality import legal_shifts
from ...engine.lines import Line
from .draft import Draft, Page
from .sketch import Unfit


def _spot(draft: Draft, row: int, column: int) -> int:
    return draft.table.tableau[row * draft.table.ranks + column % draft.table.ranks]


def _other_gaps(draft: Draft) -> None:
    """A grid has a gap for each ace."""
    gaps = sum(not cards for cards in draft.tops.values())
    spots = [
        at
        for at in draft.open_piles()
        if (at - _spot(draft, 0, 0)) % draft.table.ranks or not draft.fussy
    ]
    draft.empty(*draft.dice.sample(spots, len(draft.table.tableau) - draft.table.size - gaps))


def _anywhere(draft: Draft, card: Card) -> int:
    return draft.put(draft.dice.choice(draft.open_piles()), card)


def _after(draft: Draft, left: Card) -> Card:
    return draft.card(lambda card: (card.rank - 1, card.suit) == (left.rank, left.suit))


def next_in_suit(draft: Draft) -> Page | None:
    if not draft.teaches("after the one on its left"):
        return None
    draft.teaches("leaves a new gap", "moves only into a gap")
    left, gap = draft.card(), _spot(draft, 1, draft.table.ranks // 2)
    draft.put(gap - 1, left)
    draft.empty(gap)
    card = _after(draft, left)
    other = draft.card(lambda each: each.rank == card.rank and each is not card)
    source = _anywhere(draft, card)
    draft.tempt(Shift(_anywhere(draft, other), gap), f"{other} is of another suit.", "next card")
    draft.tempt(Shift(source, gap - 1), f"Drop it just to the right of {left}.", "only into a gap")
    _other_gaps(draft)
    return draft.task(
        "Fill a gap",
        f"""Cards move only into gaps. Look at the card on the left of a gap: the next higher card
        of its suit may go there.
        \n\nWhich goes after {left}: {draft.either(other, card)}? Move it there.""",
        f"{card} has left a new gap behind it. That is how one move leads to the next.",
        [Shift(source, gap)],
    )


def starting_a_row(draft: Draft) -> Page | None:
    if not draft.teaches("at the left end of a row takes"):
        return None
    draft.empty(gap := _spot(draft, 0, 0))
    two, three = draft.ranked(2), draft.ranked(3)
    source = _anywhere(draft, two)
    draft.tempt(
        Shift(_anywhere(draft, three), gap), f"{three} will have to follow its own 2.", "any 2"
    )
    _other_gaps(draft)
    return draft.task(
        "Start a row",
        f"A gap at the left end of a row takes any 2.\n\nStart the top row with {two}.",
        f"The rest of that suit can now line up after {two}.",
        [Shift(source, gap)],
    )


def dead_gaps(draft: Draft) -> Page | None:
    if not (rule := draft.teaches("Nothing fits after")):
        return None
    king, dead, live = draft.ranked(draft.table.ranks), _spot(draft, 0, 2), _spot(draft, 2, 2)
    draft.put(dead - 1, king)
    draft.put(live - 1, left := draft.card())
    draft.empty(dead, live)
    source = _anywhere(draft, card := _after(draft, left))
    draft.tempt(Shift(source, dead), f"Try the gap after {left}.", "next card")
    _other_gaps(draft)
    return draft.task(
        "A gap that takes nothing",
        f"""{rule}
        \n\nThere is a gap after {king}, and one after {left}. Move {card} into the one that takes
        it.""",
        f"The gap after {king} is of no use until {king} moves away.",
        [Shift(source, live)],
    )


def reshuffling(draft: Draft) -> Page | None:
    if draft.table.mechanic != "grid" or not (
        rule := draft.teaches("A redeal shuffles", "game allows")
    ):
        return None
    two = draft.ranked(2)
    three = _after(draft, two)
    draft.put(_spot(draft, 0, 0), two)
    draft.empty(gap := _spot(draft, 0, 1))
    source = _anywhere(draft, three)
    _other_gaps(draft)
    draft.tempt(draft.table.redeal, f"Put {three} in order first, so that it stays.")
    return draft.task(
        "Redeal",
        f"{rule}\n\nMove {three} after {two}. Then click Redeal.",
        f"{two} and {three} stayed where they were. {draft.teaches('fixes each shuffle')}",
        [Shift(source, gap), draft.table.redeal],
    )


def _row(draft: Draft, *cards: Card) -> None:
    if len(cards) > len(draft.table.tableau):
        raise Unfit
    for card in cards:
        draft.pile(card)
    draft.empty(*draft.open_piles()[2:])


def _unlike(draft: Draft, card: Card) -> Card | None:
    return draft.find(lambda each: each.rank != card.rank and each.suit != card.suit)


def next_door(draft: Draft) -> Page | None:
    if not draft.teaches("same suit or the same rank"):
        return None
    draft.teaches("the row closes up", "Nothing comes back")
    first = draft.card()
    card = draft.card(lambda each: each.suit == first.suit and each is not first)
    other = _unlike(draft, card)
    _row(draft, *filter(None, (first, card, other)))
    if other:
        draft.tempt(Shift(2, 1), f"{other} and {card} have nothing in common.", "same suit or")
    draft.tempt(
        Shift(0, 1), f"Cards move back along the row. Move {card} onto {first}.", "just before"
    )
    return draft.task(
        "Cover a card",
        f"""A card may cover the one just before it, if they have the same suit or the same rank.
        \n\n{first} and {card} are both {SUIT_NAMES[card.suit]}. Cover one with the other.""",
        f"{first} is discarded for good, and the row has closed up.",
        [Shift(1, 0)],
    )


def three_back(draft: Draft) -> Page | None:
    if not draft.teaches("the third card before it"):
        return None
    card = draft.card()
    far = draft.card(lambda each: each.rank == card.rank)
    near = draft.card(lambda each: each.suit == card.suit and each.rank != card.rank)
    between = _unlike(draft, card) or draft.card()
    _row(draft, far, near, between, card)
    draft.tempt(Shift(3, 1), f"{near} is two places back. Count three.", "just before")
    return draft.task(
        "Jump three back",
        f"""A card may also jump to the third card before it, but to no other.
        \n\n{card} matches both {far} and {near}. Move it onto the one that it can reach.""",
        f"{card} jumped over two cards to cover {far}.",
        [Shift(3, 0)],
    )


def _clock_line(draft: Draft, moves: int) -> Line:
    line = Line(draft.dealt)
    while len(line.shifts) < moves and line.play(next(iter(legal_shifts(line.end)), None)):
        pass
    return line


def first_hour(draft: Draft) -> Page | None:
    if not draft.teaches("Start with the top card of the middle"):
        return None
    draft.teaches("goes to the hour of its rank", "Only the top card of a pile")
    table, draft.start = draft.table, draft.dealt
    [shift] = _clock_line(draft, 1).shifts
    [card] = draft.dealt.moving(shift)
    other = table.foundations[card.rank % (table.ranks - 1)]
    draft.tempt(Shift(shift.source, other), f"{card} goes to {table.spoken(shift.target)}.", "hour")
    courts = "A jack is 11, and a queen is 12." * (table.ranks > 12)
    return draft.task(
        "Each card has its hour",
        f"""{draft.teaches("An ace goes to 1")} {courts}
        \n\nStart with {card}, on top of the middle pile. Move it to its place.""",
        f"{card} is at {table.spoken(shift.target)}, and a card has turned up there.",
        [shift],
    )


def next_hours(draft: Draft) -> Page | None:
    if not draft.teaches("The next card comes from"):
        return None
    draft.teaches("Nothing comes back")
    table, line = draft.table, _clock_line(draft, 4)
    if len(line.shifts) < 2:
        raise Unfit
    draft.start, way = line.positions[1], line.shifts[1:]
    [card] = draft.start.moving(way[0])
    waiting = next(at for at in table.tableau if at not in (each.source for each in way))
    draft.tempt(Shift(waiting, way[0].target), f"The card to play is {card}.", "next card comes")
    return draft.task(
        "Follow the cards",
        f"""Each time that you place a card, the top card of that hour's pile turns up. It is the
        next to play. A card that is placed stays there.
        \n\nMove {card} to its place, and carry on until you have placed {len(way)} cards.""",
        f"""You go on like this until the last {rank_name(table.ranks)} turns up. You win if it is
        the last card of all.
        {draft.teaches("never a choice")}""",
        way,
    )
