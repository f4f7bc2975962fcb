from playwright.sync_api import expect

import patience_widget as pw

from .player import Player


def open_file(player, path):
    with player.page.expect_file_chooser() as chooser:
        player.button("Open a file").click()
    chooser.value.set_files(path)


def test_a_game_is_downloaded_copied_and_opened_again(lab, tmp_path):
    player = Player.at(lab, 'pw.Board(pw.GAMES["canfield"].replace(turn=1), 15)')
    player.drag("R", "T2")
    player.click("S")
    player.choose("Save")
    with lab.page.expect_download() as download:
        player.button("Download game").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    state = player.state()
    assert (file.name, pw.Game.load(file).state) == ("canfield-15.patience", state)

    player.button("Copy as Python").click()
    expect(code := player.root.get_by_label("Python")).to_be_visible()
    expect(player.root.get_by_text("Copied.")).to_be_visible()
    lab.page.context.grant_permissions(["clipboard-read"])
    assert lab.page.evaluate("navigator.clipboard.readText()") == code.input_value()
    lab.page.context.clear_permissions()
    lab.run(code.input_value())
    assert lab.value("game.state") == str(state)

    player.pick_game("corona")
    (broken := tmp_path / "broken.patience").write_bytes(file.read_bytes()[:-10])
    player.choose("Open")
    open_file(player, broken)
    expect(player.news).to_contain_text("broken.patience")
    assert player.state().rules == pw.GAMES["corona"]
    open_file(player, file)
    expect(player.pile("R")).to_contain_text("Reserve 12")
    assert player.moves() == ["R-T2", "turn"]
    player.expect_picture_of_state(state)


def test_another_programs_deal_and_its_solution_are_pasted(lab):
    game = pw.Game("freecell", "ms146692")
    player = Player.at(lab, 'pw.Board("freecell", 1)')
    player.choose("Open")
    box = player.root.get_by_label("Or paste")
    box.fill(game.state.to_text("fc-solve")[:-8])
    player.button("Open the text").click()
    expect(player.news).to_contain_text("the pasted text")
    assert lab.value("board.game.seed") == 1
    for text in (game.state.to_text("fc-solve"), "1a 2b"):
        box.fill(text)
        player.button("Open the text").click()
        expect(player.news).to_have_text("Opened the pasted text.")
        player.settle()
    game.play("1a 2b")
    player.expect_picture_of_state(game.state)
    player.root.get_by_label("Deal number").fill("MS 146692")
    player.press("Enter")
    expect(player.root.get_by_label("Deal number")).to_have_value("ms146692")
