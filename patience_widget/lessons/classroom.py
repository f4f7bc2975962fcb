"""`lesson`, and the board that it gives."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..board.model import SETTINGS
from ..board.traits import BadTrait, Live
from ..board.widget import Board
from ..engine.errors import BadValue, UnknownName, check_keywords, did_you_mean, listed, quoted
from ..formats.files import FilePath, with_an_ending
from ..formats.move import Move
from ..formats.notation import to_move
from ..play.diagrams import LONGEST_CAPTION, diagram
from ..play.game import Game
from ..play.rules import GAMES, Rules
from ..play.state import State, position_of, state_of
from ..solver.hints import Hint
from .exercise import about, check_text, reflowed
from .generated import generated_lesson
from .lesson import LESSONS, Lesson, blank_result, lesson_from_data
from .progress import Progress, ProgressFile
from .results import LessonResult
from .step import Answer
from .tutor import Tutor

_USUAL_OPTIONS = {"allow_peek": False, "allow_picker": False}


class LessonBoard(Board):
    """A board with a lesson on it, which `lesson` makes. Steps count from 1."""

    _director: Tutor

    step = Live[int](
        lambda board: board._director.index + 1, lambda board, step: board._director.go_to(step)
    )
    solved = Live[bool](lambda board: board._director.solved, "Reach the step's goal.")
    feedback = Live[str](lambda board: board._director.feedback, "Make a move.")
    result = Live[LessonResult](lambda board: board._director.result, "Do the steps.")

    def __init__(
        self, lesson: Lesson, learner: str, autosave: FilePath | None = None, **options: Any
    ) -> None:
        self.comm = None  # so that a board that fails to start can still be closed
        blank = blank_result(lesson, learner)
        file = None if autosave is None else ProgressFile(autosave, lesson)
        progress = file.resume(blank) if file else Progress(blank)
        tutor = self._director = Tutor(lesson, progress, file)
        tutor.allows = lambda what: getattr(self, f"allow_{what}")
        super().__init__(tutor.attempt, **options)
        tutor.take_seat(self._presenter)
        # A cell's changes may come faster than scenes, which save too.
        self.observe(tutor.save, ["result", "step", "state"])

    @property
    def lesson(self) -> Lesson:
        return self._director.lesson

    def next(self) -> None:
        """Go on to the next step, whether or not this one is done."""
        with self._presenter.changing():
            self._director.turn_page(1)

    def back(self) -> None:
        """Go back to the start of the step before."""
        with self._presenter.changing():
            self._director.turn_page(-1)

    def show_me(self) -> tuple[Move, ...]:
        """Make and return the next move toward the goal, or the next few turns of the stock."""
        with self._presenter.changing():
            table = position_of(self.state).table
            return tuple(to_move(table, shift) for shift in self._director.show_me())

    def answer(self, answer: Answer) -> bool:
        """Answer the step's question, and return whether that is right."""
        with self._presenter.changing():
            return self._director.take_answer(answer)

    def show_hint(self) -> Hint | None:
        self._director.count("help_used")
        return super().show_hint()

    def __setattr__(self, name: str, value: object) -> None:
        if name == "game" and value is not self._director.attempt:
            raise BadTrait("A lesson sets its own game. Set board.step, or make a new Board.")
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"<Lesson board {self.lesson.title!r}, step {self.step} of {len(self.lesson.steps)}>"

    def _picture(self) -> str:
        exercise = self._director.exercise
        state = state_of(exercise.stages[-1]) if exercise.stages else self.state
        caption = f"{self.lesson.title}\n{reflowed(exercise.step.text)}"[:LONGEST_CAPTION]
        return diagram(state, caption=caption, peek=self.peek or exercise.step.peek).svg


def lesson(
    source: str | Rules | Lesson | Mapping[str, Any] | FilePath,
    *,
    learner: str = "",
    autosave: FilePath | None = None,
    **options: Any,
) -> LessonBoard:
    """Start a lesson on a live board. As a cell's last line it shows itself.

    `source` is a name from `LESSONS`, any game's name or `Rules`, a `Lesson`, its data, or a
    file of TOML or JSON. `learner` is the name on the result, and `autosave` a file that keeps
    their progress. The other keywords are the board's options.
    """
    check_keywords("lesson", options, ("learner", "autosave", *SETTINGS, "layout"))
    if not isinstance(learner, str):
        raise BadValue(f"learner must be a name, in quotes, not {quoted(learner)}.")
    with about("learner"):
        check_text("name", learner)
    if isinstance(source, Game | State | Board):
        raise BadValue("For a lesson in that game, give its rules, as in lesson(game.rules).")
    if isinstance(source, str) and (source in LESSONS or not _names_a_file(source)):
        source = _named_lesson(source)
    elif isinstance(source, Rules):
        source = generated_lesson(source)
    elif isinstance(source, str | os.PathLike):
        source = Lesson.load(source)
    elif not isinstance(source, Lesson):
        source = lesson_from_data(source)
    options = {**_USUAL_OPTIONS, **source.options, **options}
    if options.get("auto_play") or options["allow_picker"]:
        raise BadValue(
            "A lesson sets its own cards and moves: auto_play and allow_picker stay off."
        )
    return LessonBoard(source, learner, autosave, **options)


def _names_a_file(name: str) -> bool:
    return name.lower().endswith((".toml", ".json")) or os.path.isfile(os.path.expanduser(name))


def _named_lesson(name: str) -> Lesson:
    if name in LESSONS:
        return LESSONS[name]
    if name in GAMES:
        rules = GAMES[name]
        return LESSONS[rules.name] if rules.name in LESSONS else generated_lesson(rules)
    if advice := with_an_ending(Path(os.path.expanduser(name))):
        raise UnknownName(f"There is no lesson or file called {quoted(name)}.{advice}")
    advice = did_you_mean(name.lower(), [*LESSONS, *GAMES]) or (
        f" The written lessons are {listed(LESSONS, 'and')}, and each of GAMES has one too."
    )
    raise UnknownName(f"There is no lesson called {quoted(name)}.{advice}")
