"""A game's rules in full, for the rules panel and for `Rules.describe`.

Whatever forbids a move is the sentence of a clause. The rest tells what the engine does.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .cards import ACE, rank_name
from .clauses import Clause, clauses
from .errors import counted
from .examples import Example, examples
from .games import title
from .rules import Rules, pile_sizes, stock_size
from .table import Kind, Shift, Table, table_for

# The clauses' kinds of pile, in the order in which a newcomer needs them.
_TOPICS = ("foundation", "tableau", "gap", "cell", "reserve", "stock")
_BASES_GO_UP, _GAPS_FILL = "bases go up", "gaps fill"


class Passage(NamedTuple):
    text: str
    kinds: tuple[str, ...]  # of the piles that it speaks of
    key: str = ""  # by which a move can cite it
    obvious: bool = False


class Section(NamedTuple):
    title: str
    passages: tuple[Passage, ...]
    examples: tuple[Example, ...] = ()

    def worth_saying(self) -> list[str]:
        return [passage.text for passage in self.passages if not passage.obvious]


@lru_cache(maxsize=64)
def guide(table: Table, base_rank: int | None = None) -> tuple[Section, ...]:
    """`base_rank` is that of the deal on the table, if there is one."""
    rules, words = table.rules, table.words
    present = {"gap", *(table.kinds[place] for place in table.places.values())}
    titles = {
        "foundation": "Foundations",
        "tableau": "Rays" if rules.layout == "circle" else "Tableau",
        "gap": "Vacancies" if rules.layout == "circle" else "Gaps",
        "cell": "Cells",
        "reserve": "Reserve",
        "stock": f"Stock and {words.waste}",
    }
    told = {
        "foundation": _foundations(rules, base_rank),
        "tableau": _tableau(table),
        "gap": _gaps(table),
        "cell": [Passage(_cells(rules), ("cell",))],
        "reserve": [Passage(f"Its cards may go to a foundation or a {words.pile}.", ("reserve",))],
        "stock": _stock(table),
    }
    in_force = [
        each
        for each in clauses(table)
        if present & set(each.sources) and present & set(each.targets)
    ]
    sections = [Section("Goal", (_goal(rules),)), Section("The deal", tuple(_deal(table)))]
    for topic in (topic for topic in _TOPICS if topic in present):
        own = [each for each in in_force if _topic(each) == topic]
        # How to build matters most, though a move is held to it last.
        building = [each for each in reversed(own) if each.of_fit or " build " in each.sentence]
        passages = dict.fromkeys([*map(_stated, building), *told[topic], *map(_stated, own)])
        sections.append(Section(titles[topic], tuple(passages), examples(table, topic, base_rank)))
    return tuple(sections)


def rule_compelling(table: Table, shift: Shift) -> str:
    """The key of the passage that makes a compulsory move."""
    return _BASES_GO_UP if shift.target in table.foundations else _GAPS_FILL


def as_text(rules: Rules) -> str:
    lines = [title(rules)]
    for section in guide(table_for(rules)):
        lines += ["", section.title, *(f"- {text}" for text in section.worth_saying())]
        lines += [f"  {each}." for each in section.examples]
    return "\n".join(lines)


def _topic(clause: Clause) -> str:
    kind = clause.targets[0] if len(clause.targets) == 1 else clause.sources[0]
    return "stock" if kind == "waste" else kind


def _stated(clause: Clause) -> Passage:
    ends = (end for end in (clause.sources, clause.targets) if len(end) <= 2)
    kinds = tuple("tableau" if kind == "gap" else kind for end in ends for kind in end)
    sentence = clause.sentence
    return Passage(f"{sentence[0].upper()}{sentence[1:]}.", kinds, sentence, clause.obvious)


def _goal(rules: Rules) -> Passage:
    total = 52 * rules.packs
    scoring = " Each card there scores 5, from a start of \N{MINUS SIGN}52." * bool(rules.scoring)
    if rules.win == "reserve":
        text = f"Empty the reserve. You may then play on to get all {total} cards onto the"
        return Passage(f"{text} foundations.{scoring}", ("reserve",))
    return Passage(f"Get all {total} cards onto the foundations.{scoring}", ("foundation",))


def _cells(rules: Rules) -> str:
    return f"The game has {counted(rules.cells, 'cell')}. Any card may wait in one that is free."


def _deal(table: Table) -> Iterator[Passage]:
    rules, sizes = table.rules, pile_sizes(table.rules)
    yield Passage(f"{counted(rules.packs, 'pack')}, shuffled.", ())
    if rules.base_rank is None:
        text = "The first card starts a foundation. It and all of its rank are the base cards."
        yield Passage(text, ("foundation",))
    elif rules.bases_dealt:
        text = f"The {rank_name(rules.base_rank)}s are taken out first, and start the foundations."
        yield Passage(text, ("foundation",))
    if rules.reserve:
        showing = "all face up" if rules.reserve_face_up else "with only the top one face up"
        yield Passage(
            f"The reserve gets {counted(rules.reserve, 'card')}, {showing}.", ("reserve",)
        )
    low, high = min(sizes), max(sizes)
    each = counted(high, "card") if low == high else f"{low} to {high} cards"
    piles = counted(rules.piles, table.words.pile)
    where = "A circle has" if rules.layout == "circle" else "The tableau has"
    showing = "with only the top one face up" if rules.face_down else "face up"
    yield Passage(f"{where} {piles} of {each}, {showing}.", ("tableau",))
    if stock := stock_size(rules):
        yield Passage(f"The stock is the rest: {counted(stock, 'card')}, face down.", ("stock",))


def _foundations(rules: Rules, base_rank: int | None) -> Iterator[Passage]:
    kinds: tuple[Kind] = ("foundation",)
    rank = rules.base_rank or base_rank
    if rules.foundations == "up-and-down":
        starter = "ace and king" if rules.duplicate_bases else "suit's first ace and first king"
        yield Passage(f"Each {starter} starts a foundation.", kinds)
        if not rules.duplicate_bases:
            text = "The second of each is an ordinary card, and ends a foundation of thirteen."
            yield Passage(text, kinds)
    elif rules.base_rank:
        yield Passage(f"Each {rank_name(rules.base_rank)} starts a foundation.", kinds)
    else:
        this_deal = f": in this deal, each {rank_name(rank)}" if rank else ""
        yield Passage(f"Each base card starts a foundation{this_deal}.", kinds)
    if rank != ACE:
        yield Passage("Foundations go round the corner: the ace follows the king.", kinds)
    if rules.bases_compulsory:
        text = "A card that can start a foundation must, as soon as it is on top of its pile."
        yield Passage(f"{text} That move is made for you.", kinds, _BASES_GO_UP)
    if rules.foundations == "up-and-down":
        yield Passage("Where an ace pile and a king pile both take a card, you choose.", kinds)
    if rules.take_back:
        yield Passage("A foundation's top card may be taken back, and built with.", kinds)
    if rules.lifts:
        text = "A sequence may be lifted to a foundation in one move, its exposed card first."
        yield Passage(text, ("tableau", *kinds))


def _tableau(table: Table) -> Iterator[Passage]:
    rules, pile = table.rules, table.words.pile
    kinds: tuple[Kind] = ("tableau",)
    top = "card at the tip" if rules.layout == "circle" else "top card"
    if rules.wrap:
        yield Passage("Building goes round the corner: a king goes on an ace.", kinds)
    if rules.direction == "either":
        yield Passage(f"The direction may change along a {pile}.", kinds)
    yield Passage(f"The {top} of a {pile} is exposed, and may go to a foundation.", kinds)
    if rules.movable == "run":
        yield Passage(f"One card, a whole {pile} or any end of a {pile} may move.", kinds)
    if rules.face_down:
        yield Passage("A face-down card turns up once it is uncovered.", kinds)


def _gaps(table: Table) -> Iterator[Passage]:
    rules, (pile, gap, waste) = table.rules, table.words
    yield Passage(f"A {gap} is an empty {pile}.", ("tableau",))
    if rules.refill:
        source = "reserve" if rules.refill == "reserve" else f"{waste}, or else the stock"
        text = f"It must be filled at once from the {source}, while there is a card there."
        yield Passage(f"{text} That move is made for you.", ("tableau", rules.refill), _GAPS_FILL)
    subject = "After that, it" if rules.refill else "It"
    if rules.gaps == "reserve-or-tableau" and rules.reserve:
        text = f"{subject} takes the top reserve card or cards from another {pile}"
        yield Passage(f"{text}, or may stay empty.", ("tableau", "reserve"))
    elif rules.gaps in ("any", "reserve-or-tableau"):
        yield Passage(f"{subject} takes anything that may move, or may stay empty.", ("tableau",))
    elif rules.refill:
        yield Passage("After that, it may stay empty, and the next rule holds.", ("tableau",))


def _stock(table: Table) -> Iterator[Passage]:
    rules, waste = table.rules, table.words.waste
    name = "rubbish-heap (the heap)" if rules.layout == "circle" else waste
    kinds = ("stock", "waste")
    text = f"Turn the stock whenever you like, {counted(rules.turn, 'card')} at a time"
    yield Passage(f"{text}, onto the {name}.", kinds)
    yield Passage(f"A {waste} card may go to a foundation or a {table.words.pile}.", ("waste",))
    if rules.turn > 1 and rules.last_cards == "singly":
        text = f"Once fewer than {rules.turn} cards are left, they show face up and turn singly."
        yield Passage(text, kinds)
    elif rules.turn > 1:
        yield Passage(f"If fewer than {rules.turn} cards are left, they turn together.", kinds)
    if rules.redeals != 0:
        often = ", as often as you like" * (rules.redeals is None)
        yield Passage(f"A redeal turns the {waste} over, unshuffled{often}.", kinds)
