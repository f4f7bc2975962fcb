"""Positions typed with only the cards that matter."""

import pytest

import patience_widget as pw

from .positions import all_cards, foundations, legal, text
from .strategies import pack_of


def sketch(*lines):
    return pw.State.parse("\n".join(lines), fill=True)


def test_named_piles_are_as_typed_and_the_others_as_dealt():
    state = sketch(
        "game: canfield", "base: 3", "F1: 5H", "T1: 7H 6S", "T2:", "R: ... 8D", "W: ? 4C"
    )
    assert foundations(state) == ["3H 4H 5H"]
    # These cards are promised: a lesson must look the same in every release.
    assert [text(pile) for pile in state.tableau] == ["7H 6S", "", "JD", "2D"]
    assert (len(state.reserve), str(state.reserve[-1]), state.hidden("R")) == (13, "8D", 12)
    assert (len(state.waste), str(state.waste[-1]), len(state.stock)) == (2, "4C", 30)


@pytest.mark.parametrize("name", pw.GAMES)
def test_every_game_is_filled_to_whole_packs_with_no_move_made_by_itself(name):
    rules = pw.GAMES[name]
    state = sketch(f"game: {name}", "T1: 7C", "" if rules.base_rank else "base: Q")
    assert all_cards(state) == pack_of(rules)
    assert str(state.tableau[0][-1]) == "7C"
    assert not foundations(state) or name in (
        "black-hole",
        "all-in-a-row",
        "accordion",
        "calculation",
    )


def test_the_filling_offers_no_moves_of_its_own():
    assert legal(sketch("game: corona", "T1: 5H 6H", "T2: 7H")) == {"T1-T2", "T2-T1", "turn"}


def test_with_the_stock_typed_the_rest_lie_in_the_waste():
    state = sketch("game: canfield", "F1: QD", "S: 4H 9C")
    assert (text(state.stock), len(state.waste)) == ("4H 9C", 32)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["T1: 7H", "T2: 7H"], "Line 4: That makes too many of 7H"),
        (["T1: KD", "F2: AD"], "Line 4: .* fits no free foundation|Line 4: That makes too many"),
        (["T9: 7H"], "Line 3: This game has no pile T9"),
        (["R: ... 7H ..."], "Line 3: A pile may have ... only once"),
        (["W: " + "? " * 60], "9 cards too many"),
        (["S:", "W:", "R:", "T1:", "T2:", "T3:", "T4:"], "nowhere to put the other 51 cards"),
    ],
)
def test_a_mistake_is_named(lines, message):
    with pytest.raises(pw.NotationError, match=message):
        sketch("game: canfield", "F1: QD", *lines)


@pytest.mark.parametrize(
    ("pile", "hidden"),
    [
        ("KH QS JD", 0),
        ("? 8S 7H 6C", 1),
        ("5D 8S 7H", 1),
        ("9D ? 8S 7H", 2),
        ("... 8S 7H", 2),
        ("8S 7H 2C", 2),
        ("8S 7H ?", 2),
        ("[9D] 8S 7H", 1),
        ("[9D 8S] 7H", 2),
    ],
)
def test_a_typed_run_is_face_up_unless_brackets_say_otherwise(pile, hidden):
    state = sketch("game: klondike", f"T4: {pile}")
    assert state.hidden("T4") == hidden
    assert pw.State.parse(str(state)) == state


def test_a_typed_run_can_move_but_one_in_the_reserve_stays_hidden():
    assert sketch("game: klondike", "T2: ? 8S 7H 6C", "T3: ? ? 9D").why_not("8S-9D") is None
    assert sketch("game: canfield", "F1: QD", "R: 8S 7H").hidden("R") == 1


def test_a_lesson_that_needs_its_typed_run_face_down_still_opens():
    step = pw.Step(
        "Turn a card up.",
        position="T2: 8S 7H\nT3: ? 8C",
        goal=lambda state: not state.hidden("T2"),
    )
    board = pw.lesson(pw.Lesson("T", [step], game="klondike"))
    board.game.play("7H-8C")
    assert board.solved
