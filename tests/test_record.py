"""What a board remembers: its record, its statistics and its options."""

import json
import shutil

import pytest

import patience_widget as pw
from patience_widget.board import recorder

from .page import Page
from .positions import DATA, WINS, position, suit_run

SEED, WINNING = WINS["canfield"]
MOVES_TO_WIN = 34  # the rest put every card out


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mine.patience"


@pytest.fixture
def clock(monkeypatch):
    """A list whose one item is the time."""
    now = [1000.0]
    monkeypatch.setattr(recorder, "time", type("Time", (), {"monotonic": lambda: now[0]}))
    return now


def win(page):
    page.ask("deal", game="canfield", seed=str(SEED))
    page.board.game.play(WINNING)


def leave(page, game="canfield", seed=15):
    page.ask("deal", game=game, seed=str(seed))
    page.ask("stock")
    page.ask("deal")


def outcomes(page):
    return [game.outcome for game in page.board.record.games]


def statistics(page):
    page.ask("statistics", listed=50)
    # After a burst of moves, the board makes a scene wait.
    return page.wait_for(lambda scene: scene["acknowledged"] == {"v": page.sent})["statistics"]


def test_the_record_and_the_options_outlast_the_kernel(file):
    page = Page(autosave=file)
    win(page)
    leave(page, "corona")
    page.ask("option", name="felt", value="wine")
    page.board.show_timer = True
    page.board.close()
    again = Page(autosave=file).board
    assert again.record == page.board.record
    assert (len(again.record.games), again.felt, again.show_timer) == (2, "wine", True)
    assert Page(autosave=file, felt="slate").board.felt == "slate"
    assert Page(autosave=file.with_name("other.patience")).board.record.games == ()


def test_a_saved_option_does_not_undo_what_a_teacher_switched_off(file):
    Page(autosave=file).ask("option", name="peek", value=True)
    assert not Page(autosave=file, allow_peek=False).board.peek


def test_a_game_counts_once_however_often_it_is_resumed(file):
    Page("canfield", SEED, autosave=file).board.game.play(WINNING[:5])
    page = Page("canfield", SEED, autosave=file)
    assert outcomes(page) == []
    page.ask("deal")
    assert outcomes(page) == ["abandoned"]
    page.ask("last_game")
    page.board.game.play(WINNING[5:])
    page.ask("restart")
    assert outcomes(page) == outcomes(Page(autosave=file)) == ["won"]


def test_the_figures_for_each_game(clock):
    page = Page()
    for seconds in (3, 2):
        page.ask("deal", game="canfield", seed=str(SEED))
        for move in WINNING:
            page.board.game.play(move)
            clock[0] += seconds
    leave(page, "klondike")
    leave(page)
    page.ask("deal", seed=str(SEED))
    page.board.game.play(WINNING[0])
    clock[0] += 200
    page.board.game.play(WINNING[1:])
    figures = {title: dict(rows) for title, rows in statistics(page)["games"]}
    assert list(figures) == ["Canfield", "Klondike"]
    assert figures["Canfield"] == {
        "Played": "4",
        "Won": "3 (75%)",
        "Streak": "1",
        "Best streak": "2",
        "Best time": "1:06",
        "Fewest moves": str(MOVES_TO_WIN),
        "Vegas score": f"+{3 * (5 * 52 - 52) + 5 * 2 - 52}",
    }
    assert figures["Klondike"]["Vegas score"] == "\N{MINUS SIGN}52"


def test_a_long_pause_counts_as_five_minutes(clock):
    page = Page("canfield", 15, show_timer=True)
    assert page.scene["clock"] == [0, 0]
    for pause in (7, 86_400, 0):
        page.ask("stock")
        clock[0] += pause
    assert page.scene["clock"] == [307, 300]


def test_leaving_a_game_that_needs_only_finish_is_a_win():
    full = {f"F{n}": suit_run(suit, "A23456789TJQK") for n, suit in enumerate("CSH", start=1)}
    rest = suit_run("D", "KQJT98765432")
    page = Page(position("klondike", **full, F4="AD", T1=f"[] {rest}"))
    page.ask("move", source="T1", target="F", count=1)
    assert page.scene["canFinish"]
    page.ask("deal")
    assert [(game.outcome, game.moves) for game in page.board.record.games] == [("won", 12)]


@pytest.mark.parametrize("is_saved", [False, True])
def test_an_earlier_game_opens_as_it_was_left(file, is_saved):
    page = Page(autosave=file if is_saved else None)
    leave(page, "corona", 3)
    win(page)
    page.ask("deal")
    page = Page(autosave=file) if is_saved else page
    (won, *_), (left, name, _) = statistics(page)["earlier"]
    assert (name, page.ask("reopen", id=left), page.moves) == ("Corona, deal 3", None, "turn")
    page.ask("reopen", id=won)
    assert (page.board.status, outcomes(page)) == ("won", ["abandoned", "won"])
    assert "not in the record" in page.ask("reopen", id="nothing")


def test_a_game_whose_history_was_deleted_opens_at_its_deal(file):
    leave(Page(autosave=file), "corona", 3)
    shutil.rmtree(file.with_name("mine-history"))
    page = Page(autosave=file)
    page.ask("reopen", id=statistics(page)["earlier"][0][0])
    assert page.board.state == pw.Game("corona", 3).state


def test_a_record_of_format_1_opens_whole(file):
    shutil.copy(DATA / "record-format-1.json", file.with_name("mine-record.json"))
    board = Page(autosave=file).board
    assert [(game.rules, game.seed, game.outcome, game.moves) for game in board.record.games] == [
        (pw.GAMES["canfield"], SEED, "won", MOVES_TO_WIN),
        (pw.GAMES["corona"].replace(name="Ours", piles=10), 3, "abandoned", 1),
    ]
    assert (board.felt, board.one_tap) == ("wine", True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[:-20], "mine-record.json"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "A newer patience-widget"),
        (lambda text: text.replace('"wine"', '"pink"'), "pink"),
        (lambda text: text.replace('"moves": 1,', '"moves": "one",'), "no proper moves"),
        (lambda text: "[1, 2]", "not a record of games"),
    ],
)
def test_a_record_that_cannot_be_read_is_left_and_play_goes_on(file, change, cause):
    good = (DATA / "record-format-1.json").read_text()
    (record := file.with_name("mine-record.json")).write_text(change(good))
    page = Page(autosave=file)
    leave(page)
    assert cause in page.scene["saveProblem"]
    assert (record.read_text(), outcomes(page)) == (change(good), ["abandoned"])
    record.write_text(good)
    page.ask("stock")
    assert page.scene["saveProblem"] is None
    assert len(json.loads(record.read_text())["games"]) == 4
