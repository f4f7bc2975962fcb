"""The board in a real JupyterLab: how fast it answers, and how much it sends.

python -m benchmarks.board
"""

from __future__ import annotations

import json
import random
import statistics
from typing import Any

import patience_widget as pw
from tests.browser.lab import open_lab

CLICKS, BLOCKS = 30, 8

_NOTEBOOK = '''
import anywidget, ipywidgets, traitlets, patience_widget as pw

class Empty(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
      el.className += " empty";
      el.onpointerdown = () => { model.set("ping", model.get("ping") + 1); model.save_changes() };
      model.on("change:pong", () => el.dataset.revision = el.textContent = model.get("pong"));
    } }"""
    ping = traitlets.Int().tag(sync=True)
    pong = traitlets.Int().tag(sync=True)

empty = Empty()
empty.observe(lambda change: setattr(empty, "pong", change.new), "ping")
board = pw.Board()
ipywidgets.VBox([board, empty])
'''
# Presses an element, and times the first change to the page and then Python's confirmation.
_PRESS = """async ([pressed, watched]) => {
  await new Promise(done => setTimeout(done, 300));
  const target = document.querySelector(pressed), root = document.querySelector(watched);
  const box = target.getBoundingClientRect(), before = target.childElementCount;
  const confirmed = new Promise(done => new MutationObserver((_, observer) => {
    observer.disconnect();
    done(performance.now());
  }).observe(root, { attributeFilter: ["data-revision"] }));
  const start = performance.now();
  target.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true, isPrimary: true,
    clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 }));
  const local = target.childElementCount === before ? null : performance.now() - start;
  return [local, await confirmed - start];
}"""


def latency(lab: Any, game: str) -> None:
    ours, empty = [], []
    for block in range(BLOCKS):
        lab.run(f"board.game = pw.Game({game!r}, {block + 1})")
        lab.page.wait_for_timeout(1500)
        for _ in range(CLICKS):
            empty.append(lab.page.evaluate(_PRESS, [".empty", ".empty"])[1])
            ours.append(lab.page.evaluate(_PRESS, ['[data-pile="S"]', ".patience-board"]))
    floor = statistics.median(empty)
    confirmed = statistics.median(each for _, each in ours)
    local = [each for each, _ in ours if each is not None]
    print(
        f"{game:10} confirmed redraw {confirmed / floor:.2f} × the empty widget "
        f"({confirmed:.1f} ms, {floor:.1f} ms); the card set off within the event in "
        f"{len(local)} of {len(ours)} clicks, after {statistics.median(local) / floor:.2f} ×"
    )


def traffic(game: str) -> None:
    """Bytes of widget state sent for each move of some random games."""
    sizes: list[int] = []
    for seed in range(1, 21):
        board, dice = pw.Board(game, seed), random.Random(seed)
        board._send = lambda message, buffers: sizes.append(len(json.dumps(message)))
        for number in range(1, 301):
            if moves := board.state.legal_moves():
                move = dice.choice(moves)
                request = {"view": "v", "number": number, "version": number, "action": "move"}
                board.set_state(
                    {
                        "_requests": [
                            request
                            | {"source": move.source, "target": move.target, "count": move.count}
                        ]
                    }
                )
        board.close()
    print(f"{game:10} bytes a move: median {statistics.median(sizes):,.0f}, most {max(sizes):,}")


def bundle() -> None:
    state = pw.Board().get_state()
    sizes = {name: len(state[name].encode()) for name in ("_esm", "_css", "_art")}
    print(f"bundle     {sum(sizes.values()):,} bytes: {sizes}")


def main() -> None:
    bundle()
    for game in ("canfield", "corona"):
        traffic(game)
    with open_lab() as lab:
        lab.show(_NOTEBOOK)
        lab.page.wait_for_selector(".empty", state="attached")
        for game in ("canfield", "corona"):
            latency(lab, game)


if __name__ == "__main__":
    main()
