"""A lesson's autosave: the learner's result, and the place that they have reached."""

import json
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from ..engine.errors import PatienceError
from ..formats.file_kinds import RESULT, save_as
from ..formats.files import FilePath, read_text, to_path
from ..formats.numbered_copies import holds, text_of, write_numbered
from ..formats.toml_and_json import read_data, unpasted
from .results import LessonResult, StepResult, includes, result_data


class Progress(NamedTuple):
    result: LessonResult
    step: int = 1
    moves: str = ""  # made in that step


class ProgressFile:
    """It is a result like any other, with two more fields. `problem` says why it is behind."""

    def __init__(self, path: FilePath) -> None:
        self.path = to_path(path).absolute()
        self.problem: str | None = None
        self.notice = ""  # to tell the learner once
        self._known = ""  # the file's text when this board last read or wrote it
        self._saved: Progress | None = None

    def resume(self, fresh: LessonResult) -> Progress:
        """Raises an error if the file is there but cannot be read."""
        if not text_of(self.path).strip():
            return Progress(fresh)
        old, text = LessonResult.load(self.path), read_text(self.path)
        if old.lesson != fresh.lesson or len({old.learner, fresh.learner} - {""}) > 1:
            return Progress(fresh)
        places = _places(old.steps, fresh.steps)
        steps = list(fresh.steps)
        for was, now in places.items():
            steps[now] = old.steps[was]
        result = replace(fresh, learner=fresh.learner or old.learner, steps=tuple(steps))
        if result.steps_done == old.steps_done:
            self._known = text_of(self.path)
        data = read_data(unpasted(text), is_json=True)
        assert isinstance(data, dict)
        if type(step := data.get("step")) is not int or step - 1 not in places:
            return Progress(result)
        return Progress(result, places[step - 1] + 1, str(data.get("moves", "")))

    def keep(self, progress: Progress) -> None:
        if progress == self._saved:
            return
        data = result_data(progress.result) | {"step": progress.step, "moves": progress.moves}
        text = json.dumps(data, indent=1) + "\n"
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
        if not includes(result, LessonResult.load(self.path)):
            copy = write_numbered(self.path, text, reuse=True)
            self.notice = f"{self.path.name} held other work, which is now in {copy.name}."


def _places(old: tuple[StepResult, ...], new: tuple[StepResult, ...]) -> dict[int, int]:
    """Where each old step is now. Steps are known by title, so a teacher may add some."""
    by_title = defaultdict[str, list[int]](list)
    for index, step in enumerate(new):
        by_title[step.title].append(index)
    return {at: by_title[step.title].pop(0) for at, step in enumerate(old) if by_title[step.title]}
