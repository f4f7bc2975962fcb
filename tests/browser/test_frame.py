"""The cards are as large as the room allows, and nothing else lies on them."""

import pytest
from playwright.sync_api import expect

from ..positions import WINS, stuck_canfield
from .player import PANELS, Player

LAPTOP, SMALL, PHONE = (1366, 657), (1024, 600), (390, 750)
# Whatever shows in the board, outside the table, and overlaps a card or a place.
_OVER_A_CARD = """root => {
  const felt = root.querySelector(".pw-felt"), frame = root.getBoundingClientRect();
  const cards = [...root.querySelectorAll(".pw-card, [data-pile]")];
  const parts = [...root.querySelectorAll(".pw-toolbar, .pw-problem, .pw-dock, .pw-dock > *")];
  const faults = new Set();
  for (const card of cards) {
    const a = card.getBoundingClientRect(), [x, y] = [a.x + a.width / 2, a.y + a.height / 2];
    if (a.left < frame.left || a.right > frame.right || a.bottom > frame.bottom)
      faults.add("a card is off the board");
    if (!felt.contains(document.elementFromPoint(x, y))) faults.add("a tap misses its card");
    for (const part of parts) {
      const b = part.getBoundingClientRect();
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1) faults.add(part.className);
    }
  }
  return [...faults];
}"""


def resize(lab, size):
    """A phone has no room for the file browser."""
    lab.page.set_viewport_size({"width": size[0], "height": size[1]})
    lab.page.evaluate(
        "wide => wide ? jupyterapp.shell.expandLeft() : jupyterapp.shell.collapseLeft()",
        size != PHONE,
    )


@pytest.fixture
def lab(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    yield lab
    resize(lab, LAPTOP)


def expect_clear_cards(player, scene):
    player.settle()
    player.root.evaluate("root => root.scrollIntoView({block: 'start'})")
    assert player.root.evaluate(_OVER_A_CARD) == [], scene


@pytest.mark.parametrize(
    ("size", "widths"),
    [(LAPTOP, {"canfield": 88, "corona": 56}), (PHONE, {"canfield": 54, "corona": 32})],
)
def test_the_cards_are_large_and_the_toolbar_is_one_row(lab, size, widths):
    resize(lab, size)
    for name, least in widths.items():
        player = Player.at(lab, f"pw.Board({name!r}, 1)")
        assert player.pile("S").bounding_box()["width"] >= least
        toolbar = player.root.locator(".pw-toolbar")
        assert toolbar.bounding_box()["height"] < 50
        assert toolbar.evaluate("bar => bar.scrollWidth <= bar.clientWidth")
        room = lab.page.locator(".jp-Notebook").bounding_box()
        assert player.root.bounding_box()["height"] <= room["height"]


@pytest.mark.parametrize("size", [LAPTOP, SMALL, PHONE])
@pytest.mark.parametrize("name", ["canfield", "corona", "freecell"])
def test_no_panel_or_message_covers_a_card(lab, name, size):
    resize(lab, size)
    player = Player.at(lab, f"pw.Board({name!r}, 15, show_winnable=True, show_timer=True)")
    player.drag("T4", "F1")
    expect(player.button("Why?")).to_be_visible()
    expect_clear_cards(player, "a refusal")
    player.button("Hint").click()
    expect(player.root.locator(".pw-arrow")).to_be_visible()
    lab.run("board.peek = True; board.show_hint(); board.preview = 1")
    expect(player.root).to_contain_text("Preview 1")
    expect_clear_cards(player, "a hint and a peek")
    for panel in (*PANELS, "Review"):
        player.choose(panel)
        expect_clear_cards(player, panel)
    player.game_button.click()
    expect_clear_cards(player, "the gallery")


@pytest.mark.parametrize("size", [LAPTOP, SMALL, PHONE])
def test_no_banner_or_lesson_covers_a_card(lab, size):
    resize(lab, size)
    player = Player.at(lab, stuck_canfield())
    expect(player.banner).to_contain_text("Stuck")
    expect_clear_cards(player, "stuck")
    seed, moves = WINS["corona"]
    lab.run(f"game = pw.Game('corona', {seed}); game.play({moves}); board.game = game")
    expect(player.banner).to_contain_text("You won!")
    expect_clear_cards(player, "won")

    player = Player.at(lab, 'pw.lesson("canfield")')
    expect_clear_cards(player, "a lesson")
    player.choose("Rules")
    expect_clear_cards(player, "the rules in a lesson")
    assert player.panel("Rules").bounding_box()["height"] > 200
    expect(player.button("Next")).to_be_in_viewport(ratio=1)


def test_the_tap_after_a_refusal_makes_its_move_on_a_phone(lab):
    resize(lab, PHONE)
    player = Player.at(lab, 'pw.Board("canfield", 15)')
    stock = player.point("S")
    player.drag("T2", "T1")
    player.drag("T4", "F1")
    expect(player.button("Why?")).to_be_visible()
    before = player.moves()
    lab.page.touchscreen.tap(*stock)
    assert player.moves() == [*before, "turn"]


def test_a_tap_spells_out_a_ray_on_a_phone(lab):
    resize(lab, PHONE)
    player = Player.at(lab, 'pw.Board("corona", 1)')
    lab.page.touchscreen.tap(*player.point("T5"))
    expect(player.root.locator(".pw-loupe span")).to_have_count(3)
    expect_clear_cards(player, "the ray")
