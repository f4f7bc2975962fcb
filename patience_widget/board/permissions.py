"""What a teacher has switched off. It binds the player on the page, and never a cell."""

from collections.abc import Collection

from .requests import Request

PERMISSIONS = ("allow_hints", "allow_peek", "allow_undo", "allow_picker")

_WORDS = {
    "hints": "Hints are",
    "peek": "Looking at hidden cards is",
    "undo": "Undo is",
    "picker": "Changing the game is",
    "auto": "Auto-play is",
    "finish": "Finish is",
    "dealing": "With real cards, choosing a deal is",
}
# What each action or option needs. Whatever says that a game is winnable has seen hidden cards.
_NEEDS = {
    **dict.fromkeys(("hint", "play_hint", "preview", "follow", "show_me"), ("hints",)),
    **dict.fromkeys(("undo", "redo", "restart", "go_to"), ("undo",)),
    **dict.fromkeys(("deal", "last_game", "open"), ("picker",)),
    **dict.fromkeys(("seed", "winnable_only", "difficulty"), ("picker", "dealing")),
    **dict.fromkeys(("gallery", "statistics", "reopen", "teach"), ("picker",)),
    **dict.fromkeys(("peek", "copy", "download"), ("peek",)),
    **dict.fromkeys(("back_to_winnable", "review"), ("hints", "peek", "undo")),
    **dict.fromkeys(("show_winnable", "show_win"), ("hints", "peek")),
    "auto_play": ("auto",),
    "finish": ("finish",),
}


def withheld(board: object) -> list[str]:
    return [name.removeprefix("allow_") for name in PERMISSIONS if not getattr(board, name)]


def hidden_controls(lacking: Collection[str]) -> list[str]:
    return [name for name, needs in _NEEDS.items() if any(need in lacking for need in needs)]


def forbidden(lacking: Collection[str], action: str, request: Request) -> str | None:
    """Why the player may not do this, if they may not."""
    needs = _NEEDS.get(request.get("name", str) if action == "option" else action, ())
    return next((f"{_WORDS[n]} switched off on this board." for n in needs if n in lacking), None)
