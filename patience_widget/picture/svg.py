"""A position as a static SVG picture."""

from __future__ import annotations

from html import escape

from ..engine.cards import Card
from ..engine.games import title
from ..engine.narration import goal
from ..engine.state import State, position_of
from . import art
from .layout import layout_for
from .scene import drawn_pile, place_art, place_label

_FELT, _CHALK = "#1f6b47", "#eaf5ee"
_LARGEST = (860, 520)  # pixels
_HEADER = 46


def draw(state: State, note: str = "") -> str:
    position = position_of(state)
    layout = layout_for(position.table)
    width, height, centres, headings = layout.wide
    shapes, labels = [], [_text(*heading, 26) for heading in headings]
    faces: list[Card] = []
    for place, lie in layout.places.items():
        x, y = centres[place]
        # Of cards that lie exactly on one another, only the last shows.
        showing = {(each.x, each.y): each for each in drawn_pile(position, place)}.values()
        if not showing:
            outline = place_art(position, place)
            shapes.append(_placed(outline, x, y, lie.angle, f'color="{_CHALK}" opacity=".6"'))
        for card, dx, dy, template in showing:
            ink = f'color="{art.INK[card.color]}" data-card="{card}"' if card else ""
            shapes.append(
                _placed(art.face(template, card, lie.angle), x + dx, y + dy, lie.angle, ink)
            )
            faces += [card] if card else []
        if label := place_label(position, place):
            at = x + lie.label_at[0], y + lie.label_at[1]
            if place in position.table.foundations:
                labels.append(f'<circle cx="{at[0]:.0f}" cy="{at[1]:.0f}" r="14" fill="#14402c"/>')
            labels.append(_text(label, *at, 21))

    heading = " · ".join(filter(None, (title(state.rules), note, goal(position))))
    scale = min(_LARGEST[0] / width, _LARGEST[1] / (height + _HEADER))
    # Every picture defines an id alike, so several can share a page.
    drawing = f"<defs>{art.definitions(faces)}</defs>{''.join(shapes)}".replace("@", "pw-")
    labels.append(_text(heading, width / 2, -19, min(14 / scale, 1.75 * width / len(heading))))
    height += _HEADER
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 {-_HEADER} {width:.0f} {height:.0f}" '
        f'width="{width * scale:.0f}" height="{height * scale:.0f}" role="img">'
        f"<title>{escape(heading)}</title>"
        f'<rect y="{-_HEADER}" width="100%" height="100%" rx="14" fill="{_FELT}"/>{drawing}'
        f'<g fill="{_CHALK}" font-family="system-ui,sans-serif" text-anchor="middle">'
        f"{''.join(labels)}</g></svg>"
    )


def _placed(markup: str, x: float, y: float, angle: float, attributes: str) -> str:
    corner = f"translate({x - art.WIDTH / 2:.0f} {y - art.HEIGHT / 2:.0f})"
    turn = f" rotate({angle:.4g} {art.WIDTH // 2} {art.HEIGHT // 2})" if angle else ""
    return f'<g transform="{corner}{turn}" {attributes}>{markup}</g>'


def _text(text: str, x: float, y: float, size: float) -> str:
    return (
        f'<text x="{x:.0f}" y="{y + size * 0.35:.0f}" font-size="{size:.0f}">{escape(text)}</text>'
    )
