"""Numbers and flags that were typed as text."""

import re

from ..engine.characters import plain
from ..engine.dealing import LAST_DEAL, LAST_MICROSOFT_DEAL, MICROSOFT, DealNumber
from ..engine.errors import BadValue, did_you_mean, quoted, whole_number

_DEAL_NUMBER = re.compile(r"(?:# ?)?(?:[0-9]+|[0-9]{1,3}(?:[ ,_'][0-9]{3})+)")
_MICROSOFT = re.compile(r"(?i)^(?:# ?)?(?:ms|microsoft)[ -]?")
_CONSTANTS = {"true": True, "false": False, "none": None}


def typed_value(value: object) -> object:
    """The number, flag or None that some text spells. Anything else is left as it is."""
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    if re.fullmatch(r"[0-9]{1,30}(\.[0-9]+)?", word):
        return float(word) if "." in word else int(word)
    return _CONSTANTS.get(word, value)


def is_daily(seed: object) -> bool:
    return isinstance(seed, str) and plain(seed).lower() == "daily"


def deal_number(value: object) -> DealNumber:
    """From a number, or from text such as "15", "#15", "1,000,000" or "ms146692"."""
    if not isinstance(value, str):
        return whole_number("A deal number", value, 0, LAST_DEAL)
    text, is_microsofts = _MICROSOFT.subn("", plain(value))
    digits = re.sub(r"\D", "", text)
    if not _DEAL_NUMBER.fullmatch(text) or len(digits) > 20:
        advice = did_you_mean(value, ["daily"]) if text.lower() != "daily" else ""
        raise BadValue(
            f"A deal number is a whole number of 1 to 20 digits, not {quoted(value)}.{advice}"
        )
    if is_microsofts:
        number = whole_number("A Microsoft deal number", int(digits), 1, LAST_MICROSOFT_DEAL)
        return f"{MICROSOFT}{number}"
    return int(digits)
