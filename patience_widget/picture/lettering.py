"""Text in the two fonts that every PDF reader has, so that a PDF need carry none."""

import re
import unicodedata
from itertools import groupby

FONTS = (
    "/Letters<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    "/Signs<</Type/Font/Subtype/Type1/BaseFont/ZapfDingbats>>"
)
# Widths are in thousandths of the font's size. Other letters are near enough to the usual one.
_USUAL_WIDTH = 556
_WIDTHS = {
    letter: width
    for width, letters in {
        191: "'",
        222: "ijl\u2018\u2019",
        260: "|",
        278: " !,./:;I[\\]ft·",
        333: "()-`r{}“”„",
        355: '"',
        389: "*",
        469: "^",
        500: "Jcksvxyz",
        584: "+<=>~×",
        611: "FTZ",
        667: "&ABEKPSVXY",
        722: "CDHNRUw",
        778: "GOQ",
        833: "Mm",
        889: "%",
        944: "W",
        1000: "@…—",
    }.items()
    for letter in letters
}
# Each with its code in ZapfDingbats, and its width.
_SIGNS = {
    "♣": (168, 776),
    "♦": (169, 595),
    "♥": (170, 694),
    "♠": (171, 626),
    "▲": (115, 892),
    "▼": (116, 892),
    "→": (213, 838),
    "✓": (51, 755),
    "✗": (55, 571),
}


def can_spell(words: str) -> bool:
    return all(map(_is_in_a_font, unicodedata.normalize("NFC", words)))


def lettered(words: str) -> tuple[str, float]:
    """The operators that show `words` at size 1, and their width."""
    runs, width = [], 0
    letters = "".join(map(_nearest, unicodedata.normalize("NFC", " ".join(words.split()))))
    for are_signs, run in groupby(letters, _SIGNS.__contains__):
        text = "".join(run)
        if are_signs:
            runs.append(f"/Signs 1 Tf<{bytes(_SIGNS[sign][0] for sign in text).hex()}>Tj")
            width += sum(_SIGNS[sign][1] for sign in text)
        else:
            runs.append(f"/Letters 1 Tf<{text.encode('cp1252').hex()}>Tj")
            width += sum(_WIDTHS.get(_unaccented(letter), _USUAL_WIDTH) for letter in text)
    return "".join(runs), width / 1000


def _is_in_a_font(letter: str) -> bool:
    return letter in _SIGNS or bool(letter.encode("cp1252", "ignore"))


def _unaccented(letter: str) -> str:
    found = re.match(r"LATIN (SMALL|CAPITAL) LETTER (\w) WITH", unicodedata.name(letter, ""))
    if not found:
        return letter
    return found[2].lower() if found[1] == "SMALL" else found[2]


def _nearest(letter: str) -> str:
    if unicodedata.category(letter) in ("Mn", "Cf"):  # these take no room of their own
        return ""
    return next(filter(_is_in_a_font, (letter, _unaccented(letter))), "?")
