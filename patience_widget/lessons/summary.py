"""What a lesson says at its end, and the file that the learner hands in."""

import json
from itertools import groupby

from ..board.game_files import file_stem
from ..board.wire import Json
from ..engine.errors import listed
from .results import LessonResult, result_data


def summary(result: LessonResult) -> str:
    left = [number for number, step in enumerate(result.steps, start=1) if not step.done]
    if not left:
        return f"You have finished the lesson: {result}."
    return f"{result}. Still to do: step{'s' * (len(left) > 1)} {_spans(left)}."


def handing_in(result: LessonResult) -> Json:
    """As the page downloads it."""
    name = file_stem(result.learner[:40], result.lesson[:60], "result")
    return {"name": f"{name}.json", "text": json.dumps(result_data(result), indent=1) + "\n"}


def _spans(numbers: list[int]) -> str:
    spans = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        spans += run if len(run) < 3 else [f"{run[0]} to {run[-1]}"]
    return listed(spans, "and")
