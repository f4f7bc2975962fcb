"""Compiles rules into a description. With `pile_compiler.py`, it says what each switch means."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from .cards import ACE, Card
from .deal_order import deal_order
from .description import Scoring, Starter, Table, Vocabulary
from .pile_compiler import PACK_SUITS, gathers_piles, has_single_cards, pile_specs
from .pile_spec import IN_PLAY, Kind, PileSpec
from .rules import RuleSet
from .switches import SWITCHES

_GOALS: dict[str, tuple[Kind, ...]] = {
    "all": IN_PLAY,
    "reserve": ("reserve",),
    "tableau": ("tableau",),
}
_REMOVALS: dict[str, Any] = {name: name for name in ("whole-suits", "pairs", "outranked")}
_TURN_NEEDS: dict[str, Any] = {"any-time": None, "no-gaps": "no-gaps", "waste-empty": "waste-empty"}
_MECHANICS: dict[str | None, Any] = {name: name for name in SWITCHES["mechanic"].choices}
_SCORINGS = {None: None, "casino": Scoring(start=-52, per_card=5)}
_VOCABULARIES = {
    "piles": Vocabulary(),
    "places": Vocabulary(pile="place", top_card="card"),
    "rays": Vocabulary(
        "ray", "vacancy", "heap", "Rays", "Vacancies", "rubbish-heap (the heap)", "card at the tip"
    ),
}


def table_for(rules: RuleSet) -> Table:
    """The same object each time, so that positions and caches can compare tables at a glance."""
    return _compiled(rules, rules.name)


@lru_cache(maxsize=256)
def _compiled(rules: RuleSet, name: str) -> Table:
    specs = pile_specs(rules)
    has_stock = specs[0].kind == "stock"
    first_card_starts = rules.base_rank is None and not rules.base_chosen
    # Where the waste is built on, there is nothing to play on for once the piles are clear.
    is_golf = (
        rules.foundations == "waste" and rules.win == "tableau" and not rules.reserve + rules.cells
    )
    return Table(
        rules=rules,
        specs=specs,
        packs=rules.packs,
        ranks=rules.ranks,
        suits=PACK_SUITS[rules.suits],
        base_rank=ACE if rules.foundations == "hole" else rules.base_rank,
        base_chosen=rules.base_chosen,
        first_card_starts=first_card_starts,
        starters=tuple(_starters(rules, specs)) if rules.bases_dealt else (),
        deal_order=tuple(deal_order(rules, specs)),
        dealt_backward=rules.deal_pattern == "backward",
        dealt_last=Card(ACE, "S") if rules.deal_pattern == "ace-last" else None,
        kings_sunk=rules.kings_sunk,
        packet=rules.turn,
        singly=rules.last_cards == "singly",
        shows_next=rules.stock_face_up and has_stock,
        turns_onto="tableau" if rules.turn_onto == "piles" and has_stock else "waste",
        turn_needs=_TURN_NEEDS[rules.turn_when] if specs[0].dealt and has_stock else None,
        redeals=rules.redeals,
        gathers=gathers_piles(rules),
        reshuffles=gathers_piles(rules) and rules.redeal_by == "shuffling",
        removes=_REMOVALS.get(rules.foundations),
        mechanic=_MECHANICS[rules.mechanic],
        bases_go_up=rules.bases_compulsory,
        goal=IN_PLAY if is_golf else _GOALS[rules.win],
        scoring=_SCORINGS[rules.scoring],
        shape=rules.layout,
        words=_VOCABULARIES[rules.vocabulary or _usual_vocabulary(rules)],
    )


def _usual_vocabulary(rules: RuleSet) -> str:
    if has_single_cards(rules):
        return "places"
    return "rays" if rules.layout == "circle" and not rules.mechanic else "piles"


def _starters(rules: RuleSet, specs: tuple[PileSpec, ...]) -> Iterator[Starter]:
    base = rules.base_rank or ACE
    for place, spec in enumerate(specs):
        if (foundation := spec.foundation) and foundation.up:
            yield Starter(place, foundation.start or base, foundation.suit)
        elif spec.kind == "foundation" and spec.builds:
            yield Starter(place, base, PACK_SUITS[rules.suits][1])
