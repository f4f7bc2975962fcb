"""Looking inside a position: as data, as a player's view, and a move at a time."""

import json
import pickle
import random
from collections import Counter

import pytest
from hypothesis import given

import patience_widget as pw

from .positions import position
from .strategies import games, house_rules, pack_of, wander
from .test_hints import reshuffled
from .test_simulate import simulate


@given(games(60))
def test_the_dict_and_the_frame_hold_every_card_where_it_lies(game):
    state = game.state
    data, frame = json.loads(json.dumps(state.to_dict())), state.to_frame()
    assert pw.Rules(**data["rules"]) == state.rules
    assert data["tableau"] == [list(map(str, pile)) for pile in state.tableau]
    assert len(frame) == pack_of(state.rules).total()
    for row in frame.itertuples():
        pile = state.pile(row.pile)
        assert pile[row.height] == pile[-1 - row.depth] == pw.Card(row.card)
        assert row.seen == (row.height >= data["hidden"][row.pile])
        assert row.seen or not row.face_up


@given(games(60))
def test_a_diff_accounts_for_every_pile(game):
    end, start = game.state, game.branch()
    start.restart()
    start, diff = start.state, start.state.diff(end)
    assert bool(diff) == (start != end)
    assert not end.diff(end)
    assert Counter(diff.revealed) == Counter(end.diff(start).concealed)
    for name in start.to_dict()["hidden"]:
        cards = Counter(start.pile(name))
        cards.subtract(each.card for each in diff.moved if each.source == name)
        cards.update(each.card for each in diff.moved if each.target == name)
        assert +cards == Counter(end.pile(name))


def test_a_diff_reads_well_and_names_no_unseen_card():
    state = pw.Game("canfield", 6).state
    diff = state.diff(state.after("turn"))
    assert repr(diff) == "<Diff: Q♦ K♠ 8♦ from S to W; 8♦ K♠ Q♦ revealed>"
    assert set(repr(state.diff(reshuffled(state, random.Random(1))))).isdisjoint("♣♠♥♦")
    other = pw.Game(state.rules.replace(redeals=2), 6).state
    assert state.diff(other).changed == {"redeals": (None, 2), "redeals_left": (None, 2)}
    for wrong, words in [(pw.Game("corona", 1).state, "different cards"), ("turn", "a State")]:
        with pytest.raises(pw.PatienceError, match=words):
            state.diff(wrong)


@given(games(40))
def test_the_reachable_cards_are_those_that_turning_shows(game):
    state, tops = game.state, list(game.state.waste[-1:])
    for _ in range(350):
        if state.why_not(move := "turn" if state.stock else "redeal"):
            break
        tops += [card for step in state.steps(move) for card in step.state.waste[-1:]]
        state = state.after(move)
    assert game.state.reachable() == tuple(dict.fromkeys(tops))
    seen = pw.View(game).reachable()
    assert seen == game.state.reachable()[: len(seen)]
    assert game.state.hidden("S") or game.state.hidden("W") or seen == game.state.reachable()


def everything_in(view, depth=2):
    """All that ordinary use shows of a view, and of the views ahead of it."""
    public = {name: getattr(view, name) for name in dir(view) if name[0] != "_"}
    shown = [value for name, value in public.items() if not callable(value) and name != "random"]
    moves = view.legal_moves()
    shown += [repr(view), str(view), view._repr_svg_(), view.to_dict(), hash(view), moves]
    shown += [view.reachable(), view.unseen(), view.sample(), list(map(view.cards, moves))]
    shown += [view.why_not(move) for move in ("W-F", "R-T1", "T1-T2x2", "AS-F", "S-T1", "T1-W")]
    ahead = [view.after(move) for move in moves[:1] + moves[-1:]] if depth else []
    return shown + [everything_in(each, depth - 1) for each in ahead]


def test_positions_that_look_the_same_give_the_same_view_however_it_is_used():
    dice = random.Random(4)
    for number in range(40):
        rules = house_rules(dice) if number % 2 else dice.choice(list(pw.GAMES))
        state = wander(pw.Game(rules, number), dice, dice.randrange(30)).state
        views = [pw.View(state), pw.View(reshuffled(state, dice))]
        for view in views:
            view.random.seed(1)
        assert views[0].legal_moves() == state.legal_moves()
        assert everything_in(views[0]) == everything_in(views[1])
        assert views[0].to_frame().equals(views[1].to_frame())
        assert pw.View(views[0].sample()) == views[0] == pickle.loads(pickle.dumps(views[0]))


def test_a_view_has_none_for_an_unseen_card_even_after_a_look_ahead():
    state = position("canfield", F1="AC", T1="9H", T2="JS", T3="JC", T4="5S", R="7D 8C", rest="S")
    view = pw.View(state)
    assert view.reserve == (None, pw.Card("8C"))
    assert set(view.stock) == {None}
    ahead = view.after("8C-9H")
    assert (ahead.reserve, ahead.history) == ((None,), (pw.Move("R-T1"),))
    assert state.after("8C-9H").why_not("R-T1") is None
    assert ahead.legal_moves() == [pw.Move("turn")]
    assert "not known to be legal" in ahead.why_not("R-T1")
    with pytest.raises(pw.PatienceError, match="no hint"):
        ahead.hint()
    with pytest.raises(AttributeError, match="memory"):
        view.plan = []


def test_a_player_has_its_history_and_a_fresh_memory_for_each_deal():
    def counting(view):
        mine = view.memory.setdefault("moves", [])
        assert tuple(mine) == view.history
        mine.append(view.legal_moves()[0])
        return mine[-1]

    assert min(row.moves for row in simulate("rainbow", 3, counting)) > 10


def test_analysis_gives_each_legal_move_the_solvers_verdict_and_a_fair_chance():
    game = pw.Game("canfield", 15)
    game.play("turn " * 12)
    state, analysis = game.state, pw.analyze(game, samples=30)
    assert Counter(option.move for option in analysis) == Counter(state.legal_moves())
    for option in analysis:
        assert option.verdict == pw.solve(state.after(option.move), max_positions=200_000).verdict
    chances = list(analysis.to_frame()["chance"])
    assert chances == sorted(chances, reverse=True)
    assert 0 < chances[-1] <= chances[0] < 1
    twin = pw.analyze(reshuffled(state, random.Random(1)), samples=30)
    assert [(o.move, o.chance) for o in twin] == [(o.move, o.chance) for o in analysis]
    assert analysis[0].description in analysis._repr_html_()


def test_with_every_card_seen_a_chance_is_a_proof():
    game = pw.Game("canfield-classic", 1)
    for move in pw.solve(game).moves:
        if not pw.View(game).unseen():
            break
        game.play(move)
    analysis = pw.analyze(game)
    assert (pw.View(game).unseen(), max(option.chance for option in analysis)) == ((), 1)
    for option in analysis:
        assert option.chance == {"winnable": 1, "unwinnable": 0}[option.verdict]
    with pytest.raises(pw.PatienceError, match="a State or a Game"):
        pw.analyze("canfield")
