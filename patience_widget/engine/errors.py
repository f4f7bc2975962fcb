"""The errors that the package raises, and help in wording them."""

import difflib
import inspect
import operator
import sys
import warnings
from collections.abc import Callable, Iterable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


class PatienceError(Exception):
    """The base of every error that this package raises."""


class IllegalMove(PatienceError, ValueError):
    """A move that can be read, but that the rules do not allow here."""


class NotationError(PatienceError, ValueError):
    """Text that cannot be read as a card, a pile, a move, a position or a saved game."""


class IllegalSavedMove(NotationError, IllegalMove):
    """A saved game that cannot be read, because one of its moves is illegal."""


class FileError(PatienceError, OSError):
    pass


class MissingFile(FileError, FileNotFoundError):
    pass


class BadValue(PatienceError, ValueError):
    pass


class UnknownKeyword(PatienceError, TypeError):
    pass


class UnknownName(PatienceError, KeyError):
    def __str__(self) -> str:
        # KeyError would wrap the sentence in quotes.
        return str(self.args[0])


def warn(message: str) -> None:
    """The warning points at the user's own line, however deep in the package it arose."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("patience_widget."):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, stacklevel=level)


def quoted(value: object) -> str:
    """Show a user's value in a message, cut short if it is long."""
    try:
        text = repr(value)
    except ValueError:  # an integer too long for Python to print
        return "a huge number"
    return text if len(text) <= 48 else text[:45] + "..."


def listed(words: Iterable[object], last: str = "or") -> str:
    *most, final = map(str, words)
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def nearest(word: object, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    """The choice that `word` may be a misspelling of."""
    if not isinstance(word, str):
        return None
    by_lower = {choice.lower(): choice for choice in choices}
    close = difflib.get_close_matches(word[:60].lower(), by_lower, 1, likeness)
    return by_lower[close[0]] if close else None


def did_you_mean(word: object, choices: Iterable[str]) -> str:
    """A sentence to append to an error, or "" if no choice is close."""
    return f" Did you mean {close!r}?" if (close := nearest(word, choices)) else ""


def check_keywords(owner: str, given: Iterable[str], known: Iterable[str]) -> None:
    names = list(known)
    for word in given:
        if word not in names:
            advice = did_you_mean(word, names) or f" It takes {listed(names, 'and')}."
            raise UnknownKeyword(f"{owner} has no keyword {quoted(word)}.{advice}")


def known_keywords(owner: str) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Makes a function answer a misspelt keyword as `check_keywords` does."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        names = [name for name in inspect.signature(function).parameters if name != "self"]

        @wraps(function)
        def checked(*arguments: P.args, **keywords: P.kwargs) -> R:
            check_keywords(owner, keywords, names)
            return function(*arguments, **keywords)

        return checked

    return decorate


def check_choice(name: str, value: object, choices: tuple[str | None, ...]) -> None:
    if not isinstance(value, str | None) or value not in choices:
        advice = did_you_mean(value, filter(None, choices))
        raise BadValue(f"{name} must be {listed(map(repr, choices))}, not {quoted(value)}.{advice}")


def check_flag(name: str, value: object) -> None:
    if not isinstance(value, bool):
        raise BadValue(f"{name} must be True or False, not {quoted(value)}.")


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """`value` as a plain int. NumPy's integers pass; True and 1.0 do not."""
    try:
        if low <= (number := operator.index(value)) <= high and type(value) is not bool:  # type: ignore[arg-type]
            return number
    except TypeError:
        pass
    raise BadValue(f"{name} must be a whole number from {low} to {high:,}, not {quoted(value)}.")
