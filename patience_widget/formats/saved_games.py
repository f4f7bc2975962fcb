"""A saved game as plain text. docs/notation.md gives the format."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from ..engine.cards import Card
from ..engine.clauses.runs import replaying_file
from ..engine.compiler import table_for
from ..engine.dealing import DealNumber, deal, shuffled
from ..engine.description import Table
from ..engine.effects import Movement, settled
from ..engine.errors import IllegalMove, IllegalSavedMove, NotationError, PatienceError, quoted
from ..engine.position import Position
from ..engine.rules import RuleSet
from ..engine.untold import Slot
from .decks import card_rows, dealing_order
from .digit_decks import deck_digits, read_digits
from .freecell_solutions import solution_shifts, solution_words, takes_solutions
from .labelled_lines import BEGIN, END, FORMAT, Labelled, read_labelled
from .move_lists import MOST_MOVES, TOO_MANY_MOVES, moves_in
from .notation import move_text, move_texts, replay
from .positions import position_from, restated, write_piles
from .real_positions import write_real_position
from .rule_lines import read_rule_lines, write_rules
from .text_lines import LONGEST_TEXT, TextLine, reading
from .values import deal_number

_MOVE_NUMBER = re.compile(r"(?:^|(?<=[ ,;]))\(?([0-9]{1,7})[.):](?=.)")


class Saved(NamedTuple):
    """All that there is to a game. The entries from `cursor` on are its redo line."""

    seed: DealNumber | None
    dealt: Position
    entries: list[Movement]
    cursor: int
    shuffles: tuple[dict[Slot, Card], ...] | None = None  # None unless the cards are real


def write_game(saved: Saved) -> str:
    entries, cursor = saved.entries, saved.cursor
    moves = [f"{number}. {move}" for number, move in enumerate(move_texts(entries), start=1)]
    lines = [
        BEGIN,
        *_write_start(saved),
        "moves:",
        *moves[:cursor],
        *(["undone:", *moves[cursor:]] if cursor < len(moves) else []),
        END,
    ]
    return "\n".join(lines) + "\n"


def _write_start(saved: Saved) -> Iterator[str]:
    if saved.shuffles is None:
        yield from (f"format: {FORMAT}", *write_rules(saved.dealt.table.rules))
        yield from [] if saved.seed is None else [f"deal: {saved.seed}"]
        yield from write_piles(saved.dealt)
        return
    yield from write_real_position(saved.dealt)
    for number, laid in enumerate(saved.shuffles, start=1):
        yield f"shuffled {number}: {' '.join(map(str, laid.values()))}"


def read_game(text: str, usual: RuleSet | None = None) -> Saved:
    try:
        return _read_game(text, usual, columns=True)
    except NotationError:
        if "deck" in text.lower():  # release 0.1.0 never read a deck's lines as piles
            with suppress(NotationError):
                return _read_game(text, usual, columns=False)
        raise


def _read_game(text: str, usual: RuleSet | None, columns: bool) -> Saved:
    found = read_labelled(text, "A saved game", LONGEST_TEXT)
    if not text.strip():
        raise NotationError("There is no saved game here: the text is empty.")
    rules = read_rule_lines(
        found.settings.pop("game", None), found.settings.pop("rules", None), usual
    )
    seed, dealt = _read_start(table_for(rules), found, columns)
    made, undone = (found.lists.get(name, []) for name in ("moves", "undone"))
    return Saved(seed, dealt, *replayed(dealt, made, undone))


def replayed(
    dealt: Position,
    lines: list[TextLine],
    undone: list[TextLine],
    play: Callable[[Iterable[str]], Iterator[Movement]] | None = None,
) -> tuple[list[Movement], int]:
    """The moves in some lines and then in those that are undone, and how many the first hold."""
    if takes_solutions(dealt.table) and (words := solution_words(lines)):
        try:
            shifts = solution_shifts(settled(dealt), words)
        except IllegalMove as error:
            raise IllegalSavedMove(error) from None
        made = [TextLine(words[0].number, move_text(dealt.table, shift)) for shift in shifts]
    else:
        made = _read_moves(lines, 0)
    moves = made + _read_moves(undone, len(made))
    play = play or partial(replay, settled(dealt))
    entries: list[Movement] = []
    try:
        with replaying_file():
            for entry in play(move.text for move in moves):
                entries.append(entry)
    except PatienceError as error:
        move = moves[len(entries)]
        kind = IllegalSavedMove if isinstance(error, IllegalMove) else NotationError
        raise kind(
            f"Line {move.number}: Move {len(entries) + 1} ({quoted(move.text)}) failed. {error}"
        ) from None
    return entries, len(made)


def _read_start(table: Table, found: Labelled, columns: bool) -> tuple[DealNumber | None, Position]:
    """The cards come from a deal number, a deck or piles. Those that are given must agree."""
    settings = {key: line for key, line in found.settings.items() if key != "format"}
    seed, starts = None, list[tuple[TextLine, Position]]()
    if line := settings.pop("deal", None):
        with reading(line):
            seed = deal_number(line.text)
        starts.append((line, deal(table, shuffled(table, seed))))
    if lines := found.lists.get("deck"):
        if digits := deck_digits("\n".join(line.text for line in lines)):
            with reading(lines[0]):
                deck = read_digits(table, digits)
        else:
            rows = card_rows(lines)
            deck = dealing_order(table, rows) if columns else tuple(chain(*rows))
        with reading(lines[0]):
            starts.append((lines[0], deal(table, deck)))
    if settings:
        line = next(iter(settings.values()))
        if starts and settings.keys() <= {"base", "redeals left", "shuffle"}:
            starts.append((line, restated(starts[0][1], settings)))
        else:
            starts.append((line, position_from(table, settings)))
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


def _read_moves(lines: list[TextLine], before: int) -> list[TextLine]:
    moves = list(islice(moves_in(lines, before), MOST_MOVES + 1 - before))
    if before + len(moves) > MOST_MOVES:
        with reading(moves[-1]):
            raise NotationError(TOO_MANY_MOVES)
    _check_numbering(lines, moves, before)
    return moves


def _check_numbering(lines: list[TextLine], moves: list[TextLine], before: int) -> None:
    """A line that is lost or doubled often leaves a legal game, but not the one that was saved.

    Numbers may count moves or groups of them, or all be 1, as in Markdown.
    """
    numbered = [(line, numbers) for line in lines if (numbers := _MOVE_NUMBER.findall(line.text))]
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
