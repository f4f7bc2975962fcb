"""Checks against fc-solve itself. .ci/check-fc-solve runs them, as Windows has no such package."""

import random
import re
import subprocess

import pytest

import patience_widget as pw
from patience_widget.play.pasting import pasted_game

from .page import Page

PRESETS = {
    "freecell": "freecell",
    "bakers-game": "bakers_game",
    "eight-off": "eight_off",
    "seahaven-towers": "seahaven",
    "forecell": "forecell",
    "beleaguered-castle": "beleaguered_castle",
    "simple-simon": "simple_simon",
}


def run(*command, layout=""):
    return subprocess.run(command, input=layout, text=True, capture_output=True, timeout=60).stdout


def solved(state, *options):
    preset = PRESETS[state.rules.name]
    options = ("--game", preset, "--max-iters", "20000", *options)
    return run("fc-solve", *options, layout=state.to_text("fc-solve"))


@pytest.mark.parametrize("options", ["-m -snx", "-m -sn", "-m", "-sam", "-sam -p -t -snx"])
@pytest.mark.parametrize("name", PRESETS)
def test_its_solutions_win(name, options):
    wins = 0
    for seed in range(1, 7):
        game = pw.Game(name, seed)
        if "is solveable" in (solution := solved(game.state, *options.split())):
            game.play(solution)
            assert game.status == "won"
            wins += 1
    assert wins


def test_its_solution_from_part_way_wins_on_a_board():
    game = pw.Game("freecell", "ms617000")
    game.play(pw.solve(game, shorten=False).moves[:20])
    page = Page(game)
    page.board.game.play(solved(page.board.state, "-m", "-snx"))
    assert page.board.status == page.scene["status"] == "won"


@pytest.mark.parametrize("options", ["-m -snx", "-m", "-sam -p"])
def test_its_output_can_be_pasted(options):
    """A line of deal 617's solution starts "c1 6c", like a cell and its card."""
    game = pw.Game("freecell", 617)
    printed = solved(game.state, *options.split())
    assert pasted_game(printed, game.rules, game).status == "won"
    if "-sam" not in options:
        assert pasted_game(game.state.to_text("fc-solve") + printed, game.rules).status == "won"


def test_each_position_that_it_prints_is_ours():
    start = pw.Game("freecell", 24).state
    printed = solved(start, "-sam", "-p")
    game, states = pw.Game.parse(printed, rules="freecell"), [start]
    for move in game.moves:
        states.append(states[-1].after(move))
    layouts = re.findall(r"Foundations:.*\nFreecells:.*\n(?::.*\n)+", printed)
    assert [pw.State.parse(each, rules="freecell") for each in layouts] == states
    assert game.status == "won"


def test_microsofts_deals_are_those_that_it_makes():
    dice = random.Random(1)
    for number in (dice.randrange(1, 2**bits) for bits in (15, 20, 31, 32, 33) for _ in range(8)):
        layout = run("make-microsoft-freecell-board", str(number))
        assert pw.State.parse(layout, rules="freecell") == pw.Game("freecell", f"ms{number}").state
