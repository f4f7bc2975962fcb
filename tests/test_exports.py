"""Pictures as PDF, and boards in the files that nbconvert and ipywidgets write."""

import base64
import io
import json
import re
import shutil

import ipywidgets
import nbclient
import nbconvert
import nbformat
import numpy as np
import pypdfium2
import pytest
import resvg_py
from ipywidgets.embed import embed_minimal_html
from PIL import Image

import patience_widget as pw
from patience_widget.picture.pdf import as_pdf
from patience_widget.picture.svg import side_by_side

STATE = pw.Game("canfield", 15).state


@pytest.fixture(autouse=True)
def without_inkscape(monkeypatch):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: None if name == "inkscape" else which(name))


def page_of(pdf):
    (page,) = pypdfium2.PdfDocument(pdf)
    return page


def words_in(pdf):
    return " ".join(page_of(pdf).get_textpage().get_text_range().split())


def pictures():
    for name in ("canfield", "corona", "klondike", "freecell"):
        yield pytest.param(pw.Game(name, 2)._repr_svg_(), id=name)
    marked = pw.diagram(STATE, arrows="R-T2 T3-T1", highlight="T1 F2", peek=True)
    yield pytest.param(marked.svg, id="marks")
    yield pytest.param(pw.diagram_strip(STATE, "R-T2 turn").svg, id="strip")
    yield pytest.param(side_by_side([marked.svg, STATE._repr_svg_()]), id="box")


@pytest.mark.parametrize("svg", list(pictures()))
def test_the_pdf_looks_as_the_svg_does(svg):
    svg = re.sub("<text.*?</text>", "", svg)  # whose typeface differs
    png = resvg_py.svg_to_bytes(svg, background="white", zoom=2, skip_system_fonts=True)
    expected = Image.open(io.BytesIO(png)).convert("RGB")
    drawn = page_of(as_pdf(svg)).render(scale=2 / 0.75).to_pil().convert("RGB")
    assert drawn.size == pytest.approx(expected.size, abs=1)
    # Shrunk, since the two smooth their edges differently.
    one, other = (
        np.asarray(each.crop((0, 0, *expected.size)).reduce(4), int)[:-1, :-1]
        for each in (expected, drawn)
    )
    assert abs(one - other).max() < 70
    assert abs(one - other).mean() < 1.5


@pytest.mark.parametrize("name", pw.GAMES)
def test_a_board_of_any_game_carries_a_small_pdf(name):
    data, _ = pw.Board(name, 1)._repr_mimebundle_()
    pdf = base64.b64decode(data["application/pdf"])
    assert "deal 1" in words_in(pdf)
    assert len(pdf) < 50_000


@pytest.mark.parametrize(
    ("caption", "shown"),
    [
        ("Déjà vu: 8♦ → 9♣, “50%” – <b> & \\ ) Tj", None),
        ("Łódź, cafe\u0301, ♥\ufe0f", "Lódz, café, ♥"),
        ("Да 日本", "?? ??"),
    ],
)
def test_a_caption_is_spelt_as_nearly_as_the_fonts_allow_and_centred(caption, shown):
    pdf = pw.diagram(STATE, caption=caption)._repr_pdf_()
    assert words_in(pdf).endswith(shown or caption)
    page = page_of(pdf)
    text = page.get_textpage()
    first, last = text.count_chars() - len(shown or caption), text.count_chars() - 1
    left, right = text.get_charbox(first)[0], text.get_charbox(last)[2]
    assert (left + right) / 2 == pytest.approx(page.get_width() / 2, abs=2)


def test_inkscape_is_left_the_pictures_whose_letters_we_lack(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: name)
    assert pw.diagram(STATE, caption="Да")._repr_pdf_() is None
    assert pw.diagram(STATE, caption="Oui, 8♦")._repr_pdf_()


def test_a_very_long_strip_is_not_too_large_for_tex():
    strip = pw.diagram_strip(STATE, ["turn"] * 11, columns=1, width=5000)
    assert page_of(strip._repr_pdf_()).get_height() == pytest.approx(5000)


def test_a_puzzle_shows_its_stock():
    puzzles = [pw.lesson(pw.find_puzzles(count=1, seed=seed)) for seed in (1, 2, 3)]
    board = next(each for each in puzzles if len(each.state.stock) > 1)
    turned = [str(card) for card in reversed(board.state.stock)]
    suits = str.maketrans({"C": "♣", "D": "♦", "H": "♥", "S": "♠", "T": "10"})
    expected = "Stock, next first: " + " ".join(turned).translate(suits)
    assert expected in board._repr_mimebundle_()[0]["image/svg+xml"]
    assert "next first" not in pw.diagram(board.state).svg


def test_an_embedded_board_has_its_code_and_its_art():
    board, page = pw.Board("canfield", 15), io.StringIO()
    board.game.play("R-T2")
    embed_minimal_html(page, [ipywidgets.HBox([board])])
    models = json.loads(re.search(r'widget-state\+json">(.*?)</script>', page.getvalue(), re.S)[1])
    embedded = models["state"][board.model_id]["state"]
    for name in ("_esm", "_css", "_art", "_table", "_scene", "_requests", "_anywidget_id"):
        assert embedded[name] == getattr(board, name)


def test_latex_has_a_picture_for_each_output_with_no_inkscape(tmp_path):
    shown = {
        "pw.Board('corona', 1)": "deal 1",
        "pw.lesson('canfield')": pw.LESSONS["canfield"].title,
        "game": "deal 15",
        "game.state": "Reserve 13",
        "pw.diagram(game, caption='Look')": "Look",
        "pw.diagram_strip(game.state, 'turn')": "1. Turned",
        "env = pw.make_env(); env.reset(seed=1); env.view": "Reserve 13",
        "w.HBox([pw.Board(seed=2), w.VBox([w.Label(), pw.Board(seed=3)])])": "deal 2.*deal 3",
        "pw.RulesForm(seed=4)": "deal 4",
        "lost.review()": "red lost the game.*would have kept the win",
    }
    start = (
        "import ipywidgets as w, patience_widget as pw\n"
        "game = pw.Game('canfield', 15)\n"
        "step = pw.find_puzzles(count=1).steps[0]\n"
        "lost = pw.Game(step.position)\n"
        "lost.play(next(iter(step.wrong)))"
    )
    cells = map(nbformat.v4.new_code_cell, [start, *shown, "w.HBox([w.Label()])"])
    notebook = nbformat.v4.new_notebook(cells=list(cells))
    nbclient.execute(notebook, cwd=str(tmp_path), kernel_name="python3")
    assert set(notebook.cells[-1].outputs[0].data) == {
        "text/plain",
        "application/vnd.jupyter.widget-view+json",
    }

    exporter = nbconvert.LatexExporter(config={"SVG2PDFPreprocessor": {"inkscape": "absent"}})
    latex, resources = exporter.from_notebook_node(notebook)
    files = re.findall(r"\\adjustimage\{.*\}\{(.*\.pdf)\}", latex)
    for file, words in zip(files, shown.values(), strict=True):
        assert re.search(words, words_in(resources["outputs"][file]))
