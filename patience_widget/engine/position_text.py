"""A position as plain text. docs/notation.md gives the format."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from .cards import RANKS, Pile, find_card, rank_name, read_cards
from .dealing import as_dealt, deck_fault
from .effects import settled
from .errors import NotationError, PatienceError, did_you_mean, quoted, whole_number
from .games import GAMES
from .move import read_pile
from .notation import place_named
from .rules import Rules, differences
from .table import Position, Table, table_for

FORMAT = 1
_LONGEST_TEXT = 100_000
_SETTINGS = ("format", "game", "rules", "base", "redeals left")
_FIELD = re.compile(r'(\w+) ?= ?("(?:[^"\\]|\\.)*"|[\w-]+)[ ,;]*')
_UNCOMMENTED = re.compile(r'(?:"(?:[^"\\]|\\.)*"|[^#])*')
_CONSTANTS = {"true": True, "false": False, "none": None}


class _Line(NamedTuple):
    number: int
    value: str


def write_position(rules: Rules, position: Position) -> str:
    lines = [f"format: {FORMAT}", *_write_rules(rules)]
    if rules.base_rank is None:
        lines.append(f"base: {RANKS[position.base_rank - 1]}")
    if rules.redeals:
        lines.append(f"redeals left: {position.redeals_left}")
    usual = as_dealt(position).unseen
    for name, place in position.table.places.items():
        cards, unseen = list(map(str, position.piles[place])), position.unseen[place]
        hidden = [f"[{' '.join(cards[:unseen])}]"] if unseen or usual[place] else []
        lines.append(" ".join([f"{name}:", *hidden, *cards[unseen:]]))
    return "\n".join(lines)


def _write_rules(rules: Rules) -> Iterator[str]:
    named = GAMES.get(rules.name)
    fields = differences(rules, named or Rules())
    if named:
        yield f"game: {named.name}"
    if not named or named.name != rules.name:
        fields = {"name": rules.name, **fields}
    if fields:
        yield "rules: " + ", ".join(
            f"{name}={json.dumps(value, ensure_ascii=False) if isinstance(value, str) else value}"
            for name, value in fields.items()
        )


def read_position(text: str) -> tuple[Rules, Position]:
    lines = _split(text)
    if line := lines.pop("format", None):
        with _reading(line):
            if line.value != str(FORMAT):
                raise NotationError(
                    f"This release reads format {FORMAT}, not {quoted(line.value)}. "
                    "A newer patience-widget may read it."
                )
    rules = _read_rules(lines.pop("game", None), lines.pop("rules", None))
    table = table_for(rules)
    base_line, redeals_line = lines.pop("base", None), lines.pop("redeals left", None)

    piles: list[Pile] = [()] * len(table.names)
    marked: dict[int, tuple[_Line, int]] = {}
    foundations: list[tuple[_Line, int, Pile]] = []
    for name, line in lines.items():
        with _reading(line):
            place = place_named(table, name)
            cards, unseen = _read_pile(line.value)
            if unseen is not None:
                marked[place] = line, unseen
            if place in table.cells and len(cards) > 1:
                raise NotationError("A cell holds one card.")
        if place not in table.foundations:
            piles[place] = cards
        elif cards:
            foundations.append((line, place, cards))

    base_rank = _read_base(rules, base_line, [cards for *_, cards in foundations])
    for line, place, cards in foundations:
        with _reading(line):
            piles[_foundation_for(table, piles, place, cards, base_rank)] = cards
    if fault := deck_fault((card for pile in piles for card in pile), rules.packs):
        raise NotationError(f"The position {fault}.")
    redeals = _read_redeals(rules, redeals_line)
    position = as_dealt(Position(table, tuple(piles), (0,) * len(piles), base_rank, redeals))
    return rules, settled(_with_marks(position, marked))


@contextmanager
def _reading(line: _Line) -> Iterator[None]:
    try:
        yield
    except PatienceError as error:
        raise NotationError(f"Line {line.number}: {error}") from None


def _split(text: str) -> dict[str, _Line]:
    if not isinstance(text, str):
        raise NotationError(f"A position is read from text, not from {quoted(text)}.")
    if len(text) > _LONGEST_TEXT:
        raise NotationError(f"A position is at most {_LONGEST_TEXT:,} characters long.")
    lines: dict[str, _Line] = {}
    for number, raw in enumerate(text.lstrip("\ufeff").splitlines(), start=1):
        # Only a rules line has quoted text, in which # starts no comment.
        kept = (
            _UNCOMMENTED.findall(raw)[0] if raw.lower().startswith("rules") else raw.split("#")[0]
        )
        if not kept.strip():
            continue
        label, colon, value = kept.partition(":")
        label, line = " ".join(label.lower().split()), _Line(number, value.strip())
        with _reading(line):
            if not colon:
                raise NotationError(
                    f"Expected a label and a colon, as in 'T1: 7H 6S', not {quoted(raw)}."
                )
            key = label if label in _SETTINGS else _pile_label(label)
            if key in lines:
                raise NotationError(f"{key} was already given on line {lines[key].number}.")
        lines[key] = line
    return lines


def _pile_label(label: str) -> str:
    try:
        return read_pile(label)
    except NotationError:
        if advice := did_you_mean(label, _SETTINGS):
            raise NotationError(f"{quoted(label)} is not a setting or a pile.{advice}") from None
        raise


def _read_rules(game: _Line | None, changes: _Line | None) -> Rules:
    if not game and not changes:
        raise NotationError(
            "A position needs a line that names its game, such as 'game: canfield'."
        )
    rules = Rules()
    if game:
        with _reading(game):
            rules = GAMES[game.value]
    if not changes:
        return rules
    with _reading(changes):
        fields, rest = {}, changes.value
        while rest:
            if not (match := _FIELD.match(rest)):
                raise NotationError(
                    f"Expected a field and a value, as in turn=1, not {quoted(rest)}."
                )
            fields[match[1].lower()] = _read_value(match[2])
            rest = rest[match.end() :]
        return rules.replace(**fields)


def _read_value(text: str) -> object:
    if text.startswith('"'):
        try:
            return json.loads(text)
        except ValueError:
            raise NotationError(f"{quoted(text)} is not well-formed quoted text.") from None
    if re.fullmatch(r"[0-9]{1,9}", text):
        return int(text)
    return _CONSTANTS.get(text.lower(), text.lower())


def _read_pile(text: str) -> tuple[Pile, int | None]:
    if not text.startswith("["):
        return read_cards(text), None
    hidden, bracket, shown = text[1:].partition("]")
    if not bracket:
        raise NotationError("The [ before the unseen cards has no ].")
    unseen = read_cards(hidden)
    return unseen + read_cards(shown), len(unseen)


def _read_base(rules: Rules, line: _Line | None, foundations: list[Pile]) -> int:
    if line:
        with _reading(line):
            card = find_card(line.value + "S") or find_card(line.value)
            if card is None:
                raise NotationError(f"{quoted(line.value)} is not a rank.")
            if rules.base_rank not in (None, card.rank):
                raise NotationError(f"This game's base rank cannot be {rank_name(card.rank)}.")
            return card.rank
    if rules.base_rank is None and not foundations:
        raise NotationError("With no foundation begun, a position needs a line such as 'base: Q'.")
    return rules.base_rank or foundations[0][0].rank


def _read_redeals(rules: Rules, line: _Line | None) -> int | None:
    if not line:
        return rules.redeals
    with _reading(line):
        if rules.redeals is None:
            raise NotationError("This game does not count its redeals.")
        return whole_number("redeals left", _read_value(line.value), 0, rules.redeals)


def _foundation_for(
    table: Table, piles: list[Pile], named: int, cards: Pile, base_rank: int
) -> int:
    """Each place belongs to a suit, which a person typing need not know."""
    for place in (named, *table.foundations):
        if not piles[place] and table.sequence(place, base_rank)[: len(cards)] == cards:
            return place
    raise NotationError(
        f"{quoted(' '.join(map(str, cards)))} fits no free foundation: "
        f"each runs in one suit from its base card, and the base rank is {rank_name(base_rank)}."
    )


def _with_marks(position: Position, marked: dict[int, tuple[_Line, int]]) -> Position:
    unseen = list(position.unseen)
    for place, (line, count) in marked.items():
        with _reading(line):
            if count > unseen[place]:
                raise NotationError("The brackets hold a card that the rules show face up.")
        unseen[place] = count
    return position._replace(unseen=tuple(unseen))
