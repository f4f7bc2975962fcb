"""How two sets of rules differ, in words."""

from collections.abc import Iterator, Mapping

from ..engine.games import title
from ..engine.rules import RuleSet, differences, value_words
from ..engine.switches import SWITCHES
from .tables import html_table, text_table


class RuleDifferences(Mapping[str, tuple[object, object]]):
    """Each field in which two sets of rules differ, with its two values. It shows as a table."""

    def __init__(self, first: RuleSet, second: RuleSet) -> None:
        self._both, self._header = (first, second), ["", title(first), title(second)]
        self._values = {
            name: (value, getattr(second, name))
            for name, value in differences(first, second).items()
        }

    def __getitem__(self, name: str) -> tuple[object, object]:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def _rows(self) -> list[list[str]]:
        return [
            [SWITCHES[name].label, *(value_words(rules, name) for rules in self._both)]
            for name in self
        ] or [["These rules play alike.", "", ""]]

    def __repr__(self) -> str:
        return text_table(self._header, self._rows())

    def _repr_html_(self) -> str:
        return html_table(self._header, self._rows())
