"""What the board says when a game has been won or has come to a stop."""

from ..engine.cards import rank_name
from ..engine.errors import counted
from ..engine.position import Position
from ..words.narration import early_goal, goal_words
from .wire import Json


def banner(position: Position, moves: int, stuck: bool, playing_on: bool) -> Json | None:
    total, out = position.table.to_put_out, position.cards_out()
    clear = f"{early_goal(position.table).capitalize()} is clear"
    words = goal_words(position.table)
    if out >= total:
        return _banner("won", "You won!", f"{words.done}, in {counted(moves, 'move')}.")
    if position.is_won() and stuck:
        text = f"{clear}, and the game ends with {out} of {total} cards out."
        return _banner("won", "You won!", text)
    if position.is_won() and not playing_on:
        text = f"{clear}, in {counted(moves, 'move')}."
        return _banner("won", "You won!", text, f"Play on for all {total}")
    if stuck and position.table.mechanic == "clock":
        king = rank_name(position.table.ranks)
        text = f"The last {king} has turned up, with {total - out} cards to go."
        return _banner("stuck", "Not this time", text) | {"wasLuck": True}
    if stuck:
        ending = f"It ends with {out} of {total} cards {words.reached}."
        text = f"No line of play gets any further. {ending}"
        return _banner("stuck", "Stuck", text)
    return None


def _banner(kind: str, title: str, text: str, play_on: str | None = None) -> Json:
    return {"kind": kind, "title": title, "text": text, "playOn": play_on}
