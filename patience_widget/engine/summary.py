"""A game's rules in a few words each, for the table of games."""

from __future__ import annotations

from collections.abc import Iterator

from .cards import rank_name
from .rules import Rules, stock_size

_BUILD = {"alternate-colors": "colour", "same-suit": "suit", "any-suit": "any suit"}
MOVABLE = {
    "run": "any run",
    "pile": "whole pile",
    "pile-or-card": "pile or top card",
    "card": "one card",
    "supermove": "runs, as room allows",
}
GAPS = {
    "any": "anything",
    "reserve-or-tableau": "waste only after the reserve",
    "waste": "waste only",
    "kings": "kings",
}


def summary_row(rules: Rules) -> dict[str, str]:
    reserve = [f"{rules.reserve}{' face up' * rules.reserve_face_up}"] * bool(rules.reserve)
    depth = {1: "", "all": "", "staircase": " in steps"}.get(rules.depth, f" × {rules.depth}")
    passes = "any" if rules.redeals is None else str(rules.redeals)
    return {
        "Game": rules.name,
        "Packs": str(rules.packs),
        "Reserve": ", ".join(reserve + [f"{rules.cells} cells"] * bool(rules.cells)) or "–",
        "Piles": f"{rules.piles}{depth}{', face down' * rules.face_down}",
        "Build": _BUILD[rules.build]
        + ", either way" * (rules.direction == "either")
        + ", no wrap" * (not rules.wrap),
        "What moves": MOVABLE[rules.movable],
        "Gaps": f"filled from the {rules.refill}; " * bool(rules.refill) + GAPS[rules.gaps],
        "Turn": str(rules.turn) if stock_size(rules) else "–",
        "Redeals": passes if stock_size(rules) else "–",
        "Other": "; ".join(_remarks(rules)),
    }


def _remarks(rules: Rules) -> Iterator[str]:
    if rules.win == "reserve":
        yield "won by clearing the reserve"
    if rules.foundations == "up-and-down":
        yield "ace and king piles" + ", one of each to a suit" * (not rules.duplicate_bases)
    elif rules.base_rank:
        rank = rank_name(rules.base_rank)
        yield f"{rank}s dealt to the foundations" if rules.bases_dealt else f"{rank} piles"
    remarks = {
        "base cards must go up": rules.bases_compulsory,
        "nothing goes on a base card": not rules.build_on_base,
        "the last cards turn singly": rules.last_cards == "singly",
        "sequences lift whole": rules.lifts,
        "cards may come back": rules.take_back,
    }
    yield from (remark for remark, holds in remarks.items() if holds)
