"""The labelled lines that positions and saved games are made of."""

from __future__ import annotations

import difflib
import re
from typing import NamedTuple

from .cards import find_card, mostly_cards
from .errors import NotationError, did_you_mean, quoted
from .file_kinds import format_fault
from .games import GAMES
from .move import find_pile, has_moves, is_clean_move, read_pile, starts_with_move
from .rules import FIELDS
from .typed import SEPARATORS, Line, content_lines, reading

FORMAT = 1
BEGIN, END = "begin saved game", "end"
# These run on until the next label.
LISTS = ("deck", "moves", "undone")

_SETTINGS = ("format", "game", "rules", "base", "redeals left", "deal", *LISTS)
_OTHER_NAMES = {
    "version": "format",
    "format version": "format",
    "seed": "deal",
    "deal number": "deal",
    "base rank": "base",
    "redo": "undone",
}
_REMARKS = ("title", "name", "date", "note")
_MOST_TITLES = 10
_LONGEST_SETTING = 100_000
_LONGEST_PILE = 5000
_WITH_COLON = re.compile(r"([^:=]{1,40})[:=](.*)")
_WITHOUT_COLON = re.compile(
    r"(redeals left|deal number|base rank|[a-z]+[0-9]*)(?:[ ,;]+(.*))?", re.IGNORECASE
)
_MARK = re.compile(rf"(?:({BEGIN.replace(' ', '[ ,;]+')})|{END})[.:]?", re.IGNORECASE)
_TITLE_WITH_TURN = re.compile(r"turn( \S+){2,}", re.IGNORECASE)
_PROSE = re.compile(r"[a-z]{4,}( [a-z]{4,})+")
# As in "draw: 1". A heading such as "Exercise: 1" is no setting.
_LIKE_A_SETTING = re.compile(
    r"(?!(?:lesson|exercise|puzzle|problem|question|example|chapter|week|day)\b)"
    r"[a-z_ ]{1,40}[:=] ?(?:[0-9]{1,3}|true|false|yes|no|none|unlimited)",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"[0-9]+[.)]")
_SECOND_SETTING = re.compile(rf"[ ,;]({'|'.join([*_SETTINGS, 'seed'])}) ?[:=]", re.IGNORECASE)
_ASSIGNMENT = re.compile(rf"\b(?:{'|'.join(FIELDS)}) ?=", re.IGNORECASE)


class Sheet(NamedTuple):
    """Each label's line, or lines. A line's `text` is what follows the label."""

    settings: dict[str, Line]
    lists: dict[str, list[Line]]


def read_sheet(text: str, what: str, longest: int) -> Sheet:
    """`what` names the text in errors, as in "A position"."""
    sheet, titles = Sheet({}, {}), list[Line]()
    seen: dict[str, int] = {}
    open_list: str | None = None
    for line in _body(list(content_lines(text, what, longest))):
        if open_list and open_list != "deck" and is_clean_move(line.text):
            sheet.lists[open_list].append(line)
            continue
        with reading(line):
            key, value = _label(line.text, open_list)
            if not seen and _TITLE_WITH_TURN.fullmatch(line.text) and not has_moves(line.text[4:]):
                key = None
            elif seen and not key and not open_list and _NUMBERED.match(line.text):
                key = "moves"
            if key is None and not open_list and _carries_on(sheet, line):
                continue
            if key is None and open_list:
                sheet.lists[open_list].append(line)
                continue
            if key is None:
                if seen or len(titles) == _MOST_TITLES:
                    raise _unlabelled(line.text)
                if not _is_title(line.text):
                    raise NotationError(f"{_unlabelled(line.text)} If it is a title, put # first.")
                titles.append(line)
            elif key not in _REMARKS:
                line = line._replace(text=value.strip(SEPARATORS))
                _add(sheet, key, line, seen.setdefault(key, line.number))
                open_list = key if key in LISTS else None
    _heed_titles(sheet, titles)
    return sheet


def _carries_on(sheet: Sheet, line: Line) -> bool:
    """Join a line of cards to a pile whose bracket is still open, as after a mailer wraps it."""
    key = next(reversed(sheet.settings), "")
    pile = sheet.settings.get(key)
    if not pile or "[" not in pile.text or "]" in pile.text or len(pile.text) > _LONGEST_PILE:
        return False
    sheet.settings[key] = pile._replace(text=f"{pile.text} {line.text}")
    return True


def _body(lines: list[Line]) -> list[Line]:
    """The lines without `begin` and `end`. A text that has the one must have the other."""
    for line in lines[: _MOST_TITLES + 2]:
        if _label(line.text, None)[0] == "format":
            with reading(line):  # first, since a newer format may end in another way
                _check_format(_label(line.text, None)[1].strip(SEPARATORS))
    marks = [_mark(line.text) for line in lines]
    if END in marks:
        end = marks.index(END)
        if end + 1 < len(lines):
            with reading(lines[end + 1]):
                raise NotationError(f"Nothing may follow the {END!r} on line {lines[end].number}.")
    elif BEGIN in marks:
        with reading(lines[-1]):
            raise NotationError(
                f"The saved game is cut short: it stops here, without its last line, {END!r}."
            )
    return [line for line, mark in zip(lines, marks, strict=True) if not mark]


def _mark(text: str) -> str | None:
    """BEGIN or END, if the line is one of them."""
    match = _MARK.fullmatch(text)
    return match and (BEGIN if match[1] else END)


def _check_one_setting(value: str) -> None:
    if other := _SECOND_SETTING.search(value):
        raise NotationError(f"Give each setting a line of its own: {quoted(other[1])} is a second.")


def _check_format(value: str) -> None:
    _check_one_setting(value)
    if value not in (str(FORMAT), f"{FORMAT}.0"):
        raise NotationError(format_fault(FORMAT, value))


def _add(sheet: Sheet, key: str, line: Line, first_seen: int) -> None:
    if first_seen != line.number:
        # A title such as "Deal 15" may say the same as a line below it.
        earlier = sheet.settings.get(key) if key in ("game", "deal") else None
        if not earlier or earlier.text.lower() != line.text.lower():
            raise NotationError(f"{key} was already given on line {first_seen}.")
    if key in LISTS:
        sheet.lists[key] = [line]
    elif len(line.raw) > _LONGEST_SETTING:
        raise NotationError(f"The line is longer than {_LONGEST_SETTING:,} characters.")
    else:
        sheet.settings[key] = line
    if key == "format":
        _check_format(line.text)
    elif key in ("game", "deal"):
        _check_one_setting(line.text)


def _label(text: str, open_list: str | None) -> tuple[str | None, str]:
    """The setting or pile that a line gives, if any, and its value."""
    if (match := _WITH_COLON.match(text)) and (key := _key(match[1])):
        return key, match[2]
    if open_list not in ("moves", "undone") and starts_with_move(text):
        return "moves", text
    if (match := _WITHOUT_COLON.fullmatch(text)) and (key := _key(match[1])):
        # Among cards and moves, C2 and W are no labels.
        if (key in _SETTINGS or not open_list) and _suits(key, match[2] or ""):
            return key, match[2] or ""
    return None, text


def _key(label: str) -> str | None:
    label = label.lower().strip(SEPARATORS).replace("_", " ")
    label = _OTHER_NAMES.get(label, label)
    return label if label in _SETTINGS or label in _REMARKS else find_pile(label.replace(" ", ""))


def _suits(key: str, value: str) -> bool:
    """Whether a line with no colon is that setting, and not a title such as "Game of the day"."""
    if key in ("format", "deal", "redeals left"):
        return bool(re.fullmatch(r"[0-9][0-9 ,]*", value))
    if key == "game":
        return value in GAMES
    if key == "rules":
        return bool(_ASSIGNMENT.match(value))
    if key == "base":
        return bool(find_card(f"{value} S") or find_card(value))
    if key in ("moves", "undone"):
        return not value or starts_with_move(value)
    if key in _REMARKS:
        return False
    return mostly_cards(value) or (key == "deck" and not value)


def _is_title(text: str) -> bool:
    """A line that might be a mistyped setting or pile is never passed over."""
    label, colon, value = text.lower().partition(":")
    label = label.strip()
    if _ASSIGNMENT.search(text) or _LIKE_A_SETTING.fullmatch(text):
        return False
    if mostly_cards(value if colon else text):
        return False
    if not colon:
        words = label.split()
        return not find_pile(words[0]) or len(words) > 3 or _PROSE.fullmatch(label) is not None
    close = difflib.get_close_matches(label[:40], _SETTINGS, cutoff=0.75)
    return label not in FIELDS and (not close or label[-1].isdigit())


def _unlabelled(text: str) -> NotationError:
    label, colon, value = text.partition(":")
    if colon:
        label = label.lower().strip()
        if label in FIELDS and mostly_cards(value):
            return NotationError("Give each pile its own line: 'T1: 7H 6S', 'C1: 8D', 'F1: AS'.")
        if label in FIELDS:
            return NotationError(f"{label} belongs on the rules line, as in 'rules: turn=1'.")
        if advice := did_you_mean(label, _SETTINGS):
            return NotationError(f"{quoted(label)} is not a setting or a pile.{advice}")
        if _LIKE_A_SETTING.fullmatch(text):
            return NotationError(
                f"{quoted(label)} is not a setting. House rules are written as in 'rules: turn=1'."
            )
        try:
            read_pile(label)
        except NotationError as error:
            return error
    if has_moves(text) and not mostly_cards(text) and len(text.split()) < 3:
        return NotationError(
            f"{quoted(text)} is neither a move, such as turn or W-T3, nor a pile: 'T1: 7H 6S'."
        )
    return NotationError(f"Expected a label and a colon, as in 'T1: 7H 6S', not {quoted(text)}.")


def _heed_titles(sheet: Sheet, titles: list[Line]) -> None:
    """A title may be all that says which game this is."""
    if not titles or "game" in sheet.settings:
        return
    rules = sheet.settings.get("rules")
    if rules and re.search(r"\bname ?[=:]", rules.text, re.IGNORECASE):
        return
    if named := [line for line in titles if line.text in GAMES]:
        sheet.settings["game"] = named[0]
    elif rules or not (sheet.settings or sheet.lists):
        with reading(titles[0]):
            raise NotationError(
                f"Expected a line such as 'game: canfield', not {quoted(titles[0].text)}."
            )
