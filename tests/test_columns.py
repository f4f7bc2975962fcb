"""A deck whose lines are piles."""

import pytest

import patience_widget as pw

from .positions import PACK, text

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
FREECELL = pw.GAMES["freecell"]


def lines(*lengths, cards=PACK):
    cards = iter(cards)
    return "\n".join(" ".join(next(cards) for _ in range(length)) for length in lengths)


@pytest.mark.parametrize(
    "changes", [{}, {"deal_from": "right"}, {"face_down": True}, {"piles": 10, "packs": 2}]
)
def test_lines_in_the_shape_of_the_tableau_are_its_piles(changes):
    state = pw.Game(rules := FREECELL.replace(**changes), 1).state
    for deck in (
        "\n".join(map(text, state.tableau)),
        "Game 1\n\n" + "\n".join(f"{n}. {text(p)}" for n, p in enumerate(state.tableau, start=1)),
    ):
        assert pw.Game(rules, deck=deck).state == state


@pytest.mark.parametrize(
    ("game", "lengths"),
    [
        ("freecell", [8] * 6 + [4]),
        ("freecell", [7] * 7 + [3]),
        ("freecell", [13] * 4),
        ("canfield", [1] * 52),
        ("canfield", [7, 7, 7, 7, 6, 6, 6, 6]),
        ("corona", [3] * 34 + [2]),
        ("corona", [12, 12, 12, 68]),
    ],
)
def test_any_other_lines_are_in_dealing_order(game, lengths):
    cards = PACK * pw.GAMES[game].packs
    assert pw.Game(game, deck=lines(*lengths, cards=cards)).state == pw.Game(game, deck=cards).state


@pytest.mark.parametrize(
    ("rules", "lengths"),
    [
        (FREECELL.replace(piles=4), [13] * 4),
        (FREECELL, [6, 6, 6, 6, 7, 7, 7, 7]),
        ("klondike", [1, 2, 3, 4, 5, 6, 7, 24]),
        ("klondike", [24, 1, 2, 3, 4, 5, 6, 7]),
    ],
)
def test_lines_that_could_be_either_are_warned_of(rules, lengths):
    with pytest.warns(UserWarning, match="read in dealing order.*State.parse") as caught:
        assert pw.Game(rules, deck=lines(*lengths)).state == pw.Game(rules, deck=PACK).state
    assert caught[0].filename == __file__


def test_a_lesson_that_was_written_for_the_dealing_order_still_opens():
    deck = lines(7, 7, 7, 7, 6, 6, 6, 6)
    for goal, top in (("KD-C1", "7C"), ("JD-C1", "TD")):
        board = pw.lesson(pw.Lesson("T", [pw.Step("Go.", deck=deck, goal=goal)], game="freecell"))
        assert str(board.state.tableau[0][-1]) == top


def test_a_saved_games_deck_may_be_columns_and_one_played_as_rows_still_opens():
    piles = pw.Game("freecell", 1).state.tableau
    text = "game: freecell\ndeck:\n" + "\n".join(" ".join(map(str, pile)) for pile in piles)
    assert pw.Game.parse(text).state.tableau == piles
    as_rows = pw.Game("freecell", deck=[card for pile in piles for card in pile])
    card = as_rows.state.tableau[0][-1]
    as_rows.play(f"{card}-C1")
    assert pw.Game.parse(f"{text}\nmoves: {card}-C1").state == as_rows.state
