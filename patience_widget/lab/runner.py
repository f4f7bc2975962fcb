"""A run from start to finish: its progress bar, its checkpoint, and the ways that it can stop."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing
from typing import Any

from ..engine.errors import PatienceError, warn
from ..play.game import Game
from ..play.state import State
from .checkpoint import Checkpoint
from .deals import Deal, deal_name, game_of
from .figures_text import deals_text
from .interrupts import watching_interrupts
from .results import Results, results_of
from .rules_names import rules_name
from .trials import Failure, Row, Trial, player_name
from .workers import Task, play_all


class PlayerError(PatienceError):
    """A player raised an exception, returned no legal move, or killed its worker.

    `game` stands at the position where it failed, and `results` has the deals before it.
    If a worker died, the deal is not known, and `game`, `deal` and `state` are None.
    """

    game: Game | None = None
    results: Results | None = None
    deal: Deal | None = None

    @property
    def state(self) -> State | None:
        return self.game.state if self.game else None


class WorkerTraceback(Exception):
    """Stands as the cause of an error that was raised in another process."""


class Run:
    def __init__(
        self, trials: Sequence[Trial], deals: Sequence[Deal], n_jobs: int | None, progress: bool
    ) -> None:
        self._trials, self._deals, self._n_jobs, self._progress = trials, deals, n_jobs, progress
        self._rows: list[dict[Deal, Row]] = [{} for _ in trials]

    def finish(self, path: object) -> list[Results]:
        checkpoint = None if path is None else Checkpoint(path, self._trials)
        try:
            if checkpoint:
                for index in range(len(self._trials)):
                    self._check_player(checkpoint, index, self._n_jobs)
                self._rows = [dict(rows) for rows in checkpoint.rows]
            self._play_missing(checkpoint)
        except KeyboardInterrupt:
            if not (done := sum(all(d in rows for rows in self._rows) for d in self._deals)):
                raise  # there is nothing to keep
            print(
                f"Interrupted ({self._title()}). The results hold the {done:,} of "
                f"{deals_text(len(self._deals))} that were done, and your code goes on.",
                file=sys.stderr,
            )
        finally:
            if checkpoint:
                checkpoint.close()
        return [self._results(index) for index in range(len(self._trials))]

    def _check_player(self, checkpoint: Checkpoint, index: int, n_jobs: int | None) -> None:
        """A function is the one that played the saved deals if it makes the same moves again."""
        lines = defaultdict[Deal, set[str]](set)

        def replay(deals: list[Deal]) -> None:
            def note(_: int, row: Row) -> None:
                lines[row.deal].add(row.line)

            tasks = [(index, deal) for deal in deals]
            self._play(tasks, note, "Checking the player", 0, len(tasks), n_jobs)

        replay(deals := checkpoint.sample(index))
        if changed := [
            deal for deal in deals if lines[deal] != {checkpoint.rows[index][deal].line}
        ]:
            name = player_name(self._trials[index].player)
            replay(changed * 2)
            if all(len(each) == 1 for each in lines.values()):
                raise checkpoint.refusal(
                    f"belongs to another run: {name} has changed, "
                    f"and plays {deal_name(changed[0])} differently"
                )
            warn(
                f"{name} plays a deal differently each time, so there is no telling whether it "
                "has changed. The checkpoint's results are used all the same: if you have "
                "changed it, name another file. To make a player repeat, take its chances from "
                "view.random, and keep its notes in view.memory."
            )

    def _play_missing(self, checkpoint: Checkpoint | None) -> None:
        def keep(index: int, row: Row) -> None:
            while checkpoint and not checkpoint.add(index, row):
                self._check_player(checkpoint, index, 1)
            self._rows[index][row.deal] = row

        # A deal at a time, so that a comparison which is stopped is still paired.
        tasks = (
            (index, deal)
            for deal in self._deals
            for index, rows in enumerate(self._rows)
            if deal not in rows
        )
        done = sum(deal in rows for rows in self._rows if rows for deal in self._deals)
        total = len(self._deals) * len(self._trials)
        self._play(tasks, keep, self._title(), done, total, self._n_jobs)

    def _title(self) -> str:
        first, *others = self._trials
        return "Comparing" if others else f"{rules_name(first.rules)}, {player_name(first.player)}"

    def _play(
        self,
        tasks: Iterable[Task],
        take: Callable[[int, Row], None],
        title: str,
        done: int,
        total: int,
        n_jobs: int | None,
    ) -> None:
        from tqdm.auto import tqdm

        if done == total:
            return

        class Bar(tqdm):  # type: ignore[type-arg]
            monitor_interval = 0  # the monitor needs a thread, which JupyterLite cannot start

        # Without the monitor, only `miniters` has slow deals redraw the bar after quick ones.
        style: dict[str, Any] = {"unit": "game", "leave": False, "miniters": 1}
        with (
            Bar(desc=title, total=total, initial=done, disable=not self._progress, **style) as bar,
            closing(play_all(self._trials, tasks, n_jobs)) as rows,
            watching_interrupts() as check_interrupts,
        ):
            try:
                for index, row in rows:
                    check_interrupts()
                    if isinstance(row, Failure):
                        raise self._error(index, row) from (
                            row.error or WorkerTraceback(f"\n{row.traceback}")
                        )
                    take(index, row)
                    bar.update()
            except BrokenExecutor as cause:
                error = PlayerError(
                    "A worker process died, as it does if a player crashes Python or fills the "
                    f"memory. This error's .results has the {deals_text(len(self._results(0)))} "
                    "done, and n_jobs=1 may show the cause."
                )
                error.results = self._results(0)
                raise error from cause

    def _error(self, index: int, failure: Failure) -> PlayerError:
        rules, player, _ = self._trials[index]
        game = game_of(rules, failure.deal)
        game.play(failure.line)
        error = PlayerError(
            f"{player_name(player)} failed on {deal_name(failure.deal)} of {rules_name(rules)}, "
            f"at move {len(game.moves) + 1}. {failure.summary}\n\n{game.state}\n\n"
            "This error's .game stands at that position, and its .results has the deals before."
        )
        error.deal, error.game, error.results = failure.deal, game, self._results(index)
        return error

    def _results(self, index: int) -> Results:
        (rules, player, _), rows = self._trials[index], self._rows[index]
        done = [rows[deal] for deal in self._deals if deal in rows]
        return results_of(rules, player_name(player), done, len(self._deals))
