"""What the steps of a build share: running a tool, failing clearly, and keeping slow results."""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
CACHE = ROOT / "build" / "site-cache"


class BuildError(Exception):
    """Its message is all that the user needs to see."""


def run(doing: str, *command: str | Path, cwd: Path, **variables: str) -> None:
    done = subprocess.run(
        command,
        cwd=cwd,
        env={**os.environ, **variables},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    if done.returncode:
        raise BuildError(f"{doing} failed:\n{done.stdout[-3000:].rstrip()}")


def digest(*parts: str | Path) -> str:
    """Of these words, and of the contents of these files."""
    whole = hashlib.sha256()
    for part in parts:
        whole.update(part.read_bytes() if isinstance(part, Path) else part.encode())
        whole.update(b"\0")
    return whole.hexdigest()[:12]


def cached(name: str, key: str, fill: Callable[[Path], None]) -> Path:
    """A folder that `fill` has filled. It is filled afresh when `key` changes."""
    folder, stamp = CACHE / name, CACHE / f"{name}.key"
    if not (folder.is_dir() and stamp.exists() and stamp.read_text() == key):
        stamp.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        fill(folder)
        stamp.write_text(key)
    return folder
