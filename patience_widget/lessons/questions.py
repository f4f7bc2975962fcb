"""A step's question, which asks for a card, a pile, a number or a choice."""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple

from ..engine.cards import find_card, pretty
from ..engine.description import Table
from ..engine.errors import BadValue, listed, quoted

Kind = Literal["card", "pile", "number", "choice"]

_MOST_CHOICES = 12
_LONGEST_ANSWER = 200
_DIGITS = r"[0-9]{1,15}"
_FRACTION = re.compile(rf"(-?{_DIGITS}) ?(?:/|in|out of) ?(0*[1-9][0-9]{{0,14}})")
_DECIMAL = re.compile(rf"(-?(?:{_DIGITS}(?:\.{_DIGITS})?|\.{_DIGITS})) ?(%?)")
_EXPECTED = {
    "card": "Click a card, or type its rank and its suit.",
    "pile": "Click a pile, or type its name or number.",
    "number": "Answer with a number, such as 3, 0.25, 1/4 or 25%.",
}


class Question(NamedTuple):
    """Each answer is held in the one spelling that `spelled` gives."""

    table: Table
    kind: Kind
    choices: tuple[str, ...]
    right: tuple[str, ...] = ()
    replies: Mapping[str, str] = {}

    def spelled(self, answer: object) -> str:
        if (spelling := _spelled(self, answer)) is None:
            raise BadValue(_EXPECTED.get(self.kind) or f"Choose {_one_of(self.choices)}.")
        return spelling

    def is_right(self, answer: str) -> bool:
        return any(self._agree(answer, each) for each in self.right)

    def reply(self, answer: str) -> str:
        """What to say to a wrong answer."""
        replies = (text for wrong, text in self.replies.items() if self._agree(answer, wrong))
        return next(replies, f"Not {self.words(answer)}. {self._advice(answer)}")

    def words(self, answer: str) -> str:
        if self.kind == "pile":
            return self.table.spoken(self.table.places[answer])
        return f"“{answer}”" if self.kind == "choice" else answer

    def _advice(self, answer: str) -> str:
        """A number may be right but for the way that it is written."""
        if self.kind == "number" and _DECIMAL.fullmatch(answer):
            if "%" not in answer and self.is_right(f"{answer}%"):
                return "If you mean a percentage, add %."
            if any(_rounds_to(each, answer, fewest_figures=1) for each in self.right):
                return "That is close: give more figures, or a fraction."
        return "Try again."

    def _agree(self, one: str, other: str) -> bool:
        if self.kind != "number":
            return one == other
        return _rounds_to(one, other) or _rounds_to(other, one)


def read_question(
    table: Table, answer: object, choices: Sequence[object], wrong: Mapping[str, str]
) -> Question:
    """The answer shows what is asked for. Any one of a list of answers is right."""
    several = isinstance(answer, Iterable) and not isinstance(answer, str | Mapping)
    answers = list(answer) if several else [answer]  # type: ignore[call-overload]
    options = _checked_choices(choices)
    kinds: Sequence[Kind] = ["choice"] if options else ["number", "pile", "card"]
    for question in (Question(table, kind, options) for kind in kinds if answers):
        if all(_spelled(question, each) for each in answers):
            question = question._replace(right=tuple(map(question.spelled, answers)))
            return question._replace(replies=_replies(question, wrong))
    wanted = _one_of(options) if options else "a card, a pile of this game or a number"
    advice = "" if options else " For any other answer, give choices."
    raise BadValue(f"It must be {wanted}, not {quoted(answer)}.{advice}")


def _checked_choices(choices: object) -> tuple[str, ...]:
    if isinstance(choices, str) or not isinstance(choices, Sequence):
        raise BadValue(f"Its choices must be in a list, not {quoted(choices)}.")
    texts = tuple(" ".join(str(each).split()) for each in choices[: _MOST_CHOICES + 1])
    if len(texts) == 1 or len(texts) > _MOST_CHOICES:
        raise BadValue(f"It must have from 2 to {_MOST_CHOICES} choices.")
    if not all(0 < len(each) <= _LONGEST_ANSWER for each in texts):
        raise BadValue(f"Each choice must have from 1 to {_LONGEST_ANSWER} characters.")
    if len({each.casefold() for each in texts}) < len(texts):
        raise BadValue("Two of its choices are the same.")
    return texts


def _replies(question: Question, wrong: Mapping[str, str]) -> dict[str, str]:
    for answer in wrong:
        if not (spelling := _spelled(question, answer)):
            raise BadValue(f"It asks for a {question.kind}, and {quoted(answer)} is not one.")
        if question.is_right(spelling):
            raise BadValue(f"{answer} is right, so it cannot be a wrong answer.")
    return {question.spelled(answer): text for answer, text in wrong.items()}


def _spelled(question: Question, answer: object) -> str | None:
    if len(text := " ".join(str(answer).split())) > _LONGEST_ANSWER:
        return None
    if question.kind == "choice":
        return next((c for c in question.choices if c.casefold() == text.casefold()), None)
    if question.kind == "card":
        return pretty(card) if (card := find_card(text)) else None
    if question.kind == "pile":
        table, typed = question.table, text.casefold().removeprefix("the ")
        for name, place in table.places.items():
            spoken = table.spoken(place).casefold().removeprefix("the ")
            if name.casefold() in (typed, f"t{typed}") or typed == spoken:
                return name
        return None
    text = f"{answer:.15f}".rstrip("0").rstrip(".") if isinstance(answer, float) else text.lower()
    text = re.sub(r"(?<=[1-9]),(?=[0-9]{3}\b)", "", text).replace(",", ".")
    text = text.replace("\N{MINUS SIGN}", "-")
    return text if _FRACTION.fullmatch(text) or _DECIMAL.fullmatch(text) else None


def _value(number: str, fewest_figures: int = 2) -> tuple[Fraction, Fraction]:
    """A number, and how far off it may be: a decimal with two figures or more may be rounded."""
    if fraction := _FRACTION.fullmatch(number):
        return Fraction(int(fraction[1]), int(fraction[2])), Fraction(0)
    digits, unit = number.rstrip(" %"), Fraction(1, 100 if "%" in number else 1)
    _, figures, exponent = Decimal(digits).as_tuple()
    is_rounded = len(figures) >= fewest_figures and ("." in number or "%" in number)
    return Fraction(digits) * unit, is_rounded * unit * Fraction(10) ** int(exponent) / 2


def _rounds_to(exact: str, rounded: str, fewest_figures: int = 2) -> bool:
    value, slack = _value(rounded, fewest_figures)
    target = _value(exact)[0]
    return abs(target - value) <= slack * (target.denominator > 1 and value.denominator > 1)


def _one_of(choices: Sequence[str]) -> str:
    return listed([quoted(each) for each in choices], "or")
