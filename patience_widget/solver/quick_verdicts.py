"""`QuickVerdicts`: brief searches of many positions that are much alike."""

from ..engine.position import Position
from .exact.packing import MoveSearch, pack
from .exact.prunings import suits_card_sets
from .exact.search import Verdict, greedy_search, probe
from .kernel.canfield import CanfieldSearch


class QuickVerdicts:
    """The searches are set up once, for the first position, so their verdicts are not proofs."""

    def __init__(self, positions: int) -> None:
        self._positions = positions
        self._searches: dict[bool, CanfieldSearch | MoveSearch] = {}

    def verdict(self, position: Position) -> tuple[Verdict, int]:
        """With how many positions were searched."""
        if position.is_won():
            return "winnable", 0
        if (kind := suits_card_sets(position)) not in self._searches:
            self._searches[kind] = greedy_search(position, self._positions)
        return probe(self._searches[kind], bytes(pack(position)), self._positions)
