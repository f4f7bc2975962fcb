"""`Rules` and `GAMES`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ..engine.compiler import table_for
from ..engine.games import NAMED_GAMES, game_named, rules_of
from ..engine.rules import RuleSet
from ..formats.labelled_lines import read_labelled
from ..formats.rule_lines import read_rule_lines
from ..formats.solvitaire_rules import is_json, read_solvitaire_rules
from ..formats.text_lines import LONGEST_TEXT
from ..picture.vignettes import rules_page
from ..words.rule_differences import RuleDifferences
from ..words.rules_text import as_text
from ..words.summary import summary_row


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Rules(RuleSet):
    """A game of patience, as data. docs/house-rules.md describes each field.

    The name is only a label: rules that play alike are equal.
    """

    @staticmethod
    def parse(text: str) -> Rules:
        """Read a rules file of Solvitaire's, or the `game:` and `rules:` lines of our own."""
        if is_json(text):
            return public_rules(read_solvitaire_rules(text))
        lines = read_labelled(text, "A rules file", LONGEST_TEXT).settings
        return public_rules(read_rule_lines(lines.get("game"), lines.get("rules"), None))

    def describe(self) -> str:
        """The rules in full, as plain text. In a notebook they show themselves, with pictures."""
        return as_text(table_for(self))

    def diff(self, other: Rules | str) -> RuleDifferences:
        """The fields in which `other` differs, each with both values. It shows as a table."""
        return RuleDifferences(self, rules_of(other))

    def _repr_html_(self) -> str:
        return rules_page(table_for(self))


class Games(Mapping[str, Rules]):
    """Rules by name. Letter case, spaces, hyphens and a leading "the" do not matter."""

    def __init__(self) -> None:
        self._games = {name: Rules(**vars(rules)) for name, rules in NAMED_GAMES.items()}

    def __getitem__(self, name: str) -> Rules:
        return self._games[game_named(name).name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)

    def __repr__(self) -> str:
        return f"<GAMES: {', '.join(self)}>"

    def _repr_markdown_(self) -> str:
        rows = [summary_row(table_for(rules)) for rules in self.values()]
        lines = [list(rows[0]), ["---"] * len(rows[0]), *(row.values() for row in rows)]
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)


GAMES = Games()


def public_rules(rules: RuleSet) -> Rules:
    if rules.name in NAMED_GAMES and NAMED_GAMES[rules.name] == rules:
        return GAMES._games[rules.name]
    return rules if isinstance(rules, Rules) else Rules(**vars(rules))
