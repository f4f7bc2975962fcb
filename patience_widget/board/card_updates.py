"""Turns whatever has happened to a game since the last scene into the next scene."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count

from ..engine.effects import Movement, movements
from ..engine.errors import counted
from ..engine.position import Position
from ..picture.card_spots import place_art, place_label
from ..play.timeline import Timeline
from ..words.narration import caption, goal, narrate, standing
from ..words.rules_text import rule_compelling
from .real_tags import RealTags
from .wire import Json, TaggedCards, WirePiles, choices, patch

# A longer line of play is shown as one jump.
_MOST_ANIMATED_MOVES = 150
_MOST_NARRATED_STEPS = 8
_deal_ids = count(1)


class CardUpdates:
    """Remembers what the page was last shown of one deal."""

    def __init__(self, timeline: Timeline, earlier: CardUpdates | None = None) -> None:
        """With `earlier` updates, their cards stay on the table and glide to their new places."""
        self.deal_id: int = earlier.deal_id if earlier else next(_deal_ids)
        self._timeline = timeline
        tagged = TaggedCards if timeline.shuffles is None else RealTags
        self.cards: TaggedCards = earlier.cards if earlier else tagged(timeline.dealt)
        self._entries: list[Movement] = []
        self._cursor: int | None = 0 if earlier else None

    def advance(self, pictures: Sequence[Position], whole_list: bool, peek: bool) -> Json:
        """The last picture is the game's position, or one that a hint or a lesson shows instead.

        Any before it lead up to it, in place of the game's own steps.
        """
        *stops, position = pictures
        timeline = self._timeline
        entries = timeline.entries
        kept = min(len(self._entries), len(entries))
        while kept and self._entries[kept - 1] is not entries[kept - 1]:
            kept -= 1
        happened, said = self._news(kept)
        if self._cursor is not None and self.cards.position == position:
            happened = []  # a preview has shown them
        if stops:
            happened, said = [], ""
        elif happened:
            stops = [timeline.dealt] * (self._cursor is None) + [s.after for s in happened[:-1]]
        frames = self._frames(stops, position)
        compelled = [rule_compelling(position.table, s.shift) for s in happened if s.compulsory]
        self.cards.show_hidden(peek)
        self._entries[kept:] = entries[kept:]
        self._cursor = timeline.cursor
        first = 0 if whole_list else kept
        table, places = position.table, position.table.places
        changing = (
            *table.of("stock") * bool(table.redeals),
            *table.of("foundation") * table.base_chosen,
        )
        return {
            "deal": self.deal_id,
            "piles": self.cards.piles,
            "frames": frames,
            "labels": {
                name: label for name in places if (label := place_label(position, places[name]))
            },
            "outlines": {table.names[at]: place_art(position, at) for at in changing},
            **choices(position),
            "goal": goal(position),
            "standing": standing(position),
            "said": said,
            "rule": compelled[-1] if compelled else None,
            "cursor": timeline.cursor,
            "list": (first, [caption(entry.before, entry.shift) for entry in entries[first:]]),
        }

    def _news(self, kept: int) -> tuple[list[Movement], str]:
        """The steps since the last scene, if this one lies straight ahead, and words for them."""
        timeline, shown = self._timeline, self._cursor
        cursor = timeline.cursor
        if shown is None and not cursor:
            happened = list(movements(timeline.dealt))
            return happened, " ".join(["Dealt.", *map(narrate, happened)])
        if shown is not None and shown <= kept and 0 <= cursor - shown <= _MOST_ANIMATED_MOVES:
            line = timeline.entries[shown:cursor]
            happened = [step for entry in line for step in movements(entry.before, entry.shift)]
            if len(line) > 1 and len(happened) > _MOST_NARRATED_STEPS:
                return happened, f"Made {counted(len(line), 'move')}."
            return happened, " ".join(map(narrate, happened))
        if shown == cursor + 1 and shown <= kept:
            undone = timeline.entries[cursor]
            return [], f"Took back: {caption(undone.before, undone.shift)}."
        if shown is not None and shown > kept and cursor == kept + 1:  # after going back
            entry = timeline.entries[kept]
            return [], " ".join(map(narrate, movements(entry.before, entry.shift)))
        return [], f"At move {cursor}." if cursor else "Back at the deal."

    def _frames(self, stops: list[Position], position: Position) -> list[Json]:
        """The pictures on the way to `position`, each as a change from the one before."""
        shown: WirePiles = {} if self._cursor is None else self.cards.piles
        frames = []
        for stop in stops:
            self.cards.move_to(stop)
            frames.append(patch(shown, self.cards.piles))
            shown = self.cards.piles
        self.cards.move_to(position)
        return frames
