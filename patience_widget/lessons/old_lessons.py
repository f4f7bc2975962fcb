"""A step's cards as release 0.1.0 read them, for a lesson whose goals depend on that."""

import dataclasses

from ..formats.decks import read_cards
from ..formats.positions import read_position, write_position
from ..play.rules import Rules
from .exercise import lesson_rules
from .step import Step


def as_first_read(step: Step, rules: Rules) -> Step:
    """A deck was never piles, and a typed run lay face down under its top card."""
    if isinstance(step.deck, str) and "\n" in step.deck:
        return dataclasses.replace(step, deck=" ".join(map(str, read_cards(step.deck))))
    if isinstance(step.position, str):
        rules = rules if step.game is None else lesson_rules(step.game, rules)
        first = read_position(step.position, True, rules, show_runs=False)
        if first != read_position(step.position, True, rules):
            return dataclasses.replace(step, position=write_position(first))
    return step
