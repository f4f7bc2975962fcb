"""The TOML and JSON of lessons and results, as people type it."""

import json
import math
import re
import sys
from collections.abc import Callable

from ..engine.errors import NotationError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_STRAIGHT = str.maketrans("“”„«»\u2018\u2019\u201a", '"""""' + "'''")


def unpasted(text: str) -> str:
    """Text copied from a web page or an email brings code fences and non-breaking spaces along."""
    return re.sub(r"(?m)^```\w*\s*?$", "", text).replace("\xa0", " ")


def read_data(text: str, is_json: bool) -> object:
    parse: Callable[[str], object] = json.loads if is_json else tomllib.loads
    try:
        return parse(text)
    except RecursionError:
        cause = "it is nested too deeply"
    except (json.JSONDecodeError, tomllib.TOMLDecodeError) as error:
        cause = str(error)
        if line := _curly_line(text, parse):
            cause = (
                f'line {line} has curly quotes where straight ones (") belong. '
                "Turn off your editor's smart quotes, and type them again"
            )
    except ValueError:  # Python's limit on the digits of an integer
        cause = "it has a number that is far too long"
    raise NotationError(f"It is not well-formed {'JSON' if is_json else 'TOML'}: {cause}.")


def _curly_line(text: str, parse: Callable[[str], object]) -> int | None:
    """Curly quotes are fine within a text, so they are the cause only if straight ones help."""

    def reach(lines: list[str]) -> tuple[float, float]:
        try:
            parse("\n".join(lines))
        except (ValueError, RecursionError) as error:
            place = re.search(r"line (\d+),? column (\d+)", str(error))
            return (int(place[1]), int(place[2])) if place else (len(lines), math.inf)
        return math.inf, math.inf

    lines = text.split("\n")
    stop = reach(lines)
    curly = [
        at for at, line in enumerate(lines) if at < stop[0] and line != line.translate(_STRAIGHT)
    ]
    # A long text that is never closed fails some lines further on.
    for at in reversed(curly[-3:]):
        if reach([*lines[:at], lines[at].translate(_STRAIGHT), *lines[at + 1 :]]) > stop:
            return at + 1
    return None
