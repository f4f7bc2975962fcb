"""The rules as text, held to the engine."""

import random
import re
from itertools import combinations

import pytest

import patience_widget as pw
from patience_widget.engine.compiler import table_for
from patience_widget.engine.description import Shift
from patience_widget.engine.rules import FIELDS
from patience_widget.play.state import position_of, state_of
from patience_widget.words.refusals import refusal
from patience_widget.words.rules_text import guide

from .page import Page
from .positions import position
from .strategies import SWITCHES, house_rules, wander

ALL_RULES = [*pw.GAMES.values(), *(house_rules(random.Random(seed)) for seed in range(40))]
# The order of dealing, the look, and switches that cannot be thrown alone.
_UNTOLD = {"deal_from", "deal_pattern", "reserve_last", "layout", "mechanic"}
CARD = r"(?:10|[2-9AJQK])[♣♠♥♦]"


def shown_examples(rules):
    return [line.strip() for line in rules.describe().splitlines() if line.startswith("  ")]


@pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.name)
def test_every_example_is_what_the_engine_does_with_the_cards_that_it_names(rules):
    table = table_for(rules)
    assert shown_examples(rules) == [f"{e}." for part in guide(table) for e in part.examples] != []
    for base in [rules.base_rank] if rules.base_rank else range(1, rules.ranks + 1):
        for example in (each for part in guide(table, base) for each in part.examples):
            source, target, count = shift = example.shift
            move = pw.Move(table.names[source], table.names[target], count, table.is_pair(shift))
            refused = state_of(example.position).why_not(move)
            assert str(example).startswith("No") == bool(refused), example
            named = {pw.Card(card) for card in re.findall(CARD, str(example))}
            assert named == {*example.position.moving(example.shift), *example.other}
            assert named <= set(table.cards)


def test_the_examples_of_the_two_main_games_are_those_of_their_books():
    assert {
        "Yes: A♥ on K♥.",
        "No: K♦ on Q♥.",
        "Yes: K♥ on A♠.",
        "No: 7♣ on 8♠.",
        "Yes: 7♥ 6♠ on 8♠, together.",
        "No: 8♠ into a gap, from the waste while the reserve has cards.",
    } <= set(shown_examples(pw.GAMES["canfield"]))
    assert {
        "Yes: 6♥ 5♥ 4♥ on 3♥, lifted.",
        "No: 4♥ 5♥ 6♥ on 3♥, lifted.",
        "Yes: Q♥ on K♥.",
        "Yes: 8♠ on 7♠.",
        "No: 7♠ 6♠ on 8♠, together.",
    } <= set(shown_examples(pw.GAMES["corona"]))


@pytest.mark.parametrize("rules", ALL_RULES[::3], ids=lambda rules: rules.name)
def test_a_refusal_cites_a_passage_of_the_rules(rules):
    state = wander(pw.Game(rules, 3), random.Random(3), 25).state
    table = position_of(state).table
    keys = {passage.key for part in guide(table, state.base_rank) for passage in part.passages}
    sources = [at for name, at in table.places.items() if state.pile(name) and name != "S"]
    shifts = [Shift(a, b) for a in sources for name, b in table.places.items() if name != "S"]
    refusals = [refusal(position_of(state), each) for each in shifts if each.source != each.target]
    assert any(refusals)
    for refused in filter(None, refusals):
        assert refused.clause.sentence in keys - {""}, refused


def test_each_game_is_told_in_its_own_terms():
    canfield, corona = (pw.GAMES[name].describe() for name in ("canfield", "corona"))
    assert all(term in canfield for term in ("reserve", "base card", "gap", "waste"))
    assert all(term in corona for term in ("ray", "rubbish-heap", "vacancy"))
    assert not re.search("reserve|waste|gap", corona)
    assert not re.search("[Ss]tock|reserve", pw.GAMES["freecell"].describe())


@pytest.mark.parametrize("field", sorted(set(SWITCHES) - _UNTOLD))
def test_every_switch_that_changes_play_changes_the_text(field):
    def text(rules, value):
        try:
            return rules.replace(name="x", **{field: value}).describe()
        except pw.PatienceError:
            return None

    # No game takes every value, so each pair need only be told apart in some game.
    values = [value for value in set(SWITCHES[field]) if not isinstance(value, tuple)]
    for pair in combinations(values, 2):
        told = ([text(rules, value) for value in pair] for rules in pw.GAMES.values())
        both = (one != other for one, other in told if one and other)
        assert next(both, field == "foundations") or any(both), pair


def test_the_board_cites_the_rule_behind_a_refused_or_a_compulsory_move():
    page = Page(position("canfield", F1="QD", T1="9S", T2="5H", T3="3C", T4="3S", R="2C QC 8D"))
    page.ask("move", source="T2", target="T1")
    assert page.scene["rule"] == "piles build down one rank at a time"
    page.ask("move", source="R", target="T1")
    assert page.scene["rule"] == "bases go up"
    assert re.search("Q♣.*must", page.scene["said"])


def test_a_refusal_says_which_rank_or_which_kind_of_foundation_is_wanted():
    state = position("canfield", F1="7S", T1="9H", T2="6S", R="2C")
    assert state.why_not("T2-T1").endswith("one rank at a time, so 9♥ takes 8♣ or 8♠")
    assert position("corona", F11="KS", T1="QS").why_not("T1-FA") == (
        "Q♠ can't go to an ace pile: aces build up in suit and kings down, "
        "and it fits a king pile instead"
    )


def test_house_rules_speak_only_of_what_they_have():
    assert "1 cell." in pw.GAMES["freecell"].replace(cells=1).describe()
    assert "reserve" not in pw.GAMES["klondike"].replace(gaps="reserve-or-tableau").describe()
    assert "base" not in pw.GAMES["corona"].replace(build_on_base=False).describe()


def test_rules_show_as_a_page_on_which_a_name_is_only_text():
    page = pw.GAMES["corona"].replace(name="<script>x</script>")._repr_html_()
    assert "<script" not in page
    assert "rubbish-heap" in page
    assert page.count("<img") == len(shown_examples(pw.GAMES["corona"]))


def test_two_sets_of_rules_are_compared_field_by_field():
    canfield = pw.GAMES["canfield"]
    assert dict(canfield.diff(canfield.replace(turn=1))) == {"turn": (3, 1)}
    assert re.search("Cards in the reserve +13 +no reserve", repr(canfield.diff("Klondike")))
    assert "play alike" in repr(canfield.diff("demon"))
    assert "<script" not in canfield.diff(pw.Rules(name="<script>"))._repr_html_()
    differing = set()
    for rules in ALL_RULES:
        contrast = canfield.diff(rules)
        assert len(repr(contrast).splitlines()) == max(len(contrast), 1) + 1
        differing |= set(contrast)
    assert differing == set(FIELDS) - {"name"}
