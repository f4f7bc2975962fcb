"""Stands in for a board's page."""

import json
import time

import patience_widget as pw


class Page:
    def __init__(self, *args, **kwargs):
        self.board = pw.Board(*args, **kwargs)
        self.sent = 0

    @property
    def scene(self):
        return json.loads(self.board.get_state()["_scene"])

    def request(self, action, **fields):
        self.sent += 1
        header = {"view": "v", "number": self.sent, "version": self.scene["version"]}
        return {**header, "action": action, **fields}

    def write(self, queue):
        self.board.set_state({"_requests": queue})
        return self.scene["notice"]

    def ask(self, action, **fields):
        return self.write([self.request(action, **fields)])

    @property
    def moves(self):
        return " ".join(map(str, self.board.game.moves))

    def wait_for(self, condition):
        """The first scene that meets `condition`, once a background search has finished."""
        deadline = time.monotonic() + 60
        while not condition(scene := self.scene):
            assert time.monotonic() < deadline, scene
            time.sleep(0.005)
        return scene
