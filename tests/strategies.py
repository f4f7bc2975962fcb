"""Hypothesis strategies for rules and for games part-way through."""

import random
from contextlib import suppress

from hypothesis import strategies as st

import patience_widget as pw

SWITCHES = {
    "packs": [1, 2],
    "reserve": [0, 3, 13],
    "reserve_face_up": [False, True],
    "cells": [0, 0, 2],
    "piles": [1, 3, 4, 7],
    "depth": [1, 3, "staircase", "all"],
    "face_down": [False, True],
    "deal_from": ["left", "right"],
    "build": ["alternate-colors", "same-suit", "any-suit"],
    "direction": ["down", "either"],
    "wrap": [False, True],
    "build_on_base": [False, True],
    "movable": ["run", "pile", "pile-or-card", "card", "supermove"],
    "refill": [None, "reserve", "waste"],
    "gaps": ["any", "reserve-or-tableau", "waste", "kings"],
    "turn": [1, 2, 3],
    "last_cards": ["together", "singly"],
    "redeals": [None, 0, 2],
    "base_rank": [None, 1, 13],
    "bases_dealt": [False, True],
    "bases_compulsory": [False, True],
    "foundations": ["up", "up-and-down"],
    "duplicate_bases": [False, True],
    "lifts": [False, True],
    "take_back": [False, True],
    "win": ["all", "reserve"],
    "scoring": [None, "casino"],
    "layout": ["rows", "circle"],
    "vocabulary": [None, "rays"],
}


def _one_for_each_mechanic():
    """Few of the named games, which between them use every value of every switch that any does."""

    def mechanics(rules):
        # Of a number, all that matters is whether it is none, one or several.
        values = ((name, getattr(rules, name)) for name in SWITCHES)
        return {(name, min(value, 2) if type(value) is int else value) for name, value in values}

    games = {name: mechanics(rules) for name, rules in pw.GAMES.items()}
    for name in reversed(list(games)):
        others = set().union(*(each for other, each in games.items() if other != name))
        if games[name] <= others and name not in ("canfield", "corona"):
            del games[name]
    return list(games)


# For the slow tests, which need not go through games that differ only in their mix.
MECHANICS = _one_for_each_mechanic()


def house_rules(dice, switches=SWITCHES):
    """A named game with a few switches thrown, skipping any that would not be playable."""
    rules = dice.choice(list(pw.GAMES.values()))
    for name in dice.sample(sorted(switches), dice.choice([0, 3, 10, len(switches)])):
        with suppress(pw.PatienceError):
            rules = rules.replace(**{name: dice.choice(switches[name])})
    return rules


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
