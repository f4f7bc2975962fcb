"""`Game`: a deal and the moves made on it."""

from __future__ import annotations

import copy
import random
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Literal

from ..engine.cards import Card
from ..engine.clauses.runs import replaying_file
from ..engine.compiler import table_for
from ..engine.dealing import DealNumber, deal, shuffled
from ..engine.effects import Movement
from ..engine.errors import (
    BadValue,
    PatienceError,
    check_choice,
    check_flag,
    counted,
    known_keywords,
    quoted,
    whole_number,
)
from ..engine.games import label, rules_of
from ..engine.progress import is_stuck
from ..engine.untold import asked
from ..formats.decks import read_deck
from ..formats.file_kinds import GAME, expecting, save_as
from ..formats.files import FilePath, naming, read_text
from ..formats.freecell_solutions import in_our_notation
from ..formats.move import Move
from ..formats.move_lists import MOST_MOVES, TOO_MANY_MOVES, failed_move, split_moves
from ..formats.notation import move_texts, replay, to_move
from ..formats.other_programs import read_any_game
from ..formats.real_games import read_real_game
from ..formats.real_positions import says_real
from ..formats.saved_games import Saved, write_game
from ..formats.values import deal_number, is_daily
from ..picture.pdf import PdfOutput
from ..picture.svg import draw
from ..solver.deal_picking import deal_picker
from ..solver.difficulty import DIFFICULTIES, Difficulty
from ..solver.exact.winnable import last_winnable
from ..solver.fair.far_progress import is_over
from ..solver.hindsight import POSITIONS
from ..solver.hints import Hint
from ..solver.untold import all_fully_known
from ..words.real_cards import instructions
from .filled_in import FilledAdviser
from .named_piles import NamedPiles
from .real_timeline import RealTimeline, Told, Where, real_start, restored
from .review import Review
from .rules import Rules, public_rules
from .state import State, invented_in, position_of, state_of
from .timeline import Timeline

Status = Literal["playing", "won", "stuck"]
Playable = Move | Hint | str

DEFAULT_GAME = "canfield"
NEVER_WINNABLE = "No win was found from any position of this game, even from the deal."
# Short enough to read out or type.
_LAST_RANDOM_DEAL = 999_999


class Game(PdfOutput):
    """A game in play, with unlimited undo and redo.

    `rules` is a game's name, a `Rules`, or a `State` to play on from. `seed` is a deal
    number or "daily", and `deck` the cards in dealing order. With neither, a deal number is
    picked. It is proved winnable if you give `winnable=True`, or a `difficulty`.

    With `real=True` the cards are on your table, and the game knows only those that you `reveal`.
    `rules` may then be a typed position too.
    """

    @known_keywords("Game")
    def __init__(
        self,
        rules: str | Rules | State = DEFAULT_GAME,
        seed: int | str | None = None,
        *,
        deck: str | Iterable[Card | str] | None = None,
        winnable: bool = False,
        difficulty: Difficulty | None = None,
        real: bool = False,
    ) -> None:
        check_flag("winnable", winnable)
        check_flag("real", real)
        check_choice("difficulty", difficulty, (*DIFFICULTIES, None))
        if (winnable or difficulty) and gives_cards(rules, seed, deck):
            picker = "difficulty" if difficulty else "winnable=True"
            raise BadValue(f"{picker} picks the deal, so it takes no seed, deck or State.")
        self._seed: DealNumber | None = None
        if real or (isinstance(rules, State) and position_of(rules).shuffle is None):
            if winnable or difficulty or seed is not None or deck is not None:
                raise BadValue("You deal real cards yourself, so no deal can be chosen.")
            self._timeline: Timeline = RealTimeline(real_start(rules))
            return
        if isinstance(rules, State):
            if seed is not None or deck is not None:
                raise BadValue("A game that starts from a State takes no seed or deck.")
            self._timeline = Timeline(position_of(rules))
            if invented := invented_in(rules):
                self._timeline.adviser = FilledAdviser(self._timeline, invented)
            return
        table = table_for(rules_of(rules))
        if deck is None:
            if is_daily(seed):
                seed = deal_picker(table.rules, "daily", ())()
            elif winnable or difficulty:
                seed = deal_picker(table.rules, difficulty or "winnable", random_deals())()
            self._seed = deal_number(next(random_deals()) if seed is None else seed)
            cards = shuffled(table, self._seed)
        elif seed is not None:
            raise BadValue("Give a seed or a deck, not both.")
        else:
            cards = read_deck(table, deck)
        self._timeline = Timeline(deal(table, cards))

    @property
    def rules(self) -> Rules:
        return public_rules(self._timeline.start.table.rules)

    @property
    def seed(self) -> int | str | None:
        """The deal number, such as 15 or "ms146692". None for a game from a deck or a State."""
        return self._seed

    @property
    def state(self) -> State:
        return state_of(self._timeline.position)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The player's moves so far, without the compulsory ones."""
        return tuple(to_move(self._timeline.start.table, each) for each in self._timeline.shifts())

    @property
    def status(self) -> Status:
        position = self._timeline.position
        if position.is_won():
            return "won"
        return "stuck" if is_stuck(position) else "playing"

    @property
    def untold(self) -> tuple[tuple[str, int], ...]:
        """The real cards that the game is waiting to be told, each as a pile and a height."""
        position = self._timeline.position
        return tuple((position.table.names[place], height) for place, height in asked(position))

    @known_keywords("reveal")
    def reveal(self, *cards: Told, at: Where | None = None) -> None:
        """Tell the first of `untold`, or several in that order. If one fails, none is told.

        "?" passes over a card under the top of the waste. `at` names another card to tell or to
        correct, by a pile and a height, or by what it was told as. The moves since are kept.
        """
        if not isinstance(self._timeline, RealTimeline):
            raise PatienceError("This game knows its cards. For real ones, start with real=True.")
        self._timeline.reveal(cards, at)

    def play(self, *moves: Playable | Iterable[Playable]) -> None:
        """Make a move, or several as in "turn turn W-F". If one fails, none is made."""
        given = list(
            islice((move for each in moves for move in _one_or_more(each)), MOST_MOVES + 1)
        )
        with self._timeline.lock:
            solution = in_our_notation(self._timeline.position, given)
            line = list(islice(each_move(given if solution is None else solution), MOST_MOVES + 1))
            # The limit on saved games, so that whatever can be played can be saved.
            if self._timeline.cursor + len(line) > MOST_MOVES or len(given) > MOST_MOVES:
                raise BadValue(TOO_MANY_MOVES)
            entries: list[Movement] = []
            try:
                for entry in replay(self._timeline.position, (move for move, _ in line)):
                    entries.append(entry)
            except PatienceError as error:
                raise failed_move(error, line, len(entries)) from None
            self._timeline.extend(entries)

    def undo(self) -> None:
        """Take back one move, with the compulsory moves that it caused."""
        with self._timeline.lock:
            if not self._timeline.cursor:
                raise PatienceError("There is no move to undo.")
            self._timeline.go_to(self._timeline.cursor - 1)

    def redo(self) -> None:
        """Make again the move that was last taken back."""
        with self._timeline.lock:
            if self._timeline.cursor == len(self._timeline.entries):
                raise PatienceError("There is no move to redo.")
            self._timeline.go_to(self._timeline.cursor + 1)

    def restart(self) -> None:
        """Go back to the deal. `redo` can still replay the moves."""
        with self._timeline.lock:
            self._timeline.go_to(0)

    @known_keywords("hint")
    def hint(self, peek: bool = False) -> Hint | None:
        """A move and its reason, or None if the game is won or stuck.

        It uses only the cards that the player has seen. With `peek` it uses the hidden ones
        too, and follows a proven win if it finds one.
        """
        check_flag("peek", peek)
        position = self._timeline.position
        if is_over(position):
            return None
        return self._timeline.adviser.hint(position, peek)

    def back_to_winnable(self) -> int:
        """Undo to the last position that is proved winnable. Returns how many moves were undone."""
        with self._timeline.lock:
            cursor = self._timeline.cursor
            index = last_winnable(all_fully_known(self._timeline.positions(), "The solver"))
            if index is None:
                raise PatienceError(NEVER_WINNABLE)
            self._timeline.go_to(index)
        return cursor - index

    @known_keywords("review")
    def review(self, *, max_positions: int = POSITIONS) -> Review:
        """Where this game was winnable, the move that lost it, and one that would have kept it.

        Each position that it looks at is searched for up to `max_positions`.
        """
        budget = whole_number("max_positions", max_positions, 1, 10**9)
        timeline = self._timeline
        with timeline.lock:
            positions, shifts = timeline.positions(), timeline.shifts()
        return Review(all_fully_known(positions, "Review"), shifts, budget)

    def branch(self) -> Game:
        """An independent game with the same moves, to try a line without touching this one."""
        return copy.copy(self)

    def to_text(self) -> str:
        """The saved game that `save` writes and `Game.parse` reads. It shows hidden cards."""
        return write_game(saved_of(self))

    @staticmethod
    @known_keywords("Game.parse")
    def parse(text: str, *, rules: str | Rules | None = None) -> Game:
        """Read a saved game, as `to_text` writes it or as typed by hand, or a position.

        `rules` serve for a text that names no game, such as another program's deal.
        """
        if says_real(text):
            game = Game.__new__(Game)
            game.__setstate__({"real": text})
            return game
        saved = read_any_game(text, None if rules is None else rules_of(rules))
        game = Game(state_of(saved.dealt))
        game._seed = saved.seed
        game._timeline.entries, game._timeline.cursor = saved.entries, saved.cursor
        return game

    def save(self, path: FilePath) -> None:
        """Write the game to a file, which is replaced whole or not at all."""
        save_as(GAME, path, self.to_text())

    @staticmethod
    @known_keywords("Game.load")
    def load(path: FilePath, *, rules: str | Rules | None = None) -> Game:
        """Open a file that `save` wrote, or any other that `Game.parse` can read."""
        text = read_text(path)
        with expecting(GAME, path), naming(path):
            return Game.parse(text, rules=rules)

    def __getstate__(self) -> dict[str, Any]:
        # A copy has the same moves, but its own lock and no boards.
        timeline = self._timeline
        if isinstance(timeline, RealTimeline):
            return {"real": self.to_text()}
        with timeline.lock:
            return {
                "dealt": state_of(timeline.dealt),
                "seed": self._seed,
                "moves": move_texts(timeline.entries),
                "cursor": timeline.cursor,
            }

    def __setstate__(self, saved: dict[str, Any]) -> None:
        if "real" in saved:
            self._seed, self._timeline = None, restored(read_real_game(saved["real"]))
            return
        Game.__init__(self, saved["dealt"])
        self._seed = saved["seed"]
        with replaying_file():
            self.play(saved["moves"])
        self._timeline.cursor = saved["cursor"]

    def __repr__(self) -> str:
        parts = summary(self), instructions(self._timeline.position)
        return f"<Game {label(self.rules)}, {'. '.join(filter(None, parts))}>"

    def _repr_svg_(self) -> str:
        return draw(self._timeline.position, summary(self))


def gives_cards(start: object, seed: object, deck: object) -> bool:
    """Whether the arguments of a game or a board settle the deal."""
    return seed is not None or deck is not None or isinstance(start, State | Game)


def state_from(value: object, taker: str) -> State:
    """For a function that takes either a `State` or a `Game`."""
    if not isinstance(value, State | Game):
        example = "view.sample()" if isinstance(value, NamedPiles) else "board.game"
        raise BadValue(f"{taker} takes a State or a Game, such as {example}, not {quoted(value)}.")
    return value.state if isinstance(value, Game) else value


def random_deals() -> Iterator[int]:
    while True:
        yield random.SystemRandom().randint(1, _LAST_RANDOM_DEAL)


def timeline_of(game: Game) -> Timeline:
    return game._timeline


def is_real(game: object) -> bool:
    return isinstance(game, Game) and isinstance(game._timeline, RealTimeline)


def saved_of(game: Game) -> Saved:
    timeline = game._timeline
    with timeline.lock:
        return Saved(
            game.seed, timeline.dealt, timeline.entries[:], timeline.cursor, timeline.shuffles
        )


def summary(game: Game) -> str:
    number = "" if game.seed is None else f"deal {game.seed}, "
    number += "real cards, " * is_real(game)
    return f"{number}{counted(timeline_of(game).cursor, 'move')}, {game.status}"


def _one_or_more(moves: Playable | Iterable[Playable]) -> Iterable[Playable]:
    several = isinstance(moves, Iterable) and not isinstance(moves, str | bytes)
    return moves if several else [moves]  # type: ignore[return-value, list-item]


def each_move(moves: Playable | Iterable[Playable]) -> Iterator[tuple[Move | str, int]]:
    """Each move, with its line in the text that it came from."""
    for move in _one_or_more(moves):
        if isinstance(move, str):
            yield from ((each.text, each.number) for each in split_moves(move))
        elif isinstance(move, Move):
            yield move, 1
        elif isinstance(move, Hint):
            if move.move is None:
                raise BadValue(f"This hint has no move to play. {move.reason}")
            yield move.move, 1
        else:
            advice = " Did you mean its .moves?" if hasattr(move, "moves") else ""
            raise BadValue(
                f"Expected a Move, a Hint or text like 'W-T3', not {quoted(move)}.{advice}"
            )
