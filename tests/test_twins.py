"""Hints' reasons in games with two of each card."""

import re
from itertools import islice

import pytest

import patience_widget as pw
from patience_widget.engine.lines import Line
from patience_widget.formats.notation import replay
from patience_widget.play.state import position_of
from patience_widget.words.hint_reasons import reason

from .test_hints import follow

CARD = r"\w+[♣♠♥♦]"


@pytest.mark.parametrize(
    ("piles", "moves", "expected"),
    [
        (
            "T1: 3H 8S 9S\nT2: 8S",
            "T1-T2 T1-T2",
            "Moves 9♠ onto 8♠, so that the other 8♠ in ray 1 can go on 9♠",
        ),
        (
            "T1: 3H 9S\nT2: 8S\nT3: 8S",
            "T1-T3",
            "Moves 9♠ onto the 8♠ in ray 3 and uncovers 3♥",
        ),
        (
            "T1: 9S 9S\nT2: 8S",
            "T1-T2",
            "Moves 9♠ onto 8♠ and uncovers the other 9♠",
        ),
        (
            "T1: 3H 9S\nT2: 8S\nT3: 3H 4H\nT4: 2C 4H",
            "T1-T2 T4-T1",
            "Moves 9♠ onto 8♠, so that the 4♥ in ray 4 can go on the 3♥ in ray 1",
        ),
        (
            "T1: 3H 9S\nT2: 8S\nT3: 4H 4H",
            "T1-T2 T3-T1",
            "Moves 9♠ onto 8♠, so that the upper 4♥ in ray 3 can go on 3♥",
        ),
        (
            "T1: 3H TS 9S\nT2: 8S\nT3: 9S 2C",
            "T1-T2 T1-T2",
            "Moves 9♠ onto 8♠, so that 10♠ can go on it",
        ),
        (
            "T1: 3H 9S\nT2: 8S\nT3: 2C 4H\nT4: 5H\nT5: 4H 2D",
            "T1-T2 T3-T4 T4-T1",
            "Moves 9♠ onto 8♠, so that the 4♥ from ray 3 can go on 3♥",
        ),
    ],
)
def test_a_reason_says_which_twin(piles, moves, expected):
    gaps = "".join(f"\nT{ray}:" for ray in range(piles.count(":") + 1, 13))
    start = position_of(pw.State.parse(f"game: corona\n{piles}{gaps}", fill=True))
    line = Line(start).then([entry.shift for entry in replay(start, moves.split())])
    assert reason(line, 0) == expected


@pytest.mark.parametrize(("name", "deals"), [("corona", 6), ("round-dozen", 2)])
def test_a_twin_is_where_its_reason_says_and_no_two_cards_change_places(name, deals):
    located = 0
    for game in (pw.Game(name, seed) for seed in range(1, deals + 1)):
        for hint in islice(follow(game), 80):
            words = hint.reason
            assert not re.search(rf"({CARD}) onto ({CARD}), so that \2 can go on \1", words)
            for card, ray in re.findall(rf"({CARD}) (?:in|from) ray (\d+)", words):
                assert pw.Card(card) in game.state.pile(f"T{ray}"), words
                located += 1
    assert located > 5 * deals
