"""Steps about gaps, cells and the reserve."""

from __future__ import annotations

from ...engine.cards import ALL_RANKS, a_rank
from ...engine.description import Shift
from .draft import Draft, Page
from .sketch import is_tidy


def _a_gap(d: Draft) -> str:
    d.teaches(" is an empty ")
    return f"An empty {d.words.pile} is called a {d.words.gap}."


def refilling(d: Draft) -> Page | None:
    if not d.teaches("must be filled at once"):
        return None
    table, gap, d.compels = d.table, d.words.gap, True
    card, target = d.next_out()
    source, filler = d.pile(card, beneath=0), d.card()
    giver = d.put(table.of(*d.spec.refill)[0], filler)
    origin = ", or else the ".join(map(table.word, d.spec.refill))
    return d.task(
        f"A {gap} fills itself",
        f"""{_a_gap(d)} It is filled at once from the {origin}.\n\n{card} is alone in its
        {d.words.pile}. Play it {d.out_words(target)}, and watch.""",
        f"{filler} came from {table.spoken(giver)} to fill the {gap}. That move is made for you.",
        [Shift(source, target)],
    )


def gaps(d: Draft) -> Page | None:
    table, spec, gap = d.table, d.spec, d.words.gap
    if not d.teaches(" is an empty "):
        return None
    d.teaches("^(It|After that, it) (takes|may stay)", f"^A {gap} takes")
    d.empty(*table.of(*spec.refill))
    opening = _a_gap(d)
    if spec.refill:
        origin = " and the ".join(map(table.word, spec.refill))
        opening = f"Here the {origin} {'have' if spec.refill[1:] else 'has'} run out, so a {gap}"
        opening += " no longer fills itself."
    if not spec.gap_ranks:
        return _closed_gap(d, opening)
    if spec.gap_ranks != ALL_RANKS:
        return _gap_for_kings(d, opening)
    if (spec.gap_waits and not spec.refill) or "tableau" not in spec.gap_sources:
        return _choosy_gap(d, opening)
    return _open_gap(d, opening)


def _closed_gap(d: Draft, opening: str) -> Page:
    card, target = d.next_out()
    source, other = d.pile(card, beneath=0), d.card()
    gap, stray = d.gap(), d.offer(other)
    d.tempt(Shift(stray, gap), f"It stays empty. Play {card} instead.", "takes no card")
    return d.task(
        f"A {d.words.gap} stays empty",
        f"""{opening} No card may be moved into it, not even {other}.\n\n{card} is the last card of
        its {d.words.pile}. Play it {d.out_words(target)}.""",
        f"Now there is another {d.words.gap}, and one {d.words.pile} fewer to build on.",
        [Shift(source, target)],
    )


def _gap_for_kings(d: Draft, opening: str) -> Page:
    gap, rank = d.gap(), max(d.spec.gap_ranks)
    king, queen = d.ranked(rank), d.ranked(rank - 1)
    d.tempt(Shift(d.offer(queen), gap), f"{queen} is not high enough.", "takes only")
    return d.task(
        f"Fill a {d.words.gap}",
        f"""{opening} {d.teaches(f"^A {d.words.gap} takes")}\n\nWhich can go into this one,
        {d.either(queen, king)}? Move it there.""",
        f"Yes. Without {a_rank(rank)}, a {d.words.gap} has to stay empty.",
        [Shift(d.offer(king), gap)],
    )


def _choosy_gap(d: Draft, opening: str) -> Page:
    table, words, gap = d.table, d.words, d.gap()
    card, other, waste = d.card(), d.card(), table.of("waste")[0]
    if d.spec.gap_waits:
        source, barred = d.put(table.reserves[0], card), d.put(waste, other)
        rule = f"""It takes a card from the reserve, or cards from another {words.pile}, or it may
            stay empty. A {words.waste} card may go there only once the reserve is empty."""
    else:
        source, barred = d.put(waste, card), d.pile(other)
        rule = f"Only the top card of the {words.waste} may go there, and it may stay empty."
    origin = f"the {table.word(table.kinds[source])}"
    d.tempt(Shift(barred, gap), f"Use {card}, from {origin}.", f"a {words.gap} takes")
    return d.task(
        f"Fill a {words.gap}",
        f"{opening} {rule}\n\nWhich can go into this one, {d.either(other, card)}? Move it there.",
        f"Yes, because {card} came from {origin}.",
        [Shift(source, gap)],
    )


def _open_gap(d: Draft, opening: str) -> Page:
    spec, word, gap = d.spec, d.words.gap, d.gap()
    takes = "Any card or run" if spec.run_order and spec.sizes.part else "Any card"
    takes = "Any card or group" if spec.sizes.any_order else takes
    rule = f"{takes} that is free to move may go there."
    if d.table.turn_needs != "no-gaps":
        rule += " You may also leave it empty."
    can_dig = "tableau" in spec.gives_to and spec.sizes.single and len(d.open_piles()) > 1
    if is_tidy(d.table) or not (can_dig and d.fussy):
        source = d.offer(card := d.card())
        return d.task(
            f"Fill a {word}",
            f"{opening} {rule}\n\nMove {d.called(card)} into the {word}.",
            f"{card} starts a new {d.words.pile}.",
            [Shift(source, gap)],
        )
    wanted, target = d.next_out()
    card = d.card(lambda each: not d.table.builds_on(each, wanted) and each.rank != wanted.rank)
    source = d.pile(wanted, card)
    if not spec.sizes.any_order or target not in d.table.tableau:
        d.tempt(Shift(source, target, 2), f"Move {card} out of the way first.", ".")
    return d.task(
        f"Use a {word}",
        f"""{opening} {rule}\n\n{card} is in the way of {wanted}. Move it into the {word}. Then
        play {wanted} {d.out_words(target)}.""",
        f"The {word} let you dig out {wanted}.",
        [Shift(source, gap), Shift(source, target)],
    )


def cells(d: Draft) -> Page | None:
    if not (rule := d.teaches("may wait in one", "A cell holds")):
        return None
    free = list(d.table.cells)
    (wanted, target), (card, _) = d.next_out(), d.next_out()
    source = d.pile(wanted, card)
    if free[1:]:
        taken = d.put(free.pop(0), d.card(), beneath=0)
        d.tempt(Shift(source, taken), "That cell is taken. Use an empty one.", "a cell holds")
    elif d.spec.builds:
        d.tempt(Shift(source, free[0], 2), f"Move {card} by itself.", "a cell holds")
    d.empty(*free)
    return d.task(
        "Park a card in a cell",
        f"""{rule}\n\n{card} is in the way of {wanted}. Park it in a free cell, and play {wanted}
        {d.out_words(target)}. Then play {card} after it.""",
        "The cell is free again."
        + f" A card may also leave a cell for a {d.words.pile} where it fits."
        * bool(d.spec.builds),
        *([Shift(source, at), Shift(source, target), Shift(at, target)] for at in free),
    )


def reserve(d: Draft) -> Page | None:
    table = d.table
    if not table.reserves or table.specs[table.reserves[0]].closed:
        return None
    spec, (card, target) = table.specs[table.reserves[0]], d.next_out()
    uses = d.teaches("^(Its cards|Any of its cards|The top card of each) may")
    uses = uses.partition(" may ")[2]
    d.teaches("top card of (the|a) reserve", "put on the reserve")
    source = d.put(
        table.reserves[0],
        *[d.card()] * (spec.dealt > 1),
        card,
        hidden=spec.face_down * (spec.dealt > 1),
    )
    if spec.dealt > 1:
        d.tempt(Shift(source, target, 2), f"Take {card} by itself.", "only the top card")
    if table.removes != "pairs" and d.open_piles():
        other = d.find(lambda each: d.goes_on(each, card)) or d.card()
        d.tempt(Shift(d.pile(other), source), "Cards only ever leave it.", "put on the reserve")
    which = "The top card of each reserve pile" if table.reserves[1:] else "The reserve's top card"
    which = "Any card of the reserve" if spec.dealt == 1 else which
    aim = " Empty the reserve, and you have won." * (table.goal == ("reserve",))
    return d.task(
        "The reserve",
        f"""{which} may {uses} Nothing is ever put on the reserve.
        \n\nPlay {card} from the reserve {d.out_words(target)}.""",
        f"That is one card fewer in the reserve.{aim}",
        [Shift(source, target)],
    )


def closed_reserve(d: Draft) -> Page | None:
    if not (rule := d.teaches("stays face down until its last card")):
        return None
    d.teaches("^Its last card may", "top card of the reserve", "put on the reserve")
    (card, target), (last, _) = d.next_out(), d.next_out()
    source, d.compels = d.pile(card, beneath=0), True
    place = d.put(d.table.reserves[0], last, d.card(), beneath=0, hidden=2)
    d.tempt(Shift(place, target), f"Play {card} first.", "stays face down")
    d.tempt(Shift(source, place), "Cards only ever leave it.", "put on the reserve")
    return d.task(
        "The reserve's last card",
        f"""{rule} Nothing is ever put on it.\n\nTwo cards are left there. Play {card}
        {d.out_words(target)}, so that one fills the {d.words.gap}. Then play the last.""",
        f"{last} turned up because it was the last. It could be played like any other card.",
        [Shift(source, target), Shift(place, target)],
    )
