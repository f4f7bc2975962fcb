"""The points at which a lesson can step into the running of a board."""

from ..engine.errors import IllegalMove
from ..engine.position import Position
from ..play.game import Game
from .requests import Request
from .wire import Json

LONGEST_NOTICE = 400  # a scene's notice is cut to this


class Director:
    """This one, which an ordinary board has, never steps in. All is called under the lock."""

    traits: tuple[str, ...] = ()  # more that the board's observers are told of
    keeps_cards = False  # whether the next game carries on with the cards on the table
    shows_all = False  # whether hidden cards show, whatever the board's option
    borrows_board = False  # whether the player's own game waits, unchanged, until it is done

    def directs(self, game: Game) -> bool:
        """Whether it stays when this game comes to the board."""
        return True

    def withheld(self, by_the_board: list[str]) -> list[str]:
        """What the player may not use."""
        return by_the_board

    def answer(self, action: str, request: Request) -> bool:
        """Sees each request first, and returns whether that is the end of it."""
        return False

    def refused(self, error: IllegalMove) -> None:
        """The player has asked for the obvious move, and there is none."""

    def moved(self) -> None:
        """The game has changed."""

    def pictures(self) -> list[Position]:
        """Any positions to show instead of the game's, one after another."""
        return []

    def amend(self, scene: Json) -> None:
        """The last word on a scene."""
