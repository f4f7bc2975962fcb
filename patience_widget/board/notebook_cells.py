"""What IPython knows of the notebook's cells. Where there is no IPython, it knows nothing."""

import re
from collections.abc import Callable, Iterable
from typing import Any

import IPython

_HISTORY_NAME = re.compile(r"_\d+")


def _shell() -> Any:
    return IPython.get_ipython()  # type: ignore[attr-defined, no-untyped-call, unused-ignore]


def _request(part: str) -> dict[str, Any]:
    """A part of the message that the kernel is answering."""
    shell = _shell()
    message = getattr(shell, "parent_header", None)
    # JupyterLite keeps it on the kernel.
    message = message or getattr(getattr(shell, "kernel", None), "_parent_header", None)
    found = message.get(part) if isinstance(message, dict) else None
    return found if isinstance(found, dict) else {}


def listen(event: str, callback: Callable[[Any], None]) -> None:
    if (shell := _shell()) and callback not in shell.events.callbacks[event]:
        shell.events.register(event, callback)


def running_cell() -> str | None:
    metadata = _request("metadata")
    cell: str | None = metadata.get("cellId") or metadata.get("colab", {}).get("cell_id")
    return cell


def cleared_cells() -> set[str]:
    """The cell that is starting to run, and those that were deleted since the last one ran."""
    return set(filter(None, [running_cell(), *_request("metadata").get("deletedCells", ())]))


def is_batch_run() -> bool:
    """Whether a program such as nbconvert is running the cell, with nobody at the keyboard."""
    return _request("content").get("allow_stdin") is False and running_cell() is None


def named_objects() -> set[int]:
    """The ids of the user's variables, with IPython's last three results."""
    variables = dict(shell.user_ns) if (shell := _shell()) else {}
    return {id(value) for name, value in variables.items() if not _HISTORY_NAME.fullmatch(name)}


def drop_from_history(results: Iterable[object]) -> None:
    """Take these out of `Out`, which would otherwise keep a thousand of them."""
    if shell := _shell():
        unwanted, history = set(map(id, results)), shell.user_ns.get("_oh", {})
        for number in [number for number, result in history.items() if id(result) in unwanted]:
            result = history.pop(number)
            for names in (shell.user_ns, shell.user_ns_hidden):
                if names.get(f"_{number}") is result:
                    del names[f"_{number}"]
