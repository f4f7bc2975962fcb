"""What the player can ask a board to do to its game."""

from ..engine.cards import Card, a_rank, pretty
from ..engine.description import Shift
from ..engine.effects import Movement
from ..engine.errors import IllegalMove, PatienceError, whole_number
from ..engine.legality import legal_shifts
from ..engine.position import Position
from ..engine.untold import asked
from ..formats.move import Move
from ..formats.notation import place_named, to_move
from ..formats.pile_names import read_pile
from ..play.game import Game, timeline_of
from ..solver.assist import finishing_shifts, obvious_shifts, safe_shifts
from ..words.real_cards import tell_first
from ..words.refusals import refusal
from .director import Director
from .requests import Request
from .wire import TaggedCards


class PlayerActions:
    """One player's hands on one game."""

    def __init__(self, game: Game, cards: TaggedCards, director: Director) -> None:
        self._director = director
        self._game, self._timeline, self._cards = game, timeline_of(game), cards
        self._held_back: set[Card] = set()
        self._restarted_from: list[Movement] = []

    def move(self, request: Request) -> None:
        """Move cards to a target or, with none, to the obvious place."""
        position = self._timeline.position
        if asked(position):
            raise IllegalMove(tell_first(position))
        source, target = read_pile(request.get("source", str)), request.optional("target", str)
        place, size = place_named(position.table, source), request.optional("count", int)
        if size is not None:
            whole_number("count", size, 1, 999)
        tag = request.optional("card", int)
        if tag is not None and self._cards.tags[place][-(size or 1) :][:1] != [tag]:
            raise IllegalMove("That card has already moved")
        if target is None:
            try:
                move: Move | str = _obvious(position, place, size or 1)
            except IllegalMove as error:
                self._director.refused(error)
                raise
        elif (
            position.table.removes == "pairs"
            and target[0] != "F"
            and {source, target} <= position.table.places.keys()
        ):
            move = Move(source, target, pair=True)
        elif size:
            move = Move(source, target, size)
        else:
            longest = request.optional("most", bool) and _longest(position, place, target)
            move = longest or f"{source}-{read_pile(target)}"
        self._play([move])

    def stock(self) -> None:
        position = self._timeline.position
        is_redeal = position.table.gathers or (position.waste and not position.stock)
        self._play(["redeal" if is_redeal else "turn"])

    def finish(self) -> None:
        position = self._timeline.position
        line = finishing_shifts(position)
        if line is None:
            raise PatienceError(
                "The game can't finish itself yet: there are still choices to make."
            )
        self._play([to_move(position.table, shift) for shift in line])

    def go_to(self, move: int) -> None:
        self._timeline.go_to(whole_number("The move number", move, 0, len(self._timeline.entries)))

    def restart(self) -> None:
        self._held_back.clear()
        self._game.restart()
        self._restarted_from = self._timeline.entries[:1]

    def play_safe_cards(self) -> None:
        self._hold_back_undone_cards()
        position, held_back = self._timeline.position, self._held_back | self._taken_down()
        self._game.play(to_move(position.table, s) for s in safe_shifts(position, held_back))

    def _play(self, moves: list[Move | str]) -> None:
        self._hold_back_undone_cards()
        self._game.play(moves)
        self._restarted_from = []
        self._held_back -= _put_up(self._timeline.entries[-1]) if moves else set()

    def _taken_down(self) -> set[Card]:
        """The cards that have been moved off a foundation, which someone had a use for."""
        timeline, table = self._timeline, self._timeline.start.table
        entries = timeline.entries[: timeline.cursor] if table.takes_back else []
        return {e.before.piles[e.shift[0]][-1] for e in entries if e.shift[0] in table.foundations}

    def _hold_back_undone_cards(self) -> None:
        """A card that the player took back stays down until they put it up themselves."""
        timeline = self._timeline
        # A restart takes nothing back: it begins afresh.
        if timeline.cursor or timeline.entries[:1] != self._restarted_from:
            self._held_back.update(*map(_put_up, timeline.entries[timeline.cursor :]))


def _put_up(entry: Movement) -> set[Card]:
    shift, before, *_ = entry
    return set(before.moving(shift)) if shift.target in before.table.foundations else set()


def _obvious(position: Position, place: int, size: int) -> Move:
    table, pile = position.table, position.piles[place]
    if shift := obvious_shifts(position, legal_shifts(position)).get((place, size)):
        return to_move(table, shift)
    partners = (
        each for each in legal_shifts(position) if table.is_pair(each) and place == each.target
    )
    if size == 1 and (pair := next(partners, None)):
        return to_move(table, pair)
    if not pile and table.mechanic == "grid":
        raise IllegalMove(f"Nothing fits after {a_rank(table.ranks)}, or after another gap")
    if size > len(pile) - position.face_down(place):
        covered = size == 1 and pile and place in table.coverable
        refused = refusal(position, Shift(place, table.out_places[0])) if covered else None
        if refused and refused.clause:
            raise refused._replace(text=f"That card must wait: {refused.clause.sentence}").error()
        raise IllegalMove("There is no face-up card there to move")
    # The rule to cite is one that holds the cards where they are, or else the nearest miss.
    lead, others = pile[-size], [at for at in table.tableau if at != place]
    targets = others if place in table.foundations or size > 1 else []
    targets = sorted(targets, key=lambda at: not position.piles[at])
    targets += [at for at, _ in table.homes(position.base_rank)[lead]]
    targets += [] if table.foundation else table.out_places
    refusals = (refusal(position, Shift(place, at, size)) for at in targets)
    refused = next(filter(None, refusals), None)
    text = f"{pretty(lead)} has nowhere useful to go"
    if refused is None:
        raise IllegalMove(f"No gap takes {pretty(lead)}" if table.mechanic == "grid" else text)
    if refused.clause and len(refused.clause.sources) < len(table.specs) and not table.mechanic:
        text = f"{pretty(lead)} can't move: {refused.clause.sentence}"
    raise refused._replace(text=text).error()


def _longest(position: Position, place: int, target: str) -> Move | None:
    """The legal move of the most cards to a tableau pile."""
    table = position.table
    onto = table.places.get(read_pile(target))
    shifts = legal_shifts(position) if onto in table.tableau else []
    fitting = [shift for shift in shifts if shift[:2] == (place, onto)]
    return to_move(table, max(fitting)) if fitting else None
