"""The kernel's rollouts, held to the engine."""

import random
from collections import Counter
from itertools import chain

import pytest

import patience_widget as pw
from patience_widget.engine.cards import PACK
from patience_widget.engine.effects import played
from patience_widget.engine.legality import legal_shifts
from patience_widget.engine.masking import masked, unmasked, unseen_cards
from patience_widget.lab.players import chooser
from patience_widget.lab.rewards import cards_to_goal
from patience_widget.play.state import position_of, state_of
from patience_widget.solver.fair.referee import Referee
from patience_widget.solver.rollout_tables import move_code, new_player

from .strategies import house_rules, small_rules, wander
from .test_simulate import played as rows_of
from .test_simulate import simulate


def piles_of(player):
    return tuple(tuple(PACK[code] for code in pile) for pile in player.piles())


def follow(state, seed, policy, longest):
    """Replay one rollout on the engine, which must agree at every move."""
    known, greedy = masked(position_of(state)), policy == "greedy"
    player = new_player(known, seed)
    player.play_out(-1, greedy, 0, 1)
    position = known._replace(piles=piles_of(player), shuffle=0)
    table, made, choose = position.table, 0, chooser("greedy", 0)
    assert masked(position).piles == known.piles
    assert Counter(chain(*position.piles)) == Counter(table.cards)
    while made < longest:
        legal = {move_code(shift): shift for shift in legal_shifts(position)}
        assert sorted(player.legal()) == sorted(legal)
        wanted = choose(Referee(position)) if greedy else None
        if (code := player.step(greedy)) < 0:
            # The kernel may see a pass sooner that the stock will bring nothing new.
            assert position.is_won() or (wanted in (None, table.redeal) if greedy else not legal)
            break
        assert not position.is_won()
        assert not greedy or legal[code] == wanted
        position, made = played(position, legal[code]), made + 1
        if table.reshuffles and legal[code] == table.redeal:
            assert Counter(chain(*piles_of(player))) == Counter(table.cards)
            if not table.automatic:  # which would depend on the order
                assert list(map(len, position.piles)) == list(map(len, player.piles()))
            position = position._replace(piles=piles_of(player))
        assert piles_of(player) == position.piles
    ends = pw.View(state).rollouts(count=1, player=policy, max_moves=longest, seed=seed)
    assert (ends.moves, ends.cards_out) == ((made,), (position.cards_out(),))
    assert (ends.to_goal, ends.win_rate) == ((cards_to_goal(position),), position.is_won())
    return position


@pytest.mark.parametrize("policy", ["random", "greedy"])
def test_every_game_is_played_by_the_engines_rules(policy):
    for seed, rules in enumerate(pw.GAMES.values()):
        follow(pw.Game(rules, seed).state, seed, policy, 80)


def test_house_rules_are_too_from_the_middle_of_a_game_to_its_end():
    dice, won = random.Random(3), 0
    for seed in range(60):
        game = pw.Game((small_rules if seed % 2 else house_rules)(dice), seed)
        state = wander(game, dice, dice.choice([0, 10])).state
        won += sum(follow(state, seed, policy, 60).is_won() for policy in ("random", "greedy"))
    assert won > 10


@pytest.mark.parametrize("name", ["canfield", "corona", "spider", "la-belle-lucie"])
def test_they_depend_on_the_seed_and_not_on_the_hidden_cards(name):
    dice = random.Random(1)
    state = wander(pw.Game(name, 4), dice, 3).state
    known, move = masked(position_of(state)), state.legal_moves()[-1]
    cards = unseen_cards(known)
    other = state_of(unmasked(known, dice.sample(cards, len(cards)), 99))
    assert other != state
    ours, theirs = (pw.View(each).rollouts(move, 20, seed=1) for each in (state, other))
    assert ours == theirs != pw.View(state).rollouts(move, 20, seed=2)
    assert pw.View(state).rollouts(move, 300, seed=1).moves[:20] == ours.moves


def test_clock_is_won_one_time_in_thirteen():
    # Whatever the first card is, since only the last one turned decides it.
    rates = [pw.View(pw.Game("clock", n)).rollouts(count=400, seed=n).win_rate for n in range(130)]
    assert sum(rates) / 130 == pytest.approx(1 / 13, abs=0.006)


def test_each_move_meets_the_same_cards_and_each_card_is_as_likely():
    known = masked(position_of(pw.Game("canfield", 6).state))
    idle, busy, bottoms = new_player(known, 5), new_player(known, 5), Counter()
    for _ in range(4500):
        idle.play_out(-1, False, 0, 1)
        busy.play_out(move_code(known.table.turn), False, 3, 1)
        assert idle.piles()[0][0] == busy.piles()[0][0]
        bottoms[PACK[idle.piles()[0][0]]] += 1
    assert sorted(bottoms) == unseen_cards(known)
    assert 60 < min(bottoms.values()) <= max(bottoms.values()) < 140


def test_the_move_is_made_first():
    view = pw.View(pw.Game("freecell", 1))
    for move in view.legal_moves():
        ends, after = view.rollouts(move, 1, player="greedy"), view.after(move)
        rest = after.rollouts(count=1, player="greedy")
        assert (ends.cards_out, ends.moves) == (rest.cards_out, (rest.moves[0] + 1,))


def test_a_player_that_uses_them_repeats():
    def player(view):
        return max(view.legal_moves(), key=lambda move: view.rollouts(move, 2).cards_out)

    assert rows_of(simulate("golf", 2, player)) == rows_of(simulate("golf", 2, player))


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda view: view.rollouts("redeal"), "stock is empty|waste"),
        (lambda view: view.rollouts(count=0), "count must be"),
        (lambda view: view.rollouts(count=10**9), "1,000,000"),
        (lambda view: view.rollouts(player="fair"), "'random' or 'greedy'"),
        (lambda view: view.rollouts(seed="a"), "seed must be"),
        (lambda view: view.rollouts(max_move=5), "max_moves"),
        (lambda view: view.after("turn").rollouts("turn"), "look ahead"),
    ],
)
def test_mistakes_are_explained(ask, message):
    with pytest.raises(pw.PatienceError, match=message):
        ask(pw.View(pw.Game("canfield", 6)))


def test_rollouts_say_how_many_were_cut_short():
    ends = pw.View(pw.Game("corona", 3)).rollouts(count=20, max_moves=5, seed=1)
    assert (ends.cut_short, ends.win_rate) == (20, 0)
    assert "20 cut short" in repr(ends)
    assert not pw.View(pw.Game("golf", 3)).rollouts(count=20, seed=1).cut_short
