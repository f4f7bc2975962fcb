"""A position of real cards as text, in which ? and ... are cards that have not been told."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from ..engine.cards import ACE, PASSED, UNTOLD, Card, Pile
from ..engine.compiler import table_for
from ..engine.description import Table
from ..engine.errors import NotationError, counted, quoted
from ..engine.position import Position
from ..engine.rules import RuleSet
from ..engine.untold import as_real, blanks, with_cards
from .decks import cards_in
from .labelled_lines import FORMAT, read_labelled
from .notation import place_named
from .partial_positions import ANY_CARD, MORE_CARDS, Sketch
from .pile_lines import read_pile_line, read_piles
from .pile_names import read_pile
from .positions import position_from, write_piles
from .rule_lines import read_rule_lines, write_rules
from .text_lines import LONGEST_TEXT, TextLine, content_lines, reading

REAL_FORMAT = "1.1"

_LONGEST_TEXT = 100_000
_SETTINGS = ("base", "redeals left", "shuffle")
_REAL = re.compile(r"(?i)real ?[:=] ?(?:yes|true)")
_FORMAT = re.compile(rf"(?i)(?:format|version) ?[:=] ?{re.escape(REAL_FORMAT)}")
_OWN_LINE = re.compile(r"(?i)(passed|shuffled [0-9]{1,2}) ?[:=] ?(.*)")
_SO_MANY = re.compile(r"(?i)\? ?x ?([0-9]{1,3})\b")
_PASSED = re.compile(r"(\w+) ([0-9]{1,3})")


def write_real_position(position: Position) -> Iterator[str]:
    yield from (f"format: {REAL_FORMAT}", "real: yes", *write_rules(position.table.rules))
    table = position.table
    for line in write_piles(position):
        name, _, cards = line.partition(":")
        # Without brackets, the blanks under the top of these piles would be read as unseen.
        if table.places.get(name, -1) in _squared(table) and "?" in cards and "[" not in cards:
            line = f"{name}: []{cards}"
        if name != "shuffle":
            yield line
    passed = [
        (at, height) for at, height in blanks(position) if position.piles[at][height] is PASSED
    ]
    if passed:
        yield "passed: " + ", ".join(f"{table.names[at]} {height}" for at, height in passed)


def says_real(text: object) -> bool:
    """Whether a text has the line "real: yes"."""
    if not isinstance(text, str) or "real" not in text.lower() or len(text) > LONGEST_TEXT:
        return False
    return any(_REAL.fullmatch(line.text) for line in content_lines(text, "The text"))


def own_lines(text: str, what: str, longest: int) -> tuple[str, dict[str, TextLine]]:
    """The text as format 1 would have it, line for line, and the lines that it has no place for."""
    own: dict[str, TextLine] = {}
    lines = list(content_lines(text, what, longest))
    rest = text.splitlines()
    for line in lines:
        if match := _OWN_LINE.fullmatch(line.text):
            if (label := match[1].lower()) in own:
                with reading(line):
                    raise NotationError(f"{label} was already given on line {own[label].number}.")
            own[label] = line._replace(text=match[2])
        if match or _REAL.fullmatch(line.text):
            rest[line.number - 1] = ""
        elif _FORMAT.fullmatch(line.text):
            rest[line.number - 1] = f"format: {FORMAT}"
    return "\n".join(rest), own


def read_real_position(text: str, rules: RuleSet | None = None) -> Position:
    """Compulsory moves are left to be made. `rules` serve if the text names none."""
    rest, own = own_lines(text, "A position", _LONGEST_TEXT)
    lines, lists = read_labelled(rest, "A position", _LONGEST_TEXT)
    later = [each[0] for each in lists.values()] + [own[k] for k in own if k != "passed"]
    if line := lines.get("deal") or next(iter(later), None):
        with reading(line):
            raise NotationError("This belongs to a saved game, which Game.parse reads.")
    position = real_position_from(lines, own.get("passed"), rules)
    if "S" not in lines:
        _check_for_face_down_cards(position)
    return position


def _check_for_face_down_cards(position: Position) -> None:
    """People type what they can see, and the cards under those would then pass for stock."""
    table = position.table
    if table.stock is None or table.gathers or any(position.unseen[at] for at in table.tableau):
        return
    spec, most = table.specs[table.tableau[-1]], table.specs[table.stock].dealt
    if spec.face_down and len(position.stock) > most:
        raise NotationError(
            f"That leaves {len(position.stock)} cards for the stock, which starts with {most}. "
            "Write ? for each face-down card, as in 'T3: ? ? 9C'."
        )


def real_position_from(
    lines: Mapping[str, TextLine], passed: TextLine | None, usual: RuleSet | None = None
) -> Position:
    table = table_for(read_rule_lines(lines.get("game"), lines.get("rules"), usual))
    spelt = {
        name: line._replace(text=_spelt_out(table, line))
        for name, line in lines.items()
        if name not in ("format", "game", "rules")
    }
    if line := spelt.get("shuffle"):
        with reading(line):
            raise NotationError("Real cards are shuffled by hand, so they take no shuffle line.")
    typed = typed_piles(table, spelt)
    # Filling in checks the piles and gives their sizes. What it invents is then wiped.
    filled = position_from(table, _fillable(table, spelt, typed), fill=True)
    position = _with_marks(wiped(filled, typed), typed)
    if any(ANY_CARD in typed.get(place, ((), None))[0] for place in table.foundation):
        position = _with_open_foundations(position, typed, spelt)
    return _with_passed(as_real(position), passed)


Typed = Mapping[int, tuple[Sketch, int | None]]


def typed_piles(table: Table, lines: Mapping[str, TextLine]) -> Typed:
    """Each pile that has a line of its own, with how many of its cards are in brackets."""
    typed = {}
    for name, line in lines.items():
        with reading(line):
            if table.places.get(name) in table.foundation:
                typed[table.places[name]] = read_pile_line(line.text, fill=True)
            elif name not in _SETTINGS and not (name in table.groups and table.foundation):
                typed |= read_piles(table, name, line.text, fill=True)
    return typed


def wiped(filled: Position, typed: Typed) -> Position:
    """`filled` with a blank for each card that nobody typed."""
    table, piles = filled.table, list(filled.piles)
    sketches = {place: sketch for place, (sketch, _) in typed.items()}
    if table.mechanic == "accordion":  # whose row has closed up
        row = [sketches.pop(place, (MORE_CARDS,)) for place in table.tableau]
        sketches |= zip(table.tableau, filter(None, row), strict=False)
    for place, pile in enumerate(piles):
        sketch = sketches.get(place, (MORE_CARDS,))
        if table.mechanic == "grid" and place in table.tableau:
            piles[place] = _expanded(sketch, len(sketch))  # it may be a card or a gap
        elif place not in table.foundation:
            piles[place] = _expanded(sketch, len(pile))
        elif not (table.by_suit or table.removes):  # the suits under the top card are unknown
            shown = len(sketch) - sketch.count(MORE_CARDS)
            piles[place] = _expanded(pile[len(pile) - shown :], len(pile))
    return filled._replace(piles=tuple(piles))


def invented_waste(text: str, filled: Position) -> tuple[int, ...]:
    """The heights of the covered cards in the waste that `fill` chose for a typed position."""
    line = read_labelled(text, "A position", _LONGEST_TEXT).settings.get("W")
    sketch = read_pile_line(line.text, fill=True)[0] if line else ()
    waste = () if filled.table.waste == filled.table.hole else _expanded(sketch, len(filled.waste))
    return tuple(height for height, card in enumerate(waste[:-1]) if card is UNTOLD)


def _expanded(sketch: Sketch, size: int) -> Pile:
    if MORE_CARDS not in sketch:
        sketch = (MORE_CARDS, *sketch)
    return tuple(
        card
        for item in sketch
        for card in [item if isinstance(item, Card) else UNTOLD]
        * (size - len(sketch) + 1 if item == MORE_CARDS else 1)
    )


def _spelt_out(table: Table, line: TextLine) -> str:
    """ "?x3" is "? ? ?"."""
    if sum(map(int, _SO_MANY.findall(line.text))) > len(table.deck):
        with reading(line):
            raise NotationError(f"This game has only {counted(len(table.deck), 'card')}.")
    return _SO_MANY.sub(lambda match: " ? " * int(match[1]), line.text).strip()


def _squared(table: Table) -> list[int]:
    """The face-up piles of which only the top card need be known."""
    return [place for place in (table.waste, table.hole, table.discard) if place is not None]


def _fillable(table: Table, lines: Mapping[str, TextLine], typed: Typed) -> dict[str, TextLine]:
    """The lines without what only real cards may have."""
    spare = Counter(table.cards) - Counter(_cards(sketch for sketch, _ in typed.values()))
    gaps = sum(typed.get(place, ((), None))[0] != () for place in table.tableau) - table.size
    fillable = dict(lines)
    for name, line in lines.items():
        place, text = table.places.get(name, -1), line.text
        if place in _squared(table):
            text = re.sub(r"[][]", " ", text).strip()
        elif place in table.foundation and ANY_CARD in text:
            with reading(line):
                text = " ".join(map(str, _foundation_cards(table, place, typed[place][0], spare)))
        elif table.mechanic == "grid" and name not in _SETTINGS:
            text, made = re.subn(r"\?", " - ", text, count=gaps) if gaps > 0 else (text, 0)
            text, gaps = text.strip(), gaps - made
        fillable[name] = line._replace(text=text)
    return fillable


def _cards(sketches: Iterable[Sketch]) -> Iterator[Card]:
    return (item for sketch in sketches for item in sketch if isinstance(item, Card))


def _foundation_cards(
    table: Table, place: int, sketch: Sketch, spare: Counter[Card]
) -> Iterator[Card]:
    """Cards that could be those of a foundation whose suits, or whose base card, are untold."""
    is_base = table.base_rank is None and sketch == (ANY_CARD,)
    if not is_base and (table.by_suit or table.removes or MORE_CARDS in sketch):
        raise NotationError("Give the top card of a foundation, and no ? or ... with it.")
    for item, wanted in zip(sketch, table.sequence(place, ACE), strict=False):
        if not isinstance(item, Card):
            free = [card for card in spare.elements() if is_base or card.rank == wanted.rank]
            if not free:
                raise NotationError("Every card that could be this ? is somewhere else.")
            spare[item := free[0]] -= 1
        yield item


def _with_open_foundations(
    position: Position, typed: Typed, lines: Mapping[str, TextLine]
) -> Position:
    table = position.table
    open_ = [place for place in table.foundation if ANY_CARD in typed.get(place, ((), 0))[0]]
    if not table.by_suit:
        slots = ((at, h) for at in open_ for h, item in enumerate(typed[at][0]) if item == ANY_CARD)
        return with_cards(position, dict.fromkeys(slots, UNTOLD))
    if position.held(table.foundations) > 1 or "base" in lines:
        with reading(lines[table.names[open_[0]]]):
            raise NotationError("A base card may be ? only while nothing else gives its rank.")
    row = [(UNTOLD,) * (place == table.foundations[0]) for place in table.foundations]
    return position._replace(piles=(*position.piles[: table.foundations[0]], *row), base_rank=0)


def _with_marks(position: Position, typed: Typed) -> Position:
    """In a squared pile, the cards down from the highest blank count as unseen."""
    table, unseen = position.table, list(position.unseen)
    for place in _squared(table):
        covered = len(position.piles[place]) - (place != table.discard)
        heights = (h + 1 for at, h in blanks(position) if at == place)
        marked = typed.get(place, ((), None))[1]
        unseen[place] = max(min(max(heights, default=0) if marked is None else marked, covered), 0)
    return position._replace(unseen=tuple(unseen))


def _with_passed(position: Position, line: TextLine | None) -> Position:
    if not line:
        return position
    slots = []
    with reading(line):
        for words in filter(None, map(str.strip, line.text.split(","))):
            match = _PASSED.fullmatch(words)
            slot = match and (place_named(position.table, read_pile(match[1])), int(match[2]))
            if not slot or slot not in blanks(position):
                raise NotationError(f"{quoted(words)} is not the pile and the height of a ?.")
            slots.append(slot)
    return with_cards(position, dict.fromkeys(slots, PASSED))


def read_told(text: str) -> Pile:
    """Cards in a line of plain text, with a blank for each ?."""
    parts = re.split(r"(\?)", text)
    return tuple(card for part in parts for card in ((UNTOLD,) if part == "?" else cards_in(part)))
