"""The named games as a family: names, scores, the record, and the form for house rules."""

from pathlib import Path

import ipywidgets
import pytest

import patience_widget as pw

from .page import Page
from .positions import position, stuck_canfield, text
from .strategies import MECHANICS


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Demon", "canfield"),
        (" demon  thirteen", "canfield"),
        ("The Corona", "corona"),
        ("Free Cell", "freecell"),
        ("ROUND_DOZEN", "round-dozen"),
    ],
)
def test_names_are_forgiving(written, name):
    assert pw.Game(written).rules.name == name


def test_the_manuals_table_is_the_one_that_the_rules_give():
    manual = (Path(__file__).parent.parent / "docs/games.md").read_text(encoding="utf-8")
    assert pw.GAMES._repr_markdown_() in manual
    assert len(set(pw.GAMES.values())) == len(pw.GAMES)


@pytest.mark.parametrize(
    ("name", "last_pile", "stock"),
    [
        ("freecell", "5H 3H 3C 7S 7D TC", 0),
        ("klondike", "JD 7C 5S 3H 9D JS AS", 24),
        ("round-dozen", "8C 8S 2D", 68),
        ("storehouse", "KH", 31),
        ("chameleon", "QC", 36),
        ("american-toad", "2H", 75),
        ("variegated-canfield", "TC", 78),
    ],
)
def test_deal_one(name, last_pile, stock):
    state = pw.Game(name, 1).state
    assert (text(state.tableau[-1]), len(state.stock)) == (last_pile, stock)


def test_the_casino_score():
    assert position("rainfall", F1="QD KD AD", T1="5C", T2="5S", T3="6C", T4="6S").score == -37
    assert pw.Game("corona").state.score is None
    assert Page("rainfall", 1).scene["standing"] == "Score \N{MINUS SIGN}47 · 2 redeals left"


def test_a_board_keeps_a_record():
    board, streaks = pw.Board(), []
    board.observe(lambda change: streaks.append(change.new.streak), "record")
    nearly_won = position("canfield", F1="QD", T1="9C", R="8H")
    for state, move in (
        (nearly_won, "turn"),
        (stuck_canfield(), "redeal"),
        *[(nearly_won, "R-T1")] * 2,
    ):
        board.game = pw.Game(state)
        board.game.play(move)
    board.game.undo()
    board.game.redo()
    record = board.record
    assert [(game.outcome, game.moves, game.score) for game in record.games] == [
        ("abandoned", 1, -47),
        ("stuck", 1, -47),
        ("won", 1, -47),
        ("won", 1, -47),
    ]
    assert (record.wins, record.streak, streaks[-2:]) == (2, 2, [1, 2])


@pytest.mark.parametrize("name", [*MECHANICS, "eight-off", "spider"])
def test_the_form_shows_any_game_and_gives_its_python(name):
    form = pw.RulesForm(seed=1)
    form.board.game = pw.Game(name, 7)
    form._controls["scoring"].index ^= 1
    expected = pw.GAMES[name].replace(scoring=None if pw.GAMES[name].scoring else "casino")
    assert form.rules == form.board.game.rules == eval(form.code) == expected
    assert form.board.game.seed == 7


def test_the_form_never_shows_a_blank_menu():
    form = pw.RulesForm()
    for name in ("corona", "canfield", "klondike"):
        form.board.game = pw.Game(name)
        assert None not in [getattr(each, "label", "") for each in form._controls.values()]
    form.board.game = pw.Game("corona")
    form._controls["redeals"].label = "any number"
    assert form.rules == pw.GAMES["corona"].replace(redeals=None)


def test_the_form_keeps_the_game_while_its_switches_clash():
    form = pw.RulesForm(pw.GAMES["canfield"].replace(reserve=30))
    game = form.board.game
    form._controls["reserve"].value = 0
    assert ("needs a reserve" in form._note.value, form.board.game) == (True, game)
    form._controls["win"].value = "all"
    assert form.code == "pw.GAMES['canfield'].replace(reserve=0, win='all')"


def test_the_record_scores_the_cards_that_are_played_after_a_win():
    board = pw.Board(position("canfield", F1="AC", R="2C", T1="3C"))
    board.game.play("R-F")
    board.game.play("T1-F")
    assert [(game.outcome, game.moves, game.score) for game in board.record.games] == [
        ("won", 1, -37)
    ]


def test_a_closed_form_leaves_no_widget_behind():
    def open_widgets():
        return set(ipywidgets.Widget.get_manager_state()["state"])

    before = open_widgets()
    pw.RulesForm().close()
    assert open_widgets() <= before


def test_each_switch_of_the_form_is_named_in_words():
    for name, control in pw.RulesForm()._controls.items():
        assert "_" not in control.description, name
        assert control.description[0].isupper(), name
        state = control.get_state()
        assert name in (state.get("tooltip"), state.get("description_tooltip"))  # ipywidgets 7
