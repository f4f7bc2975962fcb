"""A fixed numbering of every move that some position of a game might allow.

Trained agents depend on it, so a change needs a new version of the environment.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ..engine.clauses.accordion import JUMPS
from ..engine.description import Shift, Table
from ..engine.pile_spec import PileSpec
from ..engine.position import Position
from ..formats.move import Move
from ..formats.notation import to_move

_WHOLE_PILE = 0  # as a count, where a pile moves only as a whole

Key = tuple[str, str, int, bool]


class ActionNumbers:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._keys = list(dict.fromkeys(self._possible()))
        self._numbers = {key: number for number, key in enumerate(self._keys)}

    def __len__(self) -> int:
        return len(self._keys)

    def number(self, shift: Shift) -> int:
        """The action for a legal shift."""
        specs = self._table.specs
        whole = (
            shift.size > 1
            and specs[shift.target].kind == "tableau"
            and not specs[shift.source].sizes.part
        )
        return self._numbers[self._key(shift, _WHOLE_PILE if whole else shift.size)]

    def move(self, number: int, position: Position) -> Move:
        source, target, count, pair = self._keys[number]
        # A pile of one has its own action, so this one is then illegal.
        size = count or max(len(position.piles[self._table.places[source]]), 2)
        return Move(source, target, size, pair)

    def _key(self, shift: Shift, count: int) -> Key:
        move = to_move(self._table, Shift(shift.source, shift.target))
        return move.source, move.target, count, move.pair

    def _possible(self) -> Iterator[Key]:
        table = self._table
        yield from (self._key(shift, 1) for shift in table.stock_moves)
        for source, spec in enumerate(table.specs):
            for target in self._targets(source):
                for count in self._counts(spec, table.specs[target]):
                    yield self._key(Shift(source, target), count)

    def _targets(self, source: int) -> Sequence[int]:
        table = self._table
        if table.mechanic == "accordion":
            return [source - jump for jump in JUMPS if source in table.tableau and source >= jump]
        kinds = table.specs[source].gives_to
        takers = (
            place
            for place in table.of("foundation", "tableau", "cell", "waste")
            if table.specs[place].receives or table.mechanic == "grid"
            if place != source and table.kinds[place] in kinds
        )
        partners = range(source + 1, table.foundations.start) if table.removes == "pairs" else ()
        return [
            *(
                at
                for at in takers
                if not (table.removes == "whole-suits" and at in table.foundations)
            ),
            *partners,
        ]

    def _counts(self, source: PileSpec, target: PileSpec) -> Sequence[int]:
        table, order = self._table, source.run_order
        if target.foundation and source.lifts:
            return range(1, table.ranks + 1)
        if not (target.kind == "tableau" and order):
            return (1,)
        if not source.sizes.part:
            return 1, _WHOLE_PILE
        # A run that may wrap or change direction can go on for longer than a suit. A base card
        # ends it, if it is sure to go up or takes no card, and was not dealt into the run.
        ended = not source.builds_on_base or (table.bases_go_up and table.packs == 1)
        shallow = all(table.specs[place].dealt == 1 for place in table.tableau)
        short = len(order.steps) == 1 and (not order.wraps or (ended and shallow))
        return range(1, (table.ranks if short and not source.sizes.any_order else table.size) + 1)


action_numbers = lru_cache(maxsize=32)(ActionNumbers)
