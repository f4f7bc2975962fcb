"""What a teacher can switch off, and games on their way to and from the player's computer."""

import base64

import pytest

import patience_widget as pw

from .page import Page

REQUESTS = {
    "allow_hints": [("hint", {}), ("play_hint", {}), ("follow", {"value": True}), ("review", {})],
    "allow_peek": [
        ("option", {"name": "peek", "value": True}),
        ("option", {"name": "show_winnable", "value": True}),
        ("download", {}),
        ("copy", {}),
        ("back_to_winnable", {}),
    ],
    "allow_undo": [("undo", {}), ("restart", {}), ("go_to", {"move": 0})],
    "allow_picker": [("deal", {}), ("deal", {"game": "corona"}), ("open", {"name": "x"})],
}


@pytest.mark.parametrize("switch", REQUESTS)
def test_a_switch_binds_the_page_and_not_a_cell(switch):
    page = Page("canfield", 15, **{switch: False})
    page.ask("stock")
    for action, fields in REQUESTS[switch]:
        assert "switched off" in page.ask(action, **fields)
        assert fields.get("name", action) in [*page.scene["withheld"], "x"]
        assert (page.moves, page.board.game.seed, page.board.peek) == ("turn", 15, False)
    page.board.game.undo()
    assert page.board.game.hint().move
    setattr(page.board, switch, True)
    assert page.scene["withheld"] == []


def test_switching_help_off_takes_away_what_is_showing():
    board = pw.Board("canfield", 15, peek=True, show_winnable=True)
    board.show_hint()
    board.allow_hints = board.allow_peek = False
    assert (board.shown_hint, board.peek, board.show_winnable) == (None, False, False)


def upload(page, data):
    return page.ask("open", name="mine.patience", base64=base64.b64encode(data).decode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_downloaded_game_opens_on_another_board(encoding):
    page = Page(pw.GAMES["corona"].replace(redeals=1), 4)
    page.board.game.play("turn turn")
    page.ask("undo")
    page.ask("download")
    outgoing, other = page.scene["outgoing"], Page()
    assert outgoing["name"] == "corona-4.patience"
    assert upload(other, outgoing["text"].encode(encoding)) is None
    assert other.board.game.to_text() == page.board.game.to_text()
    page.ask("stock")
    assert "outgoing" not in page.scene


def test_a_file_that_cannot_be_read_is_named_and_the_game_is_kept():
    page = Page("canfield", 15)
    page.ask("stock")
    notice = upload(page, b"game: canfield\ndeal: 15\nmoves: redeal")
    assert "mine.patience" in notice
    assert "Line 3" in notice
    assert page.moves == "turn"
