"""Text as people type it gives what the clean text gives, or an error that names the line."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import patience_widget as pw
from patience_widget.formats.files import decode
from patience_widget.formats.move_lists import MOST_MOVES

from .positions import PACK, WINS
from .test_saving import whole

SYMBOLS = dict(zip("CSHD", "♣♠♥♦", strict=True))


def cards_as(spell):
    return lambda text: re.sub(r"\b([2-9ATJQK])([CSHD])\b", lambda m: spell(*m.groups()), text)


CARDS = {
    "letters": cards_as(lambda rank, suit: rank + suit),
    "tens": cards_as(lambda rank, suit: rank.replace("T", "10") + suit),
    "suit first": cards_as(lambda rank, suit: suit + rank.replace("T", "10")),
    "symbols": cards_as(lambda rank, suit: rank + SYMBOLS[suit]),
    "spaced": cards_as(lambda rank, suit: f"{rank} {SYMBOLS[suit]}"),
    "emoji first": cards_as(lambda rank, suit: f"{SYMBOLS[suit]}\ufe0f{rank}"),
}
LAYOUTS = {
    "lower": str.lower,
    "upper": str.upper,
    "commas": lambda text: re.sub(r"(?<=[CSHD]) (?=\S\S+\b)", ", ", text),
    "semicolons": lambda text: text.replace("\n", ";;\n"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "non-breaking": lambda text: text.replace(" ", "\u00a0"),
    "indented": lambda text: "  " + text.replace("\n", " \n\t"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "comments": lambda text: "# mine\n" + text.replace("\n", "  # T1: 7H\n// turn\n"),
    "title": lambda text: "Tuesday's hard game, deal 15\n=====\n" + text,
    "fenced": lambda text: f"```\n{text}\n```",
    "dashes": lambda text: re.sub(r"(?<=[0-9RW])-", " – ", text),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "marks": lambda text: "\ufeff" + text.replace(" ", " \u200b"),
}
STYLES = CARDS | LAYOUTS
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
SEED, MOVES = WINS["canfield"]
GAME = pw.Game("canfield", SEED)
GAME.play(MOVES[:20])
DECK = "\n".join(" ".join(PACK[at : at + 13]) for at in range(0, 52, 13))


def check(style, encoding="utf-8"):
    def typed(text):
        return decode(style(text).encode(encoding))

    assert whole(pw.Game.parse(typed(GAME.to_text()))) == whole(GAME)
    assert pw.State.parse(style(str(GAME.state))) == GAME.state
    sketch = "game: canfield\nF1: 5H 6H\nT1: TH 9S\nR: ... 8D\nW: ? 4C"
    assert pw.State.parse(typed(sketch), fill=True) == pw.State.parse(sketch, fill=True)
    assert pw.Game("canfield", deck=style(DECK)).state == pw.Game("canfield", deck=PACK).state
    game = pw.Game("canfield", SEED)
    game.play(style("\n".join(MOVES[:20])))
    assert game.moves == GAME.moves


@pytest.mark.parametrize("name", STYLES)
def test_each_style(name):
    check(STYLES[name])


@given(
    st.sampled_from(list(CARDS)),
    st.sets(st.sampled_from(list(LAYOUTS)), max_size=5),
    st.sampled_from(ENCODINGS),
)
def test_styles_together_in_any_encoding(cards, layouts, encoding):
    def style(text):
        for name in [cards, *(name for name in LAYOUTS if name in layouts)]:
            text = STYLES[name](text)
        return text

    check(style, encoding)


def test_a_file_from_windows():
    typed = "Zoë\u2019s game\r\nrules: name=“Zoë”, gaps=\u2018kings\u2019\r\ndeal:\u00a015\r\nturn"
    with pytest.warns(UserWarning, match="Windows-1252"):
        game = pw.Game.parse(decode(typed.encode("cp1252")))
    assert (game.rules.name, game.rules.gaps, game.seed, len(game.moves)) == ("Zoë", "kings", 15, 1)


@pytest.mark.parametrize(
    "typed",
    [
        "game: canfield\ndeal: 15\nmoves: R-T2 turn",
        "game: canfield\ndeal: 15\nR-T2\nturn\nend",
        "Game = Demon\nSeed = 15\nMoves:\n1) 8♦ to pile 2\n2) Turn.",
        "Canfield\nDeal #15\n- reserve -> T2\n- turn",
        "Deal 15\ngame: canfield\ndeal: 15\n1\tR-T2\n2\tturn",
        "Game 1: my best\nDate: 3/4/2025\ngame,canfield,\ndeal,15,\nmoves,R-T2,turn",
        "moves: 1. R-T2 2. turn\nformat: 1\ndeal: 15\ngame: canfield",
    ],
)
def test_a_game_typed_by_hand(typed):
    game = pw.Game("canfield", 15)
    game.play("R-T2 turn")
    assert whole(pw.Game.parse(typed)) == whole(game)


@pytest.mark.parametrize(
    "deck",
    [
        str(PACK),
        "".join(PACK),
        "Deck: " + DECK,
        "\n".join(f"{number}. {card}" for number, card in enumerate(PACK, start=1)),
        DECK.replace("AC", "ace of clubs").replace("QH", "🂽"),
    ],
    ids=lambda deck: deck[:12],
)
def test_a_deck_however_it_is_listed(deck):
    state = pw.Game("canfield", deck=PACK).state
    assert pw.Game("canfield", deck=deck).state == state
    assert pw.Game.parse(f"game: canfield\ndeck:\n{deck.removeprefix('Deck:')}").state == state


def test_piles_may_be_named_in_words_and_without_colons():
    typed = "game canfield\nbase queen\nPile 1: 7♥6♠\nT2: empty\nwaste\t4C"
    clean = "game: canfield\nbase: Q\nT1: 7H 6S\nT2:\nW: 4C"
    assert pw.State.parse(typed, fill=True) == pw.State.parse(clean, fill=True)


@pytest.mark.parametrize(
    "typed",
    [
        "1: R-T2\n2: turn",
        "(1) R-T2\n(2) turn",
        "1 R-T2 2 turn",
        "1 - R-T2\n2 - turn",
        "R -\nT2 turn",
        "R\n- T2\nx1 turn",
        "Moves: R-T2 | turn",
        "Emptying the reserve\n1. R-T2\n2. turn",
        "Canfield\n\n8 ♦ → T2, turn",
        "8 ♦\nto pile 2. Turn.",
        "- eight of diamonds -\nray 2 x1\n- turn",
        "1 ♦8 onto T2 2 turn",
    ],
)
def test_moves_however_they_are_listed(typed):
    game = pw.Game("canfield", 15)
    game.play(typed)
    assert list(map(str, game.moves)) == ["R-T2", "turn"]


@pytest.mark.parametrize(
    "typed",
    [
        "trun\nturn",
        "trun trun\nturn",
        "R T2\nturn",
        "RT2 WT3\nturn",
        "draw three\nturn",
        "R-Q\nturn",
        "pass\nturn",
        "8 to 9\n\nturn",
        "8 ♦\nturn",
        "3 turn",
        "1",
        "1 1 turn",
        "R-T2 2",
        "R-T2 (2)",
        "R-T2\n2 turn",
        "turn x3",
        "1. oops\n2. turn",
    ],
)
def test_what_might_be_a_mistyped_move_is_never_passed_over(typed):
    with pytest.raises(pw.NotationError):
        pw.Game("canfield", 15).play(typed)


@pytest.mark.parametrize(
    "line",
    [
        *("rulse: turn=1", "bsae: 3", "turn: 1", "turn=1", "Q1: 7H 6S", "7H 6S", "T1 7X"),
        *("T1: kings", "draw: 1", "passes = 3", "version: 2", "Format version: 2"),
    ],
)
def test_what_might_be_a_mistyped_setting_is_never_a_title(line):
    with pytest.raises(pw.NotationError, match="Line 1: "):
        pw.State.parse(f"{line}\ngame: corona", fill=True)


@pytest.mark.parametrize(
    "title",
    ["Deal 15", "Turn one practice", "Reserve trouble", "Game 3", "My game: Tuesday", "Week: 3"],
)
def test_a_title_may_begin_like_a_setting_a_pile_or_a_move(title):
    game = pw.Game("canfield", 15)
    assert pw.State.parse(f"{title}\n{game.state}") == game.state
    assert whole(pw.Game.parse(f"{title}\n{game.to_text()}")) == whole(game)


def test_rules_under_a_title_must_say_which_game_they_change():
    with pytest.raises(pw.NotationError, match="Line 1: Expected a line such as 'game: canfield'"):
        pw.Game.parse("Klondike, my way\nrules: turn=1\ndeal: 1")


def test_a_fault_in_moves_or_a_deck_names_its_line():
    with pytest.raises(pw.IllegalMove, match="Line 3: Move 2 of 2"):
        pw.Game("canfield", 15).play("turn\n\nredeal")
    with pytest.raises(pw.NotationError, match=r"Line 3: Move 1 .* Did you mean 'turn'"):
        pw.Game.parse("game: canfield\ndeal: 15\n1. trun")
    with pytest.raises(pw.NotationError, match="Line 2: '1S' is not a card"):
        pw.Game("canfield", deck=DECK.replace("AS", "1S"))


@pytest.mark.parametrize(
    ("read", "message"),
    [
        (lambda: pw.Game.parse("#" * 5_000_001), "at most 5,000,000 characters"),
        (lambda: pw.Game.parse("\n" * 250_001), "at most 250,000 lines"),
        (lambda: pw.Game.parse("game: rainbow\ndeal: 1\n" + "turn " * 100_001), "100,000 moves"),
        (lambda: pw.Game.parse("game: rainbow\ndeck: " + "AS " * 40_000), "100,000 characters"),
        (lambda: pw.Game.parse("rules: packs=5\ndeal: 1"), "packs must be .* from 1 to 4"),
        (lambda: pw.Game.parse("rules: piles=105\ndeal: 1"), "piles must be .* from 1 to 104"),
        (lambda: pw.Game().play(iter(lambda: pw.Move("S", "W"), None)), "100,000 moves"),
        (lambda: pw.Game(deck=iter(lambda: "AS", None)), "more than 10,000 cards"),
    ],
)
def test_past_a_limit(read, message):
    with pytest.raises(pw.PatienceError, match=message):
        read()


def test_the_longest_game_that_can_be_played_can_be_saved_and_loaded(tmp_path):
    game = pw.Game("freecell", 1)
    game.play("T1-C1", *[pw.Move("C1-C2"), pw.Move("C2-C1")] * (MOST_MOVES // 2 - 1), "C1-C2")
    with pytest.raises(pw.PatienceError, match="at most 100,000 moves"):
        game.play("C2-C1")
    game.save(tmp_path / "long")
    loaded = pw.Game.load(tmp_path / "long")
    assert (len(loaded.moves), loaded.state) == (MOST_MOVES, game.state)


def test_a_base_rank_beside_a_deal_number_must_agree_with_it():
    agreed = pw.Game.parse("game: canfield\ndeal: 15\nbase: 9")
    assert whole(agreed) == whole(pw.Game("canfield", 15))
    with pytest.raises(pw.NotationError, match=r"Line 3: .* not what line 2 deals"):
        pw.Game.parse("game: canfield\ndeal: 15\nbase: 8")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("game: freecell\nCells: 7H 8S", "Line 2: Give each pile its own line"),
        ("game: freecell\nFoundations: 5H", "Line 2: Give each pile its own line"),
        ("game: freecell\ncells: 2", "Line 2: cells belongs on the rules line"),
        ("game: freecell\nT1: 7H 6S", "fill=True"),
    ],
)
def test_an_error_points_to_what_was_meant(text, advice):
    with pytest.raises(pw.NotationError, match=advice):
        pw.State.parse(text)
