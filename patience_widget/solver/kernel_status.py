"""Why the kernel runs interpreted, where it does, and what to do about it."""

from functools import cache
from pathlib import Path

from .exact.search import KERNEL

_FOLDER = Path(__file__).with_name("kernel")
_SLOW = "Hints and the solver are slow, because"


@cache
def why_interpreted() -> str | None:
    """The cause and its remedy, in two sentences. None if the kernel is compiled."""
    if KERNEL == "compiled":
        return None
    # A build that leaves no binaries leaves this instead.
    if (note := _FOLDER / "not_compiled.txt").is_file():
        return f"{_SLOW} {note.read_text(encoding='utf-8').strip()}"
    if any(file.suffix in (".so", ".pyd") for file in _FOLDER.iterdir()):
        return (
            f"{_SLOW} they were compiled for another Python. "
            "Install patience-widget again with this one, and restart the kernel."
        )
    return (
        f"{_SLOW} this copy has not been compiled. "
        "Run `pip install -e .` in the project's folder, and restart the kernel."
    )
