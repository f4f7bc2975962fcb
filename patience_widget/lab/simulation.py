"""`simulate` and `compare`: playing many deals."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias, TypeVar

from ..engine.errors import BadValue, check_flag, known_keywords
from ..play.rules import Rules
from ..play.solving import read_positions
from .arguments import read_jobs, read_player, refuse_player, rules_argument
from .comparison import Comparison
from .deals import GivenDeal, read_deals
from .players import Player
from .results import Results
from .rules_names import rules_name
from .runner import Run
from .trials import Trial, player_name

POSITIONS_PER_DEAL = 200_000

Entrant = TypeVar("Entrant")
Several: TypeAlias = Entrant | Iterable[Entrant] | Mapping[str, Entrant]


@known_keywords("simulate")
def simulate(
    rules: str | Rules = "canfield",
    deals: int | Iterable[GivenDeal] = 100,
    player: Player = "greedy",
    n_jobs: int | None = None,
    *,
    max_positions: int = POSITIONS_PER_DEAL,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: bool = True,
) -> Results:
    """Play each of `deals`, which are deal numbers, States or decks, or n for deals 1 to n.

    `player` is "random", "greedy", "beginner" (rules of thumb), "fair" (the hints), "solver"
    (which sees every card, and searches `max_positions` positions a deal), or a function from a
    `View` to a move.
    `n_jobs` is joblib's: -1 uses every core, and the results are the same for any number.
    An interrupt returns the deals that are done. With a `checkpoint` file each deal is saved
    as it ends, and the same call later goes on from there.
    """
    trial = Trial(rules_argument(rules), read_player(player), read_positions(max_positions))
    return _run([trial], deals, n_jobs, checkpoint, progress)[0]


@known_keywords("compare")
def compare(
    rules: Several[str | Rules] = "canfield",
    deals: int | Iterable[GivenDeal] = 100,
    players: Several[Player] | None = None,
    n_jobs: int | None = None,
    *,
    player: Several[Player] | None = None,
    max_positions: int = POSITIONS_PER_DEAL,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: bool = True,
) -> Comparison:
    """`simulate` for several players or rule sets, on the same deals.

    `rules` and `players` are each one, a list, or a dict by label; with several of both, every
    player plays every game. The first is the baseline. `player` is another name for `players`.
    """
    if isinstance(rules, Results):
        raise BadValue(
            "To pair runs that are done, use Comparison({'old': results, 'new': others})."
        )
    if players is not None and player is not None:
        raise BadValue("Give player or players, not both.")
    entered = next(each for each in (players, player, "greedy") if each is not None)
    games = _labelled(rules, rules_argument, rules_name)
    entrants = _labelled(entered, read_player, player_name)
    if len(games) * len(entrants) < 2:
        raise BadValue(
            "compare needs at least two players or two rule sets, as in "
            "compare('canfield', players=['greedy', 'fair']). For one, use simulate."
        )
    positions, trials = read_positions(max_positions), dict[str, Trial]()
    for game_label, game in games:
        for player_label, entrant in entrants:
            parts = [game_label] * (len(games) > 1) + [player_label] * (len(entrants) > 1)
            label = plain = ", ".join(parts)
            copies = 1
            while label in trials:
                label = f"{plain} {(copies := copies + 1)}"
            trials[label] = Trial(game, entrant, positions)
    results = _run(list(trials.values()), deals, n_jobs, checkpoint, progress)
    return Comparison(dict(zip(trials, results, strict=True)))


def _labelled(
    given: object, read: Callable[[object], Entrant], name: Callable[[Entrant], str]
) -> list[tuple[str, Entrant]]:
    if isinstance(given, Mapping):
        return [(str(label), read(each)) for label, each in given.items()]
    if isinstance(given, str) or callable(given) or not isinstance(given, Iterable):
        given = [given]
    return [(name(each), each) for each in map(read, given)]


def _run(
    trials: list[Trial], deals: object, n_jobs: object, checkpoint: object, progress: bool
) -> list[Results]:
    check_flag("progress", progress)
    refuse_player(deals, "a number of deals")
    starts = read_deals(deals, [trial.rules for trial in trials])
    return Run(trials, starts, read_jobs(n_jobs), progress).finish(checkpoint)
