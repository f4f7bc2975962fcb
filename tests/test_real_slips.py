"""What people get wrong with real cards on the table, and with other programs' texts."""

import re

import pytest

import patience_widget as pw
from patience_widget.play.pasting import pasted_game

from .page import Page

DEAL = "5H 8D 9S JH KC 2D"
LAYOUT = pw.Game("freecell", 1).state.to_text("fc-solve")


def test_the_three_cards_turned_come_before_the_last_of_the_stock():
    game = pw.Game("canfield", real=True)
    game.reveal(DEAL)
    for card in ["AC", "AS", "AD", "AH", "3C", "3S", "3D", "3H", "4S", "4C"]:
        game.play("turn")
        game.reveal(f"? ? {card}")
    game.play("turn")
    game.reveal("6S 7S 8S")
    assert list(map(str, game.state.waste[-3:])) == ["6S", "7S", "8S"]
    assert "the last card of the stock, which lies face up" in repr(game)


def test_a_table_typed_without_its_face_down_cards_is_refused():
    tops = "game: klondike / T1: KS / T2: 5D / T3: 9C / T4: 4S / T5: 8H / T6: JC / T7: 3D"
    with pytest.raises(pw.PatienceError, match="45 cards for the stock, which starts with 24"):
        pw.Game(tops, real=True)


def test_a_card_cannot_be_forgotten_once_moves_have_been_made():
    game = pw.Game("canfield", real=True)
    game.reveal(DEAL)
    game.play("turn")
    with pytest.raises(pw.PatienceError, match="Give the right card"):
        game.reveal("?", at="JH")


def test_correcting_a_card_closes_the_hint():
    page = Page()
    page.board = pw.Board("canfield", real=True)
    page.board.game.reveal(DEAL)
    page.board.show_hint()
    assert page.scene["hint"]
    page.ask("correct", value=True)
    assert not page.scene["hint"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("spider", "they have 6, 5, 5, 6, 5, 5, 6, 5, 5 and 6"),
        ("scorpion", "The first 4 have 3 face down, and the rest have none"),
        ("la-belle-lucie", "The first 17 have 3, and the last has 1"),
    ],
)
def test_the_deal_gives_the_size_of_every_pile(name, words):
    assert words in repr(pw.Game(name, real=True))


@pytest.mark.parametrize("signature", ["-- \nSam", "Thanks,\nEd", "Al"])
def test_a_signature_is_neither_a_column_nor_a_move(signature):
    state = pw.State.parse(f"Hi all,\n\n{LAYOUT}\n{signature}", rules="freecell")
    assert state == pw.Game("freecell", 1).state


def test_a_deal_pasted_on_another_game_says_what_to_choose():
    with pytest.raises(pw.PatienceError, match=r"does not fit canfield\. .* 'game: freecell'"):
        pasted_game(LAYOUT, pw.GAMES["canfield"])
    deal = pw.Game("klondike", 1).state.to_text("solvitaire")
    with pytest.raises(pw.PatienceError, match="choose that game"):
        pasted_game(deal, pw.GAMES["canfield"])


def test_positions_without_moves_are_not_a_solution():
    position = re.sub(r"(?m)^(?=.. )", ": ", LAYOUT)
    with pytest.raises(pw.PatienceError, match="Run it with -m"):
        pw.Game("freecell", 1).play(f"-=-=-=-=\n\n{position}\n====\n\nThis game is solveable.\n")
