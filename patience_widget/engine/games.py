"""The named games, a row each. Files store changes from them, so none may change."""

import re

from .cards import ACE
from .errors import UnknownName, did_you_mean, listed, quoted
from .rules import RuleSet

_CANFIELD = RuleSet(
    name="canfield",
    gaps="reserve-or-tableau",
    last_cards="singly",
    bases_compulsory=True,
    win="reserve",
    scoring="casino",
)
_CLASSIC = RuleSet(name="canfield-classic", refill="reserve", build_on_base=False, scoring="casino")
_CORONA = RuleSet(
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
_VARIANT = RuleSet(movable="pile-or-card", refill="reserve", scoring="casino")
_KLONDIKE = RuleSet(
    name="klondike",
    reserve=0,
    piles=7,
    depth="staircase",
    face_down=True,
    wrap=False,
    gaps="kings",
    base_rank=ACE,
    take_back=True,
)
_FAMILIES = {
    "Canfields": (
        _CANFIELD,
        _CLASSIC,
        _CLASSIC.replace(name="canfield-strict", movable="pile", gaps="waste"),
        _VARIANT.replace(name="superior-canfield", reserve_face_up=True, refill=None),
        _VARIANT.replace(name="rainfall", turn=1, redeals=2),
        _VARIANT.replace(name="rainbow", build="any-suit", turn=1, redeals=0),
        _VARIANT.replace(
            name="storehouse", build="same-suit", turn=1, redeals=2, base_rank=2, bases_dealt=True
        ),
        _VARIANT.replace(
            name="chameleon", reserve=12, piles=3, build="any-suit", turn=1, redeals=0
        ),
        _VARIANT.replace(name="double-canfield", packs=2, piles=5),
        _VARIANT.replace(
            name="american-toad",
            packs=2,
            reserve=20,
            reserve_face_up=True,
            piles=8,
            build="same-suit",
            turn=1,
            redeals=1,
        ),
        _VARIANT.replace(
            name="variegated-canfield",
            packs=2,
            reserve_face_up=True,
            piles=5,
            wrap=False,
            redeals=2,
            base_rank=ACE,
            bases_dealt=True,
        ),
    ),
    "Coronas": (
        _CORONA,
        _CORONA.replace(name="corona-eight", duplicate_bases=False),
        _CORONA.replace(
            name="round-dozen",
            direction="down",
            refill="waste",
            bases_compulsory=False,
            foundations="up",
            lifts=False,
        ),
    ),
    "Klondikes": (_KLONDIKE, _KLONDIKE.replace(name="klondike-one", turn=1)),
    "Open games": (
        RuleSet(
            name="freecell",
            reserve=0,
            cells=4,
            piles=8,
            depth="all",
            deal_from="left",
            wrap=False,
            movable="supermove",
            redeals=0,
            base_rank=ACE,
        ),
    ),
}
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
}


def _plain(name: str) -> str:
    return re.sub(r"^the[\s_-]|[\s_-]", "", name.strip().lower())


NAMED_GAMES = {rules.name: rules for games in _FAMILIES.values() for rules in games}
_BY_PLAIN_NAME = {
    _plain(name): NAMED_GAMES[OTHER_NAMES.get(name, name)] for name in (*NAMED_GAMES, *OTHER_NAMES)
}


def find_game(name: object) -> RuleSet | None:
    """Letter case, spaces, hyphens and a leading "the" do not matter."""
    return _BY_PLAIN_NAME.get(_plain(name)) if isinstance(name, str) else None


def game_named(name: object) -> RuleSet:
    if rules := find_game(name):
        return rules
    advice = did_you_mean(name, [*NAMED_GAMES, *OTHER_NAMES])
    advice = advice or f" The games are {listed(NAMED_GAMES, 'and')}."
    if re.search(r"\.[a-z]+$", str(name)):
        advice = " To open a saved game, use Game.load(path)."
    raise UnknownName(f"There is no game called {quoted(name)}.{advice}")


def rules_of(game: RuleSet | str) -> RuleSet:
    return game if isinstance(game, RuleSet) else game_named(game)


def family(rules: RuleSet) -> str:
    named = (
        name for name, games in _FAMILIES.items() if label(rules) in (game.name for game in games)
    )
    return next(named, "House rules")


def label(rules: RuleSet) -> str:
    """The name of `rules`, marked if it is a named game that has been changed."""
    changed = (find_game(rules.name) or rules) != rules
    return f"{rules.name} (house rules)" if changed else rules.name


def title(rules: RuleSet) -> str:
    """The label as a heading."""
    if rules.name not in NAMED_GAMES:
        return rules.name
    words = label(rules).replace("-", " ")
    return words.title().replace("House Rules", "house rules").replace("Freecell", "FreeCell")
