"""All that the page is told once for each deal: the places, the keys and the rules."""

from __future__ import annotations

from ..engine.cards import SUIT_NAMES, a_rank
from ..engine.description import GROUP_WORDS, Table
from ..engine.errors import listed
from ..engine.overlaps import overlapping_spots
from ..engine.position import Position
from ..picture.board_fit import Fit, fits
from ..picture.card_spots import place_art, strip_of
from ..picture.layouts.choice import layout_for
from ..picture.layouts.parts import CORNER, WASTE_FAN, waste_shown
from ..picture.vignettes import vignette
from ..words.rules_text import guide
from .wire import Json

_TABLEAU_KEYS = "1234567890-="
_CELL_KEYS = "zxcvbnm/"
_GROUP_KEYS = {"F": "f", "FA": "a", "FK": "k"}


def table_setup(position: Position) -> Json:
    table = position.table
    names = table.names
    keys = {place: names[place].lower() for place in table.everywhere if len(names[place]) == 1}
    keys.update(dict.fromkeys(table.reserves, "r"))
    if table.tableau_spec.capacity != 1:  # single cards are too many to number
        keys.update(zip(table.tableau, _TABLEAU_KEYS, strict=False))
    keys.update(zip(table.cells, _CELL_KEYS, strict=False))
    groups = {_GROUP_KEYS[group]: group for group in table.groups if table.foundation}
    return {
        "places": [_place(position, place, keys.get(place, "")) for place in table.everywhere],
        "groups": groups,
        "keyHelp": _key_help(table, keys, groups),
        "pointerHelp": _pointer_help(table),
        "arrangements": [_arrangement(table, fit) for fit in fits(table)],
        "guide": [
            (
                title,
                [(text, [names[at] for at in places], *rest) for text, places, *rest in passages],
                [(vignette(each), str(each)) for each in examples],
            )
            for title, passages, examples in guide(table, position.base_rank)
        ],
    }


def _key_help(table: Table, keys: dict[int, str], groups: dict[str, str]) -> list[tuple[str, str]]:
    """js/src/keys.ts has the keys that are the same in every game."""
    piles = "each pile" if len(table.tableau) <= len(_TABLEAU_KEYS) else "the first twelve piles"
    spare = [place for place in table.of("waste", "reserve") if place in table.exposed]
    kinds = listed(dict.fromkeys(table.word(table.kinds[place]) for place in spare or [0]))
    of_places = [
        (table.tableau, f"Pick up from, or put down on, {piles} in order"),
        (table.cells, "The same for each cell"),
        (spare, f"Pick up the top card of the {kinds}"),
        (table.of("stock"), "Redeal" if table.gathers else "Turn the stock"),
    ]
    rows = [
        ("← →", "Go from pile to pile"),
        ("↑ ↓", "Take more or fewer cards, or go to another row"),
        ("Enter Space", "Pick up, or put down"),
        *(
            (" ".join({keys[at].upper(): None for at in places if at in keys}), meaning)
            for places, meaning in of_places
        ),
        *((key.upper(), f"Send to {GROUP_WORDS[group]}") for key, group in groups.items()),
        ("O", "Make the obvious move"),
        ("Backspace", "Put the cards back"),
        ("U Y", "Undo, redo"),
        ("H P", "Get a hint, play it"),
        (", .", "Step along its line: back, forward"),
        ("Esc", "Close a panel, or leave the board"),
    ]
    return [row for row in rows if row[0]]


def _pointer_help(table: Table) -> str:
    if _only_target(table, table.tableau[0]):
        return "Click a card to play it."
    if table.removes == "pairs":
        text = f"Click two cards to pair them. Click {a_rank(table.ranks)} to discard it."
        return text + " To pair the stock's card, drag it, or click it second." * table.shows_next
    more = {"grid": " Click a gap to fill it.", "outranked": " One click discards a card."}
    text = (
        "Drag a card, or click it and then click where it goes. Double-click for the obvious move."
    )
    return text + more.get(table.mechanic or table.removes or "", "")


def _place(position: Position, place: int, key: str) -> Json:
    table = position.table
    spec, lie = table.specs[place], layout_for(table).places[place]
    fan = [round(strip_of(table, place) * along) for along in lie.direction]
    is_paired = (
        table.removes == "pairs"
        and place != table.discard
        and (place != table.stock or table.shows_next)
    )
    is_single = spec.capacity == 1 and bool(table.mechanic)
    return {
        "name": table.names[place],
        "title": _title(table, place),
        "group": group if (group := table.target_names[place]) in table.groups else None,
        "key": key,
        "angle": lie.angle,
        "fan": (WASTE_FAN * (waste_shown(table) > 1), 0) if spec.fan == "packet" else fan,
        "labelAt": lie.label_at,
        "art": place_art(position, place),
        "turns": place == table.stock,
        "dealsOut": place == table.stock and table.waste is None,
        "receives": spec.receives or is_paired or is_single,
        "builds": spec.kind == "tableau" and bool(spec.builds or spec.lifts),
        "final": place in table.out_places,
        "sendsTo": _only_target(table, place),
        "discardsTo": table.names[table.discard] if is_paired and table.discard else None,
        "coveredBy": [table.names[at] for at in spec.covered_by],
        "badge": lie.label_at == CORNER,
        "squared": not lie.room,
    }


def _arrangement(table: Table, fit: Fit) -> Json:
    width, height, centres, headings, rooms = fit.arrangement
    return {
        "width": round(width),
        "height": round(height),
        "centres": {table.names[at]: (round(x), round(y)) for at, (x, y) in centres.items()},
        "headings": headings,
        "rooms": {table.names[at]: round(room) for at, room in rooms.items()},
        "stretchy": [table.names[at] for at in fit.stretchy],
    }


def _title(table: Table, place: int) -> str:
    if place in table.foundation and table.by_suit:
        suit, up, *_ = table.foundation[place]
        return f"{table.spoken(place).capitalize()}, {SUIT_NAMES[suit]} {'up' if up else 'down'}"
    if place == table.stock and table.gathers:
        return "Redeal"
    if place in table.foundation and not table.foundation[place].group:
        return f"{table.spoken(place).capitalize()}, in steps of {table.foundation[place].step}"
    if place in table.tableau and (rows := overlapping_spots(table.shape, len(table.tableau))):
        return (
            f"{table.spoken(place).capitalize()}, in row {rows[place - table.tableau.start][1] + 1}"
        )
    return table.spoken(place).removeprefix("the ").capitalize()


def _only_target(table: Table, place: int) -> str | None:
    """Where a pile's cards go, if they have nowhere else."""
    has_choice = (
        table.tableau_spec.receives
        or table.cells
        or (table.hole is None and table.mechanic != "clock")
    )
    return (
        None
        if has_choice or place not in table.exposed
        else table.target_names[table.out_places[0]]
    )
