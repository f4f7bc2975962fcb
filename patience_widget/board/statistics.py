"""The statistics panel: figures for each game, and the earlier games one by one."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from ..engine.errors import counted
from ..engine.games import title
from ..play.record import Record
from ..play.rules import Rules
from .record_file import Entry
from .wire import Json

_NONE = "–"
_OUTCOMES = {"won": "Won", "stuck": "Stuck", "abandoned": "Given up"}


def statistics(entries: Sequence[Entry], playing: Rules, listed: int) -> Json:
    """The game on the table comes first, and the rest by when they were last played."""
    by_game = defaultdict[tuple[str, Rules], list[Entry]](list, {(playing.name, playing): []})
    for entry in reversed(entries):
        by_game[entry.result.rules.name, entry.result.rules].append(entry)
    latest = entries[::-1][:listed]
    return {
        "games": [(title(rules), _figures(each[::-1])) for (_, rules), each in by_game.items()],
        "earlier": [(entry.id, _name(entry), _details(entry)) for entry in latest],
        "hasMore": len(entries) > listed,
    }


def _figures(entries: Sequence[Entry]) -> list[tuple[str, str]]:
    record = Record(tuple(entry.result for entry in entries))
    wins = [game for game in record.games if game.outcome == "won"]
    runs = groupby(game.outcome == "won" for game in record.games)
    scores = [entry.vegas for entry in entries if entry.vegas is not None]
    return [
        ("Played", f"{len(entries):,}"),
        ("Won", f"{len(wins):,} ({len(wins) / len(entries):.0%})" if entries else "0"),
        ("Streak", str(record.streak)),
        ("Best streak", str(max((sum(run) for _, run in runs), default=0))),
        ("Best time", _time(min(game.seconds for game in wins)) if wins else _NONE),
        ("Fewest moves", str(min((game.moves for game in wins), default=_NONE))),
        ("Vegas score", f"{sum(scores):+,}".replace("-", "\N{MINUS SIGN}") if scores else _NONE),
    ]


def _name(entry: Entry) -> str:
    game = entry.result
    return title(game.rules) + ("" if game.seed is None else f", deal {game.seed}")


def _details(entry: Entry) -> str:
    game = entry.result
    parts = _OUTCOMES[game.outcome], counted(game.moves, "move"), _time(game.seconds), entry.day
    return " · ".join(parts)


def _time(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"
