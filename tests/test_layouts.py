"""Whatever the rules, every card lies on the table, and no pile lies over another."""

import math
import random
from itertools import combinations, pairwise

import patience_widget as pw
from patience_widget.engine.compiler import table_for
from patience_widget.picture.board_fit import fits
from patience_widget.picture.card_spots import spots
from patience_widget.picture.layouts.choice import layout_for

from .strategies import house_rules


def box(table, place, centre, room):
    """All that a long pile covers."""
    cards = 1 if place == table.stock else 30
    xs, ys, _ = zip(*spots(table, place, cards, 0, room), strict=True)
    x, y = centre
    return x + min(xs) - 50, y + min(ys) - 70, x + max(xs) + 50, y + max(ys) + 70


def test_piles_keep_apart_and_on_the_table():
    dice = random.Random(1)
    for rules in [*pw.GAMES.values(), *(house_rules(dice) for _ in range(300))]:
        table = table_for(rules)
        if rules.layout == "circle" and not rules.mechanic:
            continue  # its rays are turned
        layout = layout_for(table)
        as_drawn = layout.wide._replace(rooms={at: lie.room for at, lie in layout.places.items()})
        for width, height, centres, _, rooms in (as_drawn, *(fit for fit, _ in fits(table))):
            boxes = {at: box(table, at, centres[at], rooms.get(at, 0)) for at in table.everywhere}
            for left, top, right, bottom in boxes.values():
                assert 0 <= left < right <= width, rules
                assert 0 <= top < bottom <= height, rules
            for (one, a), (other, b) in combinations(boxes.items(), 2):
                is_meant = other in table.specs[one].covered_by or (
                    rules.foundations == "whole-suits" and one in table.foundations
                )
                apart = a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
                assert apart or is_meant, (rules, table.names[one], table.names[other])


def test_a_face_up_reserve_shows_every_card_in_a_circle():
    table = table_for(pw.GAMES["corona"].replace(reserve=8, reserve_face_up=True))
    place = table.names.index("R")
    for arrangement, _ in fits(table):
        lying = spots(table, place, 8, 0, arrangement.rooms[place])
        assert min(math.dist(one[:2], other[:2]) for one, other in pairwise(lying)) > 20
