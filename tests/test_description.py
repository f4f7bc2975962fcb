"""Rules that are written straight into a game's description."""

import dataclasses
import random
from collections import Counter
from itertools import product

import pytest

import patience_widget as pw
from patience_widget.engine.compiler import table_for
from patience_widget.engine.description import Shift, Table
from patience_widget.engine.effects import played
from patience_widget.engine.pile_compiler import SUIT_ORDERS
from patience_widget.engine.pile_spec import Order, Sizes, Suits
from patience_widget.engine.progress import is_progress, position_key
from patience_widget.engine.switches import SWITCHES
from patience_widget.play.state import position_of, state_of
from patience_widget.solver.exact.prunings import prunings
from patience_widget.words.refusals import refusal
from patience_widget.words.rules_text import as_text

from . import strategies
from .plain_search import can_win, endgame
from .positions import legal, position, suit_run

IN_SUIT = Order((-1,), False, SUIT_ORDERS["same-suit"])
BY_COLOR = Order((-1,), False, Suits(frozenset(["CS", "SC", "HD", "DH", "HH"]), "by colour"))


def altered(table, places, **changes):
    specs = [
        dataclasses.replace(spec, **changes) if place in places else spec
        for place, spec in enumerate(table.specs)
    ]
    return dataclasses.replace(table, specs=tuple(specs))


def under(state, names=None, **changes):
    """The same cards, with other rules for some piles or for the whole tableau."""
    now = position_of(state)
    places = [now.table.places[name] for name in names.split()] if names else now.table.tableau
    return state_of(now._replace(table=altered(now.table, places, **changes)))


def test_the_random_rules_throw_every_switch_to_every_choice():
    assert list(strategies.SWITCHES) == list(SWITCHES)
    for name, switch in SWITCHES.items():
        assert set(switch.choices) <= {*strategies.SWITCHES[name], "piles"}


def test_a_game_numbers_only_the_piles_that_it_has():
    freecell, canfield = (table_for(pw.GAMES[name]) for name in ("freecell", "canfield"))
    assert (freecell.names[0], freecell.stock, freecell.stock_moves) == ("T1", None, ())
    assert canfield.names[:4] == ["S", "W", "R", "T1"]
    assert freecell.interchangeable == [tuple(freecell.tableau), tuple(freecell.cells)]


def test_each_pile_has_its_own_rules():
    state = position("klondike", T1="9S", T2="9C", T3="8H", T4="8S")
    assert {"T3-T1", "T3-T2"} <= legal(state)
    state = under(state, "T1", builds=IN_SUIT)
    assert legal(state) & {"T3-T1", "T3-T2", "T4-T1", "T4-T2"} == {"T3-T2", "T4-T1"}
    assert state.why_not("T3-T1").endswith("piles build down in suit")


def test_what_moves_together_may_differ_from_what_builds():
    rules = pw.GAMES["klondike"].replace(build="any-suit", face_down=False)
    state = under(position(rules, T1="8H 7H", T2="8S 7D", T3="9C"), together=IN_SUIT)
    assert state.why_not("T1-T3x2") is None
    assert state.why_not("T2-T3x2").endswith("only if they run down in suit")


def test_a_pile_may_have_a_capacity_or_be_covered():
    state = position(pw.GAMES["klondike"].replace(face_down=False), T1="9S 8H", T2="7S", T3="AS")
    assert under(state, capacity=2).why_not("T2-T1").endswith("a pile holds at most 2 cards")
    table = position_of(state).table
    covered = under(state, "T3", covered_by=(table.places["T2"],))
    assert "T3-F" not in legal(covered)
    assert "T3-F" in legal(covered.after("T2-T1"))


def test_only_piles_with_the_same_rules_are_interchangeable():
    one, other = (position("klondike", **{name: "9S"}) for name in ("T1", "T2"))
    assert position_key(position_of(one)) == position_key(position_of(other))
    one, other = (position_of(under(each, "T1", capacity=3)) for each in (one, other))
    assert position_key(one) != position_key(other)


def test_the_games_words_need_not_follow_its_layout():
    clock_face = pw.GAMES["corona"].replace(vocabulary="piles").describe()
    assert "A circle has 12 piles" in clock_face
    assert "ray" not in clock_face
    assert "A vacancy is an empty ray" in pw.Rules(vocabulary="rays").describe()


NEW_RULES = [
    {"capacity": 3},
    {"covered_by": (0,)},
    {"builds": BY_COLOR},
    {"builds": Order((1,), False, SUIT_ORDERS["alternate-colors"])},
    {"together": IN_SUIT},
    {"sizes": Sizes(single=False, whole=True, part=True)},
    {"gap_ranks": frozenset([1])},
    {"gap_sources": ("reserve",)},
    {"refill": ("stock",)},
]


@pytest.mark.parametrize("name", ["canfield", "klondike"])
def test_a_rule_that_a_pruning_does_not_know_turns_it_off(name):
    table = table_for(pw.GAMES[name])
    assert getattr(prunings(table), name)
    tables = [altered(table, table.tableau, **change) for change in NEW_RULES]
    tables += [
        dataclasses.replace(table, turns_onto="tableau"),
        dataclasses.replace(table, goal=("tableau",)),
    ]
    for each in tables:
        allowed = prunings(each)
        assert not any((allowed.klondike, allowed.canfield, allowed.many_redeals))
    for change in ({"covered_by": (0,)}, {"gap_sources": ("reserve",)}, {"refill": ("stock",)}):
        allowed = prunings(altered(table, table.tableau, **change))
        assert not any(allowed._replace(searchable=False, auto_play=False))
    assert not any(prunings(altered(table, table.tableau[:1], lifts=True)))


def test_so_does_a_new_field_of_the_description():
    @dataclasses.dataclass(eq=False, kw_only=True)
    class Newer(Table):
        shuffles: bool = False

    table = table_for(pw.GAMES["canfield"])
    fields = {each.name: getattr(table, each.name) for each in dataclasses.fields(table)}
    assert prunings(Newer(**fields)) == prunings(table)
    assert not any(prunings(Newer(**fields, shuffles=True)))


def test_the_solver_gives_no_verdict_under_a_rule_that_it_cannot_play():
    with pytest.raises(NotImplementedError, match="does not know"):
        pw.solve(under(pw.Game("klondike", 1).state, gap_sources=("reserve",)))


@pytest.mark.parametrize(
    "change",
    [{"builds": BY_COLOR}, {"together": IN_SUIT}, {"gap_ranks": frozenset([12, 13])}],
    ids=lambda change: next(iter(change)),
)
def test_the_general_search_reads_its_tables_from_the_description(change):
    dice, verdicts = random.Random(3), Counter()
    rules = pw.GAMES["klondike"].replace(piles=3, redeals=0, take_back=False)
    for _ in range(120):
        state = under(endgame(rules, dice, dice.randint(8, 20)), **change)
        if (expected := can_win(state, 1500)) is not None:
            assert pw.solve(state).verdict == ("winnable" if expected else "unwinnable")
        verdicts[expected] += 1
    assert min(verdicts[True], verdicts[False]) > 10


def test_foundations_in_another_order_are_not_pruned():
    table = table_for(pw.GAMES["klondike"])
    swapped = dataclasses.replace(table, specs=(*table.specs[:-2], *table.specs[:-3:-1]))
    assert not any(prunings(swapped)._replace(searchable=False, auto_play=False))


def test_a_game_with_many_redeals_is_searched_by_its_own_description():
    rules = pw.GAMES["klondike"].replace(piles=2, build="same-suit", take_back=False, redeals=20)
    out = {"F1": suit_run("C", "A23456789TJQK"), "F4": suit_run("D", "A23456789TJQK")}
    out |= {"F2": suit_run("S", "A23456789T"), "F3": suit_run("H", "A23456789TJ")}
    state = position(rules, T1="[KS QH JS] QS", T2="KH", **out)
    assert pw.solve(state).verdict == "unwinnable"
    any_suit = Order((-1,), False, SUIT_ORDERS["any-suit"])
    assert pw.solve(under(state, builds=any_suit)).verdict == "winnable"


@pytest.mark.parametrize(
    "change",
    [
        *NEW_RULES,
        {"builds": None},
        {"builds": None, "gap_ranks": frozenset()},
        {"builds": Order((0,), False, SUIT_ORDERS["any-suit"])},
        {"gap_ranks": frozenset()},
        {"gives_to": ()},
        {"gives_to": ("foundation",)},
    ],
    ids=lambda change: "-".join(change),
)
def test_legal_moves_refusals_and_the_rules_text_agree_under_any_description(change):
    dice = random.Random(1)
    state = under(endgame(pw.GAMES["klondike"].replace(piles=4), dice, 24), **change)
    table = position_of(state).table
    text = as_text(table).lower()
    for _ in range(25):
        allowed = set()
        for source, target, count in product(table.names, table.names, (1, 2, 3)):
            if refused := refusal(
                position_of(state), Shift(table.places[source], table.places[target], count)
            ):
                assert (
                    not refused.clause or refused.clause.obvious or refused.clause.sentence in text
                )
            else:
                allowed.add(state.parse_move(pw.Move(source, target, count)))
        assert allowed == {move for move in state.legal_moves() if move.count <= 3}
        state = state.after(dice.choice(sorted(allowed, key=str))) if allowed else state


def test_a_win_is_progress_whatever_the_goal():
    now = position_of(position("freecell", C1="KS", T2="5H", rest="T1"))
    now = now._replace(table=dataclasses.replace(now.table, goal=("cell",)))
    assert is_progress(now, played(now, Shift(now.table.places["C1"], now.table.places["T3"])))
