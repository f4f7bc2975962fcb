"""Steps about foundations that take their cards in a fixed order."""

from __future__ import annotations

from ...engine.cards import ACE, SUIT_NAMES, a_rank, rank_name
from ...engine.description import Shift
from ...engine.errors import listed
from .draft import Draft, Page
from .sketch import Unfit, is_tidy

_ORDER = "build up in suit|go up in steps"


def choosing_the_base(d: Draft) -> Page | None:
    if not d.teaches("You choose the base rank"):
        return None
    d.teaches("until a reserve card is put up", "only once the base card is chosen")
    table, d.start = d.table, d.dealt

    def put_up(place: int) -> Shift:
        return Shift(place, d.dealt.foundations_taking(d.dealt.piles[place][-1])[0])

    if d.dealt.piles[table.tableau[0]]:
        d.tempt(put_up(table.tableau[0]), "Pick a card from the reserve.", "nothing leaves")
    d.tempt(table.turn, "Put up a card from the reserve first.", "base card is chosen")
    choices = listed(d.dealt.piles[place][-1] for place in table.reserves)
    return d.task(
        "Choose the base card",
        f"""You choose the rank that the foundations start with. Nothing else can move until you
        have.\n\nMove {choices} from the reserve to a foundation.""",
        "The cards of that rank are now the base cards. Each of them starts a foundation.",
        *([put_up(place)] for place in table.reserves),
    )


def starting(d: Draft) -> Page | None:
    table = d.table
    waiting = [at for at, each in table.foundation.items() if each.up and at not in d.tops]
    if not (table.by_suit and waiting) or table.bases_go_up or table.base_chosen:
        return None
    suit = table.foundation[d.dice.choice(waiting)].suit
    place = next(at for at in waiting if table.foundation[at].suit == suit)
    base, second = d.wanted(place, 0), d.wanted(place, 1)
    early, source = d.show(second), d.show(base)
    d.tempt(Shift(early, place), f"{second} must wait until {base} is there.", _ORDER)
    return d.task(
        "Start a foundation",
        f"""{_starts(d)}\n\nWhich can start one, {d.either(second, base)}? Drag it to its foundation,
        or double-click it.""",
        f"{base} has started a foundation for {SUIT_NAMES[suit]}.",
        [Shift(source, place)],
    )


def _starts(d: Draft) -> str:
    rule = d.teaches("^Each .* starts a foundation")
    if d.table.base_rank:
        return rule
    return f"Here the {rank_name(d.base_rank)}s are the base cards. Each starts a foundation."


def going_up(d: Draft) -> Page | None:
    if not d.table.by_suit:
        return None
    table, place = d.table, d.a_foundation()
    d.teaches("build up in suit", "to a foundation one at a time", "is exposed, and may go")
    d.teaches(f"Only the top card of a {d.words.pile}")
    base, first, second = d.found(place, 1), d.wanted(place, 1), d.wanted(place, 2)
    stacked = d.goes_on(first, second) or not is_tidy(table)
    if stacked and not d.spec.lifts and d.spec.capacity != 1:
        sources = [d.pile(second, first)] * 2
        d.tempt(Shift(sources[0], place, 2), f"Move {first} by itself.", "at a time|top card")
    else:
        sources = [d.show(second), d.show(first)][::-1]
        d.tempt(Shift(sources[1], place), f"{first} has to go first.", _ORDER)
    if d.open_piles() and (
        rival := d.find(lambda card: card.rank == first.rank and card.suit != first.suit)
    ):
        answer = f"{rival} has the right rank, but {base} needs its own suit."
        d.tempt(Shift(d.pile(rival), place), answer, _ORDER)
    is_first = table.bases_go_up or table.starters or table.base_chosen
    alone = "" if d.spec.lifts else ", one card at a time"
    last = table.sequence(place, d.base_rank)[-1]
    return d.task(
        "Build up in suit",
        f"""{_starts(d) if is_first else ""} From {base}, a foundation goes up in suit{alone}.
        You may play {d.free_cards()}.\n\n{first} and {second} can
        both follow {base}. Play them, in the right order.""",
        f"{base}, {first}, {second}."
        + f" This foundation will end with {last}." * (last != second),
        [Shift(source, place) for source in sources],
    )


def round_the_corner(d: Draft) -> Page | None:
    if not (d.table.by_suit and d.base_rank != ACE and d.teaches("^Foundations go round")):
        return None
    place, height = d.a_foundation(), d.table.ranks - d.base_rank + 1
    king, ace = d.found(place, height), d.wanted(place, height)
    source = d.show(ace)
    if d.open_piles() and (rival := d.find(lambda card: card.rank == ACE and card != ace)):
        d.tempt(Shift(d.pile(rival), place), f"{king} needs the ace of its own suit.", _ORDER)
    return d.task(
        "Round the corner",
        f"""With {rank_name(d.base_rank)}s as the base cards, a foundation does not stop at the
        {rank_name(king.rank)}. It goes round the corner to the ace.\n\nPlay {ace} on {king}.""",
        f"{king}, then {ace}. A foundation is finished when it holds the whole suit.",
        [Shift(source, place)],
    )


def going_down(d: Draft) -> Page | None:
    if "FK" not in d.table.groups:
        return None
    place = d.a_foundation(up=False)
    way = []
    if d.table.bases_go_up:
        king = d.found(place, 1)
    else:
        way.append(Shift(d.show(king := d.wanted(place, 0)), place))
    queen, jack = d.wanted(place, 1), d.wanted(place, 2)
    early = d.show(jack)
    way += [Shift(d.show(queen), place), Shift(early, place)]
    d.tempt(way[-1], f"{queen} has to go first.", _ORDER, after=len(way) - 2)
    start = f"Start one with {king}, and play" if len(way) > 2 else "Play"
    return d.task(
        "Build down in suit",
        f"""A foundation that starts with {a_rank(king.rank)} goes the other way: down in suit.
        \n\n{start} {queen} and {jack} on {king}, in the right order.""",
        f"{king}, {queen}, {jack}. Aces build up, and {rank_name(king.rank)}s build down.",
        way,
    )


def made_for_you(d: Draft) -> Page | None:
    if not (d.table.by_suit and d.teaches("that can start a foundation must")):
        return None
    table, (card, target) = d.table, d.next_out()
    waiting = [at for at in table.foundation if at not in d.tops]
    if not waiting:
        raise Unfit
    d.empty(place := d.dice.choice(waiting))
    base = d.wanted(place, 0)
    d.compels = True
    if is_tidy(table) and table.turn and table.waste is not None:
        source = d.put(table.waste, base, card)
    else:
        source = d.pile(base, card)
    return d.task(
        "A move that is made for you",
        f"""A card that can start a foundation must do so, as soon as it is uncovered.\n\n{base}
        lies under {d.called(card)}. Play {card} to its foundation, and watch.""",
        f"{base} went up by itself. You never have to make that move.",
        [Shift(source, target)],
    )


def second_base(d: Draft) -> Page | None:
    if not d.teaches("The second of each"):
        return None
    up, ranks = d.a_foundation(), d.table.ranks
    down = up + len(d.table.groups["FA"])
    d.found(down, 1)
    queen, king = d.found(up, ranks - 1), d.wanted(up, ranks - 1)
    source = d.show(king)
    d.tempt(Shift(source, down), f"Play it on {queen}.", _ORDER)
    return d.task(
        f"The second {rank_name(ranks)}",
        f"""Only the first ace and the first {rank_name(ranks)} of a suit start foundations. The
        second of each is an ordinary card, and ends one.\n\nPlay the second {king} on {queen}.""",
        "That foundation is finished.",
        [Shift(source, up)],
    )


def either_foundation(d: Draft) -> Page | None:
    if not d.teaches("both take a card, you choose"):
        return None
    up, height = d.a_foundation(), d.table.ranks // 2
    down = up + len(d.table.groups["FA"])
    low, high = d.found(up, height), d.found(down, d.table.ranks - height - 1)
    source = d.show(card := d.wanted(up, height))
    return d.task(
        "Up or down?",
        f"""One foundation has come up to {low}, and another has come down to {high}. Both take
        {card}, so the choice is yours.\n\nPlay {card} on either.""",
        "Either is allowed."
        + " In a game, think where its twin will have to go." * (d.table.copies > 1),
        [Shift(source, up)],
        [Shift(source, down)],
    )


def lifting(d: Draft) -> Page | None:
    if not d.teaches("may be lifted"):
        return None
    rule = d.teaches("lifted sequence cannot")
    d.teaches("is lifted only if")
    place = d.a_foundation()
    size = min(3, d.table.ranks - 2, d.spec.capacity or 3)
    top, cards = d.found(place, 1), [d.wanted(place, 1 + at) for at in range(size)]
    if size < 2:
        raise Unfit
    stray = d.card(lambda card: card.suit != top.suit or card.rank != cards[-1].rank + 1)
    extra = [stray] * (not is_tidy(d.table) and not d.spec.capacity)
    source = d.pile(*extra, *cards[::-1])
    d.tempt(Shift(source, place), f"That works, but try them all at once. Pick up {cards[-1]}.")
    if extra:
        d.tempt(Shift(source, place, size + 1), f"Leave {stray} behind.", "is lifted only if")
    return d.task(
        "Lift a sequence",
        f"""Cards of one suit may go to a foundation in one move, if they lie in the order that it
        needs. {rule}\n\nPick up {cards[-1]}, with what lies on it, and drop it on {top}.""",
        f"{listed(cards, 'and')} went up in one move.",
        [Shift(source, place, size)],
    )


def in_steps(d: Draft) -> Page | None:
    if not d.teaches("go up in steps"):
        return None
    d.teaches("is exposed, and may go", "to a foundation one at a time", "Only the top card of a p")
    runs = d.teaches(r"^Foundation \d runs").replace(". ", ".\n\n")
    place = d.table.foundations[2]
    start, card = d.tops[place][-1], d.wanted(place, 1)
    early = d.ranked(start.rank + 1)
    d.tempt(Shift(d.show(early), place), f"Count on three from {start}.", _ORDER)
    return d.task(
        "Count in steps",
        f"""The foundations go up in steps of one, two, three and four. Suits do not matter.
        \n\n{runs}\n\nWhich follows {start} on foundation 3, {d.either(early, card)}? Move it there.""",
        f"Three on from {start} is {card}. You may always play {d.free_cards()}.",
        [Shift(d.show(card), place)],
    )


def counting_round(d: Draft) -> Page | None:
    if not d.teaches("go up in steps"):
        return None
    ranks, place = d.table.ranks, d.table.foundations[3]
    top, card = d.found(place, ranks // 4), d.wanted(place, ranks // 4)
    early = d.ranked(card.rank + 1)
    total = top.rank + 4
    d.tempt(Shift(d.show(early), place), f"Take {ranks} from {total}.", _ORDER)
    return d.task(
        f"Past the {rank_name(ranks)}",
        f"""When the count passes {ranks}, take {ranks} away. Foundation 4 goes up in fours, and
        {top} counts as {top.rank}.\n\nWhich comes next, {d.either(early, card)}? Move it there.""",
        f"{top.rank} and 4 make {total}. Take away {ranks}, and that leaves {card.rank}.",
        [Shift(d.show(card), place)],
    )


def no_way_back(d: Draft) -> Page | None:
    if d.table.removes or d.table.hole is not None or d.table.mechanic:
        return None
    if not d.teaches("Nothing comes back"):
        return None
    place = d.a_foundation()
    top = d.found(place, min(4, d.table.ranks - 1))
    card = d.wanted(place, len(d.tops[place]))
    source = d.show(card)
    is_built = bool(d.spec.builds and d.spec.builds.steps)
    under = card if d.goes_on(top, card) else d.find(lambda each: d.goes_on(top, each))
    under = under if is_built and (under is card or d.open_piles()) else None
    target = source if under in (card, None) else d.pile(under or card)
    if d.spec.receives:
        d.tempt(Shift(place, target), f"{top} has gone for good. Play {card} on it.", "comes back")
    fits = f"{top} would fit on {under}, but it must stay where it is." if under else ""
    return d.task(
        "No way back",
        f"A card on a foundation never comes back. {fits}\n\nPlay {card} on {top}.",
        f"{card} is there for good too."
        + " Before you put a card up, ask whether you still need it to build on." * is_built,
        [Shift(source, place)],
    )


def taking_back(d: Draft) -> Page | None:
    if not (d.spec.builds and d.teaches("may be taken back")):
        return None
    d.teaches("comes back from a foundation only")
    place = d.a_foundation()
    top = d.found(place, min(5, d.table.ranks - 1))
    target = d.pile(under := d.parent(top))
    way, text = [Shift(place, target)], f"Bring {top} back down onto {under}."
    if card := d.find(lambda each: d.goes_on(each, top)):
        way.append(Shift(d.offer(card), target))
        text = f"{card} needs a place. {text} Then put {d.called(card)} on it."
        if not d.table.builds_on(card, under):
            d.tempt(way[1], f"{top} has to go between them.", "build")
    return d.task(
        "Take a card back",
        f"""The top card of a foundation may come back to the {d.words.pile}s, if it fits there.
        {d.teaches("base card stays")}\n\n{text}""",
        f"{top} is back in play. It can go up again later.",
        way,
    )
