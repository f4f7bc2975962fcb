import copy
import pickle
import threading

import pytest

import patience_widget as pw

from .positions import PACK, WINS, position, stuck_canfield, suit_run, text


@pytest.mark.parametrize(
    ("game", "seed", "first_pile", "next_card"),
    [
        ("canfield-classic", 1, "KS", "9D"),
        ("canfield-classic", 11982, "6H", "5S"),
        ("canfield-classic", 123456, "4H", "AH"),
        ("corona", 1, "3D 6C", "6H"),
    ],
)
def test_a_deal_number_always_gives_the_same_cards(game, seed, first_pile, next_card):
    state = pw.Game(game, seed).state
    assert (text(state.tableau[0]), str(state.stock[-1])) == (first_pile, next_card)


def test_a_game_with_no_seed_picks_one_and_shows_it():
    game = pw.Game("corona")
    assert repr(game) == f"<Game corona, deal {game.seed}, 0 moves, playing>"
    assert f"deal {game.seed}" in game._repr_svg_()
    assert pw.Game("corona", game.seed).state == game.state


@pytest.mark.parametrize("name", WINS)
def test_a_whole_game_forward_and_back(name):
    seed, moves = WINS[name]
    game = pw.Game(name, seed)
    states = [game.state]
    for move in moves:
        game.play(move)
        states.append(game.state)
    assert (game.status, list(map(str, game.moves))) == ("won", moves)
    for state in states[-2::-1]:
        game.undo()
        assert game.state == state
    for state in states[1:]:
        game.redo()
        assert game.state == state


@pytest.mark.parametrize("left", ["2H", "2H 3H", "2H 3H 4H", "2H 3H 4H 5H"])
@pytest.mark.parametrize("name", ["canfield", "canfield-classic"])
def test_turn_undo_turn_gives_the_same_cards(name, left):
    game = pw.Game(position(name, F1="QD", S=left, W="7C", rest="W"))
    start = game.state
    game.play("turn")
    turned = game.state
    game.undo()
    assert game.state == start
    game.play("turn")
    assert game.state == turned


def test_restarting_twice_keeps_the_deal():
    game = pw.Game("canfield")
    seed, start = game.seed, game.state
    for _ in range(2):
        game.play("turn turn")
        game.restart()
        game.restart()
        assert (game.seed, game.state, game.moves) == (seed, start, ())


def test_a_new_move_ends_the_redo_line():
    game = pw.Game("canfield", 15)
    game.play("turn turn")
    game.restart()
    with pytest.raises(pw.PatienceError, match="no move to undo"):
        game.undo()
    game.play("R-T2")
    with pytest.raises(pw.PatienceError, match="no move to redo"):
        game.redo()


@pytest.mark.parametrize(("line", "error"), [("W-R", pw.IllegalMove), ("W?", pw.NotationError)])
def test_play_is_all_or_nothing(line, error):
    game = pw.Game("canfield", 15)
    game.play("turn")
    game.undo()
    with pytest.raises(error, match="Move 3 of 3"):
        game.play(f"R-T2 turn {line}")
    assert game.moves == ()
    game.redo()
    assert game.moves == (pw.Move.parse("turn"),)


def test_a_stock_with_nothing_playable_is_stuck():
    game = pw.Game(stuck_canfield())
    assert game.status == "stuck"
    game.play("redeal")
    assert game.status == "stuck"


def test_a_stock_with_unseen_cards_is_not_stuck():
    text = str(stuck_canfield()).replace("W: 6S 7S 5S", "").replace("S:", "S: [5S 7S 6S]")
    assert pw.Game(pw.State.parse(text)).status == "playing"


def test_moving_a_card_to_and_fro_is_no_way_on():
    state = position("canfield", F1="AC", T1="9S 8H", T2="9C", T3="JS", T4="JC", R="4C", rest="R")
    assert state.why_not("T1-T2") is None
    assert pw.Game(state).status == "stuck"


@pytest.mark.parametrize(
    "piles",
    [
        pytest.param({"T1": "9S 8H", "T2": "TD"}, id="through a gap"),
        pytest.param({"T1": "2C AH", "T2": "2S"}, id="through a split pile"),
    ],
)
def test_an_indirect_way_on_is_not_stuck(piles):
    state = position("canfield", F1="KC AC", T3="5S", T4="5C", R="4C", rest="R", **piles)
    assert {str(move)[:4] for move in state.legal_moves()} <= {"T1-T"}
    assert pw.Game(state).status == "playing"


def test_a_corona_with_no_move_is_stuck():
    rays = dict(
        zip((f"T{n}" for n in range(1, 13)), suit_run("C", "22446688TTQQ").split(), strict=True)
    )
    assert pw.Game(position("corona", W="5H", rest="W", **rays)).status == "stuck"


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_is_a_game_of_its_own(clone):
    game = pw.Board("canfield", 15).game
    game.play("R-T2 turn")
    game.undo()
    other = clone(game)
    assert (other.seed, other.state, other.moves) == (15, game.state, game.moves)
    other.redo()
    assert (len(game.moves), len(other.moves)) == (1, 2)


def test_two_threads_lose_no_move():
    game = pw.Game("corona", 1)
    threads = [
        threading.Thread(target=lambda: [game.play("turn") for _ in range(30)]) for _ in "ab"
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (len(game.moves), len(game.state.stock)) == (60, 8)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: pw.Game("canfeild"), "no game called 'canfeild'. Did you mean 'canfield'?"),
        (lambda: pw.Game(15), "no game called 15. The games are canfield"),
        (lambda: pw.Game("corona", sed=3), "no keyword 'sed'. Did you mean 'seed'?"),
        (lambda: pw.Game("corona", -1), "whole number"),
        (lambda: pw.Game("corona", 1.5), "not 1.5"),
        (lambda: pw.Game("corona", True), "not True"),
        (lambda: pw.Game("corona", 10**5000), "whole number"),
        (lambda: pw.Game("canfield", 1, deck=PACK), "not both"),
        (lambda: pw.Game("canfield", deck=7), "Expected cards"),
        (lambda: pw.Game("canfield", deck=PACK[1:]), "51 cards, with too few of AC"),
        (lambda: pw.Game("canfield", deck=["2C", *PACK[1:]]), "too many of 2C, and too few of AC"),
        (lambda: pw.Game("canfield", deck=["1X", *PACK[1:]]), "'1X' is not a card"),
        (lambda: pw.Game("corona", deck=PACK), "needs 2 whole packs"),
        (lambda: pw.Game("canfield").play(7), "Expected a Move"),
        (lambda: pw.Game("canfield").play("trun"), "Did you mean 'turn'?"),
        (lambda: pw.Game("canfield").play("R-T9"), "no pile T9: it has S, W, R, T1 to T4"),
        (lambda: pw.Game("canfield").state.hidden("reserv"), "Did you mean 'reserve'?"),
        (lambda: pw.State(), "State.parse"),
    ],
)
def test_bad_input_names_its_cause(make, message):
    with pytest.raises(pw.PatienceError) as caught:
        make()
    assert message in str(caught.value)
