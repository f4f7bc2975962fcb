"""A game from whatever a player pastes or opens."""

import re
from itertools import islice

from ..engine.cards import find_card
from ..engine.compiler import table_for
from ..engine.dealing import FIRST_LONG_DEAL, LAST_MICROSOFT_DEAL
from ..engine.errors import IllegalMove, NotationError
from ..formats.decks import mostly_cards
from ..formats.fc_solve_layouts import is_marked_layout
from ..formats.freecell_solutions import solution_words, takes_solutions
from ..formats.labelled_lines import label_of
from ..formats.move_lists import has_whole_move
from ..formats.other_programs import has_label, is_foreign, without_quote_marks
from ..formats.real_positions import read_real_position
from ..formats.solvitaire_rules import is_json
from ..formats.text_lines import TextLine, content_lines
from ..formats.values import deal_number, is_daily
from .game import Game, is_real
from .rules import Rules
from .state import state_of

_NUMBER = re.compile(r"(?i)(?:game |deal )?(#? ?(?:ms|microsoft)?[ -]?#? ?[0-9][0-9,_']{0,28})")
_OPENING = 100  # lines, which are enough to tell what a text is


def pasted_game(text: str, rules: Rules, playing: Game | None = None) -> Game:
    """A saved game, a position, another program's deal, a deal number or a deck.

    `rules` serve if the text names no game. Moves alone are made on a copy of `playing`. If that
    is of real cards, so is a typed position.
    """
    lines = list(islice(content_lines(text := without_quote_marks(text), "A deal"), _OPENING))
    if not text.strip():
        raise NotationError("There is nothing to open: the text is empty.")
    if is_daily(text):
        return Game(rules, text)
    if number := _NUMBER.fullmatch(text.strip()):
        return Game(rules, _one_number(number[1], rules))
    if is_real(playing) and _is_typed_table(text, lines, rules):
        return Game(state_of(read_real_position(text, rules)), real=True)
    if is_json(text) or is_marked_layout(lines) or any(map(has_label, lines)):
        return Game.parse(text, rules=rules)
    if has_whole_move(lines) or _is_solution(lines):
        return _after_moves(text, lines, playing)
    if len(lines) == 1 and mostly_cards(lines[0].text):
        return Game(rules, deck=text)
    return Game.parse(text, rules=rules)


def _is_typed_table(text: str, lines: list[TextLine], rules: Rules) -> bool:
    """A position in our own form, and not a saved game."""
    labels = {label_of(line.text) for line in lines} - {None, "game", "rules"}
    is_saved = labels & {"format", "deal", "deck", "moves", "undone"}
    return bool(labels) and not (is_saved or is_foreign(text, rules))


def _one_number(text: str, rules: Rules) -> int | str:
    number = deal_number(text)
    is_either = isinstance(number, int) and FIRST_LONG_DEAL <= number <= LAST_MICROSOFT_DEAL
    if is_either and table_for(rules).cells:
        raise NotationError(
            f"{number} could be two deals. Write ms{number} for the one in Microsoft's FreeCell, "
            f"or 'deal: {number}' for the one here and in PySolFC."
        )
    return number


def _is_solution(lines: list[TextLine]) -> bool:
    """Many of its moves look like cards, as 2h does, but far from all."""
    words = solution_words(lines)[:200]
    return 5 * sum(not find_card(word.text) for word in words) > len(words)


def _after_moves(text: str, lines: list[TextLine], playing: Game | None) -> Game:
    """They may go on from where the game is, or start from its deal."""
    if playing is None:
        raise NotationError("These are moves, with no deal. Open their deal first.")
    if not (has_whole_move(lines) or takes_solutions(table_for(playing.rules))):
        raise NotationError("This looks like a FreeCell solution. Open its deal first.")
    starts = [playing.branch() for _ in range(1 + bool(playing.moves))]
    starts[0].restart()
    games, errors = [], []
    for game in starts:
        try:
            game.play(text)
            games.append(game)
        except IllegalMove as error:
            errors.append(error)
    if not games:
        raise errors[0]
    if games[0].state != games[-1].state:
        raise NotationError(
            "These moves could start from the deal, or go on from here. Restart the game to play "
            "them from the deal, or paste them after the position that they start from."
        )
    return games[0]
