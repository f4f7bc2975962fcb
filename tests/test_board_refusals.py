"""What the board does about a move that is doubtful, late or refused."""

import pickle

import pytest

import patience_widget as pw
from patience_widget.board import light

from .page import Page
from .positions import position

RANK = "piles build down one rank at a time"


def typed(text):
    return pw.State.parse(text, fill=True)


@pytest.mark.parametrize(
    ("game", "card", "under", "rule", "ending"),
    [
        ("canfield", "7H", "9C", RANK, "so 9♣ takes 8♥ or 8♦"),
        ("canfield", "TS", "AD", RANK, "so A♦ takes K♣ or K♠"),
        ("canfield", "8S", "9C", "piles build down in alternating colours", ""),
        ("klondike", "TS", "AD", RANK, "so nothing goes on A♦"),
        ("klondike", "KS", "AD", "nothing is built between ace and king", ""),
        ("rainbow", "7H", "9C", RANK, "so 9♣ takes any 8"),
        ("corona", "5C", "9C", "rays build one rank up or down", "so 9♣ takes 8♣ or 10♣"),
        ("corona", "8H", "9C", "rays build up or down in suit", ""),
    ],
)
def test_a_refusal_cites_the_rule_that_the_move_breaks(game, card, under, rule, ending):
    base = "base: 3\n" * (pw.GAMES[game].base_rank is None)
    page = Page(typed(f"game: {game}\n{base}T1: {card}\nT2: {under}"))
    notice = page.ask("move", source="T1", target="T2")
    assert notice.endswith(", ".join(filter(None, (rule, ending))))
    assert (page.scene["rule"], page.scene["refusedPiles"]) == (rule, ["T1", "T2"])


def test_words_that_only_look_like_a_rule_cite_none():
    page = Page("canfield", 15)
    assert "build up in suit" in page.ask("deal", seed="foundations build up in suit")
    assert page.scene["rule"] is None


def test_a_refusal_can_be_pickled():
    with pytest.raises(pw.IllegalMove) as caught:
        pw.Game("canfield", 15).play("T2-T1")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_refused_double_click_cites_a_rule_and_is_a_try_in_a_lesson():
    page = Page("canfield", 15)
    assert page.ask("move", source="T1") == "J♠ has nowhere useful to go"
    assert page.scene["rule"] == "foundations build up in suit"
    page.board = pw.lesson({"title": "t", "steps": [{"text": "Go", "seed": 15, "goal": "R-T2"}]})
    page.ask("move", source="T1")
    assert page.scene["rule"] == "foundations build up in suit"
    assert (page.board.result.tries, page.board.feedback) == (1, "J♠ has nowhere useful to go.")
    page.ask("move", source="T3", target="T1")
    assert (page.board.result.tries, page.scene["rule"]) == (2, RANK)


@pytest.mark.parametrize("by_the_board", [True, False])
def test_auto_play_leaves_a_card_that_was_taken_off_a_foundation(by_the_board):
    state = typed("game: klondike\nF: 3H 2C 2S 3D\nT1: 4S\nT2: 9D")
    page = Page(state, auto_play=True)
    if by_the_board:
        page.ask("move", source="F3", target="T1")
    else:
        page.board.game.play("F3-T1")
    page.ask("stock")
    assert page.board.state.pile("T1")[-1] == pw.Card("3H")


def test_two_keys_take_as_many_cards_as_fit_into_a_gap():
    page = Page(position("canfield", F1="3D", T1="9S 8H 7C", T2="", T3="KC", T4="KS", R="2C"))
    page.ask("move", source="T1", target="T2", most=True)
    page.ask("move", source="T2", target="T1")
    assert page.moves == "T1-T2x3 T2-T1"
    assert "can't go on K♣" in page.ask("move", source="T2", target="T3", most=True)


def test_a_won_game_is_never_called_lost_or_taken_back(monkeypatch):
    game = pw.Game("canfield", 19)
    game.play(pw.solve(game).moves)
    monkeypatch.setattr(light, "verdict_on", lambda position: "unwinnable")
    page = Page(game, show_winnable=True)
    assert page.board.winnable is True
    scene = page.wait_for(lambda scene: not scene["working"])
    assert (scene["light"], scene["lightText"]) == (
        "winnable",
        "Won, but not every card can go out",
    )
    page.ask("back_to_winnable")
    assert page.wait_for(lambda scene: scene["notice"])["notice"].startswith("The game is won")
    assert (game.status, page.board.winnable) == ("won", True)


@pytest.mark.parametrize("action", ["stock", "undo"])
def test_a_move_during_a_line_stops_it_where_the_player_saw_it(action):
    page = Page("corona", 1, speed=20)
    page.ask("follow", value=True)
    seen = page.wait_for(lambda scene: scene["cursor"] >= 1)
    page.wait_for(lambda scene: scene["cursor"] >= seen["cursor"] + 2)
    expected = pw.Game("corona", 1)
    expected.play(page.board.game.moves[: seen["cursor"]])
    late = [page.request(each) | {"version": seen["version"]} for each in (action, "stock")]
    assert page.write(late[:1]) is None
    assert page.scene["said"].startswith("Turned") or action == "undo"
    assert page.write(late) is None
    expected.play("turn") if action == "stock" else expected.undo()
    expected.play("turn")
    assert (page.board.following, page.board.game.moves) == (False, expected.moves)


def test_a_cells_move_still_makes_a_late_request_stale_after_a_line_has_played():
    page = Page("corona", 1, speed=20)
    late = page.request("stock")
    page.board.game.play("turn")
    page.board.following = True
    page.wait_for(lambda scene: scene["cursor"] >= 2)
    page.board.following = False
    page.wait_for(lambda scene: not scene["working"])
    assert "changed from elsewhere" in page.write([late])


def ending_lesson(**options):
    step = {
        "text": "Win",
        "position": "F: QC QS QH QD\nT1: KC KS KH KD",
        "game": "freecell",
        "goal": "win",
    }
    page = Page()
    page.board = pw.lesson({"title": "t", "steps": [step, step]}, **options)
    return page


def test_finish_is_help_in_a_lesson():
    page = ending_lesson(allow_hints=False)
    assert page.ask("finish") == "Finish is switched off on this board."
    assert (page.moves, "finish" in page.scene["withheld"]) == ("", True)
    page = ending_lesson()
    page.ask("finish")
    assert (page.board.solved, page.board.result.help_used) == (True, 1)


def test_a_light_that_the_learner_switches_on_is_help_in_each_step_that_it_shows():
    page = ending_lesson(allow_peek=True)
    page.ask("option", name="show_winnable", value=True)
    for step in (1, 2):
        page.board.step = step
        page.board.game.play("KD-F KH-F KS-F KC-F")
    assert [step.help_used for step in page.board.result.steps] == [1, 1]


def test_pickling_a_board_points_to_its_game():
    with pytest.raises(pickle.PicklingError, match=r"pickle board\.game"):
        pickle.dumps(pw.Board())


@pytest.mark.parametrize(("cards", "moves"), [("2C", 0), ("9D 2C", 1)])
def test_auto_play_never_opens_a_gap_that_the_stock_must_fill(cards, moves):
    rules = pw.GAMES["canfield-classic"].replace(piles=2, refill="waste", base_rank=1)
    state = position(rules, F1="AC", F2="AS", F3="AH", F4="AD", T1="5C", T2=cards, R="5S")
    assert len(pw.Board(state, auto_play=True).game.moves) == moves
