"""A board where no thread can start, as in JupyterLite."""

import asyncio
import inspect
import threading
from itertools import count
from types import SimpleNamespace

import pytest

import patience_widget as pw
from patience_widget.board import light
from patience_widget.solver.exact import slicing
from patience_widget.solver.fair.plans import fair_plan

from .page import Page


@pytest.fixture(autouse=True)
def no_threads(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    # A clock that ticks when it is read, so that slices end in the same places on any machine.
    monkeypatch.setattr(slicing, "time", SimpleNamespace(perf_counter=count().__next__))
    monkeypatch.setattr(slicing, "_SLICE_SECONDS", 2)
    fair_plan.cache_clear()


def in_slices(work):
    sliced, pauses = slicing.Sliced(work), 0
    while True:
        try:
            return sliced.advance(), pauses
        except slicing.Paused:
            pauses += 1


async def until(page, condition):
    async def watch():
        while not condition(page.scene):
            await asyncio.sleep(0.001)

    await asyncio.wait_for(watch(), 60)


@pytest.mark.parametrize(
    ("name", "turns", "peek"),
    [("canfield", 12, False), ("klondike", 8, False), ("klondike", 8, True), ("corona", 0, True)],
)
def test_a_hint_found_in_slices_is_the_same_hint(name, turns, peek):
    game = pw.Game(name, 6)
    game.play(["turn"] * turns)
    other = game.branch()
    hint, pauses = in_slices(lambda: game.hint(peek))
    fair_plan.cache_clear()
    assert pauses > 0
    assert hint == other.hint(peek)


def test_a_solution_found_in_slices_is_the_same_solution():
    game = pw.Game("canfield-classic", 1)
    (sliced, pauses), whole = in_slices(lambda: pw.solve(game)), pw.solve(game)
    assert (sliced.moves, sliced.searched, pauses > 0) == (whole.moves, whole.searched, True)


def test_a_move_between_two_slices_cancels_the_search(monkeypatch):
    searched, verdict_on = [], light.verdict_on
    monkeypatch.setattr(light, "verdict_on", lambda at: verdict_on(searched.append(at) or at))

    async def play():
        page = Page("corona", 1, show_winnable=True)
        await until(page, lambda _: searched)
        assert page.scene["light"] == "checking"
        page.ask("stock")
        before = set(searched)
        searched.clear()
        await until(page, lambda scene: scene["light"] == "winnable")
        assert (page.moves, before & set(searched)) == ("turn", set())

    asyncio.run(play())


def test_a_line_plays_between_requests_and_can_be_paused():
    async def play():
        page = Page("canfield", 6, speed=20)
        page.ask("follow", value=True)
        assert page.moves == ""
        await until(page, lambda scene: scene["cursor"] >= 3)
        page.ask("follow", value=False)
        paused = page.moves
        await asyncio.sleep(0.2)
        assert (page.moves, page.board.status) == (paused, "playing")

    asyncio.run(play())


def test_a_winnable_deal_and_a_review_are_found():
    async def play():
        page = Page("canfield-classic", 1, winnable_only=True)
        first = page.scene["deal"]
        page.ask("deal")
        await until(page, lambda scene: scene["deal"] != first)
        page.ask("stock")
        page.ask("review")
        await until(page, lambda scene: scene["review"]["span"])
        assert page.scene["review"]["text"] == str(page.board.game.review())

    asyncio.run(play())


def test_the_page_catches_up_with_a_fast_loop():
    async def play():
        page = Page("canfield", 15)
        for _ in range(300):
            page.board.game.restart()
        page.board.game.play("R-T2")
        await until(page, lambda scene: scene["cursor"] == 1)

    asyncio.run(play())


def test_with_no_event_loop_either_a_line_plays_out_without_recursion(monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    board, depths = pw.Board("canfield", 6, peek=True), []
    board.observe(lambda _: depths.append(len(inspect.stack(0))), "_scene")
    board.following = True
    assert board.status == "won"
    assert max(depths) - min(depths) < 30 < len(board.game.moves)
