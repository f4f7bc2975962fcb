"""A game of real cards, played beside an ordinary one that stands for the player's table."""

import re

import patience_widget as pw
from patience_widget.engine.effects import movements
from patience_widget.play.game import timeline_of
from patience_widget.play.state import position_of


class Beside:
    def __init__(self, rules, seed):
        self.ordinary, self.real = pw.Game(rules, seed), pw.Game(rules, real=True)
        self.told = list(named_in(str(self.real.state)))  # those that the rules pick out
        dealt = timeline_of(self.ordinary).dealt
        self._stops = [dealt, *(step.after for step in movements(dealt))]

    def join_late(self):
        """Begin the real game again, from the position that the ordinary one has reached."""
        self.real = pw.Game(typed(self.ordinary.state), real=True)
        self.told = list(named_in(str(self.real.state)))
        self._stops = [position_of(self.ordinary.state)]
        return self

    def play(self, move):
        self.ordinary.play(move)
        self.real.play(move)
        shift, before, *_ = timeline_of(self.ordinary).entries[-1]
        self._stops = [step.after for step in movements(before, shift)]

    def looks(self):
        """The cards that the real game is asking for, as the player would read them."""
        waiting = position_of(self.real.state)
        table, piles = waiting.table, waiting.piles
        if table.first_card_starts and not waiting.base_rank:
            return [next(filter(None, self._stops[0].piles[table.foundations.start :]))[0]]
        # Compulsory moves wait for the cards, so the ordinary game may be further on.
        stop = next(
            each
            for each in self._stops
            if table.mechanic == "grid" or list(map(len, each.piles)) == list(map(len, piles))
        )
        lying = ((stop.piles[table.places[name]], height) for name, height in self.real.untold)
        return [pile[height] if pile else pw.Card("AH") for pile, height in lying]

    def tell(self, check=lambda: None, tops_only=False):
        while untold := self.real.untold:
            check()
            cards, top = self.looks(), len(self.real.state.waste) - 1
            for at, (name, height) in enumerate(untold[: len(cards)]):
                cards[at] = "?" if tops_only and name == "W" and height < top else cards[at]
            self.real.reveal(cards)
            self.told += cards
        return self


def typed(state):
    """A position as a player who came late would type it, with ? for each card out of sight."""
    table = position_of(state).table
    lines = [line for line in str(state).splitlines() if line.split(":")[0] not in table.places]
    for name, place in table.places.items():
        cards, hidden = list(map(str, state.pile(name))), state.hidden(name)
        if place in (table.waste, table.hole, table.discard):
            cards[:-1] = "?" * len(cards[:-1])
        elif hidden:
            cards[:hidden] = ["[", *"?" * hidden, "]"]
        elif len(cards) > 1 and table.specs[place].face_down:
            cards.insert(0, "[]")
        lines.append(" ".join([f"{name}:", *cards]))
    return "\n".join(line for line in lines if not line.startswith("shuffle"))


def named_in(text):
    """The cards that some text names, in any of the ways that the package writes them."""
    names = re.findall(r"(?<![\w#.])(?:10|[2-9AJQK])[♣♠♥♦]|(?<![\w#.])[2-9ATJQK][CSHD]\b", text)
    return set(map(pw.Card, names))
