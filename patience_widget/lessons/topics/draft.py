"""`Draft`: a step that is being written. The engine checks each thing that it claims."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ...engine.cards import Card, Pile, pretty
from ...engine.description import Shift, Table
from ...engine.effects import due_shift, shifted
from ...engine.errors import PatienceError
from ...engine.legality import broken_clause, is_legal
from ...engine.lines import Line
from ...engine.position import Position
from ...formats.notation import line_text, move_text
from ...play.rules import public_rules
from ...play.state import state_of
from ...words.passage import Passage
from ...words.rules_text import guide
from ..exercise import prepare, reflowed
from ..replies import teachers_reply
from ..step import Step
from .filling import filled
from .sketch import Sketch, Unfit

_CARD = re.compile(r"\b[A2-9TJQK][CSHD]\b")  # as a card comes out in an f-string


class Page(NamedTuple):
    step: Step
    rules: tuple[str, ...]  # the passages of the rules text that it teaches


class _Temptation(NamedTuple):
    shift: Shift
    answer: str
    rule: str
    after: int


class Draft(Sketch):
    def __init__(self, dealt: Position, dice: random.Random, fussy: bool) -> None:
        super().__init__(dealt, dice, fussy)
        self.words, self.spec = self.table.words, self.table.tableau_spec
        self.start: Position | None = None  # if it is not to be made from the sketch
        self.compels = False  # whether a compulsory move is the point
        self._taught: list[str] = []
        self._temptations: list[_Temptation] = []

    def teaches(self, *patterns: str) -> str:
        """The passages of the rules text that match, which this step must then put across."""
        texts = [each.text for each in passages(self.table)]
        found = [text for each in patterns for text in texts if re.search(each, text)]
        self._taught += found
        return " ".join(dict.fromkeys(found))

    def free_cards(self) -> str:
        if self.spec.capacity == 1:
            return "any uncovered card"
        return f"the {self.words.top_card} of any {self.words.pile}"

    def tempt(self, shift: Shift | None, answer: str, rule: str = "", after: int = 0) -> None:
        """Answer a move that breaks a `rule`, or with none a legal one, after so many moves."""
        if shift:
            self._temptations.append(_Temptation(shift, answer, rule, after))

    def task(self, title: str, text: str, success: str, *ways: Sequence[Shift | None]) -> Page:
        """A step that is done by any of the `ways`."""
        start = self.start or filled(self)
        lines = [self._line(start, way) for way in ways]
        goals = [line_text(self.table, line.shifts) for line in lines]
        tempting = [each for each in self._temptations if self._tempts(lines[0], each)]
        step = Step(
            worded(text),
            title=title,
            position=state_of(start),
            goal=goals[0] if len(goals) == 1 else tuple(goals),
            wrong={_move_text(self.table, each.shift): worded(each.answer) for each in tempting},
            success=worded(success),
            highlight=" ".join(dict.fromkeys(self._lit(text, lines))),
        )
        try:
            replies = prepare(step, public_rules(self.table.rules), None).replies
        except PatienceError:
            raise Unfit from None
        for shift, answer, _, after in tempting:
            if teachers_reply(replies, lines[0].positions[after], shift) != worded(answer):
                raise Unfit
        return Page(step, tuple(self._taught))

    def _line(self, start: Position, way: Sequence[Shift | None]) -> Line:
        line = Line(start)
        if due_shift(start) or start.is_won() or not all(map(line.play, way)):
            raise Unfit
        compelled = any(map(due_shift, map(shifted, line.positions, line.shifts)))
        if compelled != self.compels and (self.fussy or self.compels):
            raise Unfit
        if self.fussy and line.end.is_won():
            raise Unfit
        return line

    def _tempts(self, line: Line, temptation: _Temptation) -> bool:
        shift, _, rule, after = temptation
        position = line.positions[after]
        if not rule:
            holds = is_legal(position, shift)
        elif shift.size > len(position.piles[shift.source]) and shift != self.table.redeal:
            holds = False
        else:
            clause = broken_clause(position, shift)
            holds = bool(clause and re.search(rule, clause.sentence))
        if self.fussy and not holds:
            raise Unfit
        return holds

    def _lit(self, text: str, lines: list[Line]) -> Iterator[str]:
        """The cards that the text names, and the stock or an empty pile if the goal uses it."""
        start, names = lines[0].positions[0], self.table.names
        for card in map(Card.parse, _CARD.findall(text)):
            showing = [at for at in self.table.everywhere if card in _on_show(start, at)]
            meant = [place for place in showing if card in self.tops.get(place, ())]
            in_play = [place for place in meant if place not in self.table.foundations]
            yield from (f"{names[place]}:{card}" for place in in_play or meant or showing)
        for line in lines:
            for shift in line.shifts:
                if shift in self.table.stock_moves:
                    yield "S"
                elif not start.piles[shift.target]:
                    yield names[shift.target]


Topic = Callable[[Draft], Page | None]


def passages(table: Table) -> list[Passage]:
    """The rules of play. Those that the rules text leaves out as obvious are left out here."""
    return [each for section in guide(table)[2:] for each in section.passages if not each.obvious]


def worded(text: str) -> str:
    text = _CARD.sub(lambda match: pretty(Card.parse(match[0])), text)
    return reflowed(text)


def _on_show(position: Position, place: int) -> Pile:
    cards = position.piles[place][position.face_down(place) :]
    return cards[-1:] if place in position.table.out_places else cards


def _move_text(table: Table, shift: Shift) -> str:
    """With its count and its own pile, since an illegal move could be read in several ways."""
    if shift in table.stock_moves or (table.is_pair(shift) and shift.size == 1):
        return move_text(table, shift)
    return f"{table.names[shift.source]}-{table.names[shift.target]}x{shift.size}"
