"""Which game a board with an autosave opens: the one in the file, or the one in its cell."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from ..engine.cards import Card
from ..engine.games import rules_of
from ..engine.real_deal import RealDeal, knows_all_of
from ..formats.notation import move_texts
from ..formats.positions import write_piles
from ..formats.rule_lines import write_rules
from ..formats.saved_games import Saved, write_game
from ..play.game import DEFAULT_GAME, Game, gives_cards, is_real, saved_of, timeline_of
from ..play.real_timeline import RealTimeline
from ..play.rules import Rules, public_rules
from ..play.state import State, state_of
from ..play.telling import Knowledge
from ..solver.difficulty import Difficulty

_DIGITS = 12


class BoardArguments(NamedTuple):
    """A board's arguments. `game` is None if the cell names none."""

    game: Game | str | Rules | State | None = None
    seed: int | str | None = None
    deck: str | Iterable[Card | str] | None = None
    winnable: bool = False
    difficulty: Difficulty | None = None

    def new_game(self) -> Game:
        start = DEFAULT_GAME if self.game is None else self.game
        if isinstance(start, Game):
            return start
        if gives_cards(start, self.seed, self.deck):
            return Game(start, self.seed, deck=self.deck)
        return Game(start, winnable=self.winnable, difficulty=self.difficulty)


class Choice(NamedTuple):
    game: Game
    stamp: str  # a digest of the cell's rules and cards, and then one of its moves, if it has any
    resumes: bool  # whether `game` has all the moves of the game that was found


def choose(asked: BoardArguments, found: Game | None, old_stamp: str) -> Choice:
    """`old_stamp` is that of the cell that began the file, whatever the player has picked since."""
    start = DEFAULT_GAME if asked.game is None else asked.game
    if isinstance(start, str | Rules) and not gives_cards(start, asked.seed, asked.deck):
        rules = public_rules(rules_of(start))
        stamp = _digest(write_rules(rules))
        is_alike = found and found.rules == rules and not is_real(found)
        if found and (asked.game is None or is_alike or old_stamp[:_DIGITS] == stamp):
            return Choice(found, stamp, True)
        return Choice(asked.new_game(), stamp, False)
    game = asked.new_game()
    wanted = saved_of(game)
    stamp = _digest([*write_rules(game.rules), *write_piles(wanted.dealt)])
    same_cell = old_stamp[:_DIGITS] == stamp
    if wanted.entries:
        stamp += _digest([*move_texts(wanted.entries), str(wanted.cursor)])
    if found and _is_same_deal(game, found, same_cell):
        saved = saved_of(found)
        if (wanted.entries and old_stamp == stamp) or _continues(saved, wanted):
            return Choice(_caught_up(game, saved), stamp, True)
        return Choice(game, stamp, _continues(wanted, saved))
    return Choice(found, stamp, True) if found and same_cell else Choice(game, stamp, False)


def _digest(lines: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:_DIGITS]


def _is_same_deal(game: Game, found: Game, same_cell: bool) -> bool:
    """A file of real cards may have been told more than the cell, or had a slip corrected."""
    if not (is_real(game) or is_real(found)):
        return _start(found) == _start(game)
    if is_real(game) != is_real(found) or game.rules != found.rules:
        return False
    return same_cell or knows_all_of(timeline_of(found).dealt, timeline_of(game).dealt)


def _start(game: Game) -> State:
    return state_of(timeline_of(game).start)


def _continues(longer: Saved, shorter: Saved) -> bool:
    return move_texts(longer.entries[: len(shorter.entries)]) == move_texts(shorter.entries)


def _caught_up(game: Game, saved: Saved) -> Game:
    """The cell's own object, so that its variable stays the board's game."""
    timeline = timeline_of(game)
    with timeline.lock:
        if isinstance(timeline, RealTimeline):
            if write_game(saved_of(game)) != write_game(saved):
                deal = RealDeal(saved.dealt, saved.shuffles or ())
                timeline.learn(Knowledge(deal, saved.entries, saved.cursor))
        elif (move_texts(timeline.entries), timeline.cursor) != (
            move_texts(saved.entries),
            saved.cursor,
        ):
            timeline.entries[:] = saved.entries
            timeline.go_to(saved.cursor)
    return game
