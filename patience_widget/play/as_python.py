"""Python that rebuilds rules or a game. Users' text goes in only through `repr`."""

from __future__ import annotations

from ..engine.legality import broken_clause
from ..engine.rules import RuleSet
from ..formats.notation import move_texts
from ..formats.positions import write_piles
from ..formats.rule_lines import departures, write_rules
from .game import Game, saved_of


def rules_code(rules: RuleSet) -> str:
    named, fields = departures(rules)
    changes = ", ".join(f"{name}={value!r}" for name, value in fields.items())
    if not named:
        return f"pw.Rules({changes})"
    return f"pw.GAMES[{named.name!r}]" + (f".replace({changes})" if changes else "")


def game_code(game: Game) -> str:
    """One line that sets `game` to a game like this, redo line included. It needs only `pw`."""
    rules, (seed, dealt, entries, cursor, shuffles) = game.rules, saved_of(game)
    if shuffles is not None:
        return f"game = pw.Game.parse({game.to_text()!r})"
    made, undone = " ".join(move_texts(entries[:cursor])), " ".join(move_texts(entries[cursor:]))
    # An old file may hold a move that only `parse` takes.
    can_play = not any(broken_clause(entry.before, entry.shift) for entry in entries)
    if seed is not None and can_play and not undone:
        named, fields = departures(rules)
        first = repr(rules.name) if named and not fields else rules_code(rules)
        return f"game = pw.Game({first}, seed={seed!r})" + (
            f"; game.play({made!r})" if made else ""
        )
    lines = [*write_rules(rules), *(write_piles(dealt) if seed is None else [f"deal: {seed}"])]
    lines += [f"{label}: {line}" for label, line in (("moves", made), ("undone", undone)) if line]
    text = "\n".join(lines)
    return f"game = pw.Game.parse({text!r})"
