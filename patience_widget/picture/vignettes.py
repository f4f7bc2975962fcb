"""The rules as a page, with a small picture of each example."""

from html import escape

from ..engine.description import Table
from ..engine.games import title
from ..words.examples import Example
from ..words.rules_text import guide
from ..words.tables import PLAIN_TEXT
from . import art
from .svg import as_image, card_shape, document, placed

VIGNETTE_BOX = (284, 230)
_MARKS = {
    True: ("#1f9d55", "M-11 0l8 9L12-9"),
    False: ("#d92b2b", "M-9-9L9 9M9-9L-9 9"),
}


def vignette(example: Example) -> str:
    """The moving cards, the card that they would go on, and a tick or a cross between."""
    cards, under = example.position.moving(example.shift), example.other
    width, height = VIGNETTE_BOX
    top = (height - art.STRIP * (len(cards) - 1)) / 2
    look = art.LOOKS[art.Look()]
    shapes = [card_shape(look, card, 58, top + art.STRIP * at) for at, card in enumerate(cards)]
    if under:
        shapes.append(card_shape(look, under[0], width - 58, height / 2))
    else:
        shapes.append(placed(art.empty_place(), width - 58, height / 2, 0, 'color="#fff"'))
    # A card that is only looked at gets no arrow.
    goes_there = under == example.position.touched(example.shift)[1]
    arrow = '<path d="M-20-32h40l-11-11m11 11l-11 11"/>' * goes_there
    colour, mark = _MARKS[example.legal]
    return (
        f'{"".join(shapes)}<g transform="translate({width / 2:g} {height / 2:g})" fill="none" '
        'stroke="#fff" stroke-width="5" stroke-linecap="round" stroke-linejoin="round">'
        f'{arrow}<g transform="translate(0 22)"><circle r="23" fill="{colour}" stroke-width="2"/>'
        f'<path d="{mark}"/></g></g>'
    )


def rules_page(table: Table) -> str:
    parts = []
    for section in guide(table):
        items = "".join(f"<li>{escape(text)}</li>" for text in section.worth_saying())
        figures = "".join(map(_figure, section.examples))
        parts.append(
            f'<div style="break-inside:avoid;padding-bottom:10px"><b>{section.title}</b>'
            f'<ul style="margin:2px 0">{items}</ul>{figures}</div>'
        )
    return (
        f'<div {PLAIN_TEXT}><p style="font-size:1.3em"><b>{escape(title(table.rules))}</b></p>'
        f'<div style="columns:24em 3;column-gap:2em">{"".join(parts)}</div></div>'
    )


def _figure(example: Example) -> str:
    width, height = VIGNETTE_BOX
    cards, under = example.position.moving(example.shift), example.other
    picture = document(vignette(example), "", cards + under, (width, height), 100 / width, "")
    return (
        '<span style="display:inline-block;width:100px;margin:4px 6px 0 0;vertical-align:top;'
        f'font-size:.85em;line-height:1.25">{as_image(picture)}'
        f"{escape(str(example))}</span>"
    )
