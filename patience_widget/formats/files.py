"""Reading text files however they were saved, and writing them so that a crash loses nothing."""

import hashlib
import os
import re
import stat
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from charset_normalizer import CharsetMatch, from_bytes

from ..engine.errors import BadValue, FileError, MissingFile, NotationError, quoted, warn
from .not_plain_text import check_plain

FilePath = str | os.PathLike[str]
T = TypeVar("T")

LARGEST_FILE = 10_000_000
_LONGEST_WAIT = 10  # seconds, for another program that is saving in the same folder
# Left to guess among all encodings, charset-normalizer misreads short files.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(data: bytes, name: FilePath = "This file", tell: Callable[[str], None] = warn) -> str:
    """A file's text, with plain line ends. `tell` is told if its letters may be wrong."""
    check_plain(data)
    # Cards look like noise to it, so nothing is ruled out for that, and sound UTF-8 comes first.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    best = max(filter(_is_text, matches), key=lambda each: each.encoding == "utf_8", default=None)
    if not best:
        raise NotationError("This is not plain text, or it is damaged. Save text as UTF-8.")
    if best.encoding == "cp1252":
        tell(
            f"{os.path.basename(name)} is not Unicode, so it was read as Windows-1252. "
            "If some letters look wrong, save it again as UTF-8."
        )
    return str(best).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _is_text(match: CharsetMatch) -> bool:
    """Nearly any bytes pass for UTF-16, but ours then have some Latin letters."""
    is_guess = match.encoding.startswith("utf_16") and not match.bom
    return "\0" not in str(match) and (not is_guess or bool(re.search("[ -~]{2}", str(match))))


def read_text(path: FilePath, limit: int = LARGEST_FILE) -> str:
    """The text of a file of at most `limit` bytes."""
    data = read_bytes(path, limit)
    with naming(path):
        return decode(data, path)


def read_bytes(path: FilePath, limit: int = LARGEST_FILE) -> bytes:
    file = to_path(path)
    with _explaining("read", file):
        size = _ordinary(file).st_size
        if size <= limit:
            with _patiently(lambda: file.open("rb")) as stream:
                # Asking for `limit` bytes at once would set that much memory aside.
                data = stream.read(size + 1)
                data += stream.read(limit + 1 - len(data)) if len(data) > size else b""
            if len(data) <= limit:
                return data
        raise OSError(f"it is larger than the limit of {limit:,} bytes")


def write_text(
    path: FilePath, text: str | bytes, only_if: Callable[[], bool] = lambda: True
) -> bool:
    """Replace a file whole or not at all, and say whether `only_if` allowed it.

    No other writer of ours comes between `only_if` and the write.
    """
    with turn_to_write(path) as file:
        if not only_if():
            return False
        _replace(file, text.encode() if isinstance(text, str) else text)
        _sync_folder(file.parent)
    return True


@contextmanager
def turn_to_write(path: FilePath) -> Iterator[Path]:
    """Keeps our other writers out of a file's folder. A disk's errors become `FileError`.

    Yields the real file, so that a link stays a link. Turns cannot be nested.
    """
    import filelock  # slow to import, and many programs never save

    named = to_path(path)
    with _explaining("save", named):
        file = Path(os.path.realpath(named))
        try:
            with filelock.FileLock(_lock_file(file.parent)).acquire(_LONGEST_WAIT, 0.005):
                yield file
        except filelock.Timeout:
            raise OSError("another program has locked its folder") from None


def _lock_file(folder: Path) -> Path:
    """Not in the folder itself, where it would be litter. Each user has their own."""
    owner_and_folder = os.path.normcase(f"{os.path.expanduser('~')} {folder}")
    digest = hashlib.sha256(os.fsencode(owner_and_folder)).hexdigest()[:16]
    return Path(tempfile.gettempdir(), f"patience-widget-{digest}.lock")


def to_path(path: FilePath) -> Path:
    name = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    if not isinstance(name, str) or not name or "\0" in name:
        raise BadValue(f"Expected the name of a file, such as 'mine.patience', not {quoted(path)}.")
    if "\n" in name:
        raise BadValue(f"Expected the name of a file, not its text: {quoted(path)}.")
    return Path(os.path.expanduser(name))


def with_an_ending(file: Path) -> str:
    """A sentence to append to an error, or "". Editors add endings that the system then hides."""
    with suppress(OSError, ValueError):
        for name in sorted(os.listdir(file.parent)):
            if file.name and name.startswith(f"{file.name}."):
                return f" Did you mean {str(file.with_name(name))!r}?"
    return ""


@contextmanager
def naming(path: FilePath) -> Iterator[None]:
    """Faults found within, in a file's text, name the file."""
    try:
        yield
    except NotationError as error:
        raise type(error)(f"Can't read {os.fspath(path)}. {error}") from None


def _replace(file: Path, data: bytes) -> None:
    try:
        old = _ordinary(file)
    except FileNotFoundError:
        old = None
    if old and not os.access(file, os.W_OK):
        raise OSError("it is read-only")
    # The name is always the same, so what a killed writer leaves is cleared by the next.
    draft = file.with_name(f".{file.name[:50]}.saving")
    draft.unlink(missing_ok=True)
    try:
        with draft.open("xb") as stream:
            if old:
                _copy_access(old, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        _patiently(lambda: os.replace(draft, file))
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def _patiently(act: Callable[[], T]) -> T:
    """Windows refuses a file while another program, such as a virus scanner, is using it."""
    for _ in range(100 if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            return act()
        time.sleep(0.01)
    return act()


def _copy_access(old: os.stat_result, draft: Path) -> None:
    """As far as the disk and our own rights allow."""
    if sys.platform != "win32":
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, owner, group)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))


def _ordinary(file: Path) -> os.stat_result:
    """Opening a pipe could wait for ever, and replacing a device would break it."""
    status = file.stat()
    if not stat.S_ISREG(status.st_mode):
        raise OSError("it is a folder" if file.is_dir() else "it is not an ordinary file")
    return status


def _sync_folder(folder: Path) -> None:
    """So that a new name outlasts a power cut. Windows cannot open a folder, and has no need."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@contextmanager
def _explaining(verb: str, file: Path) -> Iterator[None]:
    try:
        yield
    except FileError:
        raise
    except FileNotFoundError:
        missing = "such file" if verb == "read" else f"folder {Path(os.path.realpath(file)).parent}"
        advice = with_an_ending(file) if verb == "read" else ""
        raise MissingFile(f"Can't {verb} {file}: there is no {missing}.{advice}") from None
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise FileError(f"Can't {verb} {file}: {cause[:1].lower()}{cause[1:]}.") from error
