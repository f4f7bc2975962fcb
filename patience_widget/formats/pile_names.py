"""The names of piles, as people type them."""

import re

from ..engine.characters import plain
from ..engine.errors import NotationError, did_you_mean, quoted

NUMBERED_PILE = r"(?:tableau|pile|ray|place|reserve|cell|foundation) ?[0-9]+"
_NAME = re.compile(r"[SWR]|F[AK]?|[TCFR](0|[1-9][0-9]{0,2})")
_WORDS = {"STOCK": "S", "WASTE": "W", "HEAP": "W", "RESERVE": "R", "FOUNDATION": "F"}


def find_pile(text: str) -> str | None:
    if _NAME.fullmatch(text):
        return text
    name = plain(text).upper()
    if re.fullmatch(NUMBERED_PILE, name, re.IGNORECASE):
        name = (name[0] if name.startswith(("C", "F", "RE")) else "T") + re.sub(r"\D", "", name)
    return name if _NAME.fullmatch(name) else _WORDS.get(name)


def read_pile(text: str) -> str:
    name = find_pile(text) if isinstance(text, str) else None
    if name is None:
        raise NotationError(f"{quoted(text)} is not a pile.{pile_advice(text)}")
    return name


def pile_advice(text: object) -> str:
    return did_you_mean(text, map(str.lower, _WORDS)) or (
        " Piles are S, W, R, T1, C1, F and so on; cards are written like QD or 10♥."
    )
