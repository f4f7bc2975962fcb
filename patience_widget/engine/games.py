"""Finding a game by its name, and naming it."""

import re

from .errors import UnknownName, listed, nearest, quoted
from .game_rows import FAMILIES
from .rules import RuleSet

OTHER_NAMES = {
    "demon": "canfield",
    "demon-thirteen": "canfield",
    "demon-13": "canfield",
    "classic-canfield": "canfield-classic",
    "strict-canfield": "canfield-strict",
    "corona-8": "corona-eight",
    "klondike-1": "klondike-one",
    "klondike-three": "klondike",
    "klondike-3": "klondike",
    "solitaire": "klondike",
    "klondike-draw-3": "klondike",
    "klondike-draw-three": "klondike",
    "klondike-draw-1": "klondike-one",
    "klondike-draw-one": "klondike-one",
    "dutchess": "duchess",
    "glenwood": "duchess",
    "thirteen-down": "eagle-wing",
    "wings": "eagle-wing",
    "russian": "russian-solitaire",
    "spider-4": "spider",
    "spider-four": "spider",
    "spider-4-suits": "spider",
    "spider-four-suits": "spider",
    "spider-solitaire": "spider",
    "one-suit-spider": "spider-one",
    "two-suit-spider": "spider-two",
    "four-suit-spider": "spider",
    "forty-and-8": "forty-and-eight",
    "sea-towers": "seahaven-towers",
    "idiots-delight": "aces-up",
    "spider-2": "spider-two",
    "spider-2-suits": "spider-two",
    "spider-two-suits": "spider-two",
    "spider-1": "spider-one",
    "spider-1-suit": "spider-one",
    "spider-one-suit": "spider-one",
    "napoleon-at-st-helena": "forty-thieves",
    "napoleon-at-saint-helena": "forty-thieves",
    "40-thieves": "forty-thieves",
    "big-forty": "forty-thieves",
    "le-cadran": "forty-thieves",
    "roosevelt-at-san-juan": "forty-thieves",
    "40-and-8": "forty-and-eight",
    "presidents-cabinet": "congress",
    "fortunes-favour": "fortunes-favor",
    "8-off": "eight-off",
    "seahaven": "seahaven-towers",
    "laying-siege": "beleaguered-castle",
    "sham-battle": "beleaguered-castle",
    "lovely-lucy": "la-belle-lucie",
    "fair-lucy": "la-belle-lucie",
    "midnight-oil": "la-belle-lucie",
    "bouquet": "flower-garden",
    "garden": "flower-garden",
    "three-peaks": "tri-peaks",
    "3-peaks": "tri-peaks",
    "triple-peaks": "tri-peaks",
    "gaps": "montana",
    "spaces": "montana",
    "idle-year": "accordion",
    "methuselah": "accordion",
    "tower-of-babel": "accordion",
    "broken-intervals": "calculation",
    "clock-patience": "clock",
    "sundial": "clock",
    "travellers": "clock",
    "travelers": "clock",
    "aces-high": "aces-up",
    "firing-squad": "aces-up",
    "mrs-mopp": "mrs-mop",
    "will-of-the-wisp": "will-o-the-wisp",
}


# Those that capitals alone do not give.
_TITLES = {
    "freecell": "FreeCell",
    "forecell": "ForeCell",
    "tri-peaks": "TriPeaks",
    "spider-one": "Spider, One Suit",
    "spider-two": "Spider, Two Suits",
    "will-o-the-wisp": "Will o' the Wisp",
    "fortunes-favor": "Fortune's Favor",
    "bakers-game": "Baker's Game",
    "bakers-dozen": "Baker's Dozen",
}
FIRST_GAMES = ("canfield", "corona")
_NEAR, _VERY_NEAR = 0.75, 0.85  # with the same first letter, and without


def _plain(name: str) -> str:
    words = name.strip().lower().replace("&", "and")
    return re.sub(r"^the[\s_-]|[\s_.,'\u2019()-]", "", words)


_ROWS = {rules.name: rules for games in FAMILIES.values() for rules in games}
_FAMILY_OF = {rules.name: family for family, games in FAMILIES.items() for rules in games}
NAMED_GAMES = {name: _ROWS[name] for name in (*FIRST_GAMES, *_ROWS)}
_BY_PLAIN_NAME = {
    _plain(name): NAMED_GAMES[OTHER_NAMES.get(name, name)] for name in (*NAMED_GAMES, *OTHER_NAMES)
}


def find_game(name: object) -> RuleSet | None:
    """Letter case, spaces, punctuation and a leading "the" do not matter."""
    return _BY_PLAIN_NAME.get(_plain(name)) if isinstance(name, str) else None


def game_named(name: object) -> RuleSet:
    if rules := find_game(name):
        return rules
    advice = f" Did you mean {listed(map(repr, near))}?" if (near := _near(name)) else ""
    advice = (
        advice
        or f" The games are canfield, corona and {len(NAMED_GAMES) - 2} more, which GAMES lists."
    )
    if re.search(r"\.[a-z]+$", str(name)):
        advice = " To open a saved game, use Game.load(path)."
    if re.search(r"(?im)^ *game ?:", str(name)):
        advice = " For a typed position, use State.parse(text), or add real=True for real cards."
    raise UnknownName(f"There is no game called {quoted(name)}.{advice}")


def _near(name: object) -> list[str]:
    """The game that `name` misspells or, failing that, a few that have it in their names."""
    if not isinstance(name, str):
        return []
    plain = re.sub("(solitaire|patience)$", "", _plain(name[:100]))
    alike = (each for each in _BY_PLAIN_NAME if each[0] == plain[:1])
    if close := nearest(plain, alike, _NEAR) or nearest(plain, _BY_PLAIN_NAME, _VERY_NEAR):
        return [_BY_PLAIN_NAME[close].name]
    return [each for each in NAMED_GAMES if len(plain) > 3 and plain in each.split("-")][:3]


def rules_of(game: RuleSet | str) -> RuleSet:
    return game if isinstance(game, RuleSet) else game_named(game)


def family(rules: RuleSet) -> str:
    return _FAMILY_OF.get(label(rules), "House rules")


def label(rules: RuleSet) -> str:
    """The name of `rules`, marked if it is a named game that has been changed."""
    changed = (NAMED_GAMES.get(rules.name) or find_game(rules.name) or rules) != rules
    return f"{rules.name} (house rules)" if changed else rules.name


def title(rules: RuleSet) -> str:
    """The label as a heading."""
    if rules.name not in NAMED_GAMES:
        return rules.name
    words = re.sub(
        r"(?<= )(And|In|A)(?= )", lambda word: word[0].lower(), rules.name.replace("-", " ").title()
    )
    return _TITLES.get(rules.name, words) + label(rules).removeprefix(rules.name)
