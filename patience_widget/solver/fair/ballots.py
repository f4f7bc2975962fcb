"""What a vote chooses among: any lines of play, or the ways to the next unseen card."""

from functools import partial
from typing import NamedTuple

from ...engine.lines import Line
from ...engine.masking import has_turned_blanks, reveals, unmasked, unseen_cards
from ...engine.position import Position
from ..exact.canfield_moves import canfield_line
from ..exact.packing import canfield_bits, new_card_sets, pack
from ..exact.prunings import suits_canfield_search, suits_card_sets, suits_klondike_search
from ..exact.search import DEFAULT_MEMORY, Budget, greedy_search
from ..exact.shortening import shortened
from ..kernel import ways
from ..kernel.canfield import CanfieldSearch
from .samples import filled


class Effort(NamedTuple):
    """In positions."""

    sample: int
    second_look: int  # at a sample that is undecided, though another option wins it
    whole_vote: int


_CANFIELD = Effort(1000, 6000, 1_200_000)
_KLONDIKE = Effort(1000, 3000, 1_200_000)
_GENERAL = Effort(1000, 0, 40_000)

# A search that knows the sampled cards overrates moves that commit before a card is seen.
_REVEAL_BONUS, _STEP_COST = 0.03, 0.005
# These two only break ties.
_MOVE_COST, _CARD_OUT_BONUS = 0.0002, 0.001
_BLIND_POSITIONS, _SUCCESSORS = 2000, 20
_FIRST_WAYS = 8


def _effort(known: Position) -> Effort:
    if suits_klondike_search(known):
        return _KLONDIKE
    return _CANFIELD if suits_canfield_search(known) else _GENERAL


class LineBallot:
    def __init__(self, known: Position, lines: list[Line]) -> None:
        self.known, self.effort, self._lines = known, _effort(known), lines
        self.search = greedy_search(known, max(self.effort[:2]))
        self._packed = [pack(line.end) for line in lines]
        self.bonuses = [
            _REVEAL_BONUS * reveals(known, line.end)
            + _CARD_OUT_BONUS * (line.end.cards_out() - known.cards_out())
            - _MOVE_COST * len(line.shifts)
            for line in lines
        ]

    def start(self, option: int, order: list[int]) -> None:
        self.search.start(filled(self._packed[option], order))

    def line(self, option: int) -> Line:
        return self._lines[option]


class WayBallot:
    """Nothing is learned until a new card shows, so the whole way there is one choice.

    If it were chosen a move at a time, each sample could take the way that suits it, as no player
    can. The shortest ways stand at first, and `add_winning_way` brings in others.
    """

    def __init__(self, known: Position) -> None:
        self.known, self.effort = known, _effort(known)
        search = greedy_search(known, 2 * max(self.effort[:2]))
        assert isinstance(search, CanfieldSearch)
        self.search, self._packed = search, pack(known)
        self._unseen = sum(canfield_bits(known.base_rank)[card] for card in unseen_cards(known))
        self._order: list[int] = []
        self._ways: list[tuple[int, int, int, int]] = []
        self._steps: list[list[int]] = []
        self.bonuses: list[float] = []

        blind = self._blind_search(2 * _BLIND_POSITIONS)
        self._opening, blind.stop_at = blind.opening(), self._unseen
        is_whole = Budget(_BLIND_POSITIONS).run(blind) == "unwinnable"
        later = self._blind_search(_SUCCESSORS * _BLIND_POSITIONS)
        later.grow_fully()
        stops = ways.direct_stops(blind, later, _FIRST_WAYS)
        self.is_lost = is_whole and not stops  # no new card can ever be seen
        for node in stops:
            self._add(blind, node)

    def start(self, option: int | None, order: list[int]) -> None:
        """With no option, the search is free to take any way."""
        if option is None or order is not self._order:
            self._order = order
            self.search.start(filled(self._packed, order))
        if option is not None:
            ways.enter(self.search, *self._ways[option])

    def add_winning_way(self) -> None:
        """The one by which a search with no option has just won."""
        self._add(self.search, ways.first_showing(self.search, self._unseen))

    def line(self, option: int) -> Line:
        steps = self._opening + self._steps[option]
        return shortened(canfield_line(self.known, steps, partial(reveals, self.known)))

    def _add(self, search: CanfieldSearch, node: int) -> None:
        # Node 0 is no way: its card was shown by the safe moves that every search begins with.
        if node and (way := ways.way_to(search, node)) not in self._ways:
            steps = search.line(node)
            self._ways.append(way)
            self._steps.append(steps)
            self.bonuses.append(-_STEP_COST * len(search.path(node)))

    def _blind_search(self, positions: int) -> CanfieldSearch:
        """One that takes the shortest lines first, and uses no unseen card."""
        search = new_card_sets(self.known, positions, DEFAULT_MEMORY)
        search.unseen, search.depth_cost = self._unseen, 1
        search.stock_cost = search.tableau_cost = search.pile_cost = 0
        search.start(bytes(pack(unmasked(self.known, unseen_cards(self.known)))))
        return search


def has_ways(known: Position) -> bool:
    """Whether a `WayBallot` can be drawn up."""
    return suits_card_sets(known) and not (known.unseen_stock or has_turned_blanks(known))
