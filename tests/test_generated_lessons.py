"""Lessons that are made from a game's rules."""

import random
import re

import pytest

import patience_widget as pw
from patience_widget.engine.compiler import table_for
from patience_widget.formats.notation import likely_shift
from patience_widget.lessons.generated import generated_lesson, pages
from patience_widget.play.state import position_of
from patience_widget.words.refusals import refusal
from patience_widget.words.rules_text import guide

from .strategies import MECHANICS, house_rules, small_rules

SHORT_PACKS = [
    *(pw.GAMES[name].replace(ranks=7) for name in ("canfield", "corona", "klondike", "freecell")),
    *(pw.GAMES[name].replace(ranks=7) for name in ("spider", "aces-up", "calculation")),
    pw.GAMES["golf"].replace(ranks=7, depth=3),
    pw.GAMES["pyramid"].replace(ranks=7, piles=15),
    pw.GAMES["montana"].replace(ranks=7, piles=28),
    pw.GAMES["clock"].replace(ranks=7, piles=7),
    pw.GAMES["accordion"].replace(ranks=7, piles=28),
]


def take_the_lesson(rules):
    """Tries every wrong move, and then finishes the step with Show me."""
    board = pw.lesson(generated_lesson(rules))
    for number, step in enumerate(board.lesson.steps, start=1):
        board.step = number
        untried = dict(step.wrong)
        for _ in range(20):
            if board.solved:
                break
            untried = {move: text for move, text in untried.items() if not says(board, move, text)}
            board.show_me()
        assert (board.solved, untried) == (True, {}), step.title
    assert board.result.complete
    return board


def says(board, move, answer):
    """Whether the move is refused with this answer. One that is taken for now is undone."""
    before = board.state
    try:
        board.game.play(move)
    except pw.IllegalMove as error:
        assert board.state == before
        return answer in str(error)
    board.game.undo()
    return False


def stated_only(rules):
    return [step.text for step in generated_lesson(rules).steps if "good to know" in step.title]


def untaught(rules):
    table = table_for(rules)
    taught = {rule for page in pages(table) for rule in page.rules}
    passages = (each for section in guide(table) for each in section.passages)
    return [each.text for each in passages if not (each.obvious or each.text in taught)]


@pytest.mark.parametrize("name", pw.GAMES)
def test_every_game_has_a_lesson_that_shows_each_rule_and_ends_in_a_win(name):
    rules = pw.GAMES[name]
    assert take_the_lesson(rules).status == "won"
    assert untaught(rules) == stated_only(rules) == []
    assert sum(bool(step.wrong) for step in generated_lesson(rules).steps) >= 2


@pytest.mark.parametrize("rules", SHORT_PACKS, ids=lambda rules: rules.name)
def test_a_lesson_with_a_short_pack_speaks_only_of_its_own_cards(rules):
    board = take_the_lesson(rules)
    assert (board.status, untaught(rules), stated_only(rules)) == ("won", [], [])
    for step in board.lesson.steps:
        words = " ".join([step.title, step.text, step.success, *step.wrong.values()])
        assert not re.search(r"\b(jack|queen|king)s?\b|(8|9|10|J|Q|K)[♣♦♥♠]", words)


@pytest.mark.parametrize("seed", range(30))
def test_house_rules_have_a_lesson_that_leaves_no_rule_out(seed):
    rules = (house_rules if seed % 5 else small_rules)(random.Random(seed))
    assert take_the_lesson(rules).status == "won"
    assert untaught(rules) == []


@pytest.mark.parametrize("name", ["klondike", "freecell", "golf", "spider"])
def test_the_first_wrong_move_of_a_lesson_really_breaks_a_rule(name):
    step = next(step for step in pw.lesson(name).lesson.steps if step.wrong)
    position = position_of(step.position)
    assert all(refusal(position, likely_shift(position, move)) for move in step.wrong)


def test_a_lesson_follows_the_rules_that_it_is_given():
    def titles(**changes):
        rules = pw.GAMES["klondike"].replace(**changes)
        return {step.title for step in pw.lesson(rules).lesson.steps}

    assert titles(cells=2) - titles() == {"Park a card in a cell"}
    assert titles() - titles(take_back=False) == {"Take a card back"}


def test_piles_that_start_empty_and_fill_themselves_still_show_their_rules():
    assert stated_only(pw.GAMES["congress"].replace(depth=0)) == []


def test_rules_that_cannot_be_won_end_on_a_deal_to_explore():
    rules = pw.GAMES["simple-simon"].replace(pile_limit=8)  # no pile can hold a suit
    assert take_the_lesson(rules).lesson.steps[-1].title == "Try a deal"


def test_a_pair_may_be_dragged_either_way():
    board = pw.lesson("pyramid")
    board.step = 3
    first, second = board.lesson.steps[2].goal.split("+")
    board.game.play(f"{second}-{first}")
    assert board.solved


@pytest.mark.parametrize("name", MECHANICS[::6])
def test_a_lesson_is_the_same_each_time_and_can_be_saved(name, tmp_path):
    lesson = generated_lesson(pw.GAMES[name])
    assert [page.step for page in pages(table_for(pw.GAMES[name]))] == list(lesson.steps)
    lesson.save(path := tmp_path / "lesson.json")
    assert [step.text for step in pw.Lesson.load(path).steps] == [
        step.text for step in lesson.steps
    ]
