"""All that a board keeps about the game that is on it."""

from __future__ import annotations

from ..engine.effects import Movement
from ..engine.errors import PatienceError
from ..engine.progress import is_stuck
from ..engine.real_deal import is_blank
from ..play.game import timeline_of
from ..play.real_timeline import RealTimeline
from ..solver.assist import finishing_shifts
from .actions import PlayerActions
from .background import Delivering, Job
from .banner import banner
from .card_updates import CardUpdates
from .coach import Coach
from .director import Director
from .light import Light
from .model import OPTIONS, BoardModel
from .permissions import PERMISSIONS
from .requests import Request
from .reviewer import Reviewer
from .teller import Teller
from .wire import Json

# A scene does not wait for more of the search for a way on than this.
_QUICK_SEARCH = 25


class Session:
    def __init__(
        self,
        board: BoardModel,
        director: Director,
        delivering: Delivering,
        earlier: Session | None = None,
    ) -> None:
        self._board, self._director = board, director
        self.game, self.timeline = board.game, timeline_of(board.game)
        kept = earlier._updates if earlier and director.keeps_cards else None
        self._updates: CardUpdates = CardUpdates(self.timeline, kept)
        self.actions = PlayerActions(self.game, self._updates.cards, director)
        self.coach = Coach(board, self.game, delivering)
        self.light = Light(board, self.timeline, delivering)
        self.reviewer = Reviewer(self.game, delivering)
        self.teller: Teller | None = None
        if isinstance(self.timeline, RealTimeline):
            self.teller = Teller(board, self.timeline, self._updates.cards)
        self.dealing = Job(delivering)  # of the next game, where its deal must be searched for
        self._changers = (self.light.rewinding, self.dealing)  # the jobs that will change the table
        self._jobs = (*self._changers, self.coach.job, self.light.judging, self.reviewer.job)
        self.as_given: list[Movement] | None = None  # the moves that it came to the board with
        self.deal_name = ""  # if it was picked for its date or its difficulty
        self.playing_on = False  # past a win
        self.wants_whole_list = False
        self.is_set_up = False  # whether the page has had this table's places
        self._shown_stuck = False
        self.judge()

    @property
    def working(self) -> bool:
        return any(job.running for job in self._jobs)

    def stop(self) -> None:
        self.coach.close()
        self.reviewer.stop()
        for job in self._jobs:
            job.cancel()

    def pause(self) -> bool:
        """Stop whatever would change the game unasked, and say whether there was any."""
        was_busy = self.coach.is_playing or any(job.running for job in self._changers)
        self.coach.give_way(0)
        for job in self._changers:
            job.cancel()
        return was_busy

    def moved(self) -> None:
        self.coach.moved()
        self.light.moved()

    def go_back_to_winnable(self) -> None:
        self.coach.close()
        self.light.go_back()

    def answer_pad(self, request: Request) -> None:
        if self.teller is None:
            raise PatienceError("This game knows its cards.")
        if self.coach.preview or request.get("action", str) == "correct":
            self.coach.close()
        self.teller.answer(request, self.actions.play_safe_cards)

    def open_play(self) -> None:
        """Make the automatic moves of a new deal, which are not the player's."""
        if self._board.auto_play:
            self.actions.play_safe_cards()
        self.as_given = self.timeline.entries[:]

    def option_changed(self, name: str, value: object) -> None:
        board = self._board
        if name == "auto_play" and value:
            self.actions.play_safe_cards()
        elif name == "show_winnable":
            self.light.judge()
        elif name == "peek":
            self.coach.close()
        elif name in PERMISSIONS and not value:
            if name in ("allow_hints", "allow_peek"):
                self.coach.close()
            board.peek &= board.allow_peek
            board.show_winnable &= board.allow_hints and board.allow_peek

    def was_played(self) -> bool:
        return self.timeline.entries != self.as_given or self._was_told()

    def is_unfinished(self) -> bool:
        position = self.timeline.position
        is_over = not position.cards_left() or (position.is_won() and not self.playing_on)
        return bool(self.timeline.entries or self._was_told()) and not is_over

    def _was_told(self) -> bool:
        """Whether any real card has been told, which is work that must not be lost."""
        return self.teller is not None and not is_blank(self.timeline.dealt)

    def judge(self) -> bool:
        """Finish the search for a way on, and say whether the last scene had it wrong."""
        self._verdict = self.timeline.position, bool(is_stuck(self.timeline.position))
        return self._verdict[1] != self._shown_stuck

    def scene(self) -> Json:
        board, timeline, position = self._board, self.timeline, self.timeline.position
        # The player goes on past a win by the button, or simply by moving.
        moved_on = timeline.cursor > 0 and timeline.entries[timeline.cursor - 1].before.is_won()
        self.playing_on = position.is_won() and (self.playing_on or moved_on)
        # The full verdict if it is in. Until then a quick one, or else the last.
        judged, stuck = self._verdict
        quick = None if judged is position else is_stuck(position, _QUICK_SEARCH)
        stuck = self._shown_stuck = stuck if quick is None else quick
        pictures = self._director.pictures() or [self.coach.shown]
        peek = board.peek or self._director.shows_all
        scene = self._updates.advance(pictures, self.wants_whole_list, peek)
        self.wants_whole_list = False
        if self.coach.preview:
            scene |= {"targets": {}, "stock": None, "clicks": {}}
        return {
            **scene,
            "dealName": self.deal_name,
            "review": self.reviewer.wire(),
            **self.coach.wire(self.reviewer.losing_move),
            **self.light.wire(),
            **(self.teller.wire() if self.teller else {}),
            "thinking": self.coach.is_thinking or any(job.running for job in self._changers),
            "hasWinToShow": self.light.verdict == "winnable" and position.cards_left() > 0,
            "status": "won" if position.is_won() else "stuck" if stuck else "playing",
            "banner": banner(position, timeline.cursor, stuck, self.playing_on),
            "canFinish": bool(finishing_shifts(position)),
            "options": {name: getattr(board, name) for name in OPTIONS} | {"peek": peek},
        }
