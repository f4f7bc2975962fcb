"""Steps for the games that are played in a way of their own: a grid, a row and a clock."""

from __future__ import annotations

from ...engine.cards import SUIT_NAMES, Card, rank_name
from ...engine.description import Shift
from ...engine.legality import legal_shifts
from ...engine.lines import Line
from .draft import Draft, Page
from .sketch import Unfit


def _spot(d: Draft, row: int, column: int) -> int:
    return d.table.tableau[row * d.table.ranks + column % d.table.ranks]


def _other_gaps(d: Draft) -> None:
    """A grid has a gap for each ace."""
    gaps = sum(not cards for cards in d.tops.values())
    spots = [at for at in d.open_piles() if (at - _spot(d, 0, 0)) % d.table.ranks or not d.fussy]
    d.empty(*d.dice.sample(spots, len(d.table.tableau) - d.table.size - gaps))


def _anywhere(d: Draft, card: Card) -> int:
    return d.put(d.dice.choice(d.open_piles()), card)


def _after(d: Draft, left: Card) -> Card:
    return d.card(lambda card: (card.rank - 1, card.suit) == (left.rank, left.suit))


def next_in_suit(d: Draft) -> Page | None:
    if not d.teaches("after the one on its left"):
        return None
    d.teaches("leaves a new gap", "moves only into a gap")
    left, gap = d.card(), _spot(d, 1, d.table.ranks // 2)
    d.put(gap - 1, left)
    d.empty(gap)
    card = _after(d, left)
    other = d.card(lambda each: each.rank == card.rank and each is not card)
    source = _anywhere(d, card)
    d.tempt(Shift(_anywhere(d, other), gap), f"{other} is of another suit.", "next card")
    d.tempt(Shift(source, gap - 1), f"Drop it just to the right of {left}.", "only into a gap")
    _other_gaps(d)
    return d.task(
        "Fill a gap",
        f"""Cards move only into gaps. Look at the card on the left of a gap: the next higher card
        of its suit may go there.\n\nWhich goes after {left}: {d.either(other, card)}? Move it there.""",
        f"{card} has left a new gap behind it. That is how one move leads to the next.",
        [Shift(source, gap)],
    )


def starting_a_row(d: Draft) -> Page | None:
    if not d.teaches("at the left end of a row takes"):
        return None
    d.empty(gap := _spot(d, 0, 0))
    two, three = d.ranked(2), d.ranked(3)
    source = _anywhere(d, two)
    d.tempt(Shift(_anywhere(d, three), gap), f"{three} will have to follow its own 2.", "any 2")
    _other_gaps(d)
    return d.task(
        "Start a row",
        f"A gap at the left end of a row takes any 2.\n\nStart the top row with {two}.",
        f"The rest of that suit can now line up after {two}.",
        [Shift(source, gap)],
    )


def dead_gaps(d: Draft) -> Page | None:
    if not (rule := d.teaches("Nothing fits after")):
        return None
    king, dead, live = d.ranked(d.table.ranks), _spot(d, 0, 2), _spot(d, 2, 2)
    d.put(dead - 1, king)
    d.put(live - 1, left := d.card())
    d.empty(dead, live)
    source = _anywhere(d, card := _after(d, left))
    d.tempt(Shift(source, dead), f"Try the gap after {left}.", "next card")
    _other_gaps(d)
    return d.task(
        "A gap that takes nothing",
        f"""{rule}\n\nThere is a gap after {king}, and one after {left}. Move {card} into the one
        that takes it.""",
        f"The gap after {king} is of no use until {king} moves away.",
        [Shift(source, live)],
    )


def reshuffling(d: Draft) -> Page | None:
    if d.table.mechanic != "grid" or not (rule := d.teaches("A redeal shuffles", "game allows")):
        return None
    two = d.ranked(2)
    three = _after(d, two)
    d.put(_spot(d, 0, 0), two)
    d.empty(gap := _spot(d, 0, 1))
    source = _anywhere(d, three)
    _other_gaps(d)
    d.tempt(d.table.redeal, f"Put {three} in order first, so that it stays.")
    return d.task(
        "Redeal",
        f"{rule}\n\nMove {three} after {two}. Then click Redeal.",
        f"{two} and {three} stayed where they were. {d.teaches('fixes each shuffle')}",
        [Shift(source, gap), d.table.redeal],
    )


def _row(d: Draft, *cards: Card) -> None:
    if len(cards) > len(d.table.tableau):
        raise Unfit
    for card in cards:
        d.pile(card)
    d.empty(*d.open_piles()[2:])


def _unlike(d: Draft, card: Card) -> Card | None:
    return d.find(lambda each: each.rank != card.rank and each.suit != card.suit)


def next_door(d: Draft) -> Page | None:
    if not d.teaches("same suit or the same rank"):
        return None
    d.teaches("the row closes up", "Nothing comes back")
    first = d.card()
    card = d.card(lambda each: each.suit == first.suit and each is not first)
    other = _unlike(d, card)
    _row(d, *filter(None, (first, card, other)))
    if other:
        d.tempt(Shift(2, 1), f"{other} and {card} have nothing in common.", "same suit or")
    d.tempt(Shift(0, 1), f"Cards move back along the row. Move {card} onto {first}.", "just before")
    return d.task(
        "Cover a card",
        f"""A card may cover the one just before it, if they have the same suit or the same rank.
        \n\n{first} and {card} are both {SUIT_NAMES[card.suit]}. Cover one with the other.""",
        f"{first} is discarded for good, and the row has closed up.",
        [Shift(1, 0)],
    )


def three_back(d: Draft) -> Page | None:
    if not d.teaches("the third card before it"):
        return None
    card = d.card()
    far = d.card(lambda each: each.rank == card.rank)
    near = d.card(lambda each: each.suit == card.suit and each.rank != card.rank)
    between = _unlike(d, card) or d.card()
    _row(
        d,
        far,
        near,
        between,
        card,
    )
    d.tempt(Shift(3, 1), f"{near} is two places back. Count three.", "just before")
    return d.task(
        "Jump three back",
        f"""A card may also jump to the third card before it, but to no other.\n\n{card} matches
        both {far} and {near}. Move it onto the one that it can reach.""",
        f"{card} jumped over two cards to cover {far}.",
        [Shift(3, 0)],
    )


def _clock_line(d: Draft, moves: int) -> Line:
    line = Line(d.dealt)
    while len(line.shifts) < moves and line.play(next(iter(legal_shifts(line.end)), None)):
        pass
    return line


def first_hour(d: Draft) -> Page | None:
    if not d.teaches("Start with the top card of the middle"):
        return None
    d.teaches("goes to the hour of its rank", "Only the top card of a pile")
    table, d.start = d.table, d.dealt
    [shift] = _clock_line(d, 1).shifts
    [card] = d.dealt.moving(shift)
    other = table.foundations[card.rank % (table.ranks - 1)]
    d.tempt(Shift(shift.source, other), f"{card} goes to {table.spoken(shift.target)}.", "hour")
    courts = "A jack is 11, and a queen is 12." * (table.ranks > 12)
    return d.task(
        "Each card has its hour",
        f"""{d.teaches("An ace goes to 1")} {courts}\n\nStart with {card}, on top of the middle
        pile. Move it to its place.""",
        f"{card} is at {table.spoken(shift.target)}, and a card has turned up there.",
        [shift],
    )


def next_hours(d: Draft) -> Page | None:
    if not d.teaches("The next card comes from"):
        return None
    d.teaches("Nothing comes back")
    table, line = d.table, _clock_line(d, 4)
    if len(line.shifts) < 2:
        raise Unfit
    d.start, way = line.positions[1], line.shifts[1:]
    [card] = d.start.moving(way[0])
    waiting = next(at for at in table.tableau if at not in (each.source for each in way))
    d.tempt(Shift(waiting, way[0].target), f"The card to play is {card}.", "next card comes")
    return d.task(
        "Follow the cards",
        f"""Each time that you place a card, the top card of that hour's pile turns up. It is the
        next to play. A card that is placed stays there.\n\nMove {card} to its hour, and carry on
        until you have placed {len(way)} cards.""",
        f"""You go on like this until the last {rank_name(table.ranks)} turns up.
        {d.teaches("never a choice")}""",
        way,
    )
