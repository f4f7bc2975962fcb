"""The named games."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from .cards import ACE
from .errors import UnknownGame, did_you_mean, listed, quoted
from .rules import Rules

_CANFIELD = Rules(
    name="canfield",
    gaps="reserve-or-tableau",
    last_cards="singly",
    bases_compulsory=True,
    win="reserve",
)
_CLASSIC = Rules(name="canfield-classic", refill="reserve", build_on_base=False)
_CORONA = Rules(
    name="corona",
    packs=2,
    reserve=0,
    piles=12,
    depth=3,
    deal_from="left",
    build="same-suit",
    direction="either",
    wrap=False,
    movable="card",
    turn=1,
    redeals=0,
    base_rank=ACE,
    bases_compulsory=True,
    foundations="up-and-down",
    lifts=True,
    layout="circle",
)


class Games(Mapping[str, Rules]):
    """Rules by name. Letter case, spaces and hyphens do not matter."""

    def __init__(self, *games: Rules) -> None:
        self._games = {rules.name: rules for rules in games}

    def __getitem__(self, name: str) -> Rules:
        key = "-".join(re.findall(r"[^\s_-]+", name.lower())) if isinstance(name, str) else ""
        if key not in self._games:
            advice = did_you_mean(key, self) or f" The games are {listed(self, 'and')}."
            raise UnknownGame(f"There is no game called {quoted(name)}.{advice}")
        return self._games[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)

    def __repr__(self) -> str:
        return f"<GAMES: {', '.join(self)}>"


GAMES = Games(
    _CANFIELD,
    _CLASSIC,
    _CLASSIC.replace(name="canfield-strict", movable="pile", gaps="waste"),
    _CORONA,
    _CORONA.replace(name="corona-eight", duplicate_bases=False),
)


def label(rules: Rules) -> str:
    """The name of `rules`, marked if it is a named game that has been changed."""
    changed = GAMES.get(rules.name, rules) != rules
    return f"{rules.name} (house rules)" if changed else rules.name


def title(rules: Rules) -> str:
    """The label as a heading."""
    if rules.name not in GAMES:
        return rules.name
    return label(rules).replace("-", " ").capitalize()
