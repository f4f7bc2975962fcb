"""Plays an installed copy of the package, from any folder but the checkout.

python play_installed.py compiled|interpreted [--no-threads]
"""

import asyncio
import json
import sys
import threading
from importlib.resources import files

import patience_widget as pw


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
    assert json.loads(board.get_state()["_scene"])["status"] == board.status == "won"
    return board.game


def do_a_task_of_each_lesson() -> None:
    assert {"canfield", "corona-example"} <= set(pw.LESSONS)
    for name in pw.LESSONS:
        board = pw.lesson(name)
        while not board.lesson.steps[board.step - 1].goal:
            board.next()
        while not board.solved:
            assert board.show_me()


def main() -> None:
    if "--no-threads" in sys.argv:
        assert threading.active_count() == 1
        threading.Thread.start = refuse
    assert "site-packages" in pw.__file__, pw.__file__
    assert sys.argv[1] == pw.KERNEL, pw.KERNEL
    assert (files(pw) / "py.typed").is_file()

    game = asyncio.run(asyncio.wait_for(play_a_hinted_game(), 300))
    assert pw.Game.parse(game.to_text()).state == game.state
    assert str(game.review())
    game.restart()
    game.play(pw.solve(game).moves)
    assert game.status == "won"
    do_a_task_of_each_lesson()
    assert len(pw.simulate("canfield", 3, player="greedy", n_jobs=1, progress=False)) == 3


if __name__ == "__main__":
    main()
