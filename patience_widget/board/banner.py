"""What the board says when a game has been won or has come to a stop."""

from ..engine.errors import counted
from ..engine.position import Position
from ..words.narration import early_goal
from .wire import Json


def banner(position: Position, moves: int, stuck: bool, playing_on: bool) -> Json | None:
    total, out = position.table.size, position.cards_out()
    clear = f"{early_goal(position.table).capitalize()} is clear"
    if out == total:
        return _banner(
            "won", "You won!", f"All {total} cards are out, in {counted(moves, 'move')}."
        )
    if position.is_won() and stuck:
        text = f"{clear}, and the game ends with {out} of {total} cards out."
        return _banner("won", "You won!", text)
    if position.is_won() and not playing_on:
        text = f"{clear}, in {counted(moves, 'move')}."
        return _banner("won", "You won!", text, f"Play on for all {total}")
    if stuck:
        text = f"No line of play gets any further. It ends with {out} of {total} cards out."
        return _banner("stuck", "Stuck", text)
    return None


def _banner(kind: str, title: str, text: str, play_on: str | None = None) -> Json:
    return {"kind": kind, "title": title, "text": text, "playOn": play_on}
