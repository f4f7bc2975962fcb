"""A game's rules in a few words each, for the table of games."""

from collections.abc import Iterator

from ..engine.cards import SUITS, rank_name
from ..engine.description import Table
from ..engine.errors import counted
from ..engine.rules import value_words
from .narration import early_goal


def summary_row(table: Table) -> dict[str, str]:
    rules, spec, has_stock = table.rules, table.tableau_spec, table.turn is not None
    reserves = [table.specs[place] for place in table.reserves]
    spare = [f"{sum(each.dealt for each in reserves)}"] * bool(reserves)
    spare = [
        each
        + " face up" * (not reserves[0].face_down)
        + f" in {len(reserves)}" * (len(reserves) > 1 < reserves[0].dealt)
        for each in spare
    ]
    spare += [counted(len(table.cells), "cell")] * bool(table.cells)
    sizes = sorted({table.specs[place].dealt for place in table.tableau})
    depth = f" of {sizes[0]}" + f" to {sizes[-1]}" * (len(sizes) > 1)
    order = spec.builds
    build = [
        value_words(rules, "build"),
        *[value_words(rules, "direction")] * bool(order and len(order.steps) > 1),
    ]
    return {
        "Game": rules.name,
        "Packs": str(table.packs),
        "Reserve": ", ".join(spare) or "–",
        "Piles": f"{len(table.tableau)}{depth * (sizes != [1])}{', face down' * spec.face_down}",
        "Build": ", ".join(build + ["no wrap"] * bool(order and not order.wraps)) if order else "–",
        "What moves": value_words(rules, "movable")
        + (f", {spec.together.suits.words}" if spec.together else "")
        if spec.receives
        else "–",
        "Gaps": "".join(f"filled from the {kind}; " for kind in spec.refill[:1])
        + (value_words(rules, "gaps") if spec.receives or spec.refill else "–"),
        "Turn": ("a row" if table.waste is None else str(table.packet)) if has_stock else "–",
        "Redeals": ("any" if table.redeals is None else str(table.redeals))
        if table.redeal
        else "–",
        "Other": "; ".join(_remarks(table)),
    }


def _remarks(table: Table) -> Iterator[str]:
    if piles := early_goal(table):
        yield f"won by clearing {piles}"
    if table.suits != SUITS:
        yield counted(len(set(table.suits)), "suit")
    if table.mechanic:
        yield value_words(table.rules, "mechanic")
    elif not table.by_suit:
        yield f"cards go out {value_words(table.rules, 'foundations')}"
    elif kings := table.groups.get("FK"):
        yield "ace and king piles" + ", one of each to a suit" * (len(kings) < 4 * table.packs)
    elif table.base_rank:
        rank = rank_name(table.base_rank)
        yield f"{rank}s dealt to the foundations" if table.starters else f"{rank} piles"
    remarks = {
        "base cards must go up": table.bases_go_up,
        "nothing goes on a base card": not table.tableau_spec.builds_on_base,
        "the last cards turn singly": table.singly,
        "sequences lift whole": table.tableau_spec.lifts,
        "cards may come back": table.takes_back,
        "you choose the base": table.base_chosen,
        f"at most {table.tableau_spec.capacity} cards to a pile": (table.tableau_spec.capacity or 0)
        > 1,
        "cards overlap": table.tableau_spec.covered_by,
        "kings sunk": table.kings_sunk,
        "some cells start full": any(table.specs[place].dealt for place in table.cells),
        "no row over a gap": table.turn_needs == "no-gaps",
        "a redeal shuffles": table.reshuffles,
        "a redeal gathers the piles": table.gathers and not table.reshuffles,
    }
    yield from (remark for remark, holds in remarks.items() if holds)
