"""Hypothesis strategies for rules and for games part-way through."""

import random
from collections import Counter
from contextlib import suppress

from hypothesis import strategies as st

import patience_widget as pw
from patience_widget.engine.compiler import table_for
from patience_widget.solver.exact.prunings import prunings

SWITCHES = {
    "packs": [1, 2],
    "reserve": [0, 3, 13],
    "reserve_face_up": [False, True],
    "cells": [0, 0, 2],
    "piles": [1, 3, 4, 7],
    "depth": [0, 1, 3, "staircase", "all", (1, 4, 2, 3)],
    "face_down": [False, True, (0, 2, 1, 0)],
    "deal_from": ["left", "right"],
    "build": [
        "alternate-colors",
        "same-suit",
        "any-suit",
        "same-color",
        "other-suit",
        "anything",
        "nothing",
    ],
    "direction": ["down", "either"],
    "wrap": [False, True],
    "build_on_base": [False, True],
    "movable": ["run", "pile", "pile-or-card", "card", "supermove", "group", "nothing"],
    "refill": [None, "reserve", "waste"],
    "gaps": ["any", "reserve-or-tableau", "waste", "kings", "nothing"],
    "turn": [1, 2, 3],
    "last_cards": ["together", "singly"],
    "redeals": [None, 0, 2],
    "base_rank": [None, 1, 13],
    "bases_dealt": [False, True],
    "bases_compulsory": [False, True],
    "foundations": [
        "up",
        "up-and-down",
        "whole-suits",
        "steps",
        "hole",
        "waste",
        "pairs",
        "outranked",
    ],
    "duplicate_bases": [False, True],
    "lifts": [False, True],
    "take_back": [False, True],
    "win": ["all", "all", "reserve", "tableau"],
    "scoring": [None, "casino"],
    "layout": ["rows", "circle", "two-rows", "fans", "castle", "wings", "pyramid", "peaks"],
    "vocabulary": [None, "rays"],
    "ranks": [13, 13, 7, 5],
    "suits": [4, 4, 2, 1],
    "deal_pattern": [None, "rows", "tops-last", "backward", "ace-last"],
    "kings_sunk": [False, True],
    "cells_dealt": [0, 1, (0, 1)],
    "reserve_piles": [1, 1, 3],
    "reserve_last": [False, True],
    "reserve_closed": [False, True],
    "together": [
        *[None] * 3,
        "same-suit",
        "alternate-colors",
        "any-suit",
        "same-color",
        "other-suit",
    ],
    "pile_limit": [None, None, 3, 8],
    "turn_onto": ["waste", "piles"],
    "turn_when": ["any-time", "any-time", "no-gaps", "waste-empty"],
    "waste_refills": [False, False, True],
    "stock_face_up": [False, True],
    "redeal_by": ["turning", "gathering", "shuffling"],
    "base_chosen": [False, True],
    "mechanic": [None, "grid", "accordion", "clock"],
}


_NO_MECHANIC = (
    *("deal_from", "deal_pattern", "kings_sunk", "cells_dealt", "reserve_last", "depth", "layout"),
    *("vocabulary", "scoring", "bases_dealt"),
)


def _one_for_each_mechanic():
    """Few of the named games, which between them use every value of every switch that any does."""

    def mechanics(rules):
        # Of a number, all that matters is whether it is none, one or several.
        values = ((name, getattr(rules, name)) for name in SWITCHES)
        return {(name, kind_of(value)) for name, value in values if name not in _NO_MECHANIC}

    def kind_of(value):
        return min(value, 2) if type(value) is int else tuple if type(value) is tuple else value

    games = {name: mechanics(rules) for name, rules in pw.GAMES.items()}
    for name in reversed(list(games)):
        others = set().union(*(each for other, each in games.items() if other != name))
        if games[name] <= others and name not in ("canfield", "corona"):
            del games[name]
    return list(games)


# For the slow tests, which need not go through games that differ only in their mix.
MECHANICS = _one_for_each_mechanic()


def house_rules(dice, switches=SWITCHES, allowed=lambda rules: True):
    """A named game with a few switches thrown, skipping any that would not be playable."""
    rules = dice.choice(list(filter(allowed, pw.GAMES.values())))
    for name in dice.sample(sorted(switches), dice.choice([0, 3, 10, len(switches)])):
        with suppress(pw.PatienceError):
            changed = rules.replace(**{name: dice.choice(switches[name])})
            rules = changed if allowed(changed) else rules
    return rules


def familiar_rules(dice, switches=SWITCHES):
    """Of the kind that the prunings know, and that `plain_search.endgame` can lay out."""
    return house_rules(dice, switches, lambda rules: prunings(table_for(rules)).many_redeals)


def small_rules(dice):
    """House rules with a pack so short that plain search can decide a whole deal."""
    while True:
        rules, ranks = house_rules(dice), dice.choice([3, 4, 5])
        piles = {"grid": 4 * ranks, "clock": ranks, "accordion": 10}.get(rules.mechanic)
        piles = piles or {"pyramid": 6, "peaks": 10}.get(rules.layout) or dice.randint(2, 5)
        reserve = rules.reserve and dice.randint(2, 4)
        with suppress(pw.PatienceError):
            return rules.replace(
                ranks=ranks,
                packs=rules.packs if rules.packs * ranks < 7 or not rules.duplicate_bases else 1,
                piles=piles,
                depth=rules.depth if rules.depth in (0, 1) else dice.choice([2, 3, "all"]),
                face_down=bool(rules.face_down),
                reserve=reserve,
                reserve_piles=min(rules.reserve_piles, reserve or 1),
                cells=min(rules.cells, 1),
                cells_dealt=0,
                base_rank=rules.base_rank and min(rules.base_rank, ranks),
            )


def pack_of(rules):
    """The cards that a game is played with."""
    suits = {4: "CSHD", 2: "CCHH", 1: "CCCC"}[rules.suits] * rules.packs
    ranks = "A23456789TJQK"[rules.mechanic == "grid" : rules.ranks]
    return Counter(rank + suit for suit in suits for rank in ranks)


def wander(game, dice, moves):
    """Random play that leans to the foundations, so that it reaches late positions."""
    for _ in range(moves):
        if choices := game.state.legal_moves():
            weights = [20 if move.target.startswith("F") else 1 for move in choices]
            game.play(dice.choices(choices, weights)[0])
    return game


@st.composite
def games(draw, most_moves=150):
    dice = random.Random(draw(st.integers(0, 2**32)))
    game = pw.Game(house_rules(dice), dice.randrange(10**6))
    return wander(game, dice, dice.randrange(most_moves))
