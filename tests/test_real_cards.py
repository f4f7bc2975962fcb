"""Games of real cards, which know only the cards that they have been told."""

import copy
import json
import pickle
import random
import re
from contextlib import suppress

import pytest

import patience_widget as pw
from patience_widget.engine.masking import masked
from patience_widget.play.as_python import game_code
from patience_widget.play.state import position_of

from .positions import DATA
from .real_cards import Beside, named_in
from .strategies import MECHANICS, house_rules, wander

LATE = """
game: canfield
F: 5H
T1: 9S
T2: 9H
T3: KC
T4: 2D
R: ? 3C
S:
W: ... JD
"""


def told(game, cards):
    (game := pw.Game(game, real=True)).reveal(cards)
    return game


@pytest.fixture
def klondike():
    return told("klondike", "9S 8D KC 2D 7C QH AS")


def any_move(state, dice):
    moves = state.legal_moves()
    weights = [
        20 if move.target[0] == "F" else 5 if "S" in str(move.source) else 2 for move in moves
    ]
    return dice.choices(moves, weights)[0] if moves else None


def play_beside(rules, seed, moves):
    both, dice = Beside(rules, seed), random.Random(seed)
    for _ in range(moves):
        both.tell()
        real, ordinary = both.real.state, both.ordinary.state
        # A fair hint is given nothing but this.
        assert masked(position_of(real)) == masked(position_of(ordinary))
        assert real.legal_moves() == ordinary.legal_moves()
        assert named_in(str(real)) <= set(both.told)
        if not (move := any_move(real, dice)):
            break
        both.play(move)
    return both


@pytest.mark.parametrize("name", pw.GAMES)
def test_a_real_game_plays_as_an_ordinary_one_with_the_same_cards(name):
    both = play_beside(name, 7, 8).tell()
    assert pw.Game.parse(text := both.real.to_text()).to_text() == text
    assert both.real.moves == both.ordinary.moves


def test_so_it_does_under_house_rules():
    for seed in range(25):
        both = play_beside(house_rules(random.Random(seed)), seed, 10)
        assert pw.Game.parse(both.real.to_text()).state == both.real.state


@pytest.mark.parametrize("name", ["canfield", "corona", "klondike", "tri-peaks", "clock"])
def test_the_hints_are_those_of_the_ordinary_game(name):
    both = Beside(name, 3)
    for _ in range(6):
        hint = both.tell().real.hint()
        assert hint == both.ordinary.hint()
        both.play(hint.move)


def everything_said(game, dice):
    state, said = game.state, []
    names = [*state.to_dict()["hidden"], "F"]
    tries = [f"{dice.choice(names)}-{dice.choice(names)}" for _ in range(5)]
    for call in (
        *(lambda move=move: state.why_not(move) for move in [*tries, "turn", "redeal"]),
        *(lambda move=move: state.steps(move) for move in state.legal_moves()[:2]),
        lambda: (game, state, str(state), game.to_text(), game.status, state.reachable()),
        lambda: (state.stock, state.tableau, json.dumps(state.to_dict()), game_code(game)),
        lambda: (pickle.dumps(game, 0), pickle.dumps(state, 0), str(copy.copy(game).state)),
        lambda: str(pw.View(game)),
    ):
        try:
            said.append(repr(call()))
        except pw.PatienceError as error:
            said.append(str(error))
    # A refusal may end by saying which card a pile wants, which is not to say where that card is.
    return " ".join(re.split(" takes | need ", each)[0] for each in said)


@pytest.mark.parametrize("name", MECHANICS)
def test_nothing_names_an_untold_card(name):
    both, dice = Beside(name, 5), random.Random(5)
    for _ in range(2):
        state = both.real.state
        assert pw.State.parse(str(state)) == state
        assert named_in(everything_said(both.real, dice)) <= set(both.told)
        if move := any_move(both.tell().real.state, dice):
            both.play(move)
    drawn = pw.diagram(both.real, peek=True).svg + both.real._repr_svg_()
    assert named_in(" ".join(re.findall('data-card="(..)"', drawn))) <= set(both.told)


@pytest.mark.parametrize("name", ["canfield", "corona", "rainfall", "pyramid", "black-hole"])
def test_hints_go_on_from_a_typed_position_with_only_top_cards_told(name):
    both = Beside(name, 2)
    wander(both.ordinary, random.Random(2), 25)
    both.join_late()
    for _ in range(8):
        real = both.tell(tops_only=True).real
        assert real.state.legal_moves() == both.ordinary.state.legal_moves()
        if not (hint := real.hint()) or not hint.move:
            break
        assert named_in(repr(hint)) <= set(both.told)
        both.play(hint.move)


def test_a_new_game_says_how_to_lay_it_out_and_waits():
    game = pw.Game("canfield", real=True)
    assert "The reserve gets 13 cards" in repr(game)
    assert "The reserve gets 13 cards" in game._repr_svg_()
    assert game.untold == (("F1", 0), ("R", 12), ("T1", 0), ("T2", 0), ("T3", 0), ("T4", 0))
    assert (game.status, game.seed, game.state.legal_moves()) == ("playing", None, [])
    assert game.state.reserve == (None,) * 13
    for call in (game.hint, lambda: game.play("turn")):
        with pytest.raises(pw.PatienceError, match="waiting to be told the base card, and 5 more"):
            call()


def test_a_compulsory_move_waits_for_the_cards_and_may_turn_up_another():
    game = told("canfield", "5H 5S 9S 9H KC")
    assert (game.state.base_rank, game.state.pile("F3")) == (5, (pw.Card("5H"),))
    assert game.state.reserve[-1] == pw.Card("5S")
    game.reveal("2D")
    assert game.state.pile("F2") == (pw.Card("5S"),)
    assert game.untold == (("R", 11),)


def test_a_typed_waste_is_unknown_until_it_is_turned():
    game = pw.Game(LATE, real=True)
    assert (game.untold, game.state.hidden("W")) == ((), 44)
    assert game.hint().reason == "Redeal and turn once to see new cards."
    assert pw.State.parse(game.state.to_text()) == game.state
    game.play("redeal turn")
    assert game.untold == (("W", 0), ("W", 1), ("W", 2))


def test_cards_that_fill_invents_for_the_waste_are_not_counted_on_until_they_show():
    game = pw.Game(state := pw.State.parse(LATE, fill=True))
    assert pw.State.parse(str(state)) == state
    assert game.hint().reason == "Redeal and turn once to see new cards."
    game.play("redeal" + " turn" * 15)
    assert game.hint() == pw.Game(game.state).hint()
    assert "to reach" in game.hint().reason


def test_cards_under_the_top_of_the_waste_are_passed_over_until_they_come_to_the_top(klondike):
    klondike.play("turn")
    klondike.reveal("? ? 8H")
    assert klondike.untold == pw.Game.parse(klondike.to_text()).untold == ()
    klondike.play("W-T1")
    assert klondike.untold == (("W", 1),)
    with pytest.raises(pw.PatienceError, match="can't go on without the top card of the waste"):
        klondike.reveal("?")


@pytest.mark.parametrize(
    ("game", "cards", "message"),
    [
        ("klondike", "9S 9s", "Card 2 of 2 failed, so none was told. 9♠ can't be there: it is in"),
        ("corona", "9S 9S 9S", "every one is in ray 1"),
        ("spider-one", "9H", "played without 9♥"),
        ("calculation", "AS 3S", "3♠ can't be there: it does not fit foundation 2"),
        ("storehouse", "2S", "it is in foundation 2"),
        ("montana", "AS AS - AH AD", "the grid has all of its gaps"),
        ("clock", "2S 3S", "No card is waiting"),
        ("klondike", "9X", "'9X' is not a card"),
        ("klondike", [9], "9 is not a card"),
        ("klondike", "", "Say which card"),
    ],
)
def test_a_card_that_cannot_be_there_is_refused(game, cards, message):
    game = pw.Game(game, real=True)
    before = game.to_text()
    with pytest.raises(pw.PatienceError, match=message):
        game.reveal(cards)
    assert game.to_text() == before


def test_a_slip_is_corrected_and_the_moves_since_are_kept(klondike):
    klondike.play("T2-T1")
    klondike.reveal("4S")
    klondike.play("T5-T1")
    klondike.reveal("5S")
    klondike.play("turn")
    klondike.undo()
    klondike.reveal("8H", at="8D")
    assert list(map(str, klondike.state.pile("T1"))) == ["9S", "8H", "7C"]
    klondike.reveal("5S", at=("T2", -1))  # told elsewhere, so the two change places
    assert (klondike.state.pile("T2")[-1], klondike.state.pile("T5")[-1]) == (
        pw.Card("5S"),
        pw.Card("4S"),
    )
    before = klondike.to_text()
    with pytest.raises(pw.PatienceError, match=r"move 1 \(T2-T1\) could not have been made"):
        klondike.reveal("8C", at="8H")
    assert klondike.to_text() == before
    klondike.redo()
    assert len(klondike.moves) == 3


def test_correcting_a_card_takes_back_the_compulsory_move_that_it_caused():
    game = told("canfield", "5H 5S 9S 9H KC 2D 7C")
    game.reveal("6S", at="5S")
    assert (game.state.reserve[-2:], game.state.hidden("R")) == ((pw.Card("7C"), pw.Card("6S")), 12)
    game.reveal("KD", at="5H")
    assert (game.state.base_rank, game.state.pile("T3")) == (13, ())


def test_of_two_twins_the_player_says_which_is_wrong():
    game = told("corona", "9S 9S")
    with pytest.raises(pw.PatienceError, match=r"choose at=\('T1', 0\) or at=\('T1', 1\)"):
        game.reveal("8S", at="9S")
    game.reveal("?", at=("T1", 0))
    assert game.untold[:2] == (("T1", 0), ("T1", 2))


def test_a_card_is_remembered_through_undo_but_no_hint_uses_it(klondike):
    hint = klondike.hint()
    klondike.play("turn")
    klondike.reveal("2C 3C 4C")
    klondike.undo()
    assert klondike.branch().hint() == hint
    klondike.play("turn")
    assert (klondike.untold, klondike.state.waste[-1]) == ((), pw.Card("4C"))


@pytest.mark.parametrize("name", ["la-belle-lucie", "montana"])
def test_each_shuffle_is_told_afresh(name):
    both = Beside(name, 4).tell()
    both.play(any_move(both.real.state, random.Random(1)))
    both.play("redeal")
    real, waiting = both.real, both.real.untold
    assert len(waiting) > 40
    assert both.tell().real.state.tableau == both.ordinary.state.tableau
    first, second = (real.state.pile(pile)[height] for pile, height in waiting[:2])
    real.reveal(second, at=first)
    assert real.state.pile(waiting[1][0])[waiting[1][1]] == first
    assert pw.Game.parse(real.to_text()).state == real.state
    with pytest.raises(pw.PatienceError, match="how the cards will fall at the next shuffle"):
        pw.solve(real)
    real.undo()
    real.redo()
    assert real.untold == ()
    real.undo()
    real.play("redeal")
    assert real.untold == waiting


def test_searches_that_see_every_card_say_what_they_need_and_work_once_they_have_it():
    both = Beside("canfield", 6).tell()
    real, ordinary = both.real, both.ordinary
    for call in (
        lambda: pw.solve(real),
        lambda: pw.analyze(real.state),
        lambda: real.hint(peek=True),
        real.review,
        real.back_to_winnable,
    ):
        with pytest.raises(
            pw.PatienceError, match=r"needs to know \d+ more cards: 34 in the stock"
        ):
            call()
    real.reveal(ordinary.state.stock, at=("S", 0))
    real.reveal(ordinary.state.reserve, at=("R", 0))
    assert real.state == ordinary.state
    assert pw.solve(real, shorten=False) == pw.solve(ordinary, shorten=False)
    assert real.back_to_winnable() == 0


def test_cards_that_have_gone_out_need_not_be_told():
    empty = "\n".join(f"T{pile}:" for pile in range(2, 18))
    game = pw.Game(f"game: black-hole\nF: ... 5H\nT1: 7S 6S\n{empty}", real=True)
    assert [str(move) for move in pw.solve(game).moves] == ["T1-F", "T1-F"]


def test_a_saved_game_of_real_cards_opens():
    text = (DATA / "game-format-1.1.patience").read_text(encoding="utf-8")
    game = pw.Game.parse(text)
    assert (len(game.moves), game.untold, game.to_text()) == (2, (("W", 1),), text)
    assert pickle.loads(pickle.dumps(game)).to_text() == text


def test_a_damaged_file_is_refused_or_read_but_breaks_nothing():
    dice, texts = random.Random(1), [(DATA / "game-format-1.1.patience").read_text("utf-8")]
    texts += [pw.Game(name, real=True).to_text() for name in ("canfield", "calculation", "montana")]
    for _ in range(200):
        words = dice.choice(texts).replace("\n", " \n ").split(" ")
        words[dice.randrange(len(words))] = dice.choice([*words, "", "...", "?x9", "shuffled 1:"])
        with suppress(pw.NotationError):
            game = pw.Game.parse(" ".join(words))
            assert pw.Game.parse(game.to_text()).state == game.state


def test_a_state_forgets_its_hidden_cards_to_become_real():
    state = pw.Game("klondike", 1).state
    real = pw.Game(state, real=True).state
    assert (real.stock, real.legal_moves()) == ((None,) * 24, state.legal_moves())
    assert pw.Game(real.after("turn")).untold == (("W", 0), ("W", 1), ("W", 2))


def test_a_diff_counts_a_card_that_has_been_told_as_revealed(klondike):
    before = klondike.state
    klondike.play("T2-T1")
    klondike.reveal("4S")
    assert repr(before.diff(klondike.state)) == "<Diff: 8♦ from T2 to T1; 4♠ revealed>"


def test_what_is_not_for_real_cards_says_so(klondike):
    for call, message in (
        (lambda: pw.Game("klondike", 1, real=True), "You deal real cards yourself"),
        (lambda: pw.Game("klondike", 1).reveal("9D"), "start with real=True"),
        (lambda: pw.Game("klondike", difficulty="easy", real=True), "You deal real cards yourself"),
        (lambda: pw.Game(LATE), "add real=True"),
        (lambda: klondike.state.to_text("fc-solve"), "real cards that are not yet known"),
        (lambda: klondike.reveal("9D", at="4C"), "4♣ has not been told"),
        (lambda: klondike.reveal("9D", at=("T9", 0)), "no pile T9"),
        (lambda: klondike.reveal("9D", at=("T2", 2)), "from -2 to 1"),
        (lambda: klondike.reveal("9D 9H", at=("T2", 1)), "will not fit"),
        (lambda: pw.Game("game: klondike\nF1: ?", real=True), "top card of a foundation"),
    ):
        with pytest.raises(pw.PatienceError, match=message):
            call()
