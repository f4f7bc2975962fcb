import pickle

import pytest

import patience_widget as pw

from .positions import DATA, foundations, position, suit_run, text


@pytest.mark.parametrize("written", ["TD", "td", "10d", "10♦", "♦10", "DT", " 10♦️ ", "T♢"])
def test_a_card_however_it_is_written(written):
    card = pw.Card(written)
    assert (card.rank, card.suit, card.color, str(card)) == (10, "D", "red", "TD")
    assert card == pw.Card(10, "D") == pickle.loads(pickle.dumps(card)) == pw.Card.parse(written)
    assert repr(card) == "Card('TD')"


@pytest.mark.parametrize(
    "arguments", [("1D",), ("",), ("QDX",), (12,), (None,), (14, "D"), (2, "X"), (10**5000, "D")]
)
def test_what_is_not_a_card(arguments):
    with pytest.raises(pw.NotationError, match="is not a card"):
        pw.Card(*arguments)


@pytest.fixture
def state():
    return position("canfield", F1="QD", T1="9C 7H 6S", T2="8S", T3="", T4="KD", R="2C 2H", W="7D")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("t1-t2X2", "T1-T2x2"),
        ("T1 - T2 ×2", "T1-T2x2"),
        ("T1-T2", "T1-T2x2"),
        ("7H-8S", "T1-T2x2"),
        ("7♥ to T2", "T1-T2x2"),
        ("7h on 8s", "T1-T2x2"),
        ("T1-T3", "T1-T3"),
        ("waste → T2", "W-T2"),
        ("KD-QD", "T4-F"),
        ("T4-F4", "T4-F"),
        ("TURN", "turn"),
    ],
)
def test_a_move_however_it_is_written(state, written, meant):
    assert state.parse_move(written) == pw.Move.parse(meant)
    assert str(pw.Move.parse(meant)) == str(pw.Move(meant)) == meant


def test_a_line_of_moves_may_have_numbers_and_comments(state):
    game = pw.Game(state)
    game.play("1. 7♥ to T2, 2. KD - F  # up\r\nturn;turn")
    assert list(map(str, game.moves)) == ["T1-T2x2", "T4-F", "turn", "turn"]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("T3-T1", "There is no card to move: pile 3 is empty"),
        ("T2-T1x2", "2 cards can't move: pile 2 has only 1 card"),
        ("T2-T2", "8♠ can't move to pile 2: it is the same pile"),
        ("T2-R", "8♠ can't go on the reserve: nothing is ever put on the reserve"),
        ("T4-F1", "K♦ can't go to a foundation: foundations build up in suit, and F1 is for clubs"),
        ("W-7H", "Nothing can go on 7♥: it is covered"),
        ("2C-T3", "2♣ is not face up on the table"),
        (
            "R-T3x2",
            "Face-down cards can't go into a gap: only the top card of the reserve can be played",
        ),
        (
            "C2-T3",
            "This game has no pile C2: it has S, W, R, T1 to T4 and F1 to F4. "
            "Did you mean the card 2C?",
        ),
    ],
)
def test_refusals_name_the_cards_that_show_and_no_others(state, move, reason):
    assert state.why_not(move) == reason
    with pytest.raises(pw.IllegalMove) as caught:
        state.after(move)
    assert str(caught.value) == reason


@pytest.mark.parametrize(
    "move", ["", "T1", "T1-", "T1-Q", "T1-T2x0", "turn turn", "T1-T2-T3", None]
)
def test_unreadable_is_not_the_same_as_illegal(state, move):
    with pytest.raises(pw.NotationError):
        state.why_not(move)


def test_with_two_packs_a_card_name_must_be_clear():
    state = position("corona", T1="7H", T2="7H", T3="8H")
    assert state.why_not("7H-8H") == "7♥ can go there in more than one way: choose T1-T3 or T2-T3"


def test_a_state_is_a_value(state):
    assert pickle.loads(pickle.dumps(state)) == state
    assert len({state, pw.State.parse(str(state)), state.after("turn")}) == 2
    with pytest.raises(AttributeError):
        state.waste = ()
    assert (
        repr(state)
        == "<State canfield: 6♠ 8♠ -- K♦, reserve 2 (2♥), waste 1 (7♦), stock 43, 1 out>"
    )


def test_a_format_1_position_keeps_opening():
    written = (DATA / "position-format-1.txt").read_text(encoding="utf-8")
    state = pw.State.parse(written)
    game = pw.Game(pw.GAMES["canfield"].replace(turn=1, redeals=2), 15)
    game.play("R-T2 turn turn")
    assert state == game.state
    assert str(state) == written.strip()


@pytest.mark.parametrize(
    ("lines", "piles"),
    [
        ("game: corona\nF3: 3S\nF4: JS", ["AS 2S 3S", suit_run("S", "A23456789TJ")]),
        ("game: corona\nF1: KS QS\nF9: JH", ["KS QS", "KH QH JH"]),
        ("game: corona\nFA: 2S AS 2H\nFK: QS", ["AS 2S", "AS", "AH 2H", "KS QS"]),
        ("game: corona\nFA: AS 2S 3S\nFK:", ["AS 2S 3S"]),
        ("game: canfield\nbase: 3\nF: 5H 3C", ["3C", "3H 4H 5H"]),
        ("game: canfield\nF: QD KD AD", ["QD KD AD"]),
    ],
)
def test_foundations_filled_from_their_top_cards(lines, piles):
    assert foundations(pw.State.parse(lines, fill=True)) == sorted(piles)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("game: corona\nF: 3S", "Line 2: Write FA for the ace piles and FK"),
        ("game: canfield\nF: 5H 3C", "Line 2: These top cards need a line such as 'base: Q'"),
        ("game: klondike\nF: 5H 3C 2H", "Line 2: '2H' fits no free foundation"),
        ("game: klondike\nFA: 5H", "Line 2: This game has no pile FA"),
    ],
)
def test_top_cards_that_are_unclear(lines, message):
    with pytest.raises(pw.NotationError, match=message):
        pw.State.parse(lines, fill=True)


def test_a_typed_position_is_forgiven_its_style_and_settled():
    clean = pw.Game("canfield", 15).state
    typed = "\ufeff# mine\r\n\r\n" + str(clean).lower().replace(" ", ",\u00a0").replace(":,", " :")
    assert pw.State.parse(typed.replace("format :\u00a01", "")) == clean
    settled = position("canfield", F3="QD", T1="5C QS")
    assert (foundations(settled), text(settled.tableau[0])) == (["QD", "QS"], "5C")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 1", "format: 2", "Line 1: This release reads format 1, not '2'"),
        ("game: canfield", "game: canfeld", "Line 2: There is no game called 'canfeld'. Did you"),
        ("game: canfield", "", "needs a line that names its game"),
        ("game: canfield", "gme: canfield", "Did you mean 'game'?"),
        ("base: 9", "base: 8", "fits no free foundation"),
        ("base: 9", "rules: trun=1", "Line 3: Rules has no keyword 'trun'"),
        ("T1: JS", "T1: JS JS", "too many of JS"),
        ("T1: JS", "T1: JX", "Line 7: 'JX' is not a card"),
        ("T1: JS", "T1: ? JS", "Line 7: ? and ... stand for cards only with fill=True"),
        ("T1: JS", "T9: JS", "Line 7: This game has no pile T9"),
        ("T1: JS", "JS", "Line 7: Expected a label and a colon"),
        ("T1: JS", "T1: [JS]", "Line 7: The brackets hold a card that the rules show face up"),
        ("T2:", "T1:", "Line 8: T1 was already given on line 7"),
        ("T2:", "#" * 100_000, "at most 100,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_position_names_its_fault(old, new, message):
    with pytest.raises(pw.NotationError) as caught:
        pw.State.parse(str(pw.Game("canfield", 15).state).replace(old, new))
    assert message in str(caught.value)
