"""The labelled lines that positions and saved games are made of.

text  = title* "begin saved game"? entry* "end"?
entry = label (":" | "=") value | label value | moves
label = setting | pile | remark

A label needs no colon if its value has the form in `_BARE_VALUES`. A list runs on until the next
label, and a pile until its bracket is closed. A title is any line that is not `_like_an_entry`.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from ..engine.cards import find_card
from ..engine.errors import NotationError, did_you_mean, nearest, quoted
from ..engine.games import find_game
from ..engine.switches import FIELDS, FIRST_FIELDS
from .decks import mostly_cards
from .file_kinds import format_fault
from .move_lists import has_moves, is_clean_move, starts_with_move
from .pile_names import find_pile, pile_advice
from .text_lines import SEPARATORS, TextLine, content_lines, reading

FORMAT = 1
BEGIN, END = "begin saved game", "end"

_LISTS = ("deck", "moves", "undone")
_SETTINGS = ("format", "game", "rules", "base", "redeals left", "shuffle", "deal", *_LISTS)
_OTHER_LABELS = {
    "version": "format",
    "format version": "format",
    "seed": "deal",
    "deal number": "deal",
    "base rank": "base",
    "redo": "undone",
}
_REMARKS = ("title", "name", "date", "note")
MOST_TITLES = 10
_LONGEST_SETTING, _LONGEST_PILE = 100_000, 5000

_WITH_COLON = re.compile(r"([^:=]{1,40})[:=](.*)")
_BARE = re.compile(r"(?i)(redeals left|deal number|base rank|[a-z]+[0-9]*)(?:[ ,;]+|$)(.*)")
_MARK = re.compile(rf"(?i)(?:({BEGIN.replace(' ', '[ ,;]+')})|{END})[.:]?")
_SECOND_SETTING = re.compile(rf"(?i)[ ,;]({'|'.join([*_SETTINGS, 'seed'])}) ?[:=]")
_ASSIGNMENT = re.compile(rf"(?i)\b(?:{'|'.join(FIELDS)}) ?=")
# As in "draw: 1". A heading such as "Exercise: 1" is no setting.
_UNKNOWN_SETTING = re.compile(
    r"(?i)(?!(?:lesson|exercise|puzzle|problem|question|example|chapter|week|day)\b)"
    r"[a-z_ ]{1,40}[:=] ?(?:[0-9]{1,3}|true|false|yes|no|none|unlimited)"
)
# For any other label, it is cards.
_BARE_VALUES: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("format", "redeals left"), re.compile(r"[0-9][0-9 ,]*").fullmatch),
    "deal": re.compile(r"(?i)(?:ms)?[0-9][0-9 ,]*").fullmatch,
    **dict.fromkeys(("moves", "undone"), lambda value: not value or starts_with_move(value)),
    **dict.fromkeys((*_REMARKS, "shuffle"), lambda value: False),
    "game": find_game,
    "rules": _ASSIGNMENT.match,
    "base": lambda value: find_card(f"{value} S") or find_card(value),
    "deck": lambda value: not value or mostly_cards(value),
}


class Labelled(NamedTuple):
    """Each label's line, or lines. A line's `text` is what follows the label."""

    settings: dict[str, TextLine]
    lists: dict[str, list[TextLine]]


def read_labelled(text: str, what: str, longest: int) -> Labelled:
    """`what` names the text in errors, as in "A position"."""
    return _labelled(list(content_lines(text, what, longest)), is_whole=True)


def read_heading(lines: list[TextLine]) -> dict[str, TextLine]:
    """The settings among the lines that come before another program's deal."""
    return _labelled(lines, is_whole=False).settings


def label_of(text: str) -> str | None:
    """The setting or pile that a line gives, if it is one of ours."""
    return _entry(text, "")[0]


def _labelled(lines: list[TextLine], is_whole: bool) -> Labelled:
    found, titles, last = Labelled({}, {}), list[TextLine](), ""
    for line in _body(lines):
        if last in _LISTS[1:] and is_clean_move(line.text):
            found.lists[last].append(line)
            continue
        with reading(line):
            label, value = _entry(line.text, last)
            if label and label not in _REMARKS:
                _add(found, last := label, line._replace(text=value.strip(SEPARATORS)))
            elif label:
                continue
            elif last in _LISTS:
                found.lists[last].append(line)
            elif (pile := found.settings.get(last)) and _is_unclosed(pile.text):
                found.settings[last] = pile._replace(text=f"{pile.text} {line.text}")
            elif (last and is_whole) or len(titles) == MOST_TITLES:
                raise NotationError(_what_is_wrong(line.text))
            elif _like_an_entry(line.text):
                raise NotationError(f"{_what_is_wrong(line.text)} If it is a title, put # first.")
            else:
                titles.append(line)
    _heed_titles(found, titles, is_whole)
    return found


def _body(lines: list[TextLine]) -> list[TextLine]:
    """The lines without `begin` and `end`. A text that has the one must have the other."""
    for line in lines[: MOST_TITLES + 2]:
        if (entry := _entry(line.text, ""))[0] == "format":
            with reading(line):  # first, since a newer format may end in another way
                _check_value("format", entry[1].strip(SEPARATORS))
    marks = [(mark := _MARK.fullmatch(each.text)) and (BEGIN if mark[1] else END) for each in lines]
    if END in marks[:-1]:
        end, after = lines[marks.index(END) :][:2]
        with reading(after):
            raise NotationError(f"Nothing may follow the {END!r} on line {end.number}.")
    if BEGIN in marks and END not in marks:
        with reading(lines[-1]):
            raise NotationError(
                f"The saved game is cut short: it stops here, without its last line, {END!r}."
            )
    return [line for line, mark in zip(lines, marks, strict=True) if not mark]


def _entry(text: str, last: str) -> tuple[str | None, str]:
    """The label that a line has, if any, and its value. `last` is the label before."""
    if (match := _WITH_COLON.match(text)) and (label := _label(match[1])):
        is_heading = label == "shuffle" and not last and not match[2].strip().isdecimal()
        return None if is_heading else label, match[2]
    if last not in _LISTS[1:] and starts_with_move(text):
        is_title = not last and re.fullmatch(r"(?i)turn( \S+){2,}", text)  # "Turn one practice"
        return None if is_title and not has_moves(text[4:]) else "moves", text
    if (match := _BARE.fullmatch(text)) and (label := _label(match[1])):
        # Among cards and moves, C2 and W are no labels.
        if label in _SETTINGS or last not in _LISTS:
            if _BARE_VALUES.get(label, mostly_cards)(match[2]):
                return label, match[2]
    is_numbered = last and last not in _LISTS and re.match(r"[0-9]+[.)]", text)
    return "moves" if is_numbered else None, text


def _label(text: str) -> str | None:
    label = text.lower().strip(SEPARATORS).replace("_", " ")
    label = _OTHER_LABELS.get(label, label)
    return label if label in _SETTINGS or label in _REMARKS else find_pile(label.replace(" ", ""))


def _is_unclosed(pile: str) -> bool:
    """As when a mailer has wrapped a long line."""
    return "[" in pile and "]" not in pile and len(pile) <= _LONGEST_PILE


def _add(found: Labelled, label: str, line: TextLine) -> None:
    if earlier := found.settings.get(label) or next(iter(found.lists.get(label, ())), None):
        # A title such as "Deal 15" may say the same as a line below it.
        if label not in ("game", "deal") or earlier.text.lower() != line.text.lower():
            raise NotationError(f"{label} was already given on line {earlier.number}.")
    if label in _LISTS:
        found.lists[label] = [line]
    elif len(line.raw) > _LONGEST_SETTING:
        raise NotationError(f"The line is longer than {_LONGEST_SETTING:,} characters.")
    else:
        found.settings[label] = line
        _check_value(label, line.text)


def _check_value(label: str, value: str) -> None:
    if label in ("format", "game", "deal") and (other := _SECOND_SETTING.search(value)):
        raise NotationError(f"Give each setting a line of its own: {quoted(other[1])} is a second.")
    if label == "format" and value not in (str(FORMAT), f"{FORMAT}.0"):
        raise NotationError(format_fault(FORMAT, value))


def _like_an_entry(text: str) -> bool:
    """Whether a line might be a mistyped setting or pile, which must never be passed over."""
    label, colon, value = map(str.strip, text.lower().partition(":"))
    if _ASSIGNMENT.search(text) or _UNKNOWN_SETTING.fullmatch(text):
        return True
    if colon:
        is_misspelt = nearest(label, set(_SETTINGS) - {"shuffle"}, 0.75) and not label[-1].isdigit()
        return bool(mostly_cards(value) or label in FIRST_FIELDS or is_misspelt)
    first, *rest = label.split()
    is_prose = len(rest) > 2 or re.fullmatch(r"[a-z]{4,}( [a-z]{4,})+", label)
    return mostly_cards(text) or bool(find_pile(first) and not is_prose)


def _what_is_wrong(text: str) -> str:
    """For a line that has no label."""
    label, colon, value = map(str.strip, text.lower().partition(":"))
    if colon and label in FIELDS:
        if mostly_cards(value):
            return "Give each pile its own line: 'T1: 7H 6S', 'C1: 8D', 'F1: AS'."
        return f"{label} belongs on the rules line, as in 'rules: turn=1'."
    if colon and (advice := did_you_mean(label, _SETTINGS)):
        return f"{quoted(label)} is not a setting or a pile.{advice}"
    if colon and _UNKNOWN_SETTING.fullmatch(text):
        return f"{quoted(label)} is not a setting. House rules are written as in 'rules: turn=1'."
    if colon:
        return f"{quoted(label)} is not a pile.{pile_advice(label)}"
    if has_moves(text) and not mostly_cards(text) and len(text.split()) < 3:
        return f"{quoted(text)} is neither a move, such as turn or W-T3, nor a pile: 'T1: 7H 6S'."
    return f"Expected a label and a colon, as in 'T1: 7H 6S', not {quoted(text)}."


def _heed_titles(found: Labelled, titles: list[TextLine], is_whole: bool) -> None:
    """A title may be all that says which game this is."""
    rules = found.settings.get("rules")
    if not titles or "game" in found.settings:
        return
    if rules and re.search(r"(?i)\bname ?[=:]", rules.text):
        return
    if named := [line for line in titles if find_game(line.text)]:
        found.settings["game"] = named[0]
    elif rules or (is_whole and not (found.settings or found.lists)):
        with reading(titles[0]):
            raise NotationError(
                f"Expected a line such as 'game: canfield', not {quoted(titles[0].text)}."
            )
