"""Rules files and deals in Solvitaire's formats."""

import json

import pytest

import patience_widget as pw

from .plain_search import can_win
from .positions import foundations, text

KLONDIKE = {
    "tableau piles": {
        "count": 7,
        "build policy": "red-black",
        "spaces policy": "kings",
        "move built group": "yes",
        "diagonal deal": True,
        "face up cards": "top",
    },
    "foundations": {"removable": True},
    "stock": {"size": 24, "deal count": 3, "redeal": True},
}
TINY = {"tableau piles": {"count": 2}, "cells": {"count": 2}, "reserve": {"size": 2}, "max rank": 3}
ALONE = {"foundations": {"present": False}, "tableau piles": {"count": 0}}


def rules(settings):
    return pw.Rules.parse(json.dumps(settings))


def deal(settings, **piles):
    piles = {key.replace("_", " "): value for key, value in piles.items()}
    return pw.State.parse(json.dumps(piles), rules=rules(settings))


def test_a_rules_file_gives_the_game_that_it_describes():
    assert rules(KLONDIKE).diff("klondike").keys() == {"deal_from"}
    assert (rules({}).piles, rules({}).build, rules({}).depth) == (8, "any-suit", "all")
    golf = {
        **ALONE,
        "tableau piles": {"count": 7, "build policy": "no-build"},
        "stock": {"size": 16, "deal type": "hole"},
        "hole": {"present": True, "base card": "random", "build loops": False},
    }
    assert rules(golf).name == "golf"
    stairs = {"tableau piles": {"count": 10, "diagonal deal": True}}
    assert rules(stairs).depth == (1, 2, 3, 4, 5, 6, 7, 8, 8, 8)
    pasted = "\ufeff```json\n" + json.dumps(KLONDIKE, indent=2) + "\n```"
    assert pw.Rules.parse(pasted.removeprefix("\ufeff")) == rules(KLONDIKE)
    assert pw.Rules.parse("\ufeff" + json.dumps(KLONDIKE)) == rules(KLONDIKE)


@pytest.mark.parametrize(
    ("settings", "key"),
    [
        ({"tableau piles": {"move built group": "maximal-group"}}, "move built group"),
        ({"tableau piles": {"cuont": 7}}, "Did you mean 'tableau piles.count'"),
        ({"cells": {"count": True}}, "cells.count"),
        ({"cells": {"count": 1, "pre-filled": 2}}, "cells.pre-filled"),
        ({"max rank": 14}, "max rank"),
        ({"stock": {"size": 52}}, "stock.size"),
        ({"stock": {"size": 5, "deal type": "hole"}}, "stock.deal type"),
        ({"hole": {"present": True}}, "foundations.present"),
        ({"foundations": {"base card": "random"}}, "initial cards"),
        ({**ALONE, "sequences": {"count": 4, "direction": "LR"}}, "sequences.direction"),
        ({**ALONE, "accordion": {"size": 9, "moves": ["R1"]}}, "accordion.moves"),
        ({"tableau piles": [["AS"]]}, "State.parse"),
    ],
)
def test_what_cannot_be_played_is_refused_by_its_key(settings, key):
    with pytest.raises(pw.NotationError, match=key):
        rules(settings)


def test_a_deal_is_read_as_it_is_printed_and_as_it_is_typed():
    piles = [["2C", "3C", "2S"], ["3S", "2H", "3H"]]
    printed = deal(
        TINY,
        tableau_piles=piles,
        cells=[["3D"], ""],
        reserve=[["AC"], ["AS"]],
        foundations=["", ["AH"], "", ["AD", "2D"]],
    )
    typed = deal(
        TINY,
        tableau_piles=piles,
        cells=["3D", ""],
        reserve=["1C", "AS"],
        foundations=["AH", "AD", "2D"],
    )
    assert printed == typed
    assert (text(typed.pile("R2")), foundations(typed)) == ("AS", ["AD 2D", "AH"])
    assert pw.solve(typed).verdict == "winnable"


def test_a_suit_in_lower_case_lies_face_down():
    state = pw.Game("klondike", 1).state
    piles = [
        [f"{str(c)[0]}{c.suit.lower()}" for c in pile[:-1]] + [str(pile[-1])]
        for pile in state.tableau
    ]
    piles[6][5] = piles[6][5].upper()
    read = deal(KLONDIKE, tableau_piles=piles, stock=list(map(str, state.stock)), waste="")
    assert (read.tableau, read.stock) == (state.tableau, state.stock)
    assert [read.hidden("T6"), read.hidden("T7")] == [5, 5]


@pytest.mark.parametrize("whole", [False, True])
def test_a_lone_ace_stays_down_where_only_whole_suits_go_out(whole):
    """Solvitaire ignores this key, and would call the deal winnable either way."""
    settings = {
        "tableau piles": {"count": 2},
        "foundations": {"only complete pile moves": whole},
        "max rank": 3,
    }
    piles = [[rank + suit for rank in "32A" for suit in suits] for suits in ("CS", "HD")]
    state = deal(settings, tableau_piles=piles)
    assert can_win(state) is not whole
    assert pw.solve(state).verdict == ("unwinnable" if whole else "winnable")


def test_grids_rows_and_holes():
    grid = {**ALONE, "sequences": {"count": 4}, "max rank": 3}
    rows = [["2C", "3C", "AS"], ["2S", "", "3S"], ["2H", "3H", ""], ["2D", "3D", "AS"]]
    assert deal(grid, sequences=rows).after("3S-T5").is_won
    row = {
        **ALONE,
        "accordion": {
            "size": 3,
            "moves": ["L1", "L3"],
            "build policies": ["same-suit", "same-rank"],
        },
    }
    assert pw.solve(deal(row, accordion=[["5H"], ["6S"], ["9S"]])).verdict == "unwinnable"
    assert len(pw.solve(deal(row, accordion=["5H", "5S", "5D"])).moves) == 2
    hole = {
        **ALONE,
        "tableau piles": {"count": 1, "build policy": "no-build"},
        "hole": {"present": True},
    }
    assert deal(hole, tableau_piles=[["5H"]], hole="4S").after("T1-F").is_won


@pytest.mark.parametrize(
    ("piles", "cause"),
    [
        ({"tableau_piles": [["AS"]]}, "has 1 pile, but these rules have 2"),
        ({"tableau_piles": [["##"], []]}, "can't be known"),
        ({"tableau_piles": [[1], []]}, "where a card"),
        ({"tableau_piles": [[], []]}, "too few of"),
        ({"stock": ["AS"]}, "these rules have 0"),
        ({"foundations": ["3C"]}, "fits none"),
        ({"cels": []}, "Did you mean 'cells'"),
        ({"cells": {"count": 2}}, "Rules.parse"),
    ],
)
def test_a_faulty_deal_names_its_fault(piles, cause):
    with pytest.raises(pw.NotationError, match=cause):
        deal(TINY, **piles)


def test_a_deal_needs_its_rules_and_our_own_text_keeps_those_that_it_names():
    with pytest.raises(pw.NotationError, match="rules="):
        pw.State.parse('{"tableau piles": []}')
    state = pw.Game("golf", 1).state
    assert pw.State.parse(str(state), rules="spider") == state
