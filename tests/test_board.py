"""The board's Python side, with this file standing in for the page."""

import json
import re
import threading

import pytest
import traitlets
from hypothesis import given, settings
from hypothesis import strategies as st

import patience_widget as pw

from .page import Page
from .positions import PACK, WINS, foundations, position, stuck_canfield, suit_run
from .strategies import games, pack_of


def test_repeated_requests_are_applied_once_in_order():
    page = Page("canfield", 15)
    queue = [
        page.request("stock"),
        page.request("move", source="R", target="T2"),
        page.request("stock"),
    ]
    for length in (1, 3, 3):
        assert page.write(queue[:length]) is None
    assert (page.moves, page.scene["acknowledged"]) == ("turn R-T2 turn", {"v": 3})


def test_requests_are_refused_if_a_cell_changed_the_game_first():
    page = Page("canfield", 15)
    queue = [page.request("stock"), page.request("undo")]
    page.board.game.play("R-T2")
    assert "changed from elsewhere" in page.write(queue)
    assert (page.ask("stock"), page.moves) == (None, "R-T2 turn")


@pytest.mark.parametrize(
    ("action", "fields", "notice"),
    [
        ("undoo", {}, "no action 'undoo'. Did you mean 'undo'?"),
        ("__init__", {}, "no action"),
        ("move", {}, "source must be str"),
        ("move", {"source": "R", "target": "T1"}, "8♦ can't go on J♠"),
        ("move", {"source": "R", "target": "T2", "count": True}, "count must be int"),
        ("move", {"source": "R", "target": "T2", "card": -1}, "already moved"),
        ("move", {"source": "R", "target": "T2 turn"}, "not a pile"),
        ("move", {"source": "T1"}, "J♠ has nowhere useful to go"),
        ("move", {"source": "F2"}, "nothing comes back"),
        ("go_to", {"move": 5}, "from 0 to 0"),
        ("finish", {}, "can't finish itself yet"),
        ("deal", {"seed": "abc"}, "A deal number is a whole number"),
        ("deal", {"game": "corna"}, "Did you mean 'corona'?"),
        ("option", {"name": "game", "value": "x"}, "An option must be"),
        ("option", {"name": "theme", "value": "drak"}, "Did you mean 'dark'?"),
    ],
)
def test_a_bad_request_is_answered_and_changes_nothing(action, fields, notice):
    page = Page("canfield", 15)
    state = page.board.state
    assert notice in page.ask(action, **fields)
    assert (page.board.state, page.scene["acknowledged"]) == (state, {"v": 1})


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.sampled_from(["R", "T2", "F", "S", "theme", "²"]),
    lambda inner: st.lists(inner, max_size=2),
    max_leaves=3,
)
FIELDS = st.sampled_from(
    ["source", "target", "count", "card", "move", "seed", "game", "name", "value", "view", "number"]
)


@settings(max_examples=200)
@given(JSON, st.sampled_from(["move", "go_to", "deal", "option"]), st.dictionaries(FIELDS, JSON))
def test_no_request_breaks_the_handler(junk, action, fields):
    page = Page("canfield", 15)
    for queue in (junk, [junk, {**page.request(action), **fields}]):
        assert "Python raised" not in (page.write(queue) or "")


def test_the_page_cannot_write_anything_else():
    board = pw.Board("canfield", 15)
    before = board.get_state()
    board.set_state({"_scene": "{}", "_table": "{}", "state": None})
    assert board.get_state() == before


def test_hidden_cards_reach_neither_the_page_nor_the_fallbacks():
    def everything_shown(deck):
        board = pw.Board("canfield", deck=deck)
        board.game.play("turn")
        data, _ = board._repr_mimebundle_()
        scene = re.sub(r'"deal":\d+', "", board._scene)
        return scene, board._table, data["text/plain"], data["image/svg+xml"], repr(board.state)

    swapped = list(PACK)
    swapped[2], swapped[50] = swapped[50], swapped[2]
    assert everything_shown(swapped) == everything_shown(PACK)


@given(games())
def test_any_game_has_a_scene_with_every_card_once(game):
    scene = Page(game).scene
    tags = [card[0] for pile in scene["piles"].values() for card in pile]
    assert sorted(tags) == list(range(pack_of(game.rules).total()))


@pytest.mark.parametrize("name", WINS)
def test_a_move_sends_at_most_8_kb(name):
    page = Page(name, WINS[name][0])
    for move in map(pw.Move.parse, WINS[name][1]):
        assert page.ask("move", source=move.source, target=move.target, count=move.count) is None
        assert len(json.dumps(page.board._scene)) < 8000
    assert page.scene["banner"]["title"] == "You won!"


def test_the_bundle_is_at_most_100_kb():
    state = pw.Board().get_state()
    assert 20_000 < sum(len(state[name].encode()) for name in ("_esm", "_css", "_art")) <= 100_000


def test_traits_can_be_observed_and_linked():
    page, other = Page(position("canfield", F1="QD", T1="9C", R="8H")), pw.Board()
    board, seen = page.board, []
    board.observe(
        lambda change: seen.append((change.name, board.status)), ["state", "status", "game"]
    )
    traitlets.link((board, "four_color"), (other, "four_color"))
    page.ask("move", source="R", target="T1")
    assert seen == [("state", "won"), ("status", "won")]
    page.ask("option", name="four_color", value=True)
    assert other.four_color
    old = board.game
    page.ask("deal", game="corona", seed=" 1,234 ")
    assert (board.game.seed, board.state) == (1234, pw.Game("corona", 1234).state)
    assert ("game", "playing") in seen
    revision = page.scene["revision"]
    old.undo()
    assert page.scene["revision"] == revision


def test_an_observer_that_fails_is_shown_on_the_board():
    page = Page("canfield", 15)
    page.board.observe(lambda change: 1 / 0, "state")
    assert page.ask("stock") == "Python raised ZeroDivisionError: division by zero"
    assert page.moves == "turn"


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda: pw.Board(them="dark"), "Did you mean 'theme'?"),
        (lambda: pw.Board(theme="drak"), "Did you mean 'dark'?"),
        (lambda: setattr(pw.Board(), "four_colour", True), "Did you mean 'four_color'?"),
        (lambda: pw.Board(speed=0), "from 0.1 to 20"),
        (lambda: setattr(pw.Board(), "preview", 1), "Ask for a hint first"),
        (lambda: pw.Board("corna"), "Did you mean 'corona'?"),
        (lambda: pw.Board(pw.Game(), seed=1), "already dealt"),
        (lambda: setattr(pw.Board(), "game", "corona"), "must be a Game"),
        (lambda: setattr(pw.Board(), "status", "won"), "follows the game"),
    ],
)
def test_bad_arguments(act, message):
    with pytest.raises(pw.PatienceError, match=re.escape(message)):
        act()


def test_a_fast_loop_sends_fewer_scenes_but_always_the_last():
    page, caught_up = Page("corona", 1), threading.Event()
    game = page.board.game
    for _ in range(1500):
        game.play("turn")
        game.undo()
    page.board.observe(lambda _: page.scene["cursor"] == 2 and caught_up.set(), "_scene")
    game.play("turn turn")
    assert caught_up.wait(30)
    assert page.scene["revision"] < 3000


def test_the_banners():
    assert Page(stuck_canfield()).scene["banner"]["kind"] == "stuck"
    page = Page(position("canfield", F1="QD", T1="9C", R="8H"))
    page.ask("move", source="R")
    assert page.scene["banner"]["playOn"] == "Play on for all 52"
    page.ask("play_on")
    assert (page.scene["banner"], page.scene["goal"]) == (
        None,
        "Won. Now for all 52: 51 left",
    )


def test_the_obvious_move_is_up_then_onto_a_card_then_into_a_gap():
    page = Page(position("canfield", F1="QD", T2="AS", T3="9C", R="2H 5C 8H KD"))
    for _ in range(3):
        page.ask("move", source="R")
    assert page.moves == "R-F R-T3 R-T1"


def test_auto_play_takes_only_safe_cards():
    low = {f"F{n}": suit_run(suit, "A2") for n, suit in enumerate("CSHD", start=1)}
    piles = {**low, "F3": "AH 2H 3H 4H", "T1": "5H", "T2": "3C", "W": "3S", "R": "9C"}
    # A black 4 may yet need 5♥, and taking 3♠ would change the next pass of the stock.
    assert Page(position("canfield", **piles), auto_play=True).moves == "T2-F"
    # With one ace out, the other 2♥ may need the place more.
    assert Page(position("corona", F5="AH", T1="2H"), auto_play=True).moves == ""
    assert Page(position("corona", F5="AH", F6="AH", T1="2H"), auto_play=True).moves == "T1-FA"


def test_auto_play_never_retakes_what_was_undone():
    page = Page(
        position(
            "canfield",
            F1="AC",
            T1="2C",
            R="9C",
            S="8S 9S TS 5S 6S 7S",
            base="A",
            F2="AS",
            F3="AH",
            F4="AD",
        )
    )
    page.ask("option", name="auto_play", value=True)
    assert page.moves == "T1-F"
    for action in ("undo", "stock", "stock"):
        page.ask(action)
    assert page.moves == "turn turn"
    page.ask("restart")
    assert (page.moves, page.scene["list"][0]) == ("", 2)  # Redo still has both turns
    page.ask("stock")
    assert "AC 2C" in foundations(page.board.state)


def test_users_text_stays_text_in_a_picture():
    picture = pw.Game(pw.Rules(name="<script>@&"), 1)._repr_svg_()
    assert "&lt;script&gt;@&amp;" in picture
    assert "<script" not in picture


def test_a_new_deal_by_mistake_loses_nothing():
    page = Page("canfield", 15)
    game = page.board.game
    for action in ("stock", "deal", "deal"):
        page.ask(action)
    assert page.scene["hasLastGame"]
    page.ask("last_game")
    assert (page.board.game, page.moves) == (game, "turn")
