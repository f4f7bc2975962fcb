"""A board whose host drops whatever is sent from a thread, as Colab is reported to."""

import json
import threading
import time
from unittest.mock import Mock

from ipykernel.kernelbase import Kernel

from .page import Page


class LossyPage(Page):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.got, self.table = [self.scene], None
        self.board.comm.kernel = Mock(spec=Kernel)  # without one, ipywidgets sends nothing
        self.board.comm.publish_msg = self.board.comm._publish_msg = self.take

    def take(self, kind, data=None, **rest):
        traits = (data or {}).get("state", {})
        if threading.current_thread() is threading.main_thread():
            self.table = json.loads(traits["_table"]) if "_table" in traits else self.table
            self.got += [json.loads(traits["_scene"])] if "_scene" in traits else []

    def remind_until_idle(self):
        deadline = time.monotonic() + 60
        while self.got[-1]["working"]:
            assert time.monotonic() < deadline
            self.board._handle_custom_msg({"waitingSince": self.got[-1]["revision"]}, [])
            time.sleep(0.002)
        return self.got[-1]


def test_every_scene_arrives_in_order_by_asking():
    page = LossyPage("canfield", 15, winnable_only=True)
    page.ask("hint")
    assert page.remind_until_idle()["hint"]["text"] == page.board.game.hint().reason
    page.ask("deal")
    page.remind_until_idle()
    assert page.table["seed"] == str(page.board.game.seed) != "15"
    revisions = [scene["revision"] for scene in page.got]
    assert revisions == list(range(revisions[0], page.scene["revision"] + 1))


def test_a_request_first_brings_what_was_missed():
    page = LossyPage("canfield", 15)
    page.ask("review")
    page.wait_for(lambda scene: not scene["working"])
    page.ask("list", revision=page.got[-1]["revision"])
    assert [bool(scene["review"]["span"]) for scene in page.got[1:]] == [False, True, True]


def test_a_page_that_has_missed_many_scenes_gets_the_latest():
    page = LossyPage("corona", 1, speed=20)
    page.ask("follow", value=True)
    page.wait_for(lambda scene: scene["cursor"] > 10)
    page.ask("follow", value=False, revision=page.got[-1]["revision"])
    assert page.remind_until_idle() == page.scene
    assert page.table["title"] == "Corona"


def test_the_end_of_a_fast_loop_arrives():
    page = LossyPage("canfield", 15)
    for _ in range(300):
        page.board.game.restart()
    page.board.game.play("R-T2")
    assert page.remind_until_idle()["cursor"] == 1
