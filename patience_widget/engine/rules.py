"""`RuleSet`: switches that have been checked."""

import dataclasses
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, TypeVar

from .conflicts import conflicts
from .errors import BadValue, check_choice, check_flag, check_keywords, quoted, whole_number
from .switches import FIELDS, MOST_PILES, SWITCHES, Switch, Switches

_LONGEST_NAME = 60
_values = attrgetter(*SWITCHES)
Same = TypeVar("Same", bound="RuleSet")


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class RuleSet(Switches):
    """The engine's form of `Rules`."""

    def __new__(cls: type[Same], *unnamed: object, **fields: object) -> Same:
        if unnamed:
            raise BadValue("Rules takes keywords only. The named games are in GAMES.")
        check_keywords("Rules", fields, FIELDS)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        name = self.name
        if not (isinstance(name, str) and name.isprintable() and 0 < len(name) <= _LONGEST_NAME):
            raise BadValue(
                f"name must be one line of 1 to {_LONGEST_NAME} characters, not {quoted(name)}."
            )
        for name, switch in SWITCHES.items():
            if (value := getattr(self, name)) is not getattr(Switches, name):
                object.__setattr__(self, name, _checked(name, switch, value))
        for conflict in conflicts(self):
            raise BadValue(conflict)

    def replace(self: Same, **changes: Any) -> Same:
        """These rules with some fields changed."""
        return dataclasses.replace(self, **changes)

    def __eq__(self, other: object) -> bool:
        return _values(self) == _values(other) if isinstance(other, RuleSet) else NotImplemented

    def __hash__(self) -> int:
        return hash(_values(self))

    def __repr__(self) -> str:
        changed = "".join(f", {k}={v!r}" for k, v in differences(self, RuleSet()).items())
        return f"Rules(name={self.name!r}{changed})"


def differences(rules: RuleSet, other: RuleSet) -> dict[str, object]:
    """The fields of `rules`, its name aside, that `other` does not share."""
    values = zip(SWITCHES, _values(rules), _values(other), strict=True)
    return {name: value for name, value, theirs in values if value != theirs}


def value_words(rules: RuleSet, name: str) -> str:
    value = getattr(rules, name)
    return (
        " ".join(map(str, value))
        if isinstance(value, tuple)
        else SWITCHES[name].words.get(value, str(value))
    )


def _checked(name: str, switch: Switch, value: object) -> object:
    if switch.takes_list and isinstance(value, tuple | list):
        if len(value) > MOST_PILES:
            raise BadValue(f"{name} lists more than {MOST_PILES} piles.")
        return tuple(whole_number(f"Each number of {name}", each, 0, 52) for each in value)
    if switch.numbers and switch.none_means:
        name = f"{name}, if not None ({switch.none_means}),"
        return value if value is None else _in_range(name, value, switch.numbers)
    if switch.numbers and not (switch.choices and isinstance(value, str)):
        return _in_range(name, value, switch.numbers)
    if switch.choices:
        check_choice(name + ", if not a number," * bool(switch.numbers), value, switch.choices)
    else:
        check_flag(name, value)
    return value


def _in_range(name: str, value: object, numbers: range) -> int:
    return whole_number(name, value, numbers[0], numbers[-1])
