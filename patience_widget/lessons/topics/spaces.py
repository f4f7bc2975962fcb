"""Steps about gaps, cells and the reserve."""

from __future__ import annotations

from ...engine.cards import ALL_RANKS, a_rank
from ...engine.description import Shift
from .draft import Draft, Page
from .sketch import is_tidy


def _a_gap(draft: Draft) -> str:
    draft.teaches(" is an empty ")
    return f"An empty {draft.words.pile} is called a {draft.words.gap}."


def refilling(draft: Draft) -> Page | None:
    if not draft.teaches("must be filled at once"):
        return None
    table, gap, draft.compels = draft.table, draft.words.gap, True
    card, target = draft.next_out()
    source, filler = draft.pile(card, beneath=0), draft.card()
    giver = draft.put(table.of(*draft.spec.refill)[0], filler)
    origin = ", or else the ".join(map(table.word, draft.spec.refill))
    return draft.task(
        f"A {gap} fills itself",
        f"""{_a_gap(draft)} It is filled at once from the {origin}.
        \n\n{card} is alone in its {draft.words.pile}. Play it {draft.out_words(target)}, and
        watch.""",
        f"{filler} came from {table.spoken(giver)} to fill the {gap}. That move is made for you.",
        [Shift(source, target)],
    )


def gaps(draft: Draft) -> Page | None:
    table, spec, gap = draft.table, draft.spec, draft.words.gap
    if not draft.teaches(" is an empty "):
        return None
    draft.teaches("^(It|After that, it) (takes|may stay)", f"^A {gap} takes")
    draft.empty(*table.of(*spec.refill))
    opening = _a_gap(draft)
    if spec.refill:
        origin = " and the ".join(map(table.word, spec.refill))
        opening = f"Here the {origin} {'have' if spec.refill[1:] else 'has'} run out, so a {gap}"
        opening += " no longer fills itself."
    if not spec.gap_ranks:
        return _closed_gap(draft, opening)
    if spec.gap_ranks != ALL_RANKS:
        return _gap_for_kings(draft, opening)
    if (spec.gap_waits and not spec.refill) or "tableau" not in spec.gap_sources:
        return _choosy_gap(draft, opening)
    return _open_gap(draft, opening)


def _closed_gap(draft: Draft, opening: str) -> Page:
    card, target = draft.next_out()
    source, other = draft.pile(card, beneath=0), draft.card()
    gap, stray = draft.gap(), draft.offer(other)
    draft.tempt(Shift(stray, gap), f"It stays empty. Play {card} instead.", "takes no card")
    return draft.task(
        f"A {draft.words.gap} stays empty",
        f"""{opening} No card may be moved into it, not even {other}.
        \n\n{card} is the last card of its {draft.words.pile}. Play it
        {draft.out_words(target)}.""",
        f"Now there is another {draft.words.gap}, and one {draft.words.pile} fewer to build on.",
        [Shift(source, target)],
    )


def _gap_for_kings(draft: Draft, opening: str) -> Page:
    gap, rank = draft.gap(), max(draft.spec.gap_ranks)
    king, queen = draft.ranked(rank), draft.ranked(rank - 1)
    draft.tempt(Shift(draft.offer(queen), gap), f"{queen} is not high enough.", "takes only")
    return draft.task(
        f"Fill a {draft.words.gap}",
        f"""{opening} {draft.teaches(f"^A {draft.words.gap} takes")}
        \n\nWhich can go into this one, {draft.either(queen, king)}? Move it there.""",
        f"Yes. Without {a_rank(rank)}, a {draft.words.gap} has to stay empty.",
        [Shift(draft.offer(king), gap)],
    )


def _choosy_gap(draft: Draft, opening: str) -> Page:
    table, words, gap = draft.table, draft.words, draft.gap()
    card, other, waste = draft.card(), draft.card(), table.of("waste")[0]
    if draft.spec.gap_waits:
        source, barred = draft.put(table.reserves[0], card), draft.put(waste, other)
        rule = f"""It takes a card from the reserve, or cards from another {words.pile}, or it may
            stay empty. A {words.waste} card may go there only once the reserve is empty."""
    else:
        source, barred = draft.put(waste, card), draft.pile(other)
        rule = f"Only the top card of the {words.waste} may go there, and it may stay empty."
    origin = f"the {table.word(table.kinds[source])}"
    draft.tempt(Shift(barred, gap), f"Use {card}, from {origin}.", f"a {words.gap} takes")
    return draft.task(
        f"Fill a {words.gap}",
        f"""{opening} {rule}
        \n\nWhich can go into this one, {draft.either(other, card)}? Move it there.""",
        f"Yes, because {card} came from {origin}.",
        [Shift(source, gap)],
    )


def _open_gap(draft: Draft, opening: str) -> Page:
    spec, word, gap = draft.spec, draft.words.gap, draft.gap()
    takes = "Any card or run" if spec.run_order and spec.sizes.part else "Any card"
    takes = "Any card or group" if spec.sizes.any_order else takes
    rule = f"{takes} that is free to move may go there."
    if "tableau" not in spec.gives_to:
        rule = f"Any free card may go there, but not from another {draft.words.pile}."
    if draft.table.turn_needs != "no-gaps":
        rule += " You may also leave it empty."
    can_dig = "tableau" in spec.gives_to and spec.sizes.single and len(draft.open_piles()) > 1
    if is_tidy(draft.table) or not (can_dig and draft.fussy):
        source = draft.offer(card := draft.card())
        return draft.task(
            f"Fill a {word}",
            f"{opening} {rule}\n\nMove {draft.called(card)} into the {word}.",
            f"{card} starts a new {draft.words.pile}.",
            [Shift(source, gap)],
        )
    wanted, target = draft.next_out()
    card = draft.card(
        lambda each: not draft.table.builds_on(each, wanted) and each.rank != wanted.rank
    )
    source = draft.pile(wanted, card)
    if not spec.sizes.any_order or target not in draft.table.tableau:
        draft.tempt(Shift(source, target, 2), f"Move {card} out of the way first.", ".")
    return draft.task(
        f"Use a {word}",
        f"""{opening} {rule}
        \n\n{card} is in the way of {wanted}. Move it into the {word}. Then play {wanted}
        {draft.out_words(target)}.""",
        f"The {word} let you dig out {wanted}.",
        [Shift(source, gap), Shift(source, target)],
    )


def cells(draft: Draft) -> Page | None:
    if not (rule := draft.teaches("may wait in one", "A cell holds")):
        return None
    free = list(draft.table.cells)
    (wanted, target), (card, _) = draft.next_out(), draft.next_out()
    source = draft.pile(wanted, card)
    if free[1:]:
        taken = draft.put(free.pop(0), draft.card(), beneath=0)
        draft.tempt(Shift(source, taken), "That cell is taken. Use an empty one.", "a cell holds")
    elif draft.spec.builds:
        draft.tempt(Shift(source, free[0], 2), f"Move {card} by itself.", "a cell holds")
    draft.empty(*free)
    return draft.task(
        "Park a card in a cell",
        f"""{rule}
        \n\n{card} is in the way of {wanted}. Park it in a free cell, and play {wanted}
        {draft.out_words(target)}. Then play {card} after it.""",
        "The cell is free again."
        + f" A card may also leave a cell for a {draft.words.pile} where it fits."
        * bool(draft.spec.builds),
        *([Shift(source, at), Shift(source, target), Shift(at, target)] for at in free),
    )


def reserve(draft: Draft) -> Page | None:
    table = draft.table
    if not table.reserves or table.specs[table.reserves[0]].closed:
        return None
    spec, (card, target) = table.specs[table.reserves[0]], draft.next_out()
    uses = draft.teaches("^(Its cards|Any of its cards|The top card of each) may")
    uses = uses.partition(" may ")[2]
    draft.teaches("top card of (the|a) reserve", "put on the reserve")
    source = draft.put(
        table.reserves[0],
        *[draft.card()] * (spec.dealt > 1),
        card,
        hidden=spec.face_down * (spec.dealt > 1),
    )
    if spec.dealt > 1:
        draft.tempt(Shift(source, target, 2), f"Take {card} by itself.", "only the top card")
    if table.removes != "pairs" and draft.open_piles():
        other = draft.find(lambda each: draft.goes_on(each, card)) or draft.card()
        draft.tempt(
            Shift(draft.pile(other), source), "Cards only ever leave it.", "put on the reserve"
        )
    which = "The top card of each reserve pile" if table.reserves[1:] else "The reserve's top card"
    which = "Any card of the reserve" if spec.dealt == 1 else which
    aim = " Empty the reserve, and you have won." * (table.goal == ("reserve",))
    return draft.task(
        "The reserve",
        f"""{which} may {uses} Nothing is ever put on the reserve.
        \n\nPlay {card} from the reserve {draft.out_words(target)}.""",
        f"That is one card fewer in the reserve.{aim}",
        [Shift(source, target)],
    )


def closed_reserve(draft: Draft) -> Page | None:
    if not (rule := draft.teaches("stays face down until its last card")):
        return None
    draft.teaches("^Its last card may", "top card of the reserve", "put on the reserve")
    (card, target), (last, _) = draft.next_out(), draft.next_out()
    source, draft.compels = draft.pile(card, beneath=0), True
    place = draft.put(draft.table.reserves[0], last, draft.card(), beneath=0, hidden=2)
    draft.tempt(Shift(place, target), f"Play {card} first.", "stays face down")
    draft.tempt(Shift(source, place), "Cards only ever leave it.", "put on the reserve")
    return draft.task(
        "The reserve's last card",
        f"""{rule} Nothing is ever put on it.
        \n\nTwo cards are left there. Play {card} {draft.out_words(target)}, so that one fills the
        {draft.words.gap}. Then play the last.""",
        f"{last} turned up because it was the last. It could be played like any other card.",
        [Shift(source, target), Shift(place, target)],
    )
