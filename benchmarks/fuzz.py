"""Coverage-guided fuzzing of all that reads untrusted input. It needs `pip install atheris`.

python -m benchmarks.fuzz TARGET [SECONDS] [OPTIONS]

The targets are positions, moves, games, solvitaire, layouts, digits, solutions, pasted, lessons
and requests.

A failing input is written to the working folder as crash-*; give that file as an option to
run it again. tests/test_untrusted.py holds the same checks, with seeded inputs.
"""

from __future__ import annotations

import importlib
import sys
import tempfile
from pathlib import Path

TEN_MINUTES = 600


def main() -> None:
    target, *options = sys.argv[1:]
    seconds = int(options.pop(0)) if options and options[0].isdecimal() else TEN_MINUTES
    atheris = importlib.import_module("atheris")
    # The search would only slow the run and drown the parsers' coverage.
    with atheris.instrument_imports(
        include=["patience_widget"], exclude=["patience_widget.solver"]
    ):
        from tests import untrusted

    check, samples = untrusted.TARGETS[target]
    with tempfile.TemporaryDirectory() as folder:
        corpus, dictionary = Path(folder, "corpus"), Path(folder, "words")
        corpus.mkdir()
        for number, sample in enumerate(samples):
            (corpus / str(number)).write_bytes(sample)
        words = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in untrusted.WORDS)
        dictionary.write_text("".join(f'"{word}"\n' for word in words))
        usual = [
            f"-max_total_time={seconds}",
            f"-dict={dictionary}",
            "-max_len=2048",
            "-timeout=30",
        ]
        rerun = any(not option.startswith("-") for option in options)
        atheris.Setup([sys.argv[0], *usual, *options, *([] if rerun else [str(corpus)])], check)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
