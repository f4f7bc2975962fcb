import re
from xml.etree import ElementTree

import pytest
from PIL import Image

import patience_widget as pw

STATE = pw.Game("canfield", 15).state
MARKUP = '</text><script>alert("x")</script> & \x00 <b>'


def words(diagram):
    root = ElementTree.fromstring(diagram.svg)
    assert not [node for node in root.iter() if node.tag.endswith(("script", "foreignObject"))]
    return " ".join(" ".join(root.itertext()).split())


@pytest.mark.parametrize("name", pw.GAMES)
def test_every_game_makes_pictures_that_need_no_other_file(name):
    game = pw.Game(name, 2)
    moves = game.state.legal_moves()[:3]
    picture = pw.diagram(
        game, arrows=moves, highlight="T1 F" if game.state.foundations else "T", caption="Look here"
    )
    game.play(moves[0])
    for each in (picture, pw.diagram_strip(game)):
        assert words(each)
        links = re.findall(r'href="([^"]*)"', each.svg)
        assert links
        assert all(f'id="{link.removeprefix("#")}"' in each.svg for link in links)
    assert "Look here" in words(picture)


def test_each_mark_changes_the_picture_and_an_illegal_arrow_looks_different():
    marks = [{}, {"arrows": "R-T2"}, {"highlight": "8♦"}, {"highlight": ["T2"]}, {"peek": True}]
    assert len({pw.diagram(STATE, **each).svg for each in marks}) == len(marks)

    def colours(move):
        return set(re.findall("#[0-9a-f]{6}", pw.diagram(STATE, arrows=move).svg))

    assert colours("T3-T2 R-T3") == colours("R-T2")
    assert colours("T3-T1") != colours("T3-T2") == colours("R-T2")


def test_a_picture_gives_no_hidden_card_away():
    text = str(STATE)
    first, second = map(str, STATE.reserve[:2])
    swapped = pw.State.parse(text.replace(f"{first} {second}", f"{second} {first}"))
    assert swapped != STATE
    assert pw.diagram(swapped).svg == pw.diagram(STATE).svg
    assert pw.diagram(swapped, peek=True).svg != pw.diagram(STATE, peek=True).svg


def test_a_strip_tells_each_move_unless_given_captions():
    assert re.search(r"1\. 8♦ .* 2\. Turned K♠", words(pw.diagram_strip(STATE, "R-T2 turn")))
    told = words(pw.diagram_strip(STATE, "R-T2 turn", captions=["First", "Second", "Last"]))
    assert re.search("First.*Second.*Last", told)
    assert "Turned" not in told


def test_captions_and_names_stay_text():
    named = pw.Game(pw.Rules(name="<script>x</script>"), 1)
    assert words(pw.diagram(named))
    assert "&lt;script&gt;x" in pw.diagram(named).svg
    assert "<script>" in words(pw.diagram(STATE, caption=MARKUP))
    assert "<script>" in words(pw.diagram_strip(STATE, "turn", captions=[MARKUP]))


def test_a_diagram_is_saved_at_the_width_asked_for(tmp_path):
    pw.diagram(STATE, width=300).save(tmp_path / "gap.svg")
    assert ElementTree.parse(tmp_path / "gap.svg").getroot().get("width") == "300"


def test_a_png_has_its_words_and_replaces_only_a_png(tmp_path):
    pixels, file = [], tmp_path / "gap.PNG"
    for caption in ("Fill the gap.", "Fill the cap."):
        pw.diagram(STATE, caption=caption, width=300).save(file)
        with Image.open(file) as image:
            assert (image.format, image.width) == ("PNG", 600)
            pixels.append(image.tobytes())
    assert pixels[0] != pixels[1]
    with pytest.raises(OSError, match="would replace a PNG picture with a saved game"):
        pw.Game(STATE).save(file)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pw.diagram("canfield"), "takes a State or a Game"),
        (lambda: pw.diagram(STATE, arrows="T9-T1"), "T9"),
        (lambda: pw.diagram(STATE, highlight="KS"), "K♠ can't be highlighted"),
        (lambda: pw.diagram(STATE, captoin="x"), "caption"),
        (lambda: pw.diagram(STATE, caption="x" * 2001), "2,000"),
        (lambda: pw.diagram(STATE).save("x.jpg"), "end in .svg or .png"),
        (lambda: pw.diagram_strip(STATE), "the moves to make"),
        (lambda: pw.diagram_strip(STATE, "turn T3-T1"), "Move 2 of 2"),
        (lambda: pw.diagram_strip(STATE, "turn", captions=["a", "b", "c"]), "not 3"),
    ],
)
def test_a_mistake_is_named(make, cause):
    with pytest.raises(pw.PatienceError, match=cause):
        make()
