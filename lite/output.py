"""Puts a new build in the user's folder, and removes only what an earlier build put there."""

from __future__ import annotations

import shutil
from contextlib import suppress
from pathlib import Path

from .steps import BuildError

_LIST = "built-files.txt"
_HEADING = "# The next build of this patience-widget site replaces these files."


def earlier_files(folder: Path) -> set[str]:
    """Refuses a folder that is in use for something else."""
    with suppress(OSError, ValueError):
        heading, *names = (folder / _LIST).read_text(encoding="utf-8").splitlines()
        if heading == _HEADING:
            return {_LIST, *names}
    # Hidden files do not count, so that a new git repository will do.
    if folder.exists() and (not folder.is_dir() or any(folder.glob("[!.]*"))):
        raise BuildError(
            f"{folder.absolute()} is in use, and is not a site that was built here. "
            "It is untouched. Name a new or empty folder with --output."
        )
    return set()


def replace_site(built: Path, folder: Path) -> None:
    old, new = earlier_files(folder), _files(built)
    folder.mkdir(parents=True, exist_ok=True)
    _write_list(folder, old | new)  # first, so that a build which is stopped can be run again
    shutil.copytree(built, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    for name in (old - new - {_LIST}) & _files(folder):
        (folder / name).unlink()
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):  # it still holds something
                (folder / parent).rmdir()
    _write_list(folder, new)


def _files(folder: Path) -> set[str]:
    return {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()}


def _write_list(folder: Path, names: set[str]) -> None:
    (folder / _LIST).write_text("\n".join([_HEADING, *sorted(names), ""]), encoding="utf-8")
