"""FreeCell solutions: the standard notation, as in `1a 1h 23 48v3`, and fc-solve's sentences."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..engine.description import Shift, Table
from ..engine.effects import played
from ..engine.errors import IllegalMove, NotationError, PatienceError, listed, quoted
from ..engine.legality import is_legal
from ..engine.position import Position
from .move import Move
from .move_lists import failed_move, has_whole_move
from .notation import to_move, to_shift
from .text_lines import LONGEST_TEXT, TextLine, content_lines

MOST_SOLUTION_MOVES = 10_000
_MOST_TRIES = 20_000  # moves made in search of what a solution leaves unsaid
_CELLS = "abcdefgklm"  # h is home, and fc-solve passes over i and j too

_END = rf"[1-9][0-9]?|[{_CELLS}]"
_SHORT = re.compile(rf"(?i)((?:{_END})(?:{_END}|h))(?:v([1-9a-f][0-9a-f]?))?")
_SENTENCE = re.compile(
    r"(?i)move (?:a card|([1-9][0-9]?) cards?|the sequence) (?:from|on top of) "
    r"(stack|freecell) ([0-9]{1,2}) to (?:the foundations|(stack|freecell) ([0-9]{1,2}))\.?"
)
_STARTS_SENTENCE = re.compile(r"(?i)move (?:a card|[0-9]+ cards?|the sequence)\b")
# What fc-solve prints around its moves.
_REPORT = re.compile(
    r"(?i):|-=-=|(?:foundations|freecells):|this game is solve?able|total number of|this scan gen"
)
_SOLVED = re.compile("This game is solve?able")
_NO_SOLUTION = re.compile(r"(?i)i could not solve|iterations count exceeded")
_LABEL = re.compile(r"(?i)^(?:solution|moves?)\b[^:]{0,40}:")
_NUMBER = re.compile(r"(?<!\S)\(?[0-9]+[.):](?=.)")


def takes_solutions(table: Table) -> bool:
    """Whether the notation can name all of a game's piles."""
    has_homes = table.by_suit or table.removes == "whole-suits"
    return has_homes and table.stock is None and not table.reserves


def is_report(text: str) -> bool:
    return bool(_REPORT.match(text) or _NO_SOLUTION.match(text))


def is_solution_line(text: str) -> bool:
    """Such a line may look like a pile, as "c1 6c" does."""
    return all(map(_SHORT.fullmatch, text.split()))


def in_our_notation(position: Position, moves: Sequence[object]) -> list[Move] | None:
    """The moves of a solution, which may come in several texts. None if it is not one."""
    table = position.table
    texts = [each for each in moves if isinstance(each, str)]
    if not takes_solutions(table) or len(texts) < len(moves) or sum(map(len, texts)) > LONGEST_TEXT:
        return None
    words = solution_words([row for text in texts for row in content_lines(text, "A line of play")])
    if not words and any(_SOLVED.search(text) for text in texts):
        raise NotationError("fc-solve printed positions here, but no moves. Run it with -m.")
    return [to_move(table, shift) for shift in solution_shifts(position, words)] if words else None


def solution_words(lines: Sequence[TextLine]) -> list[TextLine]:
    """Each move as it is written, slips included. Empty if the lines are not a solution."""
    if any(_NO_SOLUTION.match(line.text) for line in lines[:3]):
        raise NotationError("There are no moves here: fc-solve says that it found no solution.")
    if sentences := [line for line in lines if _STARTS_SENTENCE.match(line.text)]:
        return sentences
    lines = [line for line in lines if not is_report(line.text)]
    if has_whole_move(lines):
        return []
    rows = [
        [TextLine(line.number, word) for word in re.findall(r"[^ ,;|.]+", text)]
        for line in lines
        for text in [_NUMBER.sub(" ", _LABEL.sub("", line.text))]
    ]
    if len(rows) > 1 and re.search(r"[A-Za-z]{4}", lines[0].text) and not _mostly_moves(rows[0]):
        del rows[0]  # a title
    words = [word for row in rows for word in row]
    return words if _mostly_moves(words) else []


def _mostly_moves(words: list[TextLine]) -> bool:
    return 2 * sum(bool(_SHORT.fullmatch(word.text)) for word in words[:200]) > len(words[:200])


def solution_shifts(start: Position, words: list[TextLine]) -> list[Shift]:
    """The moves as they are written or, if those are illegal, a reading of them that wins.

    Solutions often leave out how many cards go to a gap, and the cards that Microsoft's FreeCell
    puts up by itself. Only a win shows that these were filled in as the writer meant.
    """
    if len(words) > MOST_SOLUTION_MOVES:
        raise NotationError(f"A FreeCell solution holds at most {MOST_SOLUTION_MOVES:,} moves.")
    steps: list[_Step] = []
    for at, word in enumerate(words):
        try:
            steps.append(_read_step(start.table, word.text))
        except PatienceError as error:
            raise _failed(error, words, at) from None
    position, shifts = start, []
    for at, step in enumerate(steps):
        try:
            for shift in _as_written(position, step):
                position = played(position, shift)
                shifts.append(shift)
        except IllegalMove as error:
            if line := _winning(start, steps, False) or _winning(start, steps, True):
                return line
            raise _failed(error, words, at) from None
    return shifts


def _failed(error: PatienceError, words: list[TextLine], at: int) -> PatienceError:
    return failed_move(error, [(word.text, word.number) for word in words], at)


class _Step(NamedTuple):
    """With ten columns or more, 112 may be from 1 to 12 or from 11 to 2."""

    routes: list[tuple[str, str]]
    size: int | None


def _read_step(table: Table, text: str) -> _Step:
    if match := _SENTENCE.fullmatch(text):
        size, *ends = match.groups()
        # These count from 0.
        source, target = (
            f"{'T' if kind.lower() == 'stack' else 'C'}{int(number) + 1}" if kind else "F"
            for kind, number in (ends[:2], ends[2:])
        )
        return _Step([(source, target)], int(size or 1))
    if text == "0h" and table.removes:  # fc-solve counts from 0 when a whole suit goes out
        text = "1h"
    if not (match := _SHORT.fullmatch(text.lower())):
        raise NotationError(
            f"{quoted(text)} is not a move of a FreeCell solution. Write where from and where "
            "to: a column's number, a cell's letter, or h for home, as in 1a, 23 or ah."
        )
    both = match[1]
    routes = [
        (_pile(both[:cut]), _pile(both[cut:]))
        for cut in range(1, len(both))
        if re.fullmatch(_END, both[:cut]) and re.fullmatch(f"{_END}|h", both[cut:])
    ]
    real = [route for route in routes if {*route} <= {*table.places, "F"}]
    return _Step(real or routes[:1], _count(match[2]) if match[2] else None)


def _pile(end: str) -> str:
    return "F" if end == "h" else f"T{end}" if end.isdigit() else f"C{_CELLS.index(end) + 1}"


def _count(text: str) -> int:
    """fc-solve counts in hexadecimal. No run has 16 cards, so v10 to v13 can only be decimal."""
    return int(text, 10 if text.isdigit() else 16)


def _as_written(position: Position, step: _Step) -> list[Shift]:
    """One shift, or none for a whole suit, which has gone out by itself."""
    if position.table.removes == "whole-suits" and step.routes[0][1] == "F":
        return []
    shifts, errors = [], []
    for source, target in step.routes:
        try:
            shifts.append(to_shift(position, f"{source}-{target}" + _times(step.size)))
        except IllegalMove as error:
            errors.append(error)
    if len(shifts) > 1:
        choices = listed(to_move(position.table, shift) for shift in shifts)
        raise IllegalMove(f"It could be two moves: write {choices}")
    if not shifts:
        raise errors[0]
    return shifts


def _times(size: int | None) -> str:
    return f"x{size}" if size else ""


def _winning(start: Position, steps: list[_Step], puts_up: bool) -> list[Shift] | None:
    if puts_up and not start.table.by_suit:
        return None
    waiting: list[tuple[Position, int, list[Shift]]] = [(start, 0, [])]
    for _ in range(_MOST_TRIES):
        if not waiting:
            break
        position, at, line = waiting.pop()
        if at == len(steps):
            if position.is_won():
                return line
            continue
        for shifts in _readings(position, steps[at]):
            after = position
            for shift in shifts:
                after = played(after, shift)
            while puts_up and (up := _put_up_unasked(after)):
                after, shifts = played(after, up), [*shifts, up]
            waiting.append((after, at + 1, line + shifts))
    return None


def _readings(position: Position, step: _Step) -> Iterator[list[Shift]]:
    table = position.table
    for route in step.routes:
        source, target = (table.places.get(name, -1) for name in route)
        if source >= 0 and target in table.tableau and not step.size:
            sizes = range(1, len(position.piles[source]) + 1)
            shifts = (Shift(source, target, size) for size in sizes)
            yield from ([shift] for shift in shifts if is_legal(position, shift))
        else:
            with suppress(IllegalMove):
                yield _as_written(position, _Step([route], step.size))


def _put_up_unasked(position: Position) -> Shift | None:
    """Microsoft's rule: an ace, a 2, or a card whose lower cards of the other colour are out."""
    table, piles = position.table, position.piles
    for source in table.exposed:
        for card in piles[source][-1:]:
            if taking := position.foundations_taking(card):
                others = (
                    len(piles[at])
                    for at, foundation in table.foundation.items()
                    if (foundation.suit in "HD") != (card.suit in "HD")
                )
                shift = Shift(source, taking[0])
                if card.rank <= max(min(others, default=0) + 1, 2) and is_legal(position, shift):
                    return shift
    return None
