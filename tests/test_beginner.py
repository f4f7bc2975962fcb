"""The player called "beginner"."""

import random

import pytest

import patience_widget as pw
from patience_widget.engine.dealing import numbered_deal
from patience_widget.engine.effects import settled
from patience_widget.engine.masking import masked, unmasked, unseen_cards
from patience_widget.lab.players import chooser
from patience_widget.play.state import position_of
from patience_widget.solver.fair import referee
from patience_widget.solver.fair.referee import Referee

from .positions import position
from .strategies import MECHANICS, house_rules


@pytest.fixture(autouse=True)
def no_proofs(monkeypatch):
    """Proving that a game is stuck takes longer than playing it."""
    monkeypatch.setattr(referee, "is_stuck", lambda position: False)


def simulate(rules, deals, player="beginner"):
    return pw.simulate(rules, deals, player, progress=False)


def test_it_never_returns_to_a_position_and_is_never_stopped_under_any_rules():
    dice = random.Random(3)
    for rules in [*map(pw.GAMES.get, MECHANICS), *(house_rules(dice) for _ in range(40))]:
        game, choose = Referee(settled(numbered_deal(rules, 5))), chooser("beginner", 5)
        visited = [game.position]
        while game.outcome is None and (shift := choose(game)):
            assert shift in game.legal
            game.play(shift)
            visited.append(game.position)
        assert game.outcome != "looped", rules
        assert len(set(visited)) == len(visited), rules


@pytest.mark.parametrize("name", ["klondike", "canfield", "spiderette", "tri-peaks", "trefoil"])
def test_the_hidden_cards_make_no_difference(name):
    dice = random.Random(1)
    game = Referee(settled(numbered_deal(pw.GAMES[name], 2)))
    choose, choose_again = chooser("beginner", 2), chooser("beginner", 2)
    while game.outcome is None:
        known = masked(game.position)
        cards = unseen_cards(known)
        other = Referee(unmasked(known, dice.sample(cards, len(cards)), dice.randrange(99)))
        other.idle = game.idle
        shift = choose(game)
        assert shift == choose_again(other)
        if shift is None:
            break
        game.play(shift)
    assert len(game.shifts) > 10


def test_it_wins_the_coronas_and_repeats_itself():
    results = simulate("corona", 12)
    assert results.win_rate > 0.9
    assert simulate("corona", [7]).game(7).moves == results.game(7).moves


def test_it_gets_more_cards_out_than_greedy():
    for name in ("klondike", "forty-thieves", "black-hole", "calculation"):
        beginner, greedy = (simulate(name, 12, player) for player in ("beginner", "greedy"))
        assert sum(row.cards_out for row in beginner) > sum(row.cards_out for row in greedy), name


def test_it_splits_a_run_to_free_a_card_for_the_foundations():
    state = position("klondike", F1="AH 2H 3H", T1="4H 3S", T2="4D")
    game = Referee(position_of(state))
    places = game.position.table.places
    assert chooser("beginner", 1)(game) == (places["T1"], places["T2"], 1)


def test_it_resigns_when_nothing_helps():
    outcomes = {row.outcome for row in simulate("klondike", 6)}
    assert "resigned" in outcomes
    assert outcomes <= {"won", "resigned", "lost"}
