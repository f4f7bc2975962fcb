import pickle
import random
import re
from itertools import islice

import pytest

import patience_widget as pw
from patience_widget.engine.masking import masked
from patience_widget.play.state import position_of
from patience_widget.solver.fair import plans
from patience_widget.solver.fair.calibration import chance, vote_curve, vote_signs

from .plain_search import endgame
from .positions import legal, position, stuck_canfield
from .strategies import MECHANICS, familiar_rules, house_rules, small_rules, wander


def reshuffled(state, dice):
    """A position that looks the same."""
    text = str(state)
    hidden = " ".join(re.findall(r"\[(.*?)\]", text)).split()
    dice.shuffle(hidden)
    text = re.sub(r"shuffle: \d+", f"shuffle: {dice.randrange(1000)}", text)
    return pw.State.parse(
        re.sub(r"\[(.*?)\]", lambda m: f"[{' '.join(hidden.pop() for _ in m[1].split())}]", text)
    )


def unseen(state):
    return len(" ".join(re.findall(r"\[(.*?)\]", str(state))).split())


def reachable(state):
    tops = set(state.waste[-1:])
    for _ in range(30):
        state = state.after("turn" if state.stock else "redeal")
        tops.update(state.waste[-1:])
    return tops


def follow(game, peek=False):
    visited = {game.state}
    while (hint := game.hint(peek=peek)) and hint.move:
        yield hint
        game.play(hint)
        assert game.state not in visited
        visited.add(game.state)
    assert game.status != "playing" or hint.reason.startswith("Nothing helps")


@pytest.mark.parametrize("name", MECHANICS)
def test_following_hints_never_loops(name):
    hints = list(follow(pw.Game(name, 1)))
    assert all(hint.chance is None or 0 <= hint.chance <= 1 for hint in hints)
    assert all(re.fullmatch(r"[A-Z].+\.", hint.reason) for hint in hints)
    assert hints


@pytest.mark.parametrize(
    "name", ["canfield", "canfield-classic", "corona", "corona-eight", "freecell"]
)
def test_following_hints_wins_games(name):
    games = (pw.Game(name, seed) for seed in range(2, 8))
    assert any(list(follow(game)) and game.status == "won" for game in games)


def test_hints_end_under_any_rules():
    dice, hints = random.Random(2), 0
    for number in range(40):
        game = pw.Game(endgame(familiar_rules(dice), dice, 16))
        hints += len(list(follow(game, peek=number % 4 == 0)))
        hints += len(list(follow(pw.Game(small_rules(dice), number), peek=number % 4 == 0)))
    assert hints > 800


def test_deals_that_look_the_same_get_the_same_hint():
    dice = random.Random(3)
    for number in range(30):
        rules = house_rules(dice) if number % 3 == 0 else dice.choice(list(pw.GAMES))
        state = wander(pw.Game(rules, number), dice, dice.randrange(40)).state
        answers = []
        for twin in (state, reshuffled(state, dice)):
            plans.fair_plan.cache_clear()
            hint = pw.Game(twin).hint()
            answers.append(hint and repr((hint, hint.chance, hint.alternatives)))
        assert answers[0] == answers[1]


@pytest.mark.parametrize("name", ["canfield", "corona"])
def test_a_fair_line_ends_where_an_unseen_card_turns_up(name):
    game = pw.Game(name, 6)
    for _, hint in zip(range(30), islice(follow(game), 30), strict=True):
        state = game.state
        assert hint.line[0] == hint.move
        for move in hint.line:
            assert unseen(state) == unseen(game.state)
            state = state.after(move)
        assert unseen(state) < unseen(game.state)


def test_runners_up_are_other_legal_moves_and_no_better():
    game = pw.Game("canfield-classic", 1)
    game.play("turn " * 12)
    hint = game.hint()
    moves = [hint.move, *(other.move for other in hint.alternatives)]
    chances = [hint.chance, *(other.chance for other in hint.alternatives)]
    assert len(set(moves)) == len(moves) > 1
    assert set(moves) <= set(game.state.legal_moves())
    assert chances == sorted(chances, reverse=True)


def test_peeking_follows_a_proven_win():
    game = pw.Game("canfield-classic", 1)
    assert game.hint(peek=True).line == pw.solve(game).moves
    assert {hint.chance for hint in follow(game, peek=True)} == {1.0}
    assert game.status == "won"


def test_there_is_no_hint_once_won_or_stuck():
    assert pw.Game(stuck_canfield()).hint() is None
    assert pw.Game(position("canfield", F1="QD")).hint(peek=True) is None


def test_reasons():
    game = pw.Game(
        position(
            "canfield",
            F1="AC",
            T1="9H",
            T2="JS",
            T3="JC",
            T4="5S",
            R="7D",
            S="8C 2H 3H 4D 5D 6D",
            W="QS",
            rest="W",
            seen=True,
        )
    )
    assert [hint.reason for hint in follow(game)] == [
        "Turn twice to reach 8♣. This leads to a win.",
        "Turn once to reach 8♣. This leads to a win.",
        "Takes 8♣ off the waste onto 9♥, so that 7♦ can follow it. This leads to a win.",
        "Frees 7♦ from the reserve. This leads to a win.",
    ]


@pytest.mark.parametrize(
    ("name", "promises"),
    [
        ("canfield", {"turn", "free", "gap", "reach"}),
        ("canfield-classic", {"turn", "free", "gap", "follow", "reach"}),
        ("corona", {"gap"}),
    ],
)
def test_what_a_reason_promises_comes_true(name, promises):
    game, checked = pw.Game(name, 4), []
    for hint in follow(game):
        state, after = game.state, game.state.after(hint.move)
        if match := re.search(r"[Tt]urn (once|twice|\d+ times).* to reach (\S+)\.", hint.reason):
            turns = {"once": 1, "twice": 2}.get(match[1]) or int(match[1].split()[0])
            for _ in range(turns):
                state = state if state.stock else state.after("redeal")
                turned, state = state.steps("turn")[0].state.waste[-1], state.after("turn")
            assert turned == pw.Card(match[2])
            checked.append("turn")
        elif match := re.match(r"Frees (\S+) from the reserve", hint.reason):
            assert (hint.move.source, state.reserve[-1]) == ("R", pw.Card(match[1]))
            checked.append("free")
        elif re.search(r"opens a (gap|vacancy)\.", hint.reason):
            assert after.tableau.count(()) > state.tableau.count(())
            checked.append("gap")
        elif match := re.search(r"so that (\S+) can follow it from", hint.reason):
            assert after.why_not(f"{match[1]}-{hint.move.target}") is None
            checked.append("follow")
        elif match := re.search(r"brings (\S+).* within reach", hint.reason):
            assert pw.Card(match[1].rstrip(",")) in reachable(after) - reachable(state)
            checked.append("reach")
    assert len(checked) > 10
    assert set(checked) >= promises


@pytest.mark.parametrize("redeals", [None, 0])
def test_a_safe_card_goes_straight_up_and_no_runner_up_lays_it_on_the_tableau(redeals):
    rules = pw.GAMES["canfield-strict"].replace(redeals=redeals)
    piles = {"F1": "AC", "T1": "3H", "T2": "9S", "T3": "9C", "T4": "JS", "R": "5D 7C", "W": "2C"}
    state = position(rules, **piles)
    assert legal(state) == {"W-F", "W-T1", "turn"}
    hint = pw.Game(state).hint()
    assert [str(each.move) for each in (hint, *hint.alternatives)] == ["W-F", "turn"]


def test_only_a_proof_gives_a_chance_of_0_or_1():
    game = pw.Game("canfield", 7)
    calls = [(hint.chance, game.state) for hint in follow(game) if unseen(game.state)]
    assert 0 < max(chance or 0 for chance, _ in calls) < 1
    assert {pw.solve(state).verdict for chance, state in calls if chance == 0} == {"unwinnable"}


def test_a_hint_is_a_value():
    game = pw.Game("canfield", 15)
    game.play("turn " * 12)
    copied = pickle.loads(pickle.dumps(game.hint()))
    assert (copied, copied.line) == (game.hint(), game.hint().line)


def test_hints_do_not_squander_a_stock_that_runs_out():
    hinted, greedy = (pw.simulate("rainbow", 40, p, progress=False) for p in ("fair", "greedy"))
    assert hinted.win_rate > greedy.win_rate


def test_a_plan_looks_across_a_stock_that_it_has_seen():
    # The 8 of clubs would fit at once, but only the 8 of spades can be followed by the reserve.
    rules = pw.GAMES["rainfall"].replace(build="other-suit", piles=2, redeals=0)
    piles = {"F1": "AD", "T1": "9H", "T2": "4S", "R": "KS 7C", "W": "8C", "S": "JD JH 8S"}
    game = pw.Game(position(rules, **piles, rest="R", seen=True))
    hint = game.hint()
    assert [str(move) for move in hint.line][-2:] == ["W-T1", "R-T1"]
    assert str(hint.move) == "turn"


def test_a_hint_leaves_a_suit_unfinished_if_the_next_row_could_not_then_be_dealt():
    rules = "game: spiderette\nrules: ranks=4, piles=3, depth=2, face_down=false\n"
    piles = "T1: 4C 3C\nT2: 2C AC\nT3: 4H\nF1: AS 2S 3S 4S\nS: [AH 2H 3H AD 2D 3D 4D]"
    game = pw.Game(pw.State.parse(rules + piles))
    assert "turn" in map(str, game.hint().line)


def test_the_corona_has_a_chance_but_lends_its_curve_to_no_other_game():
    assert 0.9 < pw.Game("corona", 1).hint().chance < 1
    assert pw.Game(pw.GAMES["corona"].replace(piles=11), 1).hint().chance is None


def test_a_chance_allows_for_what_the_samples_cannot_know():
    game = pw.Game("klondike", 1)
    game.play("turn " * 8)
    known = masked(position_of(game.state))
    poor, good = (chance(vote_curve(known), vote_signs(known, wins, 0, 100)) for wins in (20, 80))
    assert 0 < poor < good < 0.8


def test_no_runner_up_takes_a_card_back_only_to_put_two_others_up():
    out = {"F1": "AC 2C 3C 4C 5C", "F2": "AS 2S", "F3": "AH"}
    state = position("klondike", T1="[KD] 6H", T2="KS 3S", T3="KC 4S", **out, rest="T4")
    lines = plans.candidate_lines(masked(position_of(state)))
    assert lines
    assert all(each.end.cards_out() >= each.positions[0].cards_out() for each in lines)
    assert {len(each.shifts) for each in lines} == {1}
