"""A lesson's autosave: the learner's result, and the place that they have reached."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import count, takewhile
from pathlib import Path
from typing import NamedTuple

from ..engine.errors import PatienceError
from ..formats.file_kinds import RESULT, save_as
from ..formats.files import FilePath, read_text, to_path
from ..formats.numbered_copies import beside, holds, text_of, write_numbered
from ..formats.positions import write_position
from ..formats.toml_and_json import read_data, unpasted
from .exercise import Exercise, reflowed
from .lesson import Lesson, exercises_of
from .results import LessonResult, includes, result_data


class Progress(NamedTuple):
    result: LessonResult
    step: int = 1
    moves: str = ""  # made in that step


class ProgressFile:
    """It is a result like any other, with three more fields. `problem` says why it is behind."""

    def __init__(self, path: FilePath, lesson: Lesson) -> None:
        self.path = to_path(path).absolute()
        self.problem: str | None = None
        self.notice = ""  # to tell the learner once
        self._keys = list(map(_key, exercises_of(lesson)))
        self._known = ""  # the file's text when this board last read or wrote it
        self._saved: Progress | None = None

    def resume(self, fresh: LessonResult) -> Progress:
        """Raises an error if the file is there but cannot be read."""
        if not (text := text_of(self.path)).strip():
            return Progress(fresh)
        found = self._read(self.path, fresh)
        if found and found.result.steps_done == LessonResult.load(self.path).steps_done:
            self._known = text
            return found
        # On a shared file, this learner's work on this lesson may have been set aside.
        choices = [found] if found else []
        for copy in takewhile(Path.exists, (beside(self.path, number) for number in count(2))):
            with suppress(PatienceError):
                choices += filter(None, [self._read(copy, fresh)])
        return max(choices[::-1], key=lambda each: each.result.steps_done, default=Progress(fresh))

    def _read(self, file: Path, fresh: LessonResult) -> Progress | None:
        """None if it is another learner's, or another lesson's."""
        old = LessonResult.load(file)
        names = {" ".join(each.learner.casefold().split()) for each in (old, fresh)}
        if old.lesson != fresh.lesson or len(names - {""}) > 1:
            return None
        data = read_data(unpasted(read_text(file)), is_json=True)
        assert isinstance(data, dict)
        if isinstance(keys := data.get("keys"), list):
            places = _places(map(str, keys[: old.step_count]), self._keys)
        else:  # a result that was handed in
            places = _places(*([step.title for step in each.steps] for each in (old, fresh)))
        steps = list(fresh.steps)
        for was, now in places.items():
            steps[now] = old.steps[was]
        result = replace(fresh, learner=fresh.learner or old.learner, steps=tuple(steps))
        if type(step := data.get("step")) is not int or step - 1 not in places:
            return Progress(result)
        return Progress(result, places[step - 1] + 1, str(data.get("moves", "")))

    def keep(self, progress: Progress) -> None:
        if progress == self._saved:
            return
        place = {"step": progress.step, "moves": progress.moves, "keys": self._keys}
        text = json.dumps(result_data(progress.result) | place, indent=1) + "\n"
        try:
            self._set_aside_other_work(progress.result)
            save_as(RESULT, self.path, text)
        except PatienceError as error:
            self.problem = f"Your progress is not being saved. {error}"
        else:
            self._known, self._saved, self.problem = text, progress, None

    def _set_aside_other_work(self, result: LessonResult) -> None:
        if holds(self.path, self._known) or not (text := text_of(self.path)).strip():
            return
        found, old = self._read(self.path, result), LessonResult.load(self.path)
        is_whole = found and found.result.steps_done == old.steps_done
        if not (found and is_whole and includes(result, found.result)):
            copy = write_numbered(self.path, text, reuse=True)
            self.notice = f"{self.path.name} held other work, which is now in {copy.name}."


def _key(exercise: Exercise) -> str:
    """A step is known by its game, its cards and its title, or its text if it has no title."""
    step = exercise.step
    known_by = f"{step.title or reflowed(step.text)}\n{write_position(exercise.dealt)}"
    return hashlib.sha256(known_by.encode(errors="replace")).hexdigest()[:12]


def _places(old: Iterable[str], new: Iterable[str]) -> dict[int, int]:
    """Where each old step is now, since a teacher may add some."""
    by_key = defaultdict[str, list[int]](list)
    for index, key in enumerate(new):
        by_key[key].append(index)
    return {at: by_key[key].pop(0) for at, key in enumerate(old) if by_key[key]}
