"""How a class did at each step of its lessons."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from .results import LessonResult, StepResult


class StepRow(NamedTuple):
    lesson: str
    step: int
    title: str
    learners: int
    done: int
    found_hard: int
    tries: int
    help_used: int


def step_rows(results: Iterable[LessonResult]) -> list[StepRow]:
    by_step = defaultdict[tuple[str, int, str], list[StepResult]](list)
    for result in results:
        for number, step in enumerate(result.steps, start=1):
            by_step[result.lesson, number, step.title].append(step)
    return [
        StepRow(
            *key,
            learners=len(steps),
            done=sum(step.done for step in steps),
            found_hard=sum(map(_was_hard, steps)),
            tries=sum(step.tries for step in steps),
            help_used=sum(step.help_used for step in steps),
        )
        for key, steps in sorted(by_step.items())
    ]


def hardest(rows: Iterable[StepRow]) -> list[StepRow]:
    """Those that anyone found hard, the hardest first."""
    hard = (row for row in rows if row.found_hard)
    return sorted(hard, key=lambda row: (-row.found_hard / row.learners, -row.tries))


def _was_hard(step: StepResult) -> bool:
    """Doing a step is one try, so any more is a try that failed."""
    return step.help_used > 0 or step.tries > step.done
