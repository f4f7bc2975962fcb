"""The main things that a player does, in Firefox and WebKitGTK. .ci/check-browsers runs these.

With $SCREENSHOTS set to a folder, each test leaves a picture there.
"""

import io
import os
import time
from pathlib import Path

import pytest
from PIL import Image
from selenium.webdriver import ActionChains, Keys

import patience_widget as pw

from . import servers
from .lab import Lab
from .webdriver import Page, Player, launch

BOARD = 'pw.Board("canfield", 15)'


@pytest.fixture(scope="module")
def home(tmp_path_factory, name):
    return tmp_path_factory.mktemp(name)


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def name(request):
    return request.param


@pytest.fixture(scope="module")
def notebook(name, home):
    with servers.jupyter("jupyterlab") as address, launch(name, home) as driver:
        driver.get(address)
        lab = Lab(Page(driver))
        lab.wait_for_kernel()
        lab.page.evaluate(
            """() => {
              window.errors = [];
              addEventListener("error", ({filename, message}) => errors.push(filename + message));
            }"""
        )
        yield lab


@pytest.fixture
def lab(notebook, request):
    yield notebook
    if folder := os.environ.get("SCREENSHOTS"):
        time.sleep(2)  # WebKit's picture lags behind its page
        notebook.page.driver.save_screenshot(Path(folder, f"{request.node.name}.png"))
    # Our bundle is the only script that the page loads from a blob.
    assert not [error for error in notebook.page.evaluate("errors.splice(0)") if "blob:" in error]


@pytest.fixture
def game():
    return pw.Game("canfield", 15)


def after(game, moves):
    game.play(moves)
    return game.state


def test_drag_and_click(lab, game):
    player = Player(lab, BOARD)
    player.click("R")
    gap = player.find('.pw-target[data-pile="T2"] .pw-outline')
    assert player.style(gap, "box-shadow") != "none"
    player.click("T2")
    player.expect(after(game, "R-T2"))
    player.push("Undo")
    game.undo()
    player.expect(game.state)
    player.drag("T3", "T2")
    player.expect(after(game, "T3-T2"))
    player.click("S")
    player.expect(after(game, "turn"))


def test_a_drag_in_the_corona(lab):
    game = pw.Game("corona", 1)
    player = Player(lab, 'pw.Board("corona", 1)')
    move = next(each for each in game.state.legal_moves() if str(each).startswith("T"))
    player.drag(move.source, move.target)
    player.expect(after(game, move))


def test_keys_play_and_do_not_reach_the_notebook(lab, game):
    player = Player(lab, BOARD)
    player.click("S")
    player.expect(after(game, "turn"))
    player.press("d", "d", "b", "r", "2")
    player.expect(after(game, "R-T2"))
    player.press("s")
    player.expect(after(game, "turn"))
    assert len(lab.cells()) == 1


def test_a_refusal_cites_its_rule(lab, game):
    player = Player(lab, BOARD)
    player.push("Rules")
    player.find(".pw-rules")
    player.drag("T3", "T1")
    player.find('.pw-news[data-tone="refusal"]', game.state.why_not("T3-T1"))
    player.find(".pw-guide li[aria-current]")
    player.expect(game.state)


def test_a_hint(lab, game):
    player = Player(lab, BOARD)
    player.push("Hint")
    player.find(".pw-reason", game.hint().reason)
    player.find(".pw-arrow")
    player.find(".pw-hint button", "Play step")
    player.push("Play step")
    player.expect(after(game, game.hint()))


def test_a_review_and_its_slider(lab):
    step = pw.find_puzzles(count=1).steps[0]
    mistake = next(iter(step.wrong))
    player = Player(lab, f"pw.Board(pw.State.parse({str(step.position)!r}))")
    lab.run(f"board.game.play({mistake!r})")
    player.expect(step.position.after(mistake))
    player.push("Menu")
    player.push("Review")
    player.find(".pw-review", "Move 1 lost the game")
    slider = player.find(".pw-review input")
    ActionChains(player.driver).move_to_element_with_offset(slider, -60, 0).click().perform()
    player.expect(step.position)

    def has_a_narrow_dark_thumb():
        picture = Image.open(io.BytesIO(player.driver.get_screenshot_as_png())).convert("RGB")
        box = {side: round(length) for side, length in slider.rect.items()}
        row = [picture.getpixel((box["x"] + x, box["y"] + 9)) for x in range(box["width"])]
        return 2 <= sum(max(pixel) < 70 for pixel in row) <= 5

    player.page.until(has_a_narrow_dark_thumb)


def test_a_lesson(lab):
    step = 'pw.Step("Fill the gap.", seed=15, goal="R-T2", success="Just so.")'
    player = Player(lab, f'pw.lesson(pw.Lesson("Gaps", [pw.Step("Read this.", seed=1), {step}]))')
    player.push("Next")
    player.find(".pw-lesson", "Fill the gap.")
    player.settle()
    player.drag("R", "T2")
    player.find(".pw-feedback", "Just so.")
    assert lab.value("board.solved")


@pytest.mark.parametrize("seconds", [0, 6])
def test_copy_however_late_python_answers(lab, seconds):
    """A browser forgets a click after five seconds at most."""
    player = Player(lab, f'pw.Board("canfield", {20 + seconds})')
    lab.run(
        "import time\n"
        "def slowly(data, take=board.set_state):\n"
        f"    time.sleep({seconds} * ('_requests' in data))\n"
        "    take(data)\n"
        "board.set_state = slowly"
    )
    player.push("Menu")
    player.push("Save")
    player.push("Copy as Python")
    assert player.find(".pw-save [role=status]", " ").text == "Copied. Paste it into a cell."
    code = player.find(".pw-save textarea").get_property("value")
    assert str(20 + seconds) in code
    box = player.page.evaluate(
        """() => {
          const box = document.body.appendChild(document.createElement("textarea"));
          box.style = "position: fixed; top: 0; z-index: 9999";
          return box;
        }"""
    )
    box.click()
    ActionChains(player.driver).key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()
    pasted = player.page.until(lambda: box.get_property("value"))
    player.page.evaluate("box => box.remove()", box)
    assert pasted == code


def test_a_game_is_downloaded_and_opened_again(lab, game, home):
    player = Player(lab, BOARD)
    player.drag("R", "T2")
    player.expect(after(game, "R-T2"))
    player.push("Menu")
    player.push("Save")
    player.push("Download game")
    (file,) = player.page.until(
        lambda: [each for each in home.rglob("canfield-15.patience") if each.stat().st_size]
    )
    assert pw.Game.load(file).state == game.state

    player = Player(lab, "pw.Board('corona')")
    player.root.find_element("css selector", "input[type=file]").send_keys(str(file))
    player.expect(game.state)


def test_themes(lab):
    player = Player(lab, BOARD)

    def expect_bar(colour):
        player.page.until(lambda: player.style(player.root, "background-color") == colour)
        lab.wait_for_kernel()

    light, dark = "rgb(245, 243, 236)", "rgb(28, 32, 35)"
    expect_bar(light)
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    expect_bar(dark)
    lab.run("board.theme = 'light'")
    expect_bar(light)
    lab.command("apputils:change-theme", theme="JupyterLab Light")
    lab.run("board.theme = 'dark'")
    expect_bar(dark)
    player.push("Menu")
    player.push("Options")
