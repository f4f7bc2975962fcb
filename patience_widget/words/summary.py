"""A game's rules in a few words each, for the table of games."""

from collections.abc import Iterator

from ..engine.cards import rank_name
from ..engine.description import Table
from ..engine.rules import value_words
from .narration import early_goal


def summary_row(table: Table) -> dict[str, str]:
    rules, spec, has_stock = table.rules, table.tableau_spec, table.stock is not None
    reserves = [table.specs[place] for place in table.reserves]
    spare = [f"{each.dealt}{' face up' * (not each.face_down)}" for each in reserves]
    spare += [f"{len(table.cells)} cells"] * bool(table.cells)
    sizes = sorted({table.specs[place].dealt for place in table.tableau})
    depth = f" of {sizes[0]}" + f" to {sizes[-1]}" * (len(sizes) > 1)
    order = spec.builds
    build = [
        value_words(rules, "build"),
        *[value_words(rules, "direction")] * bool(order and order.steps != (-1,)),
    ]
    return {
        "Game": rules.name,
        "Packs": str(table.packs),
        "Reserve": ", ".join(spare) or "–",
        "Piles": f"{len(table.tableau)}{depth * (sizes != [1])}{', face down' * spec.face_down}",
        "Build": ", ".join(build + ["no wrap"] * bool(order and not order.wraps)),
        "What moves": value_words(rules, "movable"),
        "Gaps": "".join(f"filled from the {kind}; " for kind in spec.refill[:1])
        + value_words(rules, "gaps"),
        "Turn": str(table.packet) if has_stock else "–",
        "Redeals": ("any" if table.redeals is None else str(table.redeals)) if has_stock else "–",
        "Other": "; ".join(_remarks(table)),
    }


def _remarks(table: Table) -> Iterator[str]:
    if piles := early_goal(table):
        yield f"won by clearing {piles}"
    if kings := table.groups.get("FK"):
        yield "ace and king piles" + ", one of each to a suit" * (len(kings) < 4 * table.packs)
    elif table.base_rank:
        rank = rank_name(table.base_rank)
        yield f"{rank}s dealt to the foundations" if table.bases_dealt else f"{rank} piles"
    remarks = {
        "base cards must go up": table.bases_go_up,
        "nothing goes on a base card": not table.tableau_spec.builds_on_base,
        "the last cards turn singly": table.singly,
        "sequences lift whole": table.tableau_spec.lifts,
        "cards may come back": table.takes_back,
    }
    yield from (remark for remark, holds in remarks.items() if holds)
