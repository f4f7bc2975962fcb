# mypy: ignore-errors
"""A plain static server with the site under a sub-path, and a visitor to it."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from tests.browser.player import Player

CHROMEBOOK = {"width": 1366, "height": 657}
MARKUP = '<img src="x" onerror="window.ran = 1">'
WAIT = 120_000  # milliseconds, since Python starts slowly on a busy machine
_SUB_PATH = "/class/patience"


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.startswith(_SUB_PATH) and not any(w in path for w in self.server.withheld)
        return super().translate_path(path.removeprefix(_SUB_PATH) if inside else "/not-found")

    def log_message(self, *_):
        self.server.requested.append(self.path.removeprefix(_SUB_PATH).partition("?")[0])


@contextmanager
def serving(folder):
    """The server has the site's `address`, the paths `requested`, and words to have `withheld`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.origin = f"http://127.0.0.1:{server.server_port}/"
        server.address = f"{server.origin}{_SUB_PATH[1:]}/"
        server.requested, server.withheld = [], []
        threading.Thread(target=server.serve_forever).start()
        try:
            yield server
        finally:
            server.shutdown()


def player_at(page, view=0):
    return Player(SimpleNamespace(page=page), view).sit_down()


def make(player, move):
    if "S" in (move.source, move.target):
        player.click("S")
    else:
        player.drag(move.source, "F1" if move.target == "F" else move.target, move.count)
    player.settle()
