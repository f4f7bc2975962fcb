"""Handing deals to joblib, and getting their rows back in order."""

import pickle
import uuid
from collections import deque
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from typing import Any

from ..engine.errors import BadValue
from .deals import Deal
from .trials import Failure, Row, Trial, play_deal

Task = tuple[int, Deal]  # the index of a trial, and a deal

_GRACE_SECONDS = 0.5  # for each batch that is under way when a run is stopped


def play_all(
    trials: Sequence[Trial], tasks: Iterable[Task], n_jobs: int | None
) -> Generator[tuple[int, Row | Failure], None, None]:
    """In order, so that a run which is stopped has not favoured the quick deals."""
    import joblib

    backend, configured = joblib.parallel.get_active_backend()
    n_jobs = n_jobs or configured or backend.default_n_jobs
    remote = type(backend).__name__ == "DaskDistributedBackend"
    if not remote and joblib.effective_n_jobs(n_jobs) == 1:
        yield from ((index, play_deal(trials[index], deal)) for index, deal in tasks)
        return
    payload = trials if getattr(backend, "uses_threads", False) else _pickled(joblib, trials)
    parallel = joblib.Parallel(
        n_jobs, _reporting_deaths(backend) if remote else _streaming(backend), return_as="generator"
    )
    wanted = True
    rows = parallel(joblib.delayed(_play)(payload, *t) for t in takewhile(lambda _: wanted, tasks))
    try:
        for row in rows:  # noqa: UP028 (`yield from` would close it at once)
            yield row
    finally:
        # Closing kills the workers, and joblib prints a KeyError if it has just sent them a batch.
        wanted, parallel.timeout = False, _GRACE_SECONDS
        with suppress(Exception, KeyboardInterrupt):
            deque(rows, maxlen=0)


def _streaming(backend: Any) -> str | None:
    """A backend to use instead, if this one keeps every row until the last is done."""
    if backend.supports_return_generator:
        return None
    if type(backend).__name__ == "MultiprocessingBackend":
        return "loky"  # local processes too, and it does not wait for ever on one that has died
    raise BadValue(
        f"joblib's {type(backend).__name__} cannot hand back each deal as it ends. "
        "Use the 'loky', 'threading' or 'dask' backend."
    )


def _reporting_deaths(dask: Any) -> Any:
    """A like backend. joblib's own waits for ever on a task that has killed worker after worker."""
    # The method has this name from joblib 1.5.
    name = "submit" if "submit" in vars(type(dask)) else "apply_async"

    def submit(self: Any, batch: Any, callback: Any = None) -> Any:
        future = getattr(type(dask), name)(self, batch, callback)
        future.add_done_callback(
            lambda done: done.exception() and callback(BrokenExecutor(done.exception()))
        )
        return future

    return type(type(dask).__name__, (type(dask),), {name: submit})(
        client=dask.client,
        wait_for_workers_timeout=dask.wait_for_workers_timeout,
        **dask.submit_kwargs,
    )


def _pickled(joblib: Any, trials: Sequence[Trial]) -> bytes:
    """Pickled once and here, where a failure can be explained.

    Dask also sends bytes with each batch, but would keep a large object on one worker, and
    lose it if that worker died.
    """
    try:
        # The token keeps a worker from carrying a player's state from one run to the next.
        contents = joblib.wrap_non_picklable_objects((uuid.uuid4(), trials), keep_wrapper=False)
        return pickle.dumps(contents)
    except Exception as error:
        raise BadValue(
            f"The player cannot be sent to other processes: {error}. "
            "Use n_jobs=1, or keep that object out of what the player refers to."
        ) from error


@lru_cache(maxsize=1)
def _opened(payload: bytes) -> Sequence[Trial]:
    trials: Sequence[Trial] = pickle.loads(payload)[1]
    return trials


def _play(payload: bytes | Sequence[Trial], index: int, deal: Deal) -> tuple[int, Row | Failure]:
    trials = _opened(payload) if isinstance(payload, bytes) else payload
    return index, play_deal(trials[index], deal)
