"""The pad of a game of real cards: what it asks, and what the player's answers do."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ..engine.cards import PASSED, Card, pretty
from ..engine.effects import Movement
from ..engine.errors import BadValue, PatienceError
from ..engine.real_deal import GAP, is_blank
from ..engine.untold import Slot, asked, in_play_blanks, may_pass
from ..play.real_timeline import RealTimeline
from ..play.telling import Knowledge
from ..solver.untold import lacks
from ..words.narration import narrate
from ..words.real_cards import card_at, laying_out
from .model import BoardModel
from .requests import Request
from .wire import Json, TaggedCards

ANSWERS = ("tell", "untell", "pick", "correct", "next_twin")

_Button = tuple[str, Json]  # a label, and the request that it sends


class Teller:
    def __init__(self, board: BoardModel, timeline: RealTimeline, cards: TaggedCards) -> None:
        self._board, self._timeline, self._cards = board, timeline, cards
        self._known = timeline.knowledge
        self._answers: list[tuple[str, Knowledge]] = []  # each with what was known before it
        self._said = "A new game of real cards." * is_blank(timeline.dealt)
        self._choosing = False  # which card was told wrongly
        self._picked: list[Slot] = []  # a card that the player has chosen, and then its twins
        self._clash: Card | None = None  # one that was refused, having been told elsewhere

    def answer(self, request: Request, play_safe_cards: Callable[[], None]) -> None:
        self._catch_up()
        answers = len(self._answers)
        self._act(request.get("action", str), request)
        if len(self._answers) > answers and self._board.auto_play:
            cursor = self._known.cursor
            play_safe_cards()  # as part of the answer, so that Back takes them back too
            self._known = self._timeline.knowledge
            self._said += "".join(
                f" {narrate(e)}" for e in self._known.entries[cursor : self._known.cursor]
            )

    def _act(self, action: str, request: Request) -> None:
        if action == "untell":
            self._take_back()
        elif action == "pick":
            self._pick(request.get("card", int))
        elif action == "correct":
            self._forget_question()
            self._choosing = request.get("value", bool)
            if text := request.optional("face", str):
                self._choose(Card.parse(text))
        elif action == "next_twin":
            self._picked = self._picked[1:] + self._picked[:1]
        elif (text := request.get("face", str)) == "?":
            self._pass_over()
        elif self._choosing:
            self._choose(Card.parse(text))
        else:
            self._tell(Card.parse(text))

    def wire(self) -> Json:
        self._catch_up()
        said, self._said = self._said, ""
        slot, position = self._in_question(), self._known.position
        possible = self._possible(slot)
        pad = {
            "layout": laying_out(position),
            "question": self._question(slot),
            "note": self._note(),
            "pack": [str(card) for card in sorted(set(position.table.cards), key=_pad_order)]
            * (possible is not None),
            "possible": list(map(str, possible or ())),
            "buttons": list(self._buttons(slot, possible or [])),
            "ring": slot and (position.table.names[slot[0]], self._tag(slot)),
            "picks": [tag for each in self._pickable() if (tag := self._tag(each)) is not None],
        }
        return {"pad": pad} | ({"said": said} if said else {})

    def _catch_up(self) -> None:
        """After a move, or a change from a cell, what was being asked no longer holds."""
        if (now := self._timeline.knowledge).position is not self._known.position:
            self._known, self._answers = now, []
            self._forget_question()

    def _forget_question(self) -> None:
        self._choosing, self._picked, self._clash = False, [], None

    def _waiting(self) -> list[Slot]:
        return asked(self._known.position) or (self._hidden() if self._board.peek else [])

    def _hidden(self) -> list[Slot]:
        """Those that Peek asks for, each pile from the top down."""
        position = self._known.position
        hidden = in_play_blanks(position) if position.cards_left() else []
        return sorted(hidden, key=lambda slot: (slot[0], -slot[1]))

    def _in_question(self) -> Slot | None:
        return None if self._choosing else next(iter(self._picked or self._waiting()), None)

    def _told(self) -> dict[Slot, Card]:
        return {slot: card for slot, card in self._known.slots().items() if card.rank}

    def _pickable(self) -> list[Slot]:
        return list(self._told()) if self._choosing else self._waiting()

    def _possible(self, slot: Slot | None) -> list[Card] | None:
        if self._choosing:
            return list(dict.fromkeys(self._told().values()))
        return slot and self._known.possible(slot, swapping=slot in self._told())

    def _tag(self, slot: Slot) -> int | None:
        """None for a gap in a grid."""
        return next(iter(self._cards.tags[slot[0]][slot[1] :]), None)

    def _pick(self, tag: int) -> None:
        if picked := [slot for slot in self._pickable() if self._tag(slot) == tag]:
            self._forget_question()
            self._picked = picked

    def _choose(self, card: Card) -> None:
        card = GAP if self._is_gap(card) else card
        if not (slots := [slot for slot, each in self._told().items() if each is card]):
            raise BadValue(
                f"{pretty(card)} has not been told. Choose the card as the board has it."
            )
        self._choosing, self._picked = False, slots

    def _tell(self, card: Card) -> None:
        if (slot := self._in_question()) is None:
            raise PatienceError("No card is waiting to be told.")
        name = self._name(card)
        if old := self._told().get(slot):
            known = self._known.corrected(slot, card)
            said = f"Corrected {self._name(old)} to {name}."
            if card not in self._known.possible(slot) and not self._is_gap(card):
                said = f"{_capital(self._name(old))} and {name} have changed places."
            self._learn(known, "that correction", said)
            return
        self._clash = card if card in self._told().values() else None
        known = self._known.told(slot, card)
        steps = _last_steps(known)[len(_last_steps(self._known)) :]
        said = f"{_capital(card_at(self._known.position, slot))} is {name}."
        self._learn(known, name, " ".join([said, *map(narrate, steps)]))

    def _pass_over(self) -> None:
        known = self._known
        for slot in self._passable():
            known = known.told(slot, PASSED)
        if known is not self._known:
            self._learn(
                known, "that answer", "The others will be asked for when they come to the top."
            )

    def _passable(self) -> list[Slot]:
        return [
            slot for slot in asked(self._known.position) if may_pass(self._known.position, slot)
        ]

    def _take_back(self) -> None:
        if not self._answers:
            raise PatienceError("No card has been told since the last move. Use Correct a card.")
        name, known = self._answers.pop()
        self._adopt(known, f"Took back {name}.")

    def _learn(self, known: Knowledge, name: str, said: str) -> None:
        self._answers.append((name, self._known))
        self._adopt(known, said)

    def _adopt(self, known: Knowledge, said: str) -> None:
        self._timeline.learn(known)
        self._known, self._said = self._timeline.knowledge, said
        self._forget_question()

    def _is_gap(self, card: Card) -> bool:
        return self._known.position.table.mechanic == "grid" and card.rank == GAP.rank

    def _name(self, card: Card) -> str:
        return "a gap" if self._is_gap(card) else pretty(card)

    def _question(self, slot: Slot | None) -> str:
        if self._choosing:
            return "Which card is wrong? Choose it here or on the table."
        if slot is None:
            return ""
        where = card_at(self._known.position, slot)
        if old := self._told().get(slot):
            return f"If it is not {self._name(old)}, what is {where}?"
        return f"What is {where}?"

    def _note(self) -> str:
        needed = self._board.peek and lacks(self._known.position)
        return f"Peek needs to know {needed}." if needed else ""

    def _buttons(self, slot: Slot | None, possible: list[Card]) -> Iterator[_Button]:
        board, position, told = self._board, self._known.position, self._told()
        if any(map(self._is_gap, possible)):
            yield "Gap", {"action": "tell", "face": str(GAP)}
        if self._choosing or slot in told:
            if len(self._picked) > 1:
                yield "No, another one", {"action": "next_twin"}
            yield "Cancel", {"action": "correct", "value": False}
            return
        if is_blank(self._known.deal.dealt) and board.allow_picker and not board._is_for_real_cards:
            yield "Deal on screen", {"action": "deal", "real": False}
        if self._answers:
            yield "Back", {"action": "untell"}
        if self._passable():
            yield "Top card only", {"action": "tell", "face": "?"}
        if self._clash:
            request = {"action": "correct", "value": True, "face": str(self._clash)}
            yield f"Correct {self._name(self._clash)}", request
        elif told:
            yield "Correct a card", {"action": "correct", "value": True}
        if board.peek:
            yield "Stop peeking", {"action": "option", "name": "peek", "value": False}
        elif board.allow_peek and self._hidden() and not asked(position):
            yield "Tell hidden cards", {"action": "option", "name": "peek", "value": True}


def _last_steps(known: Knowledge) -> list[Movement]:
    """Those of the last move, or of the deal. A card that is told may let more follow."""
    if not known.cursor:
        return list(known.deal.steps(known.deal.dealt, None))
    last = known.entries[known.cursor - 1]
    return list(known.deal.steps(last.before, last.shift))


def _pad_order(card: Card) -> tuple[int, int]:
    """A row for each suit, black and red in turn."""
    return "SHCD".index(card.suit), card.rank


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
