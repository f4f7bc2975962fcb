"""The answer in a request from the page: typed, chosen by its number, or pointed at."""

from ..board.requests import Request
from ..engine.errors import PatienceError, whole_number
from ..engine.position import Position
from ..formats.notation import place_named
from .questions import Question


def answer_in(request: Request, question: Question | None, shown: Position, peek: bool) -> object:
    if question and (index := request.optional("choice", int)) is not None:
        return question.choices[whole_number("choice", index, 0, len(question.choices) - 1)]
    if (pile := request.optional("pile", str)) is None:
        return request.optional("text", str)
    if question is None or question.kind == "pile":
        return pile
    place = place_named(shown.table, pile)
    cards = shown.piles[place][0 if peek else shown.face_down(place) :]
    if not 1 <= (depth := request.get("depth", int)) <= len(cards):
        raise PatienceError("Choose a card that is face up.")
    return cards[-depth]
