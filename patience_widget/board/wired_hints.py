"""A hint in the form that the page reads: its reason, its arrow and its runners-up."""

from ..engine.masking import has_secrets
from ..engine.position import Position
from ..picture.card_spots import arrow_of
from ..solver.hints import Hint, first_step
from ..words.narration import caption
from .wire import Json

_SEEN_ONLY = "From the cards that you have seen."
_PEEKING = "This looks at the hidden cards."
_KNOWN_TO_LOSE = "Review saw the hidden cards, and found that this loses. Hints do not see them."


def wired_hint(
    hint: Hint | None, position: Position, peeks: bool, with_others: bool, losing: object
) -> Json:
    """With no hint, the line has come to its end in `position`."""
    if hint is None:
        text = "That wins the game." if position.is_won() else "The line ends here."
        return {"text": text, "basis": "", "arrow": None, "others": []}
    arrow, names = None, position.table.names
    if step := first_step(hint):
        source, target, size = arrow_of(*step)
        arrow = (names[source], names[target], size)
    basis = _PEEKING if peeks else _KNOWN_TO_LOSE if step and hint.move == losing else _SEEN_ONLY
    return {
        "text": hint.reason,
        "chance": hint.chance,
        "basis": basis * has_secrets(position),
        "arrow": arrow,
        "others": _others(hint) if with_others else [],
    }


def _others(hint: Hint) -> list[Json]:
    """Moves of twin cards would read alike, so they get their piles too."""
    steps = [step for each in (hint, *hint.alternatives) if (step := first_step(each))]
    captions = [caption(*step) for step in steps]
    return [
        _other(other) | {"caption": text + f" ({other.move})" * (captions.count(text) > 1)}
        for other, text in zip(hint.alternatives, captions[1:], strict=True)
    ]


def _other(hint: Hint) -> Json:
    step, move = first_step(hint), hint.move
    assert step is not None
    assert move is not None
    request = {"action": "move", "source": move.source, "target": move.target, "count": move.count}
    return {
        "reason": hint.reason,
        "chance": hint.chance,
        "move": {"action": "stock"} if step[1] in step[0].table.stock_moves else request,
    }
