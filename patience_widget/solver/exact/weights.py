"""What the search takes a position's faults to cost."""

from typing import NamedTuple

from ...engine.description import Table


class Weights(NamedTuple):
    """A card is *near* if few cards must go up before it can, and *ready* if none must."""

    card_left: int  # each card that is not out
    concealed: int  # each card in the reserve or face down
    heap: int  # each card on the waste, if redeals are limited
    breaks: int  # each tableau card that does not follow the one under it
    bends: int  # each change of direction in a run
    blocking: int  # each card of a run that lies on a nearer one
    buried: int  # each tableau card that lies above a ready one
    dug: int  # each break, by the nearness of the nearest card under it
    smothered: int  # each waste card, by how much nearer a card under it is
    pile: int  # each pile that is not empty
    no_gap: int
    no_second_gap: int
    cell: int  # each cell in use
    mixed: int  # each break that is a legal build all the same
    tall: int  # each pile, by the square of its size
    move: int  # each move made, which keeps lines short; it counts four times


# The second and third were fitted by hill climbing on the positions needed for 150 deals each.
_USUAL = Weights(40, 60, 60, 40, 10, 10, 10, 2, 2, 30, 30, 10, 20, 0, 0, 1)
_FACE_DOWN = Weights(73, 28, 60, 17, 13, 6, 21, 4, 1, 40, 24, 10, 48, 0, 0, 0)
_NO_STOCK = Weights(72, 24, 0, 67, 10, 5, 27, 2, 0, 32, 12, 14, 81, 0, 0, 11)
_WHOLE_SUITS = Weights(12, 50, 0, 100, 0, 0, 0, 0, 0, 40, 30, 10, 40, -50, 0, 1)
_CLEARING = Weights(40, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 10, 0, 4, 0)
_OUTRANKED = Weights(40, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1)
_ANY_BUILD = Weights(40, 0, 400, 0, 0, 60, 30, 0, 0, 0, 0, 0, 0, 0, 1, 0)
# For a position that is about to be shuffled.
CARDS_OUT = Weights._make([200, *[0] * 14, 1])


def weights_for(table: Table) -> Weights:
    spec = table.tableau_spec
    if table.removes == "whole-suits":
        return _WHOLE_SUITS
    if not table.foundation:
        return _OUTRANKED if table.removes == "outranked" else _CLEARING
    if spec.builds and not spec.builds.steps:
        return _ANY_BUILD
    if spec.face_down:
        return _FACE_DOWN
    return _NO_STOCK if table.turn is None else _USUAL
