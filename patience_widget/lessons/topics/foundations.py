"""Steps about foundations that take their cards in a fixed order."""

from __future__ import annotations

from ...engine.cards import ACE, SUIT_NAMES, a_rank, rank_name
from ...engine.description import Shift
from ...engine.errors import listed
from .draft import Draft, Page
from .sketch import Unfit, is_tidy

_ORDER = "build up in suit|go up in steps"


def choosing_the_base(draft: Draft) -> Page | None:
    if not draft.teaches("You choose the base rank"):
        return None
    draft.teaches("until a reserve card is put up", "only once the base card is chosen")
    table, draft.start = draft.table, draft.dealt

    def put_up(place: int) -> Shift:
        return Shift(place, draft.dealt.foundations_taking(draft.dealt.piles[place][-1])[0])

    if draft.dealt.piles[table.tableau[0]]:
        draft.tempt(put_up(table.tableau[0]), "Pick a card from the reserve.", "nothing leaves")
    draft.tempt(table.turn, "Put up a card from the reserve first.", "base card is chosen")
    choices = listed(draft.dealt.piles[place][-1] for place in table.reserves)
    return draft.task(
        "Choose the base card",
        f"""You choose the rank that the foundations start with. Nothing else can move until you
        have.
        \n\nMove {choices} from the reserve to a foundation.""",
        "The cards of that rank are now the base cards. Each of them starts a foundation.",
        *([put_up(place)] for place in table.reserves),
    )


def starting(draft: Draft) -> Page | None:
    table = draft.table
    waiting = [at for at, each in table.foundation.items() if each.up and at not in draft.tops]
    if not (table.by_suit and waiting) or table.bases_go_up or table.base_chosen:
        return None
    suit = table.foundation[draft.dice.choice(waiting)].suit
    place = next(at for at in waiting if table.foundation[at].suit == suit)
    base, second = draft.wanted(place, 0), draft.wanted(place, 1)
    early, source = draft.show(second), draft.show(base)
    draft.tempt(Shift(early, place), f"{second} must wait until {base} is there.", _ORDER)
    return draft.task(
        "Start a foundation",
        f"""{_starts(draft)}
        \n\nWhich can start one, {draft.either(second, base)}? Drag it to its foundation, or
        double-click it.""",
        f"{base} has started a foundation for {SUIT_NAMES[suit]}.",
        [Shift(source, place)],
    )


def _starts(draft: Draft) -> str:
    rule = draft.teaches("^Each .* starts a foundation")
    if draft.table.base_rank:
        return rule
    return f"Here the {rank_name(draft.base_rank)}s are the base cards. Each starts a foundation."


def going_up(draft: Draft) -> Page | None:
    if not draft.table.by_suit:
        return None
    table, place = draft.table, draft.a_foundation()
    draft.teaches("build up in suit", "to a foundation one at a time", "is exposed, and may go")
    draft.teaches(f"Only the top card of a {draft.words.pile}")
    base, first, second = draft.found(place, 1), draft.wanted(place, 1), draft.wanted(place, 2)
    stacked = draft.goes_on(first, second) or not is_tidy(table)
    if stacked and not draft.spec.lifts and draft.spec.capacity != 1:
        sources = [draft.pile(second, first)] * 2
        draft.tempt(Shift(sources[0], place, 2), f"Move {first} by itself.", "at a time|top card")
    else:
        sources = [draft.show(second), draft.show(first)][::-1]
        draft.tempt(Shift(sources[1], place), f"{first} has to go first.", _ORDER)
    if draft.open_piles() and (
        rival := draft.find(lambda card: card.rank == first.rank and card.suit != first.suit)
    ):
        answer = f"{rival} has the right rank, but {base} needs its own suit."
        draft.tempt(Shift(draft.pile(rival), place), answer, _ORDER)
    is_first = table.bases_go_up or table.starters or table.base_chosen
    alone = "" if draft.spec.lifts else ", one card at a time"
    last = table.sequence(place, draft.base_rank)[-1]
    return draft.task(
        "Build up in suit",
        f"""{_starts(draft) if is_first else ""} From {base}, a foundation goes up in suit{alone}.
        You may play {draft.free_cards()}.
        \n\nPlay {second} and {first} on {base}, in the order that works.""",
        f"{base}, {first}, {second}."
        + f" This foundation will end with {last}." * (last != second),
        [Shift(source, place) for source in sources],
    )


def round_the_corner(draft: Draft) -> Page | None:
    if not (
        draft.table.by_suit and draft.base_rank != ACE and draft.teaches("^Foundations go round")
    ):
        return None
    place, height = draft.a_foundation(), draft.table.ranks - draft.base_rank + 1
    king, ace = draft.found(place, height), draft.wanted(place, height)
    source = draft.show(ace)
    if draft.open_piles() and (rival := draft.find(lambda card: card.rank == ACE and card != ace)):
        draft.tempt(
            Shift(draft.pile(rival), place), f"{king} needs the ace of its own suit.", _ORDER
        )
    return draft.task(
        "Round the corner",
        f"""With {rank_name(draft.base_rank)}s as the base cards, a foundation does not stop at the
        {rank_name(king.rank)}. It goes round the corner to the ace.
        \n\nPlay {ace} on {king}.""",
        f"{king}, then {ace}. A foundation is finished when it holds the whole suit.",
        [Shift(source, place)],
    )


def going_down(draft: Draft) -> Page | None:
    if "FK" not in draft.table.groups:
        return None
    place = draft.a_foundation(up=False)
    way = []
    if draft.table.bases_go_up:
        king = draft.found(place, 1)
    else:
        way.append(Shift(draft.show(king := draft.wanted(place, 0)), place))
    queen, jack = draft.wanted(place, 1), draft.wanted(place, 2)
    early = draft.show(jack)
    way += [Shift(draft.show(queen), place), Shift(early, place)]
    draft.tempt(way[-1], f"{queen} has to go first.", _ORDER, after=len(way) - 2)
    start = f"Start one with {king}, and play" if len(way) > 2 else "Play"
    return draft.task(
        "Build down in suit",
        f"""A foundation that starts with {a_rank(king.rank)} goes the other way: down in suit.
        \n\n{start} {jack} and {queen} on {king}, in the order that works.""",
        f"{king}, {queen}, {jack}. Aces build up, and {rank_name(king.rank)}s build down.",
        way,
    )


def made_for_you(draft: Draft) -> Page | None:
    if not (draft.table.by_suit and draft.teaches("that can start a foundation must")):
        return None
    table, (card, target) = draft.table, draft.next_out()
    waiting = [at for at in table.foundation if at not in draft.tops]
    if not waiting:
        raise Unfit
    draft.empty(place := draft.dice.choice(waiting))
    base = draft.wanted(place, 0)
    draft.compels = True
    if is_tidy(table) and table.turn and table.waste is not None:
        source = draft.put(table.waste, base, card)
    else:
        source = draft.pile(base, card)
    return draft.task(
        "A move that is made for you",
        f"""A card that can start a foundation must do so, as soon as it is uncovered.
        \n\n{base} lies under {draft.called(card)}. Play {card} to its foundation, and watch.""",
        f"{base} went up by itself. You never have to make that move.",
        [Shift(source, target)],
    )


def second_base(draft: Draft) -> Page | None:
    if not draft.teaches("The second of each"):
        return None
    up, ranks = draft.a_foundation(), draft.table.ranks
    down = up + len(draft.table.groups["FA"])
    draft.found(down, 1)
    queen, king = draft.found(up, ranks - 1), draft.wanted(up, ranks - 1)
    source = draft.show(king)
    draft.tempt(Shift(source, down), f"Play it on {queen}.", _ORDER)
    return draft.task(
        f"The second {rank_name(ranks)}",
        f"""Only the first ace and the first {rank_name(ranks)} of a suit start foundations. The
        second of each is an ordinary card, and ends one.
        \n\nPlay the second {king} on {queen}.""",
        "That foundation is finished.",
        [Shift(source, up)],
    )


def either_foundation(draft: Draft) -> Page | None:
    if not draft.teaches("both take a card, you choose"):
        return None
    up, height = draft.a_foundation(), draft.table.ranks // 2
    down = up + len(draft.table.groups["FA"])
    low, high = draft.found(up, height), draft.found(down, draft.table.ranks - height - 1)
    source = draft.show(card := draft.wanted(up, height))
    return draft.task(
        "Up or down?",
        f"""One foundation has come up to {low}, and another has come down to {high}. Both take
        {card}, so the choice is yours.
        \n\nPlay {card} on either.""",
        "Either is allowed."
        + " In a game, think where its twin will have to go." * (draft.table.copies > 1),
        [Shift(source, up)],
        [Shift(source, down)],
    )


def lifting(draft: Draft) -> Page | None:
    if not draft.teaches("may be lifted"):
        return None
    rule = draft.teaches("lifted sequence cannot")
    draft.teaches("is lifted only if")
    place = draft.a_foundation()
    size = min(3, draft.table.ranks - 2, draft.spec.capacity or 3)
    top, cards = draft.found(place, 1), [draft.wanted(place, 1 + at) for at in range(size)]
    if size < 2:
        raise Unfit
    stray = draft.card(lambda card: card.suit != top.suit or card.rank != cards[-1].rank + 1)
    extra = [stray] * (not is_tidy(draft.table) and not draft.spec.capacity)
    source = draft.pile(*extra, *cards[::-1])
    draft.tempt(Shift(source, place), f"That works, but try them all at once. Pick up {cards[-1]}.")
    if extra:
        draft.tempt(Shift(source, place, size + 1), f"Leave {stray} behind.", "is lifted only if")
    return draft.task(
        "Lift a sequence",
        f"""Cards of one suit may go to a foundation in one move, if they lie in the order that it
        needs. {rule}
        \n\nPick up {cards[-1]}, with what lies on it, and drop it on {top}.""",
        f"{listed(cards, 'and')} went up in one move.",
        [Shift(source, place, size)],
    )


def in_steps(draft: Draft) -> Page | None:
    if not draft.teaches("go up in steps"):
        return None
    draft.teaches(
        "is exposed, and may go", "to a foundation one at a time", "Only the top card of a p"
    )
    runs = draft.teaches(r"^Foundation \d runs").replace(". ", ".\n\n")
    place = draft.table.foundations[2]
    start, card = draft.tops[place][-1], draft.wanted(place, 1)
    early = draft.ranked(start.rank + 1)
    draft.tempt(Shift(draft.show(early), place), f"Count on three from {start}.", _ORDER)
    return draft.task(
        "Count in steps",
        f"""The foundations go up in steps of one, two, three and four. Suits do not matter.
        \n\n{runs}
        \n\nWhich follows {start} on foundation 3, {draft.either(early, card)}? Move it there.""",
        f"Three on from {start} is {card}. You may always play {draft.free_cards()}.",
        [Shift(draft.show(card), place)],
    )


def counting_round(draft: Draft) -> Page | None:
    if not draft.teaches("go up in steps"):
        return None
    ranks, place = draft.table.ranks, draft.table.foundations[3]
    top, card = draft.found(place, ranks // 4), draft.wanted(place, ranks // 4)
    early = draft.ranked(card.rank + 1)
    total = top.rank + 4
    draft.tempt(Shift(draft.show(early), place), f"Take {ranks} from {total}.", _ORDER)
    return draft.task(
        f"Past the {rank_name(ranks)}",
        f"""When the count passes {ranks}, take {ranks} away. Foundation 4 goes up in fours, and
        {top} counts as {top.rank}.
        \n\nWhich comes next, {draft.either(early, card)}? Move it there.""",
        f"{top.rank} and 4 make {total}. Take away {ranks}, and that leaves {card.rank}.",
        [Shift(draft.show(card), place)],
    )


def no_way_back(draft: Draft) -> Page | None:
    if draft.table.removes or draft.table.hole is not None or draft.table.mechanic:
        return None
    if not draft.teaches("Nothing comes back"):
        return None
    place = draft.a_foundation()
    top = draft.found(place, min(4, draft.table.ranks - 1))
    card = draft.wanted(place, len(draft.tops[place]))
    source = draft.show(card)
    is_built = bool(draft.spec.builds and draft.spec.builds.steps)
    under = card if draft.goes_on(top, card) else draft.find(lambda each: draft.goes_on(top, each))
    under = under if is_built and (under is card or draft.open_piles()) else None
    target = source if under in (card, None) else draft.pile(under or card)
    if draft.spec.receives:
        draft.tempt(
            Shift(place, target), f"{top} has gone for good. Play {card} on it.", "comes back"
        )
    fits = f"{top} would fit on {under}, but it must stay where it is." if under else ""
    return draft.task(
        "No way back",
        f"A card on a foundation never comes back. {fits}\n\nPlay {card} on {top}.",
        f"{card} is there for good too."
        + " Before you put a card up, ask whether you still need it to build on." * is_built,
        [Shift(source, place)],
    )


def taking_back(draft: Draft) -> Page | None:
    if not (draft.spec.builds and draft.teaches("may be taken back")):
        return None
    draft.teaches("comes back from a foundation only")
    place = draft.a_foundation()
    top = draft.found(place, min(5, draft.table.ranks - 1))
    target = draft.pile(under := draft.parent(top))
    way, text = [Shift(place, target)], f"Bring {top} back down onto {under}."
    if card := draft.find(lambda each: draft.goes_on(each, top)):
        way.append(Shift(draft.offer(card), target))
        text = f"{card} needs a place. {text} Then put {draft.called(card)} on it."
        if not draft.table.builds_on(card, under):
            draft.tempt(way[1], f"{top} has to go between them.", "build")
    return draft.task(
        "Take a card back",
        f"""The top card of a foundation may come back to the {draft.words.pile}s, if it fits there.
        {draft.teaches("base card stays")}
        \n\n{text}""",
        f"{top} is back in play. It can go up again later.",
        way,
    )
