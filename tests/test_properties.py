from collections import Counter
from contextlib import suppress
from itertools import product
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

import patience_widget as pw

from .positions import PACK, all_cards
from .strategies import games, pack_of


def pile_names(state):
    return [line.split(":")[0] for line in str(state).splitlines() if line[0].isupper()]


@given(games())
def test_cards_are_conserved_and_undo_is_exact(game):
    before = game.state
    for move in before.legal_moves():
        game.play(move)
        assert all_cards(game.state) == pack_of(game.rules)
        assert game.state == before.after(str(move)) == before.steps(move)[-1].state
        game.undo()
        assert game.state == before


@given(games())
def test_why_not_is_none_exactly_for_legal_moves(game):
    state, rules = game.state, game.rules
    legal, names = state.legal_moves(), pile_names(state)
    groups = ["FA", "FK"] if rules.foundations == "up-and-down" else []
    allowed = {state.parse_move(move) for move in ("turn", "redeal") if not state.why_not(move)}
    for source, target in product(names, names + groups):
        for count in range(1, len(state.pile(source)) + 2):
            move = pw.Move(
                source,
                target,
                count,
                pair=count == 1 and rules.foundations == "pairs" and target != "F1",
            )
            if (reason := state.why_not(move)) is not None:
                assert ":" in reason
            else:
                allowed.add(state.parse_move(move))
    assert Counter(allowed) == Counter(legal)


@given(games())
def test_a_position_reads_back_from_its_text(game):
    assert pw.State.parse(str(game.state)) == game.state


@given(games())
def test_a_picture_shows_top_cards_and_no_hidden_ones(game):
    state = game.state
    drawn = Counter(
        node.get("data-card") for node in ElementTree.fromstring(state._repr_svg_()).iter()
    )
    seen = Counter(
        str(c) for name in pile_names(state) for c in state.pile(name)[state.hidden(name) :]
    )
    del drawn[None]
    assert drawn <= seen
    piles = [name for name in pile_names(state) if name[0] in "TW"]
    tops = (state.pile(name)[state.hidden(name) :][-1:] for name in piles)
    assert {str(card) for top in tops for card in top} <= set(drawn)


@settings(max_examples=300)
@given(st.text("TFWRSCAKHx0123-♥ to\n#.", max_size=12) | st.text(max_size=8))
def test_any_text_is_played_or_refused_cleanly(text):
    game = pw.Game("corona", 1)
    try:
        game.play(text)
    except pw.PatienceError:
        assert game.moves == ()
    assert all_cards(game.state) == Counter(PACK * 2)


@settings(max_examples=200)
@given(games(20), st.integers(0, 600), st.integers(0, 9), st.text('[]:="\\\n#AS1 ', max_size=3))
def test_damaged_position_text_is_refused_or_still_whole(game, start, length, insert):
    text = str(game.state)
    with suppress(pw.NotationError):
        state = pw.State.parse(text[:start] + insert + text[start + length :])
        assert all_cards(state) == all_cards(game.state)
