"""A game of real cards, played beside an ordinary one that stands for the player's table."""

import patience_widget as pw
from patience_widget.engine.effects import movements
from patience_widget.play.game import timeline_of
from patience_widget.play.state import position_of


class Beside:
    def __init__(self, rules, seed):
        self.ordinary, self.real = pw.Game(rules, seed), pw.Game(rules, real=True)
        self.told = []
        dealt = timeline_of(self.ordinary).dealt
        self._stops = [dealt, *(step.after for step in movements(dealt))]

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

    def tell(self, check=lambda: None):
        while self.real.untold:
            check()
            self.real.reveal(cards := self.looks())
            self.told += cards
        return self
