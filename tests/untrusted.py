"""What must hold for any bytes at all. benchmarks/fuzz.py and test_untrusted.py supply them."""

import json
import logging
import tempfile
from contextlib import suppress
from logging.handlers import BufferingHandler
from pathlib import Path

import patience_widget as pw
from patience_widget.board.model import OPTIONS
from patience_widget.engine.errors import BadValue
from patience_widget.engine.rules import FIELDS
from patience_widget.formats.files import decode
from patience_widget.lessons.step import STEP_FIELDS
from patience_widget.play.pasting import pasted_game

from .page import Page
from .positions import DATA, PACK, all_cards
from .strategies import pack_of

SHORT_WORDS = """format: game: rules: base: deal: deck: moves: undone: title: end turn redeal
S: W: R: T1: T12: C1: F1: FA FK x2 x0 10 QD ace of waste pile [ ] ? ... # // - -> , ; = 1. (1)
None True ♥ ♠️ 🂡 × “ ” ² \u017f İ"""
WORDS = [
    *SHORT_WORDS.split(),
    *("begin saved game\n", "redeals left:", " to ", '"', "\\", "\r\n", "\u00a0", "\ufeff"),
    *("Foundations: ", "Freecells: ", "Talon: ", "H-0", "S-K", "<", ">", "\n:", "ms", "1a", "v3"),
    *(f"{name}=" for name in FIELDS),
    *pw.GAMES,
    *OPTIONS,
    *(f"\n{name} = " for name in STEP_FIELDS),
    *(f" {name}=" for name in ("view", "number", "version", "action", "card", "count", "target")),
    *("null", "true", "-1", "1e999", "NaN", "[]", "{}", "9" * 30, '"\\ud800"'),
]
STATES = [pw.Game(name, 15).state for name in ("canfield", "corona", "freecell", "klondike")]


def text_of(data):
    try:
        return data.decode(errors="surrogatepass")
    except UnicodeDecodeError:
        return data.decode(errors="ignore")


def check_position(data):
    for fill in (False, True):
        try:
            state = pw.State.parse(text_of(data), fill=fill)
        except pw.NotationError:
            continue
        assert all_cards(state) == pack_of(state.rules)
        assert pw.State.parse(str(state)) == state == pw.Game.parse(pw.Game(state).to_text()).state
        for move in state.legal_moves()[:2]:
            state.after(move)


def check_solvitaire(data):
    """A rules file, and after a blank line a deal."""
    rules, _, deal = text_of(data).partition("\n\n")
    try:
        rules = pw.Rules.parse(rules)
        assert all_cards(pw.Game(rules, 1).state) == pack_of(rules)
        state = pw.State.parse(deal, rules=rules)
    except pw.NotationError:
        return
    assert all_cards(state) == pack_of(state.rules)
    assert pw.State.parse(str(state)) == state


def check_layout(data):
    """A game's name, and then on the next line a deal of it."""
    name, _, layout = text_of(data).partition("\n")
    try:
        state = pw.State.parse(layout, rules=name)
    except pw.PatienceError:
        return
    assert all_cards(state) == pack_of(state.rules)
    assert pw.State.parse(str(state)) == state
    for form in ("fc-solve", "solvitaire"):
        with suppress(BadValue):
            written = state.to_text(form)
            assert pw.State.parse(written, rules=state.rules).tableau == state.tableau


def check_digits(data):
    with suppress(pw.PatienceError):
        assert all_cards(pw.Game("klondike", deck=text_of(data)).state) == dict.fromkeys(PACK, 1)
    with suppress(pw.PatienceError):
        game = pw.Game("freecell", f"ms{text_of(data)}")
        assert pw.Game.parse(game.to_text()).seed == game.seed


def check_solution(data):
    game = pw.Game("freecell", 1)
    try:
        game.play(text_of(data))
    except pw.PatienceError:
        assert not game.moves
    assert pw.Game.parse(game.to_text()).state == game.state


def check_pasted(data):
    for state in STATES[2:]:
        try:
            game = pasted_game(text_of(data), state.rules, pw.Game(state))
        except pw.PatienceError:
            continue
        assert all_cards(game.state) == pack_of(game.rules)
        assert pw.Game.parse(game.to_text()).state == game.state


def check_moves_and_cards(data):
    text = text_of(data)
    for kind in (pw.Card, pw.Move):
        try:
            value = kind.parse(text)
        except pw.NotationError:
            continue
        assert kind.parse(str(value)) == value
    with suppress(pw.PatienceError):
        assert all_cards(pw.Game("canfield", deck=text).state) == dict.fromkeys(PACK, 1)
    for state in STATES:
        with suppress(pw.PatienceError):
            assert state.parse_move(text) in state.legal_moves()
    game = pw.Game(state := STATES[len(data) % len(STATES)])
    try:
        game.play(text)
    except pw.PatienceError:
        assert not game.moves
    for move in game.moves:
        assert move in state.legal_moves()
        state = state.after(move)
    assert game.state == state


def check_saved_game(data):
    try:
        game = pw.Game.parse(decode(data))
    except pw.NotationError:
        return
    again = pw.Game.parse(decode(game.to_text().encode()))
    assert (again.to_text(), again.state) == (game.to_text(), game.state)
    assert all_cards(game.state) == pack_of(game.rules)


def check_requests(data):
    """After a line that picks the board, each is a queue in JSON or a request: `go_to move=3`."""
    first, *lines = text_of(data).split("\n")[:12]
    page = Page(STATES[len(first) % len(STATES)])
    # A fault in a background search is logged, though a later scene may hide its notice.
    log, faults = logging.getLogger("patience_widget"), BufferingHandler(capacity=1000)
    log.addHandler(faults)
    try:
        for line in lines:
            action, *pairs = line.split(" ")
            parts = (pair.partition("=") for pair in pairs)
            fields = {name: json_or_text(value) for name, _, value in parts}
            raw = line.startswith(("[", "{"))
            notice = page.write(json_or_text(line) if raw else [page.request(action) | fields])
            assert "Python raised" not in (notice or "")
            json.dumps(page.scene, allow_nan=False)
    finally:
        page.board.close()
        page.board.layout.close()
        log.removeHandler(faults)
    assert not faults.buffer, faults.buffer[0].exc_info
    assert pw.Game.parse(page.board.game.to_text()).state == page.board.state


def check_lesson_and_result(data):
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "given")).write_bytes(data)
        with suppress(pw.PatienceError):
            assert pw.gradebook([file])._repr_html_()
        try:
            lesson = pw.Lesson.load(file)
            board = pw.lesson(lesson)
        except pw.PatienceError:
            return
    for number in range(1, len(lesson.steps) + 1):
        board.step = number
        while not board.solved:
            assert board.show_me()
    assert board.result.complete
    board.close()
    board.layout.close()


def json_or_text(text):
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


POSITIONS = [
    (DATA / "position-format-1.txt").read_text(encoding="utf-8"),
    *map(str, STATES),
    "A title\ngame: canfield\nbase: 3\nF1: 5H\nT1: 7♥, 6♠\nT2:\nR: ... 8D\nW: ? 4C",
    'rules: name="x", cells=2, face_down=True, base_rank=1\nT1: [? 2C] 9D\nC1: KD\nS: [] ...',
    "game: corona\nT1 5H 6H\nF9: QS\nFA: 9S 9S 4H",
    "game: canfield\nbase: 3\nF: 5H 3C",
    "game: montana\nshuffle: 4\nT1: 2H - 9S\nT14: [KD] -\nT30:",
    "game: pyramid\nrules: ranks=7, piles=10\nT7: AS 6H\nS: ... 2C\nF: 7D",
    "game: spider\nrules: depth=(1 2 3 4 5 6 7 8 9 9)\nF: KS\nT1: [? ?] 9H 8H",
    "game: calculation\nF: 3C 2S\nF3: 9H\nW: 4H",
    "game: duchess\nR2: 5H\nT1:",
    "game: accordion\nT1: 5H - 9C",
    "game: clock\nF5: 5H\nT13: ? KS",
]
MOVES = ["R-T2", "10♦", "7♥ to T2", "T1-T4x3", "My game\n1. turn\n2. W-F # up", " ".join(PACK)]
GAMES = [
    (DATA / "game-format-1.patience").read_text(encoding="utf-8"),
    "Tuesday\ngame: canfield\ndeal: 15\n1. 8♦ to T2\n2. turn\nundone: turn",
    "game: freecell\nseed = 1\nmoves: T1-C1, T2-C2; C1-C3",
    f"game: klondike\nrules: turn=1\ndeck: {' '.join(PACK)}\nmoves: turn",
    str(STATES[1]),
    "game: pyramid\ndeal: 1\nAS+QH turn T24 with T27",
    "game: la-belle-lucie\ndeal: 1\nT13-T16 redeal",
]
REQUESTS = [
    "\nmove source=R target=T2 count=1\nstock\nundo\nredo\nrestart\ngo_to move=1\nlist",
    "1\nstock\nmove source=W\nmove source=T1 target=FA card=3\nfinish\nplay_on",
    '22\nmove source=T1 target=C1\ndeal game=klondike seed="7"\nlast_game\ndeal',
    '333\noption name=auto_play value=true\noption name=speed value=2.5\nstock version=0 view="w"',
    "\nhint\npreview by=1\nplay_hint\nfollow value=false\nclose_hint",
    "\nstock\nreview\nback_to_winnable",
    '\n[{"view":"v","number":1,"version":9,"action":"option","name":"theme","value":"dark"},7]',
]
LESSONS = [
    (DATA / "lesson-format-1.toml").read_bytes(),
    (DATA / "result-format-1.json").read_bytes(),
    b'{"title": "T", "steps": [{"text": "Go", "seed": 15, "goal": {"T2": "8D"}, "wrong": {}}]}',
    b'title = "T"\n[[steps]]\ntext = "Go"\ngame = "freecell"\nseed = 1\ngoal = "T1-C1"',
]
_ALONE = '"foundations": {"present": false}, "tableau piles": {"count": 0}, "max rank": 3'
SOLVITAIRE = [
    '{"tableau piles": {"count": 2, "face up cards": "top"}, "cells": {"count": 2}, "max rank": 3,'
    ' "reserve": {"size": 1}, "stock": {"size": 2, "redeal": true}}\n\n'
    '{"tableau piles": [["2c", "3C", "2S"], ["3S", "2H"]], "cells": [["3D"], ""], "waste": "",'
    ' "reserve": ["AC"], "stock": ["3H", "1S"], "foundations": ["AH", ["AD", "2D"]]}',
    f'{{{_ALONE}, "sequences": {{"count": 4}}}}\n\n'
    '{"sequences": [["2C", "3C", "AS"], ["2S", "", "3S"], ["2H", "3H", ""], ["2D", "3D", ""]]}',
    '{"tableau piles": {"count": 1, "build policy": "no-build"}, "hole": {"present": true},'
    ' "foundations": {"present": false}}\n\n{"tableau piles": [["5H"]], "hole": "4S"}',
]
LAYOUTS = [
    *(
        f"{name}\n{pw.Game(name, 1).state.to_text('fc-solve')}"
        for name in ("freecell", "klondike", "golf", "eight-off", "spider")
    ),
    "freecell\nFounds: H-J C-10 D-K S-9\nFreecells:  KS          QH\nKH QS JC\n\n: KC\nts js qc",
    "simple-simon\nFoundations: H-K C-K D-K\nAS 2S 3S 4S 5S 6S\n7S 8S 9S TS JS QS KS",
]
DIGITS = ["".join(f"{rank:02}{suit}" for suit in "1234" for rank in range(1, 14)), "146,692"]
SOLUTIONS = [
    "5a 52 5b 5c 5h",
    "Game 1\n1. 5a 2. 5b 3. 5c 4. 5d 5. 5h 6. 5h 7. 15v1\nThis game is solveable.",
    "Move a card from stack 4 to freecell 0\n====\nMove 1 cards from stack 4 to stack 1",
]
PASTED = [
    *(f"game: {each}" for each in LAYOUTS[1:3]),
    f"{STATES[2].to_text('fc-solve')}{SOLUTIONS[0]}",
    f"game: klondike\n{STATES[3].to_text('solvitaire')}",
    *(DIGITS[0], "ms146692", "1a 2b 3c", "turn turn", GAMES[2]),
]
TARGETS = {
    "layouts": (check_layout, [text.encode() for text in LAYOUTS]),
    "digits": (check_digits, [text.encode() for text in DIGITS]),
    "solutions": (check_solution, [text.encode() for text in SOLUTIONS]),
    "pasted": (check_pasted, [text.encode() for text in PASTED]),
    "solvitaire": (check_solvitaire, [text.encode() for text in SOLVITAIRE]),
    "lessons": (check_lesson_and_result, LESSONS),
    "requests": (check_requests, [text.encode() for text in REQUESTS]),
    "positions": (check_position, [text.encode() for text in POSITIONS]),
    "moves": (check_moves_and_cards, [text.encode() for text in MOVES]),
    "games": (
        check_saved_game,
        [
            *(text.encode() for text in GAMES),
            GAMES[1].encode("utf-16"),
            GAMES[2].encode("utf-16-be"),
        ],
    ),
}
