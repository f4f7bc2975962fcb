"""A saved game as plain text. docs/notation.md gives the format."""

from __future__ import annotations

import re
from bisect import bisect_left
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from .cards import card_rows, read_card_lines
from .clauses import replaying_file
from .columns import dealing_order
from .dealing import LAST_DEAL, deal, numbered_deal
from .effects import settled
from .errors import IllegalMove, IllegalSavedMove, NotationError, PatienceError, quoted
from .history import Entry, replay, written
from .labels import BEGIN, END, FORMAT, Sheet, read_sheet
from .move import MOST_MOVES, TOO_MANY_MOVES, moves_in
from .position_text import position_from, restated, write_piles
from .rules import Rules
from .rules_text import read_rules, write_rules
from .table import Position
from .typed import LONGEST_TEXT, Line, reading

_DEAL_NUMBER = re.compile(r"[0-9]{1,20}|[0-9]{1,3}(?:[ ,_'][0-9]{3}){1,6}")
_MOVE_NUMBER = re.compile(r"(?:^|(?<=[ ,;]))\(?([0-9]{1,7})[.):](?=.)")


class Saved(NamedTuple):
    """All that there is to a game. The entries from `cursor` on are its redo line."""

    rules: Rules
    seed: int | None
    dealt: Position
    entries: list[Entry]
    cursor: int


def write_game(saved: Saved) -> str:
    rules, seed, dealt, entries, cursor = saved
    moves = [f"{number}. {move}" for number, move in enumerate(written(entries), start=1)]
    lines = [
        BEGIN,
        f"format: {FORMAT}",
        *write_rules(rules),
        *([] if seed is None else [f"deal: {seed}"]),
        *write_piles(dealt),
        "moves:",
        *moves[:cursor],
        *(["undone:", *moves[cursor:]] if cursor < len(moves) else []),
        END,
    ]
    return "\n".join(lines) + "\n"


def read_game(text: str) -> Saved:
    try:
        return _read_game(text, columns=True)
    except NotationError:
        if "deck" in text.lower():  # release 0.1.0 never read a deck's lines as piles
            with suppress(NotationError):
                return _read_game(text, columns=False)
        raise


def _read_game(text: str, columns: bool) -> Saved:
    sheet = read_sheet(text, "A saved game", LONGEST_TEXT)
    if not text.strip():
        raise NotationError("There is no saved game here: the text is empty.")
    rules = read_rules(sheet.settings.pop("game", None), sheet.settings.pop("rules", None), None)
    seed, dealt = _read_start(rules, sheet, columns)
    made = _read_moves(sheet.lists.get("moves", []), 0)
    moves = made + _read_moves(sheet.lists.get("undone", []), len(made))
    entries: list[Entry] = []
    try:
        with replaying_file():
            for entry in replay(settled(dealt), (move.text for move in moves)):
                entries.append(entry)
    except PatienceError as error:
        move = moves[len(entries)]
        kind = IllegalSavedMove if isinstance(error, IllegalMove) else NotationError
        raise kind(
            f"Line {move.number}: Move {len(entries) + 1} ({quoted(move.text)}) failed. {error}"
        ) from None
    return Saved(rules, seed, dealt, entries, len(made))


def _read_start(rules: Rules, sheet: Sheet, columns: bool) -> tuple[int | None, Position]:
    """The cards come from a deal number, a deck or piles. Those that are given must agree."""
    settings = {key: line for key, line in sheet.settings.items() if key != "format"}
    seed, starts = None, list[tuple[Line, Position]]()
    if line := settings.pop("deal", None):
        with reading(line):
            seed = _read_deal_number(line.text)
        starts.append((line, numbered_deal(rules, seed)))
    if lines := sheet.lists.get("deck"):
        deck = dealing_order(rules, card_rows(lines)) if columns else read_card_lines(lines)
        with reading(lines[0]):
            starts.append((lines[0], deal(rules, deck)))
    if settings:
        line = next(iter(settings.values()))
        if starts and settings.keys() <= {"base", "redeals left"}:
            starts.append((line, restated(starts[0][1], settings)))
        else:
            starts.append((line, position_from(rules, settings)))
    if not starts:
        raise NotationError(
            "A saved game needs its cards: a line such as 'deal: 15', a 'deck:' or the piles."
        )
    first, dealt = starts[0]
    for line, other in starts[1:]:
        if settled(other) != settled(dealt):
            with reading(line):
                raise NotationError(
                    f"What is given from here on is not what line {first.number} deals. "
                    "Keep one or the other."
                )
    return seed, dealt


def _read_deal_number(text: str) -> int:
    if _DEAL_NUMBER.fullmatch(text) and (number := int(re.sub(r"\D", "", text))) <= LAST_DEAL:
        return number
    raise NotationError(f"A deal number is a whole number of 1 to 20 digits, not {quoted(text)}.")


def _read_moves(lines: list[Line], before: int) -> list[Line]:
    moves = list(islice(moves_in(lines, before), MOST_MOVES + 1 - before))
    if before + len(moves) > MOST_MOVES:
        with reading(moves[-1]):
            raise NotationError(TOO_MANY_MOVES)
    _check_numbering(lines, moves, before)
    return moves


def _check_numbering(lines: list[Line], moves: list[Line], before: int) -> None:
    """A line that is lost or doubled often leaves a legal game, but not the one that was saved.

    Numbers may count moves or groups of them, or all be 1, as in Markdown.
    """
    numbered = [(line, found) for line in lines if (found := _MOVE_NUMBER.findall(line.text))]
    if all(number == "1" for _, numbers in numbered for number in numbers):
        return
    rows, last = [move.number for move in moves], 0
    for line, numbers in numbered:
        earlier = bisect_left(rows, line.number)
        if int(numbers[0]) not in (last + 1, earlier + 1, before + earlier + 1):
            with reading(line):
                raise NotationError(
                    f"This move is numbered {numbers[0]}, where {(last or before + earlier) + 1} "
                    "was expected. Is a line missing, doubled or out of place?"
                )
        last = int(numbers[-1])
