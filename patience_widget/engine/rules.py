"""The switches that make one game differ from another. `compiler.py` says what each one does."""

import dataclasses
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from .cards import ACE, ALL_RANKS, KING, rank_name
from .errors import BadValue, check_choice, check_flag, check_keywords, quoted, whole_number

_LONGEST_NAME = 60
Same = TypeVar("Same", bound="RuleSet")


class Switch(NamedTuple):
    """What a field of the rules may hold, and how people are told of it."""

    label: str
    words: Mapping[Any, str]  # for its values; every one that is no number is here
    numbers: range = range(0)
    none_means: str = ""  # if it is a number that may be None

    @property
    def choices(self) -> tuple[str | None, ...]:
        return tuple(value for value in self.words if isinstance(value, str | None))


def _choice(default: object, label: str, words: Mapping[Any, str], *more: Any) -> Any:
    return field(default=default, metadata={"switch": Switch(label, words, *more)})


def _flag(default: bool, label: str) -> Any:
    return _choice(default, label, {True: "yes", False: "no"})


def _number(default: int, label: str, low: int, high: int, zero: str = "0") -> Any:
    return _choice(default, label, {0: zero}, range(low, high + 1))


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class RuleSet:
    """The engine's form of `Rules`. Files store changes from these defaults, so none may change."""

    name: str = field(default="house rules", compare=False)

    # The deal
    packs: int = _number(1, "Packs", 1, 4)
    reserve: int = _number(13, "Cards in the reserve", 0, 104, zero="no reserve")
    reserve_face_up: bool = _flag(False, "The whole reserve shows")
    cells: int = _number(0, "Cells", 0, 10, zero="none")
    piles: int = _number(4, "Piles", 1, 20)
    depth: int | str = _choice(
        1,
        "Cards dealt to a pile",
        {"staircase": "1, 2, 3 and so on", "all": "all there are"},
        range(1, 53),
    )
    face_down: bool = _flag(False, "Covered cards are dealt face down")
    deal_from: str = _choice("right", "Dealt from the", {"left": "left", "right": "right"})

    # The tableau
    build: str = _choice(
        "alternate-colors",
        "Piles build in",
        {"alternate-colors": "alternating colours", "same-suit": "suit", "any-suit": "any suit"},
    )
    direction: str = _choice(
        "down", "Direction of building", {"down": "down", "either": "up or down"}
    )
    wrap: bool = _flag(True, "A king goes on an ace")
    build_on_base: bool = _flag(True, "Base cards may be built on")
    movable: str = _choice(
        "run",
        "What may move",
        {
            "run": "any run",
            "pile": "whole pile",
            "pile-or-card": "pile or top card",
            "card": "one card",
            "supermove": "runs, as room allows",
        },
    )
    refill: str | None = _choice(
        None, "A gap is filled from the", {None: "–", "reserve": "reserve", "waste": "waste"}
    )
    gaps: str = _choice(
        "any",
        "A gap takes",
        {
            "any": "anything",
            "reserve-or-tableau": "waste only after the reserve",
            "waste": "waste only",
            "kings": "kings",
        },
    )

    # The stock
    turn: int = _number(3, "Cards in a turn", 1, 10)
    last_cards: str = _choice(
        "together", "The last cards turn", {"together": "together", "singly": "singly"}
    )
    redeals: int | None = _choice(
        None, "Redeals", {None: "any number", 0: "none"}, range(1001), "no limit"
    )

    # The foundations
    base_rank: int | None = _choice(
        None,
        "Foundations start with",
        {None: "the first card dealt", **{rank: f"{rank_name(rank)}s" for rank in ALL_RANKS}},
        range(ACE, KING + 1),
        "the first card dealt",
    )
    bases_dealt: bool = _flag(False, "Base cards are dealt out first")
    bases_compulsory: bool = _flag(False, "Base cards must go up")
    foundations: str = _choice(
        "up", "Foundations build", {"up": "up", "up-and-down": "aces up, kings down"}
    )
    duplicate_bases: bool = _flag(True, "A second ace or king starts a pile")
    lifts: bool = _flag(False, "Sequences lift whole")
    take_back: bool = _flag(False, "Cards come back from foundations")

    win: str = _choice(
        "all", "Won by", {"all": "getting every card out", "reserve": "emptying the reserve"}
    )
    scoring: str | None = _choice(None, "Score", {None: "none", "casino": "casino"})
    layout: str = _choice("rows", "Laid out in", {"rows": "rows", "circle": "a circle"})

    # Newer fields go here, and a file names them only if it needs them.
    vocabulary: str | None = _choice(
        None, "Piles are called", {None: "as suits the layout", "piles": "piles", "rays": "rays"}
    )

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
            object.__setattr__(self, name, _checked(name, switch, getattr(self, name)))
        for conflict in _conflicts(self):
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


SWITCHES: dict[str, Switch] = {
    each.name: each.metadata["switch"] for each in dataclasses.fields(RuleSet)[1:]
}
FIELDS = ("name", *SWITCHES)
FIRST_FIELDS = FIELDS[: FIELDS.index("layout") + 1]
_values = attrgetter(*SWITCHES)


def differences(rules: RuleSet, other: RuleSet) -> dict[str, object]:
    """The fields of `rules`, its name aside, that `other` does not share."""
    values = zip(SWITCHES, _values(rules), _values(other), strict=True)
    return {name: value for name, value, theirs in values if value != theirs}


def value_words(rules: RuleSet, name: str) -> str:
    value = getattr(rules, name)
    return SWITCHES[name].words.get(value, str(value))


def pile_sizes(rules: RuleSet) -> tuple[int, ...]:
    """How many cards the deal gives to each tableau pile."""
    if isinstance(rules.depth, int):
        return (rules.depth,) * rules.piles
    if rules.depth == "staircase":
        return tuple(range(1, rules.piles + 1))
    each, extra = divmod(max(_cards_after_reserve(rules), rules.piles), rules.piles)
    sizes = tuple(each + (pile < extra) for pile in range(rules.piles))
    return sizes if rules.deal_from == "left" else sizes[::-1]


def stock_size(rules: RuleSet) -> int:
    return _cards_after_reserve(rules) - sum(pile_sizes(rules))


def _cards_after_reserve(rules: RuleSet) -> int:
    bases = 4 * rules.packs if rules.bases_dealt else int(rules.base_rank is None)
    return 52 * rules.packs - bases - rules.reserve


def _checked(name: str, switch: Switch, value: object) -> object:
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


def _conflicts(rules: RuleSet) -> Iterator[str]:
    stock = stock_size(rules)
    if stock < 0:
        yield (
            f"reserve={rules.reserve}, piles={rules.piles} and depth={rules.depth!r} need "
            f"{52 * rules.packs - stock} cards, but packs={rules.packs} has {52 * rules.packs}."
        )
    for name in ("win", "refill"):
        if getattr(rules, name) == "reserve" and not rules.reserve:
            yield f"{name}='reserve' needs a reserve, but reserve=0."
    for name in ("gaps", "refill"):
        if getattr(rules, name) == "waste" and not stock:
            yield f"{name}='waste' needs a stock, but depth={rules.depth!r} deals every card."
    if rules.bases_dealt and rules.base_rank is None:
        yield "bases_dealt=True needs a base_rank, to know which cards to take out."
    if rules.foundations == "up-and-down" and (rules.base_rank != ACE or rules.bases_dealt):
        yield "foundations='up-and-down' needs base_rank=1 and bases_dealt=False."
    if not rules.duplicate_bases and (rules.foundations != "up-and-down" or rules.packs != 2):
        yield (
            "duplicate_bases=False needs packs=2 and foundations='up-and-down', "
            "or some cards would have no foundation."
        )
