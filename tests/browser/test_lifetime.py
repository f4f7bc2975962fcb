"""Running a cell again frees its old board, unless that can still be seen or reached."""

from playwright.sync_api import expect

from .player import Player

CENSUS = """
import gc, threading, ipywidgets, patience_widget as pw
from patience_widget.play.game import timeline_of
game = pw.Game("corona", 2)

def census():
    gc.collect()
    objects = gc.get_objects()
    return {
        "boards": sum(issubclass(type(each), pw.Board) for each in objects),
        "widgets": len(ipywidgets.Widget.get_manager_state()["state"]),
        "comms": len(get_ipython().kernel.comm_manager.comms),
        "listeners": len(timeline_of(game).listeners),
        "threads": threading.active_count(),
        "objects": len(objects),
    }
"""


def page_census(lab):
    tools = lab.page.context.new_cdp_session(lab.page)
    for _ in range(2):
        tools.send("HeapProfiler.collectGarbage")
    counts = tools.send("Memory.getDOMCounters") | tools.send("Runtime.getHeapUsage")
    tools.detach()
    return counts


def test_a_cell_run_100_times_leaves_nothing_behind(lab):
    def run_again(times):
        for _ in range(times):
            lab.run_cell()
            # Without a handle on the board, which would keep it alive.
            lab.page.wait_for_function("!!document.querySelector('.patience-board')")
        return lab.value("census()"), page_census(lab)

    lab.run(CENSUS)
    # Each board has a thread, which waits ten seconds before it plays the next hint.
    lab.show("board = pw.Board(game, speed=0.1)\nboard.following = True\nboard")
    python, page = run_again(5)
    later_python, later_page = run_again(100)
    assert later_python.pop("objects") - python.pop("objects") < 100 * 10
    for name in python:
        assert later_python[name] <= python[name] + 4, name
    assert later_page["nodes"] < 1.5 * page["nodes"]
    assert later_page["jsEventListeners"] - page["jsEventListeners"] < 50
    # JupyterLab keeps a little of any widget. This is too little for a board's compiled code.
    assert later_page["usedSize"] - page["usedSize"] < 100 * 100_000
    lab.run("board.following = False")
    player = Player(lab).sit_down()
    moves = player.moves()
    player.pile("S").click()
    assert player.moves() == [*moves, "turn"]
    player.expect_picture_of_state()


def test_a_board_in_a_list_or_a_box_outlives_its_output(lab):
    lab.run("import ipywidgets, patience_widget as pw\nkept = []")
    lab.show("kept.append(pw.Board('canfield', 15))\nkept[-1]")
    lab.run("kept[0].game.play('R-T2')")
    lab.run_cell()
    lab.run("kept[1] = ipywidgets.VBox([kept[1]])")
    for _ in range(5):
        lab.run_cell()
    for index, name, moves in ((0, "kept[0]", ["R-T2"]), (1, "kept[1].children[0]", [])):
        lab.show(f"kept[{index}]")
        player = Player(lab, name=name).sit_down()
        player.click("S")
        assert player.moves() == [*moves, "turn"]
        player.expect_picture_of_state()


def test_a_board_with_no_name_lives_while_any_output_shows_it(lab):
    source = "import patience_widget as pw\ndisplay(pw.Board('canfield', 15))"
    lab.show(source)
    lab.command("notebook:duplicate-below")
    boards = lab.page.locator(".patience-board")
    expect(boards).to_have_count(2)
    for _ in range(3):
        lab.run_cell(0)
    expect(boards).to_have_count(2)
    for view in (0, 1):
        player = Player(lab, view)
        player.pile("S").click()
        player.settle()
        expect(player.pile("S")).to_contain_text("Stock 31")
