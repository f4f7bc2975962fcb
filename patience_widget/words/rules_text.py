"""A game's rules in full, for the rules panel and for `Rules.describe`.

Whatever forbids a move is the sentence of a clause. The rest tells what the engine does.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from ..engine.clauses.clause import Clause
from ..engine.clauses.in_force import clauses
from ..engine.description import Shift, Table
from ..engine.games import title
from .deal_passages import deal_passages, goal_passage
from .examples import Example, examples
from .passage import GAPS_FILL, GOES_UP, WASTE_FILLS, Passage
from .play_passages import (
    cell_passages,
    foundation_passages,
    gap_passages,
    reserve_passages,
    stock_passages,
    tableau_passages,
)

# In the order in which a newcomer needs them. Each but "gap" is a kind of pile.
_TOPICS = ("foundation", "tableau", "gap", "cell", "reserve", "stock")


class Section(NamedTuple):
    title: str
    passages: tuple[Passage, ...]
    examples: tuple[Example, ...] = ()

    def worth_saying(self) -> list[str]:
        return [passage.text for passage in self.passages if not passage.obvious]


@lru_cache(maxsize=64)
def guide(table: Table, base_rank: int | None = None) -> tuple[Section, ...]:
    """`base_rank` is that of the deal on the table, if there is one."""
    words, in_force = table.words, clauses(table)
    out = (
        "Playing" if table.mechanic else "Foundations" if table.foundation else "Getting cards out"
    )
    told = {
        "foundation": (out, foundation_passages(table, base_rank)),
        "tableau": (words.tableau_title, tableau_passages(table)),
        "gap": (words.gaps_title, gap_passages(table)),
        "cell": ("Cells", cell_passages(table)),
        "reserve": ("Reserve", reserve_passages(table)),
        "stock": (_stock_title(table), stock_passages(table)),
    }
    sections = [
        Section("Goal", (goal_passage(table),)),
        Section("The deal", tuple(deal_passages(table))),
    ]
    for topic in (topic for topic in _TOPICS if topic in ("gap", "foundation", *table.kinds)):
        own = [each for each in in_force if _topic(table, each) == topic]
        # How to build matters most, though a move is held to it last.
        first = [_stated(table, each) for each in reversed(own) if each.of_building]
        heading, passages = told[topic]
        every = dict.fromkeys([*first, *passages, *(_stated(table, each) for each in own)])
        if every:
            sections.append(Section(heading, tuple(every), examples(table, topic, base_rank)))
    return tuple(sections)


def rule_compelling(table: Table, shift: Shift) -> str:
    """The key of the passage that makes a compulsory move."""
    if shift.target in table.foundations:
        return GOES_UP
    return WASTE_FILLS if shift == table.turn else GAPS_FILL


def as_text(table: Table) -> str:
    lines = [title(table.rules)]
    for section in guide(table):
        lines += ["", section.title, *(f"- {text}" for text in section.worth_saying())]
        lines += [f"  {each}." for each in section.examples]
    return "\n".join(lines)


def _stock_title(table: Table) -> str:
    if table.waste is None:
        return "Redeal" if table.gathers else "Stock"
    return f"Stock and {table.words.waste}"


def _named_ends(table: Table, clause: Clause) -> list[Sequence[int]]:
    """Its sources and its targets, where they are all of one kind."""
    ends = clause.sources, clause.targets
    return [end for end in ends if len({table.kinds[place] for place in end}) == 1]


def _topic(table: Table, clause: Clause) -> str:
    place = (_named_ends(table, clause) or [table.tableau])[-1][0]
    kind = table.kinds[place]
    if place == table.hole and not clause.of_stock:
        return "foundation"
    if kind == "tableau" and (table.mechanic or table.removes == "pairs"):
        return "foundation"  # there is no other kind of move
    return "gap" if clause.onto == "gap" else "stock" if kind == "waste" else kind


def _stated(table: Table, clause: Clause) -> Passage:
    sentence, places = clause.sentence, tuple(chain(*_named_ends(table, clause)))
    return Passage(f"{sentence[0].upper()}{sentence[1:]}.", places, sentence, clause.obvious)
