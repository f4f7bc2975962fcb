"""The plain form of typed text, which the names of cards and all other notation are read in."""

import re
import unicodedata
from functools import lru_cache

# What keyboards, word processors and emoji pickers put in place of the plain character.
_LOOKALIKES = {
    odd: usual
    for odds, usual in {
        "♧": "♣",
        "♤": "♠",
        "♡❤": "♥",
        "♢": "♦",
        "\u2010\u2011\u2012\u2013\u2014\u2015\u2212": "-",
        "→⇒⟶➔➜➡": ">",
        "×✕✖": "x",
        "\u2018\u2019": "'",
        "“”„": '"',
        "、": ",",
        "\ufe0e\ufe0f": "",
    }.items()
    for odd in odds
}
_LOOKALIKES |= {
    chr(0x1F0A1 + 16 * row + column): rank + suit
    for row, suit in enumerate("♠♥♦♣")
    for column, rank in enumerate("A23456789TJ QK")
    if rank != " "  # Unicode's playing cards include a knight
}
_TERMINAL_COLOR = re.compile(r"\x1b\[[0-9;]{0,20}m")


def plain(text: str) -> str:
    """`text` on one line, with single spaces and the usual form of each character."""
    if not text.isascii():
        # A character at a time: normalizing a whole string can take quadratic time.
        text = text.translate({ord(each): _plain_character(each) for each in set(text)})
    return " ".join(_TERMINAL_COLOR.sub("", text).split())


@lru_cache(maxsize=1024)
def _plain_character(character: str) -> str:
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    if unicodedata.category(character) == "Cf":  # byte-order marks, zero-width spaces
        return ""
    usual = unicodedata.normalize("NFKC", character)
    return usual if usual.isascii() else character
