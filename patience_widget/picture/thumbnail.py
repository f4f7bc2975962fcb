"""A very small picture of how a game is laid out."""

from functools import lru_cache

from ..engine.dealing import numbered_deal
from ..engine.rules import RuleSet
from .card_spots import drawn_pile
from .layouts.choice import layout_for

_CARD = '<rect x="-50" y="-70" width="100" height="140" rx="10"'
_SHAPES = (
    f'{_CARD} id="empty" fill="#fff" opacity=".2"/>{_CARD} id="back" fill="#27427c" stroke="#fff"/>'
    f'<g id="black">{_CARD} fill="#fffdf8" stroke="#777"/><circle r="22"/></g>'
    '<use id="red" href="#black" fill="#c8172c"/>'
)


@lru_cache(maxsize=128)
def thumbnail(rules: RuleSet) -> str:
    position = numbered_deal(rules, 1)
    layout, uses, lowest = layout_for(position.table), [], 0.0
    for place, (x, y) in layout.wide.centres.items():
        lie = layout.places[place]
        cards = drawn_pile(position, place, False, lie.room)
        looks = {(dx, dy): card.color if card else "back" for card, dx, dy, *_ in cards}
        for (dx, dy), look in (looks or {(0, 0): "empty"}).items():
            across, down = round(x + dx), round(y + dy)
            turn = f' transform="rotate({lie.angle:.0f} {across} {down})"' * bool(lie.angle)
            uses.append(f'<use href="#{look}" x="{across}" y="{down}"{turn}/>')
            lowest = max(lowest, y + dy)
    box = f"0 0 {layout.wide.width:.0f} {lowest + 110:.0f}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" stroke-width="6">'
        f"<defs>{_SHAPES}</defs>{''.join(uses)}</svg>"
    ).replace('"', "'")  # which needs no escaping in JSON
