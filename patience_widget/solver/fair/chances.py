"""The chance of winning after each of some moves, from the cards that the player has seen."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice

from ...engine.description import Shift
from ...engine.effects import played
from ...engine.position import Position
from ...engine.progress import position_key
from ..exact.packing import new_card_sets, new_search, pack
from ..exact.prunings import suits_card_sets
from ..exact.redeals import unlimited
from ..exact.search import DEFAULT_MEMORY, Verdict, greedy_search, probe
from .calibration import UNDECIDED, short_of_proof
from .samples import filled, sampled_orders, sampled_positions

_QUICK, _THOROUGH = 1000, 20_000  # positions for a sample


def chances(known: Position, shifts: Sequence[Shift], samples: int) -> list[float | None]:
    """`known` is masked. Every move meets the same samples, so that luck does not rank them."""
    known = unlimited(known) or known
    found: dict[Hashable, float | None] = {}
    keys = []
    for shift in shifts:
        after = played(known, shift)
        keys.append(key := position_key(after))
        if key not in found:
            found[key] = 1.0 if after.is_won() else _chance(known, shift, samples)
    return [found[key] for key in keys]


def _chance(known: Position, shift: Shift, samples: int) -> float | None:
    new_kind = new_card_sets if suits_card_sets(known) else new_search
    searches = {
        _QUICK: greedy_search(known, _QUICK),
        _THOROUGH: new_kind(known, _THOROUGH, DEFAULT_MEMORY),
    }
    verdicts = Counter[Verdict]()
    for packed in islice(_samples_after(known, shift), samples):
        for positions, search in searches.items():
            verdict, _ = probe(search, packed, positions)
            if verdict != "unknown":
                break
        verdicts[verdict] += 1
    if verdicts["unknown"] * 2 > samples:
        return None
    return short_of_proof((verdicts["winnable"] + UNDECIDED * verdicts["unknown"]) / samples)


def _samples_after(known: Position, shift: Shift) -> Iterator[bytes]:
    if known.table.reshuffles:
        yield from (bytes(pack(played(each, shift))) for each in sampled_positions(known))
    packed = pack(played(known, shift))
    yield from (filled(packed, order) for order in sampled_orders(known))
