"""Which cards may be picked up, and to which kinds of pile they may go."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..cards import pretty
from ..description import Shift, Table
from ..errors import listed
from ..pile_spec import Kind
from ..position import Position
from .clause import Clause, is_one_card, receivers


def source_clauses(table: Table) -> Iterator[Clause]:
    takers = table.everywhere if table.removes == "pairs" or table.mechanic else receivers(table)
    for (kind, kinds), places in table.grouped(lambda spec: (spec.kind, spec.gives_to)).items():
        if kind != "stock":
            barred = [at for at in takers if table.kinds[at] not in kinds]
            yield Clause(_goes_only_to(table, places, kinds), places, barred)
    yield Clause(
        "a base card stays on its foundation",
        table.where(lambda spec: spec.foundation and spec.gives_to and table.bases_go_up),
        takers,
        lambda position, shift: len(position.piles[shift.source]) > 1,
    )
    yield Clause(
        "nothing leaves the tableau until a reserve card is put up as the base card",
        table.of("tableau", "cell", "waste") * table.base_chosen,
        takers,
        lambda position, shift: bool(position.base_rank),
    )
    singles = table.grouped(
        lambda spec: not (spec.builds or spec.lifts) and spec.capacity != 1 and spec.kind
    )
    for kind, places in singles.items():
        name = f"{'the' if len(places) == 1 else 'a'} {table.word(kind)}"
        sentence = f"only the top card of {name} can be played"
        needless = kind in ("foundation", "stock") or (
            kind == "reserve" and table.specs[places[0]].dealt == 1 < len(places)
        )
        if kind != "stock" or table.removes == "pairs":
            yield Clause(sentence, places, takers, is_one_card, obvious=needless)
    yield Clause(
        "face-down cards cannot be moved",
        table.where(lambda spec: (spec.builds or spec.lifts) and spec.face_down),
        takers,
        lambda position, shift: (
            shift.size + position.unseen[shift.source] <= len(position.piles[shift.source])
        ),
    )
    yield from _covers(table, takers)


def _goes_only_to(table: Table, places: Sequence[int], kinds: Sequence[Kind]) -> str:
    kind = table.kinds[places[0]]
    if places[0] in (table.hole, table.discard):
        return f"nothing comes back from {table.spoken(places[0])}"
    if kind == "foundation" and kinds:
        return f"a card comes back from a foundation only to the {listed(kinds)}"
    if kind == "foundation":
        return "nothing comes back from the foundations"
    if kind == "tableau" and "cell" in kinds:
        return f"cards never move from {table.words.pile} to {table.words.pile}"
    where = f"only to the {listed(kinds)}" if kinds else "nowhere"
    return f"a {table.word(kind)} card goes {where}"


def _covers(table: Table, takers: Sequence[int]) -> Iterator[Clause]:
    def is_free(position: Position, shift: Shift) -> bool:
        return not position.is_covered(shift.source)

    closed = table.where(lambda spec: spec.closed)
    sentence = "the reserve stays face down until its last card, and only that card can be played"
    yield Clause(sentence, closed, takers, is_free)
    under = [place for place in table.coverable if place not in closed]
    if table.mechanic == "clock":
        sentence = "the next card comes from the pile at the hour where the last one went"
        yield Clause(sentence, under, takers, is_free)
        return
    sentence = "a card can't be played while another lies over it"
    yield Clause(sentence, under, takers, is_free)
    if table.removes == "pairs":
        yield Clause(
            sentence,
            takers,
            [*closed, *under],
            lambda now, shift: not now.is_covered(shift.target),
            lambda now, shift: _covered_card(now, shift.target),
            obvious=True,
        )


def _covered_card(position: Position, place: int) -> str:
    shown = position.piles[place][position.unseen[place] :]
    return f", and {pretty(shown[-1])} is covered" if shown else ""
