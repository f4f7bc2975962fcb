"""Numbers and flags that were typed as text."""

import re

from ..engine.characters import plain
from ..engine.dealing import LAST_DEAL
from ..engine.errors import BadValue, quoted, whole_number

_DEAL_NUMBER = re.compile(r"(?:# ?)?(?:[0-9]+|[0-9]{1,3}(?:[ ,_'][0-9]{3})+)")
_CONSTANTS = {"true": True, "false": False, "none": None}


def typed_value(value: object) -> object:
    """The number, flag or None that some text spells. Anything else is left as it is."""
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    if re.fullmatch(r"[0-9]{1,30}(\.[0-9]+)?", word):
        return float(word) if "." in word else int(word)
    return _CONSTANTS.get(word, value)


def deal_number(value: object) -> int:
    """From a number, or from text such as "15", "#15" or "1,000,000"."""
    if not isinstance(value, str):
        return whole_number("A deal number", value, 0, LAST_DEAL)
    digits = re.sub(r"\D", "", text := plain(value))
    if not _DEAL_NUMBER.fullmatch(text) or len(digits) > 20:
        raise BadValue(f"A deal number is a whole number of 1 to 20 digits, not {quoted(value)}.")
    return int(digits)
