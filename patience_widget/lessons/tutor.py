"""Takes a learner through a lesson: sets out each step, answers each move, and keeps count."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from itertools import takewhile
from typing import Any

from ..board.director import LONGEST_NOTICE, Director
from ..board.presenter import Presenter
from ..board.requests import Request
from ..board.wire import Json
from ..engine.clauses.runs import replaying_file
from ..engine.description import Shift
from ..engine.effects import movements
from ..engine.errors import IllegalMove, PatienceError, known_keywords, whole_number
from ..engine.lines import Line
from ..engine.position import Position
from ..formats.notation import line_text, to_move
from ..play.game import Game, Playable, timeline_of
from ..play.state import state_of
from ..play.timeline import Timeline
from ..solver.assist import finishing_shifts
from ..solver.hints import Hint
from .answer_requests import answer_in
from .exercise import Exercise, reflowed
from .goals import Shifts, WinGoal
from .lesson import Lesson, exercises_of
from .progress import Progress, ProgressFile
from .questions import Question
from .replies import explained, nudge, teachers_reply
from .results import LessonResult
from .summary import handing_in, summary

_HELP = ("hint", "show_win", "play_hint", "follow", "back_to_winnable", "review")
_HELPING_OPTIONS = ("peek", "show_winnable")
_QUICK_LOOK = 0.03  # of a full search, which keeps the answer to a move prompt
_STILL_DEALING = "The cards are still being dealt. Go on to the next step."
_ANSWER_FIRST = "This step asks a question. Answer it first."
_HOPELESS = "That is allowed, but the goal can no longer be reached from here."


class Attempt(Game):
    """One step's game, in which a wrong move is refused as an illegal one would be."""

    _tutor: Tutor | None = None  # a copy has none, and plays freely

    def play(self, *moves: Playable | Iterable[Playable]) -> None:
        with timeline_of(self).lock:
            if self._tutor and self._tutor.attempt is self:
                with self._tutor.changing(), self._tutor.rules_as_written():
                    verdict = self._tutor.examine(moves)
                    if not isinstance(verdict, IllegalMove):
                        super().play(verdict)
                        return
                raise verdict
            super().play(*moves)

    @known_keywords("hint")
    def hint(self, peek: bool = False) -> Hint | None:
        if self._tutor and self._tutor.attempt is self:
            self._tutor.count("help_used")
        return super().hint(peek)


class Tutor(Director):
    traits = ("step", "solved", "feedback", "result")
    # The board's own, set by `take_seat`.
    changing: Callable[[], Any]
    lay_out: Callable[[Game], None]
    allows: Callable[[str], bool]  # "hints", "peek" or "undo"
    # Those of the step in hand.
    attempt: Attempt
    _timeline: Timeline
    _solved_at: int | None
    _lead_up: list[Position]
    _is_new: bool
    _is_answered: bool

    def __init__(
        self, lesson: Lesson, progress: Progress, file: ProgressFile | None = None
    ) -> None:
        self.lesson, self._exercises, self._file = lesson, exercises_of(lesson), file
        self._learner, self._results = progress.result.learner, list(progress.result.steps)
        self._options_on: set[str] = set()  # those that help, and that the learner switched on
        self._download: Json = {}  # for the next scene
        self._set_out(progress.step - 1, None)
        # A step that the teacher has changed since starts afresh.
        with suppress(PatienceError), self.rules_as_written():
            Game.play(self.attempt, progress.moves or ())
        self._note_if_solved()

    def take_seat(self, presenter: Presenter) -> None:
        board = presenter.board
        self.changing = presenter.changing
        self.allows = lambda what: what not in presenter.withheld()
        self.lay_out = lambda game: setattr(board, "game", game)

    def directs(self, game: Game) -> bool:
        return game is self.attempt

    @property
    def exercise(self) -> Exercise:
        return self._exercises[self.index]

    @property
    def result(self) -> LessonResult:
        return LessonResult(self.lesson.title, self._learner, tuple(self._results))

    @property
    def solved(self) -> bool:
        return not self.exercise.is_task or self._is_answered or self._solved_at is not None

    @property
    def progress(self) -> Progress:
        moves = line_text(self._timeline.start.table, self._line())
        return Progress(self.result, self.index + 1, moves)

    @property
    def _asking(self) -> Question | None:
        return None if self.solved else self.exercise.question

    @property
    def _showing(self) -> Position:
        return self.exercise.stages[-1] if self.exercise.stages else self._timeline.position

    def save(self, change: object = None) -> None:
        if self._file:
            self._file.keep(self.progress)

    def take_answer(self, answer: object) -> bool:
        if (question := self._asking) is None:
            raise PatienceError("There is no question to answer in this step.")
        answer = question.spelled(answer)
        self.count("tries")
        if not question.is_right(answer):
            self.feedback = question.reply(answer)
            return False
        self._accept(f"Yes, {question.words(answer)}.")
        return True

    def go_to(self, number: object) -> None:
        index = whole_number("step", number, 1, len(self._exercises)) - 1
        if self._timeline.cursor:  # the step will start afresh, as after a restart
            self.count("tries")
        self._set_out(index, self._showing)
        try:
            self.lay_out(self.attempt)
        finally:
            self.keeps_cards = False

    def turn_page(self, by: int) -> None:
        if not 0 <= self.index + by < len(self._exercises):
            raise PatienceError(f"This is the {'last' if by > 0 else 'first'} step.")
        self.go_to(self.index + by + 1)

    def try_again(self) -> None:
        if self._timeline.cursor:
            self.count("tries")
        self._timeline.go_to(0)

    def show_me(self) -> list[Shift]:
        """Make the next move toward the goal, or the next few turns of the stock."""
        if self.solved:
            raise PatienceError("There is nothing more to show in this step.")
        self.count("help_used")
        if question := self._asking:
            self._accept(f"The answer is {question.words(question.right[0])}.")
            return []
        if (way := self._way_to_goal()) is None:
            self._timeline.go_to(0)
            self.feedback = "The goal was out of reach from there, so this is the start again."
            return []
        table = self._timeline.start.table
        shifts = list(takewhile(table.stock_moves.__contains__, way)) or [way[0]]
        with self.rules_as_written():
            Game.play(self.attempt, [to_move(table, each) for each in shifts])
        return shifts

    def rules_as_written(self) -> AbstractContextManager[None]:
        """A step whose solution has a supermove that only a file may make can still be done."""
        return nullcontext() if self._solution_is_legal else replaying_file()

    def count(self, name: str) -> None:
        if not (old := self._results[self.index]).done:
            self._results[self.index] = dataclasses.replace(old, **{name: getattr(old, name) + 1})

    def examine(self, moves: Iterable[Any]) -> IllegalMove | tuple[Playable, ...]:
        """The moves if they may be made, or else the answer to the first that may not."""
        if self._asking:
            return IllegalMove(_ANSWER_FIRST)
        trial, replies, goal = Game(self.attempt.state), self.exercise.replies, self.exercise.goal
        try:
            trial.play(*moves)
        except IllegalMove as error:
            if self.solved and not self.exercise.stages:
                raise
            answer = self._miss(explained(replies, self._timeline.position, error))
            answer.__cause__ = error  # which cites the rule
            return answer
        if self.exercise.stages and trial.moves:
            return IllegalMove(_STILL_DEALING)
        line = self._line()
        for shift, before, after, _ in timeline_of(trial).entries if not self.solved else ():
            assert goal is not None
            if reply := self._objection(line, before, shift):
                return self._miss(reply)
            if goal.is_met(line := (*line, shift), after):
                break
        return trial.moves

    def refused(self, error: IllegalMove) -> None:
        if self._asking:
            raise IllegalMove(_ANSWER_FIRST)
        if self.exercise.stages or not self.solved:
            raise self._miss(f"{error}.") from error

    def withheld(self, by_the_board: list[str]) -> list[str]:
        """Finish makes the learner's moves for them, so it is help as a hint is."""
        is_to_win = isinstance(self.exercise.goal, WinGoal) or self._solved_at is not None
        may_finish = is_to_win and "hints" not in by_the_board
        borrowed = ["picker", "peek"] * self.borrows_board
        return [*by_the_board, *borrowed, "auto", *["finish"] * (not may_finish)]

    def answer(self, action: str, request: Request) -> bool:
        if action in ("hint", "show_win") and not isinstance(self.exercise.goal, WinGoal):
            raise PatienceError("A hint aims at winning, not at this step. Press Show me instead.")
        if action in _HELP or (action == "finish" and finishing_shifts(self._timeline.position)):
            self.count("help_used")
        elif action == "option" and (name := request.get("name", str)) in _HELPING_OPTIONS:
            self._options_on.discard(name)
            if request.anything("value"):
                self._options_on.add(name)
                self.count("help_used")
        is_dealing = self.exercise.stages and not self._asking
        if action == "step":
            number = request.get("step", int)
            if number != self.index + 1 or self.allows("undo"):
                self.go_to(number)
        elif action == "start_again":
            self.go_to(self.index + 1)
        elif action == "answer":
            self.take_answer(answer_in(request, self._asking, self._showing, self.shows_all))
        elif action == "name":
            self._learner = " ".join(request.get("name", str).split())
        elif action == "hand_in":
            self._download = {"outgoing": {"view": request.view, **handing_in(self.result)}}
        elif action in ("next", "back") or (action == "stock" and is_dealing):
            self.turn_page(-1 if action == "back" else 1)
        elif action in ("restart", "show_me"):
            self.try_again() if action == "restart" else self.show_me()
        else:
            return False
        return True

    def moved(self) -> None:
        goal, timeline = self.exercise.goal, self._timeline
        if goal is None or (self._solved_at is not None and timeline.cursor >= self._solved_at):
            return
        if self._note_if_solved():
            self.count("tries")
            if self._options_on and not self._results[self.index].help_used:
                self.count("help_used")
            self._mark_done()
        elif self._known_way(line := self._line()) is None and self._may_warn():
            if goal.search(line, timeline.position, _QUICK_LOOK).hopeless:
                advice = "Undo, or restart." if self.allows("undo") else "Start again."
                self.feedback = f"{_HOPELESS} {advice}"

    def pictures(self) -> list[Position]:
        lead_up, self._lead_up = self._lead_up, []
        return lead_up or self.exercise.stages[-1:]

    def amend(self, scene: Json) -> None:
        exercise, names = self.exercise, self.exercise.dealt.table.names
        playing_to_win = isinstance(exercise.goal, WinGoal)
        if scene["notice"] == self.feedback[:LONGEST_NOTICE]:
            scene["notice"] = None
        if not playing_to_win:
            scene["withheld"] += ["hint", "show_win", "review", "back_to_winnable"]
            if not (self._timeline.position.is_won() and self._timeline.cursor):
                scene["banner"] = None
        if self._file:
            self.save()
            scene["saveProblem"] = self._file.problem
            scene["notice"], self._file.notice = scene["notice"] or self._file.notice or None, ""
        scene |= self._download
        self._download = {}
        if exercise.stages:
            goal = "The deal" if exercise.stages[1:] else "Before the deal"
            scene |= {"targets": {}, "stock": None, "goal": goal, "standing": "", "said": ""}
        if self._is_new and scene["said"] in ("", "Dealt."):
            scene["said"] = f"Step {self.index + 1}."  # in place of the last step's news
        self._is_new = False
        fresh, question = not self._timeline.cursor, self._asking
        scene["lesson"] = {
            "title": self.lesson.title,
            "step": self.index + 1,
            "done": "".join("01"[result.done] for result in self._results),
            "heading": exercise.step.title,
            "text": reflowed(exercise.step.text),
            "feedback": self.feedback,
            "task": exercise.is_task,
            "solved": self.solved,
            "summary": summary(self.result) if exercise is self._exercises[-1] else "",
            "learner": self._learner,
            "asksFor": question and question.kind,
            "choices": question.choices if question else (),
            "canStartAgain": not (fresh or self.solved or self.allows("undo")),
            "isBorrowed": self.borrows_board,
            "lit": [(names[place], index) for place, index in exercise.lit if fresh],
        }

    def _set_out(self, index: int, showing: Position | None) -> None:
        self.index, self.feedback = index, ""
        exercise = self.exercise
        self.attempt = Attempt(state_of(exercise.dealt))
        self.attempt._tutor, self._timeline = self, timeline_of(self.attempt)
        self._solved_at, self._is_new, self.shows_all = None, True, exercise.step.peek
        self._misses, self._ways, self._is_answered = 0, [exercise.solution], False
        self._solution_is_legal = all(map(Line(self._timeline.start).play, exercise.solution))
        # The cards stay on the table if this step picks up from what is showing.
        way_in = exercise.stages or [exercise.dealt, *(s.after for s in movements(exercise.dealt))]
        self.keeps_cards = showing in way_in
        self._lead_up = way_in[way_in.index(showing) :] if showing in way_in else exercise.stages
        if not exercise.is_task:
            self._mark_done()

    def _note_if_solved(self) -> bool:
        goal, line, positions = self.exercise.goal, self._line(), self._timeline.positions()
        moves = range(1, len(positions))
        met = (at for at in moves if goal and goal.is_met(line[:at], positions[at]))
        self._solved_at = next(met, None)
        is_solved = self._solved_at is not None
        self.feedback = (reflowed(self.exercise.step.success) or "Well done.") if is_solved else ""
        return is_solved

    def _accept(self, verdict: str) -> None:
        self._is_answered = True
        self.feedback = f"{verdict} {reflowed(self.exercise.step.success)}".strip()
        self._mark_done()

    def _may_warn(self) -> bool:
        """To say that a game is lost gives away something of its hidden cards."""
        secret = any(self._timeline.position.unseen) and not (self.shows_all or self.allows("peek"))
        return self.allows("hints") and not (secret and isinstance(self.exercise.goal, WinGoal))

    def _mark_done(self) -> None:
        self._results[self.index] = dataclasses.replace(self._results[self.index], done=True)

    def _line(self) -> Shifts:
        return tuple(self._timeline.shifts())

    def _known_way(self, line: Shifts) -> Shifts | None:
        return next((way[len(line) :] for way in self._ways if way[: len(line)] == line), None)

    def _way_to_goal(self) -> Shifts | None:
        goal, line = self.exercise.goal, self._line()
        assert goal is not None
        if (way := self._known_way(line) or goal.search(line, self._timeline.position).way) is None:
            return None
        self._ways[1:] = [line + way]
        return way

    def _objection(self, line: Shifts, position: Position, shift: Shift) -> str | None:
        assert self.exercise.goal is not None
        expected = self.exercise.goal.expected(line)
        if shift in (expected or (self._known_way(line) or ())[:1]):
            return None
        if reply := teachers_reply(self.exercise.replies, position, shift):
            return reply
        if not expected:
            return None
        return nudge(position, shift, expected * self.allows("hints"), self._misses)

    def _miss(self, reply: str) -> IllegalMove:
        if self.exercise.stages:
            return IllegalMove(_STILL_DEALING)
        self.count("tries")
        self._misses, self.feedback = self._misses + 1, reply
        return IllegalMove(reply)
