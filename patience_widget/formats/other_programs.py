"""Telling other programs' deals from our own text, and from each other."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..engine.compiler import table_for
from ..engine.dealing import deal
from ..engine.effects import settled
from ..engine.errors import BadValue, NotationError, check_choice, listed
from ..engine.games import label
from ..engine.position import Position
from ..engine.rules import RuleSet
from .digit_decks import deck_digits, read_digits
from .fc_solve_layouts import (
    MOST_COLUMNS,
    games_that_fit,
    read_layout,
    split_layout,
    starts_layout,
    write_layout,
)
from .freecell_solutions import is_report, is_solution_line
from .labelled_lines import BEGIN, MOST_TITLES, label_of, read_heading
from .move_lists import has_moves
from .positions import LONGEST_POSITION, read_position, write_position
from .rule_lines import read_rule_lines
from .saved_games import Saved, read_game, replayed
from .solvitaire_deals import read_solvitaire_deal, write_solvitaire_deal
from .solvitaire_rules import is_json
from .text_lines import LONGEST_TEXT, TextLine, content_lines, reading

_WRITERS: dict[str, Callable[[Position], str]] = {
    "fc-solve": write_layout,
    "solvitaire": write_solvitaire_deal,
}
_OPENING = 5000  # characters, which are enough to tell the forms apart
# MinimalKlondike prints "Deal:" before them.
_STARTS_DIGITS = re.compile(r"(?i)[0-9]{3}|deal ?: ?[0-9]{30}")
# fc-solve draws the table in this way unless it is given -p.
_DRAWN_TABLE = re.compile(r"(?m)^ --(?:  --)+ *\r?$")


class Foreign(NamedTuple):
    """Another program's deal, and the lines that follow it."""

    dealt: Position
    rest: list[TextLine]


def read_any_position(text: str, fill: bool, usual: RuleSet | None) -> Position:
    """Compulsory moves are left to be made."""
    if not (found := _read_foreign(text, usual, LONGEST_POSITION)):
        return read_position(text, fill, usual)
    if line := _first_move(found.rest):
        with reading(line):
            raise NotationError(
                "The position has ended, but the text goes on. If these are moves, Game.parse "
                "reads them."
            )
    _check_one_layout(found.rest)
    return found.dealt


def read_any_game(text: str, usual: RuleSet | None) -> Saved:
    if not (found := _read_foreign(text, usual, LONGEST_TEXT)):
        return read_game(text, usual)
    if not _first_move(found.rest):
        _check_one_layout(found.rest)
        return Saved(None, found.dealt, [], 0)
    entries, _ = replayed(found.dealt, found.rest, [])
    return Saved(None, found.dealt, entries, len(entries))


def is_foreign(text: str, usual: RuleSet | None) -> bool:
    return _read_foreign(text, usual, LONGEST_POSITION) is not None


def _first_move(rest: list[TextLine]) -> TextLine | None:
    """Words after a layout, such as a signature, are passed over if they hold no move or card."""
    lines = (line for line in rest if not is_report(line.text))
    return next((line for line in lines if re.search(r"\d", line.text) or _has_move(line)), None)


def _has_move(line: TextLine) -> bool:
    """A signature such as "Ed" would be a move from cell to cell, but for its capital."""
    is_name = line.text.istitle()
    return (is_solution_line(line.text) and not is_name) or has_moves(line.text[:200])


def _check_one_layout(rest: list[TextLine]) -> None:
    for line in rest:
        if starts_layout(line.text):
            with reading(line):
                raise NotationError(
                    "A second position starts here. Keep just one, or have fc-solve print its "
                    "moves too, with -sam."
                )


def _read_foreign(text: str, usual: RuleSet | None, longest: int) -> Foreign | None:
    """None if the text is in a form of our own, or in none."""
    if not isinstance(text, str) or len(text) > longest:
        return None  # our own reader says what is wrong
    if is_json(text := without_quote_marks(text)):
        return Foreign(read_solvitaire_deal(text, _rules([], usual, "Solvitaire's")), [])
    opening = list(content_lines(text[:_OPENING], "A deal"))
    if _DRAWN_TABLE.search(text[:_OPENING]):
        raise NotationError("This is fc-solve's picture of the table. Run it with -p, for text.")
    for at, line in enumerate(opening[: MOST_TITLES + 3]):
        heading = opening[:at]
        if _STARTS_DIGITS.match(line.text) and deck_digits(_joined(opening[at:])):
            table = table_for(_rules(heading, usual, "Klondike-Solver's"))
            lines = list(content_lines(text, "A deck", LONGEST_POSITION))[at:]
            return Foreign(deal(table, read_digits(table, deck_digits(_joined(lines)) or "")), [])
        if line.text == BEGIN or not _is_heading(line):
            return None
        if line.text.startswith("{"):
            # Blank lines stand for the heading, so that errors give the right line.
            body = "\n" * (line.number - 1) + "\n".join(text.splitlines()[line.number - 1 :])
            return Foreign(read_solvitaire_deal(body, _rules(heading, usual, "Solvitaire's")), [])
        if not label_of(line.text) and starts_layout(line.text):
            if _has_our_piles(opening[at:]):
                return None
            return _read_columns(
                heading, list(content_lines(text, "A layout", longest))[at:], usual
            )
    return None


def _is_heading(line: TextLine) -> bool:
    """Whether a line may come before another program's deal, or start one."""
    name = label_of(line.text)
    is_title = name == "deal" and ":" not in line.raw  # such as "Deal 617"
    return is_title or name in (None, "game", "rules", "format", "title", "name", "date", "note")


def _has_our_piles(lines: list[TextLine]) -> bool:
    """A lone line such as "Foundations: 5H" is more likely a slip in our own form."""
    if len(lines) == 1 and re.fullmatch(r"[^:]+:[^-]+", lines[0].text):
        return True
    return any(map(has_label, lines))


def has_label(line: TextLine) -> bool:
    """Whether it gives a setting or a pile in our own form. A title such as "Deal 617" does not."""
    name = label_of(line.text)
    is_title = name == "deal" and ":" not in line.raw
    return not (name in (None, "moves") or is_title or is_solution_line(line.text))


def without_quote_marks(text: str) -> str:
    """Without the > that mail and forums put before every line."""
    if re.search(r"(?m)^[ \t]*[^>\s]", text):
        return text
    return re.sub(r"(?m)^[ \t]*(?:> ?)+", "", text)


def _joined(lines: list[TextLine]) -> str:
    return "\n".join(line.text for line in lines)


def _read_columns(heading: list[TextLine], lines: list[TextLine], usual: RuleSet | None) -> Foreign:
    settings = read_heading(heading)
    if not (usual or settings.keys() & {"game", "rules"}):
        games = games_that_fit(split_layout(lines, MOST_COLUMNS))
        raise _no_game("fc-solve's", games)
    table = table_for(_rules(heading, usual, "fc-solve's"))
    layout = split_layout(lines, len(table.tableau))
    return Foreign(read_layout(table, layout), layout.rest)


def _rules(heading: list[TextLine], usual: RuleSet | None, whose: str) -> RuleSet:
    settings = read_heading(heading)
    if not (usual or settings.keys() & {"game", "rules"}):
        raise _no_game(whose)
    return read_rule_lines(settings.get("game"), settings.get("rules"), usual)


def _no_game(whose: str, games: Sequence[str] = ()) -> NotationError:
    advice = f" It could be a deal of {listed(games)}." if games else ""
    return NotationError(
        f"This looks like a deal of {whose}, which does not name its game. Give rules= too, or "
        f"put a line such as 'game: {[*games, 'klondike'][0]}' above it.{advice}"
    )


def write_as(form: str | None, position: Position) -> str:
    """A position in another program's form, if that can hold it. None is our own form."""
    form = form.strip().lower() if isinstance(form, str) else form
    check_choice("format", form, (*_WRITERS, None))
    if form is None:
        return write_position(position)
    rules = position.table.rules
    try:
        if position.shuffle is None:
            raise NotationError("It has no way to show real cards that are not yet known.")
        text = _WRITERS[form](position)
        if position.redeals_left != position.table.redeals:
            raise NotationError("It has no way to show that a redeal has been used.")
        if _outline(settled(read_any_position(text, False, rules))) != _outline(position):
            raise NotationError("It has no way to show all that matters here.")
    except NotationError as error:
        raise BadValue(
            f"This position of {label(rules)} can't be written in the {form} format. {error} "
            "to_text() with no format writes any position."
        ) from None
    return text


def _outline(position: Position) -> object:
    """All that bears on the play, but for shuffles to come and what was seen of the stock."""
    table, piles = position.table, position.piles
    in_play = [(piles[at], position.unseen[at]) for at in table.exposed]
    homes = (at for at in table.out_places if at != table.discard)
    out = Counter((table.foundation.get(at), piles[at][-1:]) for at in homes)
    return position.base_rank, position.stock, in_play, out
