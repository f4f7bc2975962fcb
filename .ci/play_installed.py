"""Plays an installed copy of the package, from any folder but the checkout.

python play_installed.py compiled|interpreted [--no-threads]
"""

import asyncio
import json
import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import patience_widget as pw
from patience_widget.solver.kernel_status import why_interpreted


def refuse(*arguments: object) -> None:
    raise RuntimeError("can't start new thread")


async def play_a_hinted_game() -> pw.Game:
    """The board plays its own hints in the background, as it does in a kernel."""
    board = pw.Board("canfield", 4, speed=20)
    assert "patience-board" in board.get_state()["_esm"]
    assert "patience-board" in board.get_state()["_css"]
    for _ in range(12):  # a pass through the stock, and then a hint that needs a search
        board.game.play(board.show_hint())
    board.peek = True  # far quicker, where the kernel is interpreted
    board.following = True
    while board.following:
        await asyncio.sleep(0.01)
    assert board.status == "won"
    while json.loads(board.get_state()["_scene"])["status"] != "won":  # its thread sends that last
        await asyncio.sleep(0.01)
    return board.game


def do_a_task_of_each_lesson() -> None:
    assert {"canfield", "corona-example"} <= set(pw.LESSONS)
    for name in pw.LESSONS:
        board = pw.lesson(name)
        while not board.lesson.steps[board.step - 1].goal:
            board.next()
        while not board.solved:
            assert board.show_me()


def solve_on_many_threads() -> None:
    """Where there is no GIL, all of the solver runs at once."""

    def answer(deal: tuple[str, int]) -> object:
        solution = pw.solve(pw.Game(*deal), max_positions=20_000)
        return solution.verdict, solution.searched, solution.moves

    deals = [(name, seed) for name in ("canfield", "klondike", "corona") for seed in (1, 2)] * 4
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(answer, deals)) == list(map(answer, deals))


def main() -> None:
    if "--no-threads" in sys.argv:
        assert threading.active_count() == 1
        threading.Thread.start = refuse
    assert "site-packages" in pw.__file__, pw.__file__
    assert sys.argv[1] == pw.KERNEL, pw.KERNEL
    assert (why_interpreted() is None) == (pw.KERNEL == "compiled")
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        assert not sys._is_gil_enabled()
    assert (files(pw) / "py.typed").is_file()

    game = asyncio.run(asyncio.wait_for(play_a_hinted_game(), 300))
    assert pw.Game.parse(game.to_text()).state == game.state
    assert str(game.review())
    game.restart()
    game.play(pw.solve(game).moves)
    assert game.status == "won"
    do_a_task_of_each_lesson()
    if pw.KERNEL == "compiled":
        solve_on_many_threads()
    assert len(pw.simulate("canfield", 3, player="greedy", n_jobs=1, progress=False)) == 3


if __name__ == "__main__":
    main()
