"""Firefox and WebKitGTK, through WebDriver. Playwright drives only its own builds of them."""

import os
import shutil
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from .player import _GRIP, _PICTURE
from .servers import TIMEOUT, WINDOW


@contextmanager
def launch(name, home):
    """Downloads go to `home`. It needs a display."""
    # With no driver's path, Selenium would go to the internet for one.
    program = {"firefox": "geckodriver", "webkit": "WebKitWebDriver"}[name]
    path = shutil.which(program)
    assert path, f"{program} is not on the PATH. .ci/check-browsers installs it."
    environment = {**os.environ, "HOME": str(home)}
    if name == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = os.environ.get("FIREFOX") or shutil.which("firefox-esr")
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(home))
        options.set_preference("browser.download.alwaysOpenPanel", False)
        # These two keep it to loopback.
        options.set_preference("network.proxy.type", 0)
        options.set_preference("network.dns.disabled", True)
        driver = webdriver.Firefox(options, webdriver.FirefoxService(path, env=environment))
    else:
        service = webdriver.WebKitGTKService(path, env={**environment, "no_proxy": "*"})
        driver = webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
    with driver:
        driver.set_script_timeout(2 * TIMEOUT)
        driver.set_window_size(WINDOW["width"], WINDOW["height"] + 200)
        yield driver


class Page:
    """As much of Playwright's page as `Lab` uses."""

    def __init__(self, driver):
        self.driver = driver

    def on(self, event, listener):
        """WebDriver has no events."""

    def evaluate(self, source, *arguments):
        outcome = self.driver.execute_async_script(
            f"""const given = [...arguments], done = given.pop();
            (async () => {{
              const value = ({source});
              return typeof value === "function" ? value(...given) : value;
            }})().then(value => done({{value}}), error => done({{error: `${{error}}`}}));""",
            *arguments,
        )
        assert "error" not in outcome, outcome["error"]
        return outcome.get("value")

    def wait_for_function(self, source, polling=None):
        self.until(lambda: self.evaluate(source))

    def until(self, condition):
        return WebDriverWait(self.driver, TIMEOUT, 0.1).until(lambda _: condition())


class Player:
    """Plays the only board on the page, with the real mouse and keys."""

    def __init__(self, lab, board):
        lab.show(f"import patience_widget as pw\nboard = {board}\nboard")
        self.lab, self.page, self.driver = lab, lab.page, lab.page.driver
        self.root = self.find(".patience-board")
        self.page.evaluate("root => root.scrollIntoView({block: 'end'})", self.root)
        self.settle()

    def find(self, selector, text=""):
        """Wait until it shows."""
        script = """(selector, text) => [...document.querySelectorAll(selector)].find(
          each => each.getClientRects().length && each.textContent.includes(text))"""
        return self.page.until(lambda: self.page.evaluate(script, selector, text))

    def settle(self):
        script = """root => root.matches("[aria-busy=false]")
          && !root.getAnimations({subtree: true}).length"""
        self.page.until(lambda: self.page.evaluate(script, self.root))

    def style(self, node, name):
        script = "(node, name) => getComputedStyle(node).getPropertyValue(name)"
        return self.page.evaluate(script, node, name)

    def push(self, name):
        buttons = self.root.find_elements(By.XPATH, f'.//button[span="{name}"]')
        self.page.until(lambda: [each for each in buttons if each.is_displayed()])[0].click()

    def point(self, pile, depth=1):
        return [round(each) for each in self.page.evaluate(_GRIP, self.root, [pile, depth])]

    def stroke(self, *points):
        """Press at the first point, and let go at the last."""
        chain = ActionChains(self.driver, duration=30)
        mouse = chain.w3c_actions.pointer_action
        mouse.move_to_location(*points[0]).pointer_down()
        for point in points[1:]:
            mouse.move_to_location(*point)
        mouse.pointer_up()
        chain.perform()

    def click(self, pile):
        self.stroke(self.point(pile))

    def drag(self, source, target):
        start, end = self.point(source), self.point(target)
        self.stroke(start, [(a + b) // 2 for a, b in zip(start, end, strict=True)], end)

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def expect(self, state):
        """Python has this position, and the page shows the top card of each of its piles."""
        self.page.until(lambda: self.lab.value("board.state") == str(state))
        self.settle()
        for name, shown in self.page.evaluate(_PICTURE, self.root).items():
            pile = state.pile(name)
            assert len(shown) == len(pile)
            assert name == "S" or shown[-1:] == [str(card) for card in pile[-1:]]
