"""The chance of winning after each of some moves, from the cards that the player has seen."""

from collections import Counter
from collections.abc import Hashable, Sequence

from ...engine.description import Shift
from ...engine.effects import played
from ...engine.position import Position
from ...engine.progress import position_key
from ..exact.packing import new_canfield, new_general, pack
from ..exact.prunings import suits_canfield_search
from ..exact.redeals import unlimited
from ..exact.search import DEFAULT_MEMORY, Verdict, greedy_search, probe
from .vote import Sampler, estimate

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
            found[key] = 1.0 if after.is_won() else _chance(known, after, samples)
    return [found[key] for key in keys]


def _chance(known: Position, after: Position, samples: int) -> float | None:
    sampler, packed = Sampler(known), pack(after)
    new_search = new_canfield if suits_canfield_search(known) else new_general
    searches = {
        _QUICK: greedy_search(known, _QUICK),
        _THOROUGH: new_search(known, _THOROUGH, DEFAULT_MEMORY),
    }
    verdicts = Counter[Verdict]()
    for _ in range(samples):
        sampler.shuffle()
        for positions, search in searches.items():
            verdict, _ = probe(search, sampler.fill(packed), positions)
            if verdict != "unknown":
                break
        verdicts[verdict] += 1
    if verdicts["unknown"] * 2 > samples:
        return None
    return estimate(verdicts["winnable"], verdicts["unknown"], samples)
