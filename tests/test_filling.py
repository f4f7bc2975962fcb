"""Positions typed with only the cards that matter."""

import pytest

import patience_widget as pw

from .positions import PACK, all_cards, foundations, legal, text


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
    state = sketch(f"game: {name}", "T1: ... 7H", "" if rules.base_rank else "base: Q")
    assert all_cards(state) == dict.fromkeys(PACK, rules.packs)
    assert str(state.tableau[0][-1]) == "7H"
    assert not foundations(state)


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
