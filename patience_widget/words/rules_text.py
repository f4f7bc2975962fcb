"""A game's rules in full, for the rules panel and for `Rules.describe`.

Whatever forbids a move is the sentence of a clause. The rest tells what the engine does.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from ..engine.cards import ACE, SUITS, rank_name
from ..engine.clauses import Clause, clauses
from ..engine.description import Shift, Table
from ..engine.errors import counted
from ..engine.games import title
from .examples import Example, examples
from .narration import early_goal

# In the order in which a newcomer needs them. Each but "gap" is a kind of pile.
_TOPICS = ("foundation", "tableau", "gap", "cell", "reserve", "stock")
_BASES_GO_UP, _GAPS_FILL = "bases go up", "gaps fill"


class Passage(NamedTuple):
    text: str
    places: Sequence[int] = ()  # that it speaks of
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
    words, in_force = table.words, clauses(table)
    cells = f"The game has {counted(len(table.cells), 'cell')}."
    reserve = f"Its cards may go to a foundation or a {words.pile}."
    told = {
        "foundation": ("Foundations", _foundations(table, base_rank)),
        "tableau": (words.tableau_title, _tableau(table)),
        "gap": (words.gaps_title, _gaps(table)),
        "cell": (
            "Cells",
            [Passage(f"{cells} Any card may wait in one that is free.", table.cells)],
        ),
        "reserve": ("Reserve", [Passage(reserve, table.reserves)]),
        "stock": (f"Stock and {words.waste}", _stock(table)),
    }
    sections = [Section("Goal", (_goal(table),)), Section("The deal", tuple(_deal(table)))]
    for topic in (topic for topic in _TOPICS if topic in ("gap", *table.kinds)):
        own = [each for each in in_force if _topic(table, each) == topic]
        # How to build matters most, though a move is held to it last.
        first = [_stated(table, each) for each in reversed(own) if each.of_building]
        heading, passages = told[topic]
        every = dict.fromkeys([*first, *passages, *(_stated(table, each) for each in own)])
        sections.append(Section(heading, tuple(every), examples(table, topic, base_rank)))
    return tuple(sections)


def rule_compelling(table: Table, shift: Shift) -> str:
    """The key of the passage that makes a compulsory move."""
    return _BASES_GO_UP if shift.target in table.foundations else _GAPS_FILL


def as_text(table: Table) -> str:
    lines = [title(table.rules)]
    for section in guide(table):
        lines += ["", section.title, *(f"- {text}" for text in section.worth_saying())]
        lines += [f"  {each}." for each in section.examples]
    return "\n".join(lines)


def _named_ends(table: Table, clause: Clause) -> list[Sequence[int]]:
    """Its sources and its targets, where they are all of one kind."""
    ends = clause.sources, clause.targets
    return [end for end in ends if len({table.kinds[place] for place in end}) == 1]


def _topic(table: Table, clause: Clause) -> str:
    kind = table.kinds[(_named_ends(table, clause) or [table.tableau])[-1][0]]
    return "gap" if clause.onto == "gap" else "stock" if kind == "waste" else kind


def _stated(table: Table, clause: Clause) -> Passage:
    sentence, places = clause.sentence, tuple(chain(*_named_ends(table, clause)))
    return Passage(f"{sentence[0].upper()}{sentence[1:]}.", places, sentence, clause.obvious)


def _goal(table: Table) -> Passage:
    text, places = f"all {table.size} cards onto the foundations.", table.goal_places
    if table.scoring:
        start = str(table.scoring.start).replace("-", "\N{MINUS SIGN}")
        text += f" Each card there scores {table.scoring.per_card}, from a start of {start}."
    if piles := early_goal(table):
        return Passage(f"Empty {piles}. You may then play on to get {text}", places)
    return Passage(f"Get {text}", table.foundations)


def _deal(table: Table) -> Iterator[Passage]:
    yield Passage(f"{counted(table.packs, 'pack')}, shuffled.")
    if table.base_rank is None:
        text = "The first card starts a foundation. It and all of its rank are the base cards."
        yield Passage(text, table.foundations)
    elif table.bases_dealt:
        text = f"The {rank_name(table.base_rank)}s are taken out first, and start the foundations."
        yield Passage(text, table.foundations)
    for place in table.reserves:
        spec = table.specs[place]
        showing = "with only the top one face up" if spec.face_down else "all face up"
        yield Passage(f"The reserve gets {counted(spec.dealt, 'card')}, {showing}.", (place,))
    sizes = sorted(table.specs[place].dealt for place in table.tableau)
    each = counted(sizes[0], "card") if len(set(sizes)) == 1 else f"{sizes[0]} to {sizes[-1]} cards"
    where = "A circle has" if table.shape == "circle" else "The tableau has"
    showing = "with only the top one face up" if table.tableau_spec.face_down else "face up"
    piles = counted(len(sizes), table.words.pile)
    yield Passage(f"{where} {piles} of {each}, {showing}.", table.tableau)
    for place in table.of("stock"):
        cards = counted(table.specs[place].dealt, "card")
        yield Passage(f"The stock is the rest: {cards}, face down.", (place,))


def _foundations(table: Table, base_rank: int | None) -> Iterator[Passage]:
    places, rank, both_ways = table.foundations, table.base_rank or base_rank, "FK" in table.groups
    if both_ways and len(table.groups["FK"]) == len(SUITS) * table.packs:
        yield Passage("Each ace and king starts a foundation.", places)
    elif both_ways:
        yield Passage("Each suit's first ace and first king starts a foundation.", places)
        text = "The second of each is an ordinary card, and ends a foundation of thirteen."
        yield Passage(text, places)
    elif table.base_rank:
        yield Passage(f"Each {rank_name(table.base_rank)} starts a foundation.", places)
    else:
        this_deal = f": in this deal, each {rank_name(rank)}" if rank else ""
        yield Passage(f"Each base card starts a foundation{this_deal}.", places)
    if rank != ACE:
        yield Passage("Foundations go round the corner: the ace follows the king.", places)
    if table.bases_go_up:
        text = "A card that can start a foundation must, as soon as it is on top of its pile."
        yield Passage(f"{text} That move is made for you.", places, _BASES_GO_UP)
    if both_ways:
        yield Passage("Where an ace pile and a king pile both take a card, you choose.", places)
    if table.takes_back:
        yield Passage("A foundation's top card may be taken back, and built with.", places)
    if table.tableau_spec.lifts:
        text = "A sequence may be lifted to a foundation in one move, its exposed card first."
        yield Passage(text, (*table.tableau, *places))


def _tableau(table: Table) -> Iterator[Passage]:
    spec, pile, top = table.tableau_spec, table.words.pile, table.words.top_card
    corner = (
        "a king goes on an ace"
        if spec.builds and -1 in spec.builds.steps
        else "an ace goes on a king"
    )
    sentences = {
        f"Building goes round the corner: {corner}.": spec.builds and spec.builds.wraps,
        f"The direction may change along a {pile}.": spec.builds and len(spec.builds.steps) > 1,
        f"The {top} of a {pile} is exposed, and may go to a foundation.": True,
        f"One card, a whole {pile} or any end of a {pile} may move.": spec.sizes.part
        and not spec.sizes.needs_room,
        "A face-down card turns up once it is uncovered.": spec.face_down,
    }
    return (Passage(text, table.tableau) for text, holds in sentences.items() if holds)


def _gaps(table: Table) -> Iterator[Passage]:
    spec, places, (pile, gap, *_) = table.tableau_spec, table.tableau, table.words
    yield Passage(f"A {gap} is an empty {pile}.", places)
    if spec.refill:
        source = ", or else the ".join(map(table.word, spec.refill))
        text = f"It must be filled at once from the {source}, while there is a card there."
        about = (*places, *table.of(spec.refill[0]))
        yield Passage(f"{text} That move is made for you.", about, _GAPS_FILL)
    subject = "After that, it" if spec.refill else "It"
    if spec.gap_waits and spec.gap_ranks:
        text = f"{subject} takes the top reserve card or cards from another {pile}"
        yield Passage(f"{text}, or may stay empty.", (*places, *table.reserves))
    elif spec.holds_any_card:
        yield Passage(f"{subject} takes anything that may move, or may stay empty.", places)
    elif spec.refill:
        yield Passage("After that, it may stay empty, and the next rule holds.", places)


def _stock(table: Table) -> Iterator[Passage]:
    words, places = table.words, table.of("stock", "waste")
    text = f"Turn the stock whenever you like, {counted(table.packet, 'card')} at a time"
    yield Passage(f"{text}, onto the {words.waste_in_full}.", places)
    text = f"A {words.waste} card may go to a foundation or a {words.pile}."
    yield Passage(text, table.of("waste"))
    if table.packet > 1 and table.singly:
        text = f"Once fewer than {table.packet} cards are left, they show face up and turn singly."
        yield Passage(text, places)
    elif table.packet > 1:
        yield Passage(f"If fewer than {table.packet} cards are left, they turn together.", places)
    if table.redeals != 0:
        often = ", as often as you like" * (table.redeals is None)
        yield Passage(f"A redeal turns the {words.waste} over, unshuffled{often}.", places)
