"""A learner's copy of a step. It has no solution, and what marks the learner cannot be read."""

import base64
import json
from collections.abc import Mapping
from typing import Any

from ..engine.errors import BadValue

MARKING = "marking"
_TELLING = ("goal", "answer", "wrong", "success")


def for_learners(step: Mapping[str, Any]) -> dict[str, Any]:
    """Scrambled against a glance, not a program: the lesson itself has to read it."""
    plain = {name: value for name, value in step.items() if name not in (*_TELLING, "solution")}
    if telling := {name: step[name] for name in _TELLING if name in step}:
        plain[MARKING] = base64.b64encode(json.dumps(telling).encode()).decode()
    return plain


def unscrambled(step: Mapping[str, Any]) -> dict[str, Any]:
    fields = dict(step)
    try:
        return {**json.loads(base64.b64decode(fields.pop(MARKING), validate=True)), **fields}
    except (TypeError, ValueError, RecursionError):
        raise BadValue("Its marking is damaged. Ask for another copy of the lesson.") from None
