"""The arrangements that a board may choose among, each cut to the least that it needs."""

from typing import NamedTuple

from ..engine.description import Table
from .art import HEIGHT, STRIP, WIDTH
from .card_spots import spots
from .layouts.choice import layout_for
from .layouts.parts import DOWN, Arrangement

# To make the cards larger, a pile may be left with this much of its room, or of its dealt length.
_LEAST_OF_ROOM, _LEAST_OF_DEAL = 0.6, 0.75
# Where the stock deals onto the piles, they grow far longer, and need more than a picture gives.
_LEAST_OF_ROOM_FOR_ROWS = 1.2
_FOOT = HEIGHT / 2 + 12


class Fit(NamedTuple):
    arrangement: Arrangement  # with the room of every pile that fans
    stretchy: list[int]  # the piles that also take any height that the board has to spare


def fits(table: Table) -> list[Fit]:
    """The best looking comes first."""
    layout = layout_for(table)
    return [_cut(table, each) for each in (layout.wide, *layout.others)]


def _cut(table: Table, arrangement: Arrangement) -> Fit:
    places, centres = layout_for(table).places, arrangement.centres
    rooms = {at: lie.room for at, lie in places.items() if lie.room} | dict(arrangement.rooms)

    def is_lowest(place: int) -> bool:
        x, y = centres[place]
        return not any(abs(x - across) < WIDTH and down > y for across, down in centres.values())

    stretchy = [
        place
        for place, room in rooms.items()
        if places[place].direction == DOWN and room >= STRIP and is_lowest(place)
    ]
    if table.shape == "circle" or not stretchy:
        return Fit(arrangement._replace(rooms=rooms), [])
    least = _LEAST_OF_ROOM_FOR_ROWS if table.turns_onto == "tableau" else _LEAST_OF_ROOM
    for place in stretchy:
        spec = table.specs[place]
        down = (spec.dealt - 1) * spec.face_down if spec.dealt_down is None else spec.dealt_down
        dealt = max(
            (y for _, y, _ in spots(table, place, spec.dealt, down, rooms[place])), default=0
        )
        rooms[place] = max(least * rooms[place], _LEAST_OF_DEAL * dealt)
    lowest = max(y + rooms.get(at, 0) * places[at].direction[1] for at, (_, y) in centres.items())
    rooms |= {place: lowest - centres[place][1] for place in stretchy}
    return Fit(arrangement._replace(height=lowest + _FOOT, rooms=rooms), stretchy)
