import random
import re

import pytest

import patience_widget as pw

from .page import Page
from .positions import WINS
from .strategies import wander


def thrown_away(name="canfield", seed=6, dice=1):
    game, dice = pw.Game(name, seed), random.Random(dice)
    for _ in range(40):
        game.play(dice.choice(game.state.legal_moves()))
    return game


@pytest.mark.parametrize(("seed", "lost_at"), [*((seed, None) for seed in range(1, 8)), (8, 6)])
def test_each_verdict_is_the_solvers_and_the_better_move_keeps_the_win(seed, lost_at):
    game = wander(pw.Game("canfield", seed), random.Random(seed), 30)
    review = game.review()
    assert review.moves == game.moves
    assert review.state(len(game.moves)) == game.state
    for number, verdict in list(enumerate(review.verdicts))[::3]:
        assert verdict == pw.solve(review.state(number)).verdict != "unknown"
    assert review.lost_at == lost_at
    if lost_at:
        before = review.state(review.lost_at - 1)
        assert pw.solve(before.after(review.losing_move)).verdict == "unwinnable"
        assert pw.solve(before.after(review.better_move)).verdict == "winnable"
    else:
        assert review.losing_move is review.better_move is review.foreseeable is None
        assert len(set(review.verdicts)) == 1


def test_a_mistake_among_seen_cards_could_have_been_known():
    step = pw.find_puzzles("freecell", 1, cards=20).steps[0]
    game = pw.Game(step.position)
    game.play(mistake := next(iter(step.wrong)))
    review = game.review()
    assert (review.lost_at, str(review.losing_move)) == (1, mistake)
    assert (str(review.better_move), review.foreseeable) == (step.goal, True)
    assert "You could have known" in str(review)


def test_a_loss_that_hidden_cards_decided_is_called_bad_luck():
    review = thrown_away().review()
    assert (review.lost_at, review.foreseeable) == (5, False)
    assert "bad luck" in str(review)
    assert review._repr_html_().count("<img") == 2


def test_a_won_game_a_lost_deal_and_a_search_that_runs_out_blame_no_move():
    seed, moves = WINS["corona"]
    (won := pw.Game("corona", seed)).play(moves)
    assert set(won.review().verdicts) == {"winnable"}
    assert "winnable all the way" in str(won.review())
    lost = next(g for n in range(99) if not pw.solve(g := pw.Game("canfield", n)).moves)
    lost.play("turn")
    assert "never have been won" in str(lost.review())
    unsure = thrown_away().review(max_positions=1)
    assert (unsure.lost_at, unsure.verdicts[0]) == (None, "unknown")
    assert "could not decide" in str(unsure)


def test_a_bad_move_number_is_named():
    with pytest.raises(pw.PatienceError, match="from 0 to 40"):
        thrown_away().review().state(41)


def test_the_boards_review_holds_while_looking_back_and_ends_with_a_new_move():
    page = Page(thrown_away())
    page.ask("review")
    review = page.wait_for(lambda scene: scene["review"]["span"])["review"]
    assert (review["span"], review["lostAt"]) == ([4, 5], 5)
    assert review["text"] == str(page.board.game.review())
    page.ask("go_to", move=4)
    assert page.scene["review"]["arrow"] == ["R", "T3", 1]
    page.ask("move", source="R", target="T3")
    assert page.scene["review"] is None


def test_advice_to_turn_names_the_card_that_is_wanted():
    game = pw.simulate("canfield", [2], "beginner", progress=False).game(2)
    assert re.search(r"kept the win: turn, until you can play \S+[♣♠♥♦] ", str(game.review()))
