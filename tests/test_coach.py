"""Hints, peeking and the winnable light on a board's Python side."""

import threading

import patience_widget as pw
from patience_widget.board import light
from patience_widget.solver.exact.search import check_in

from .page import Page
from .positions import position, stuck_canfield


def test_stepping_through_a_line_from_python_leaves_the_game_alone():
    page = Page("corona", 3)
    board, start, seen = page.board, page.scene["piles"], []
    board.observe(lambda change: seen.append(change.new), "preview")
    hint = board.show_hint()
    assert (hint is board.shown_hint, hint.move) == (True, board.game.hint().move)
    # The last move turns up an unseen card, which a preview must not show.
    assert page.scene["hint"]["steps"] == len(hint.line) - 1
    board.preview = 2
    assert (page.scene["piles"] != start, page.moves) == (True, "")
    assert "only a preview" in page.ask("stock")
    board.preview -= 2
    assert (page.scene["piles"], seen) == (start, [2, 0])
    board.preview = 3
    page.ask("play_hint")
    assert board.game.moves == hint.line[:3]
    board.game.undo()
    assert (board.shown_hint, page.scene["hint"]) == (None, None)


def test_following_plays_to_the_end_and_any_other_move_pauses_it():
    page = Page("corona", 3, speed=0.1)
    page.board.following = True
    page.wait_for(lambda scene: scene["hint"])
    page.board.game.play("turn")
    assert (page.board.following, page.moves) == (False, "turn")
    page = Page(position("canfield", F1="QD", T1="9C", T2="TD", R="7S 8H"), speed=20)
    page.ask("follow", value=True)
    page.wait_for(lambda scene: scene["status"] == "won" and not scene["following"])


def test_peeking_shows_hidden_cards_only_while_it_is_on():
    page = Page("canfield", 15)
    closed = page.scene["piles"]
    page.board.peek = True
    assert [card[1] for card in page.scene["piles"]["R"]] == list(
        map(str, page.board.state.reserve)
    )
    page.board.peek = False
    assert page.scene["piles"] == closed


def test_the_light_and_going_back():
    page = Page("canfield-classic", 1, show_winnable=True)
    page.wait_for(lambda scene: scene["light"] == "winnable")
    game = page.board.game
    while pw.solve(game).verdict == "winnable":
        game.play(game.state.legal_moves()[0])
    page.wait_for(lambda scene: scene["light"] == "unwinnable")
    assert page.board.winnable is False
    lost = len(game.moves)
    page.ask("back_to_winnable")
    assert page.wait_for(lambda scene: scene["light"] == "winnable")["cursor"] == lost - 1


def test_a_search_never_delays_a_move_is_cancelled_and_shows_no_stale_answer(monkeypatch):
    release, finished, cancelled = threading.Event(), threading.Semaphore(0), []

    def slow_verdict(position):
        try:
            release.wait(60)
            if not position.piles[1]:
                check_in()
            return "unknown" if position.piles[1] else "winnable"
        except Exception:
            cancelled.append(position)
            return "winnable"
        finally:
            finished.release()

    monkeypatch.setattr(light, "verdict_on", slow_verdict)
    page, lights = Page("canfield", 15, show_winnable=True), []
    page.board.observe(lambda _: lights.append(page.scene["light"]), "_scene")
    page.ask("stock")
    assert (page.moves, page.scene["light"]) == ("turn", "checking")
    release.set()
    assert finished.acquire(timeout=60)
    assert finished.acquire(timeout=60)
    page.wait_for(lambda scene: scene["light"] == "unknown")
    assert (len(cancelled), "winnable" in lights, page.board.winnable) == (1, False, None)


def test_winnable_only_deals():
    page = Page(stuck_canfield(), winnable_only=True)
    first = page.scene["deal"]
    page.ask("deal")
    page.wait_for(lambda scene: scene["deal"] != first)
    assert pw.solve(page.board.game).verdict == "winnable"


def test_after_clearing_the_reserve_hints_aim_at_all_52():
    board = pw.Board(position("canfield", F1="QD KD", F2="QS", F3="QH", F4="QC", T1="KS"))
    assert board.game.hint() is None
    assert str(board.show_hint().move) == "T1-F"


def test_a_move_does_not_lose_a_new_deal_that_is_being_looked_for():
    page = Page("corona", 3, winnable_only=True)
    first = page.scene["deal"]
    page.write([page.request("follow", value=True), page.request("deal"), page.request("stock")])
    assert not page.wait_for(lambda scene: scene["deal"] != first)["following"]


def test_steps_asked_for_ahead_of_the_search_are_played_unless_the_player_moves():
    page = Page("corona", 3)
    page.write([page.request(action) for action in ("hint", "play_hint", "play_hint")])
    page.wait_for(lambda scene: scene["cursor"] == 2 and scene["hint"])
    assert page.board.game.moves == pw.Game("corona", 3).hint().line[:2]
    page.write([page.request(action) for action in ("hint", "play_hint", "undo")])
    assert (page.scene["cursor"], page.scene["thinking"]) == (1, False)


def test_asking_in_a_stuck_game_is_answered():
    page = Page(stuck_canfield())
    page.ask("hint")
    assert page.wait_for(lambda scene: scene["notice"])["notice"].startswith("Nothing helps")


def test_a_win_is_shown_in_one_click_and_leaves_the_game_alone():
    page = Page("canfield", 6, speed=20, show_winnable=True)
    page.wait_for(lambda scene: scene["hasWinToShow"])
    page.ask("show_win")
    hint = page.wait_for(lambda scene: scene["hint"] and scene["hint"]["step"] > 1)["hint"]
    assert hint["basis"] == "This looks at the hidden cards."
    page.ask("preview", by=10_000)
    assert page.scene["hint"]["text"] == "That wins the game."
    assert (page.moves, page.board.peek) == ("", False)
    page.ask("play_hint")
    assert page.board.status == "won"
    assert "switched off" in Page(allow_peek=False).ask("show_win")


def test_no_win_is_shown_where_there_is_none():
    page = Page(stuck_canfield())
    page.ask("show_win")
    assert page.wait_for(lambda scene: scene["notice"])["notice"] == "No win was found from here."


def test_a_line_goes_on_from_the_preview_and_steps_back_over_what_was_played():
    page = Page("corona", 3, speed=0.1)
    line = page.board.show_hint().line
    page.board.preview = 2
    page.ask("follow", value=True)
    assert (page.board.game.moves, page.board.following) == (line[:2], True)
    for moves in (1, 0):
        page.ask("preview", by=-1)
        assert (page.board.game.moves, page.board.following) == (line[:moves], False)
    assert not page.scene["hint"]["canGoBack"]
    page.ask("preview", by=1)
    assert page.board.game.moves == line[:1]


def test_a_hint_says_that_it_sees_less_than_the_review_that_blames_its_move():
    for seed in range(8, 40):
        game = pw.Game("canfield", seed)
        while (hint := game.hint()) and hint.move and hint.chance not in (0, 1):
            game.play(hint)
        if lost_at := game.review().lost_at:
            break
    page = Page(game)
    page.ask("review")
    page.wait_for(lambda scene: scene["review"].get("lostAt"))
    for move, basis in ((0 if lost_at > 1 else 1, "From the cards"), (lost_at - 1, "Review saw")):
        page.ask("go_to", move=move)
        page.ask("hint")
        assert page.wait_for(lambda scene: scene["hint"])["hint"]["basis"].startswith(basis)
