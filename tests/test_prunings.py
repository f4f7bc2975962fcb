"""Each pruning, against the search that has none, under random rules that allow it."""

import random
from collections import Counter
from contextlib import suppress

import pytest

import patience_widget as pw
from patience_widget.engine.compiler import table_for
from patience_widget.play.state import position_of
from patience_widget.solver.exact import restarts, weights
from patience_widget.solver.exact import search as exact
from patience_widget.solver.exact.easing import eased
from patience_widget.solver.exact.prunings import prunings, suits_klondike_search

from .plain_search import endgame
from .positions import position, suit_run
from .strategies import SWITCHES, wander

PLAIN, DEALS, SEED = 8000, 150, 1
# The switches that bear on how cards are built and moved.
BUILDING = (
    *("build", "wrap", "build_on_base", "movable", "refill", "gaps", "turn", "redeals", "cells"),
    *("base_rank", "bases_compulsory", "take_back", "win", "together", "pile_limit", "face_down"),
    *("reserve_piles", "reserve_closed", "turn_onto", "waste_refills", "redeal_by", "last_cards"),
)
BUILDING_GAMES = [name for name, rules in pw.GAMES.items() if rules.foundations == "up"]


def short_rules(dice, rows):
    """A short pack, so that a whole deal can be decided, and every rule has its say."""
    while True:
        rules = pw.GAMES[dice.choice(BUILDING_GAMES)]
        with suppress(pw.PatienceError):
            ranks = dice.randint(4, 7) if rules.packs == 1 else dice.randint(3, 4)
            rules = rules.replace(
                ranks=ranks,
                piles=dice.randint(2, 5),
                depth=dice.choice([1, 2, 3, 4, "all"]),
                face_down=bool(rules.face_down),
                reserve=rules.reserve and dice.randint(2, 6),
                reserve_piles=min(rules.reserve_piles, 2),
                cells=min(rules.cells, 1),
                cells_dealt=0,
            )
            for name in dice.sample(BUILDING, dice.choice([0, 2, 5])):
                with suppress(pw.PatienceError):
                    rules = rules.replace(**{name: dice.choice(SWITCHES[name])})
            return rules.replace(turn_onto="piles", turn=1, redeals=0) if rows else rules


def compared(states):
    verdicts = Counter()
    for state, _ in zip(states, range(DEALS), strict=False):
        start = position_of(state)
        plain = exact.search_position(start, exact.Budget(PLAIN), pruned=False).verdict
        if plain != "unknown":
            assert exact.search_position(start, exact.Budget(10**6)).verdict == plain, str(state)
        verdicts[plain] += 1
    return min(verdicts["winnable"], verdicts["unwinnable"])


@pytest.mark.parametrize("pruning", ["late_turns", "safe_cards", "safe_under_rows", "whole_runs"])
def test_a_pruning_changes_no_verdict(pruning):
    def states():
        dice = random.Random(f"{pruning} {SEED}")
        while True:
            rules = short_rules(dice, rows=pruning == "safe_under_rows")
            for _ in range(5 * getattr(prunings(table_for(rules)), pruning)):
                game = pw.Game(rules, dice.randrange(10**6))
                yield wander(game, dice, dice.choice([0, 8])).state

    assert compared(states()) > DEALS / 10


def test_the_klondike_search_changes_no_verdict_with_cards_to_hand():
    def states():
        dice = random.Random(SEED)
        while True:
            rules = pw.GAMES["northwest-territory"].replace(
                piles=dice.randint(3, 5), take_back=dice.random() < 0.7, depth="all"
            )
            game = pw.Game(rules.replace(reserve=16), dice.randrange(10**6))
            if suits_klondike_search(position_of(game.state)):
                yield wander(game, dice, dice.randrange(12)).state
            yield endgame(
                pw.GAMES["klondike"].replace(piles=4, redeals=dice.randrange(3)), dice, 24
            )

    assert compared(states()) > DEALS / 10


def test_what_is_lost_under_eased_rules_is_lost(monkeypatch):
    monkeypatch.setattr(exact, "_EASY", 1)

    def states():
        dice = random.Random(SEED)
        while True:
            rules = pw.GAMES[dice.choice(["canfield-strict", "klondike"])].replace(
                movable=dice.choice(["pile", "card", "pile-or-card"]),
                redeals=dice.choice([None, 0, 1]),
                piles=dice.randint(2, 4),
            )
            if eased(position_of(state := endgame(rules, dice, dice.randint(12, 30)))):
                yield state

    assert compared(states()) > DEALS / 10


def test_a_base_card_that_can_carry_the_highest_cards_is_not_safe():
    rules = pw.GAMES["rainbow"].replace(piles=2, gaps="nothing", refill=None)
    low = "A23456789TJ"
    out = {
        "F1": suit_run("C", low),
        "F2": suit_run("S", low + "QK"),
        "F3": suit_run("H", low + "Q"),
    }
    state = position(rules, T1="QC KC", T2="KD QD JD TD 9D 8D 7D 6D 5D 4D 3D 2D KH AD", **out)
    assert pw.solve(state).verdict == "winnable"
    assert str(pw.solve(state).moves[0]) == "T1-T2"


@pytest.mark.parametrize("use", ["exact", "fair"])
def test_a_fitted_game_has_its_own_weights_and_a_house_rule_has_those_of_its_kin(use):
    fitted = weights.fitted(use)
    assert all(weights.unlikeness(weights.rules_named(name), name) == 0 for name in fitted)
    kin = weights.rules_named("spider-two cells=1")
    assert weights.weights_for(table_for(kin), use) == fitted["spider-two"]


def test_a_base_card_that_was_dealt_under_a_run_may_need_a_carrier():
    state = pw.State.parse(
        "game: canfield-classic\nrules: reserve=4, piles=3, depth=4, ranks=5\nbase: A\n"
        "S: [4C 3S AS]\nR: [5C 2D 2H] 3D\nF4: AD\n"
        "T1: AH 2C 3H 4D\nT2: 4S 2S AC 5D\nT3: 3C 5H 4H 5S"
    )
    assert pw.solve(state).verdict == "winnable"


def test_counting_the_cards_that_a_row_needs_changes_no_verdict():
    def states():
        dice = random.Random(SEED)
        while True:
            rules = pw.GAMES[dice.choice(["spider-one", "spiderette", "easthaven"])]
            with suppress(pw.PatienceError):
                rules = rules.replace(
                    ranks=dice.randint(3, 4),
                    piles=dice.randint(3, 5),
                    depth=dice.randint(1, 2),
                    face_down=False,
                    turn_when="no-gaps",
                    take_back=False,
                    cells=dice.choice([0, 0, 1]),
                )
                assert prunings(table_for(rules)).full_rows
                yield wander(pw.Game(rules, dice.randrange(10**6)), dice, dice.randrange(9)).state

    assert compared(states()) > DEALS / 15


def test_restarts_change_no_verdict(monkeypatch):
    monkeypatch.setattr(restarts, "POSITIONS", 10)
    varied, vary = [], restarts.vary
    monkeypatch.setattr(restarts, "vary", lambda *given: varied.append(vary(*given)))

    def states():
        dice = random.Random(SEED)
        while True:
            if restarts.helps(table_for(rules := short_rules(dice, rows=dice.random() < 0.5))):
                yield pw.Game(rules, dice.randrange(10**6)).state

    assert compared(states()) > DEALS / 10
    assert len(varied) > DEALS
