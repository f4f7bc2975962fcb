"""Plays a board on screen as a person would, and reads back what it shows."""

from playwright.sync_api import expect

import patience_widget as pw

from ..strategies import pack_of

PANELS = ("Menu", "Rules", "Moves", "Statistics", "Options", "Save", "Open", "Help")
_PICTURE = """root => Object.fromEntries([...root.querySelectorAll("[data-pile]")].map(pile =>
  [pile.dataset.pile,
   [...pile.querySelectorAll(".pw-card")].map(card => card.dataset.card ?? "")]))"""
# The middle of the part of a card that shows, or of an empty place.
_GRIP = """(root, [name, depth]) => {
  const pile = root.querySelector(`[data-pile="${name}"]`);
  const cards = [...pile.querySelectorAll(".pw-card")], card = cards.at(-depth);
  const box = (cards.length ? card : pile).getBoundingClientRect(), hits = [];
  if (!card?.nextElementSibling) return [box.x + box.width / 2, box.y + box.height / 2];
  for (let x = box.left + 1; x < box.right; x += 3)
    for (let y = box.top + 1; y < box.bottom; y += 3)
      if (document.elementFromPoint(x, y) === card) hits.push([x, y]);
  return [0, 1].map(axis => hits.reduce((sum, hit) => sum + hit[axis], 0) / hits.length);
}"""


class Player:
    def __init__(self, lab, view=0, name="board"):
        """`name` is the board's in Python."""
        self.lab, self.page, self.name = lab, lab.page, name
        self.root = lab.page.locator(".patience-board").nth(view)
        self.news = self.root.locator(".pw-news")
        self.banner = self.root.locator(".pw-banner")
        self.reason = self.root.locator(".pw-reason")
        self.game_button = self.root.locator(".pw-game")

    @classmethod
    def at(cls, lab, board):
        """Show `board`, a State or a Python expression, under the name `board`."""
        if isinstance(board, pw.State):
            board = f"pw.Board(pw.State.parse({str(board)!r}))"
        lab.show(f"import patience_widget as pw\nboard = {board}\nboard")
        return cls(lab).sit_down()

    def sit_down(self):
        self.root.wait_for()
        self.root.evaluate("root => root.scrollIntoView({block: 'end'})")
        self.settle()
        return self

    def settle(self):
        self.page.wait_for_function(
            """root => root.ariaBusy === "false" && !root.getAnimations({subtree: true}).length""",
            arg=self.root.element_handle(),
        )

    def glimpse(self, selector, text=""):
        """Wait for something that may show only briefly, looking on every frame."""
        self.page.wait_for_function(
            "([root, selector, text]) => root.querySelector(selector)?.textContent.includes(text)",
            arg=[self.root.element_handle(), selector, text],
        )

    def state(self):
        return pw.State.parse(self.lab.value(f"{self.name}.state"))

    def moves(self):
        self.settle()
        return self.lab.value(f"{self.name}.game.moves")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def choose(self, name):
        """Press a button of the toolbar, or of its menu."""
        if not self.button(name).is_visible():
            self.button("Menu").click()
        self.button(name).click()

    def panel(self, name):
        return self.root.get_by_role("group", name=name, exact=True)

    def pick_game(self, name):
        self.game_button.click()
        self.panel("Games").locator(f'button[value="{name}"]').click()

    def pile(self, name):
        return self.root.locator(f'[data-pile="{name}"]')

    def point(self, pile, depth=1):
        """A visible point of the card so far from the top, or of the empty place."""
        return tuple(self.root.evaluate(_GRIP, [pile, depth]))

    def click(self, pile, depth=1):
        self.page.mouse.click(*self.point(pile, depth))

    def lift(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)

    def drag(self, source, target, depth=1):
        self.lift(self.point(source, depth), self.point(target))
        self.page.mouse.up()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def picture(self):
        return self.root.evaluate(_PICTURE)

    def expect_picture_of_state(self, state=None):
        """Every card is in its pile, faces show as the rules say, and all are at rest."""
        self.settle()
        state = state or self.state()
        expected = {}
        for name in self.picture():
            pile = state.pile(name)
            last_two = state.rules.last_cards == "singly" and len(pile) < state.rules.turn
            down = max(len(pile) - state.rules.stock_face_up, 0)
            down = down if name == "S" and not last_two else state.hidden(name)
            expected[name] = [""] * down + [str(card) for card in pile[down:]]
        assert self.picture() == expected
        assert sum(map(len, expected.values())) == pack_of(state.rules).total()
        expect(self.root.locator(".pw-carried, .pw-flying")).to_have_count(0)
