"""The Gymnasium environment. Only `make_env` and Gymnasium import this."""

from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..engine.cards import KING, PACK
from ..engine.compiler import table_for
from ..engine.dealing import LAST_DEAL, numbered_deal
from ..engine.effects import settled
from ..engine.errors import (
    BadValue,
    PatienceError,
    check_choice,
    check_keywords,
    quoted,
    whole_number,
)
from ..engine.masking import masked
from ..formats.move import Move
from ..formats.notation import to_move, to_shift
from ..play.game import Game
from ..play.rules import Rules
from ..solver.fair.referee import Referee
from .action_numbers import action_numbers
from .arguments import rules_argument
from .players import dice_for
from .view import PlayerState, View, view_of

Observation = Any  # a dict of arrays, which releases of Gymnasium type differently

_CODES = {card: code for code, card in enumerate(PACK, start=1)}  # 0 is no card
_UNSEEN = len(PACK) + 1


class PatienceEnv(gymnasium.Env[Observation, Any]):
    """One deal is an episode. docs/exploring.md describes the observations and actions."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        rules: str | Rules = "canfield",
        *,
        reward: Literal["win", "cards"] = "win",
        render_mode: str | None = None,
    ) -> None:
        check_choice("reward", reward, ("win", "cards"))
        check_choice("render_mode", render_mode, ("ansi", None))
        self._rules, self._reward, self.render_mode = rules_argument(rules), reward, render_mode
        self._table = table_for(self._rules)
        self._actions = action_numbers(self._table)
        self._shape = len(self._table.places), self._table.size
        self._started: Referee | None = None
        self._deal, self._over = 0, False
        self.action_space = spaces.Discrete(len(self._actions))
        self.observation_space = spaces.Dict(
            {
                "piles": spaces.Box(0, _UNSEEN, self._shape, np.int8),
                "base_rank": spaces.Box(int(not self._table.base_chosen), KING, (1,), np.int8),
                "redeals_left": spaces.Box(-1, self._table.redeals or 0, (1,), np.int16),
                "action_mask": spaces.MultiBinary(len(self._actions)),
            }
        )

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def pile_names(self) -> tuple[str, ...]:
        """The pile that each row of an observation's "piles" shows."""
        return tuple(self._table.places)

    @property
    def view(self) -> View:
        """The position as a player of `simulate` would get it."""
        referee = self._referee
        return view_of(masked(referee.position), self._player_state, referee.shifts)

    @property
    def game(self) -> Game:
        """A copy of the episode so far, hidden cards and all, to show on a board."""
        game = Game(self._rules, self._deal)
        game.play(to_move(self._table, shift) for shift in self._referee.shifts)
        return game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal `options["deal"]`, or else deal number `seed`, or else the next at random."""
        if not isinstance(options, dict | None):
            raise BadValue(f"options must be a dict such as {{'deal': 15}}, not {quoted(options)}.")
        check_keywords("reset's options", options or {}, ("deal",))
        seed = None if seed is None else whole_number("seed", seed, 0, LAST_DEAL)
        super().reset(seed=seed)
        number = (options or {}).get("deal", seed)
        if number is None:
            number = self.np_random.integers(2**63)
        self._deal = whole_number("A deal number", number, 0, LAST_DEAL)
        start = settled(numbered_deal(self._rules, self._deal))
        self._started, self._over, self._player_state = (
            Referee(start),
            False,
            PlayerState(dice_for(self._deal)),
        )
        observation = self._observation()
        return observation, self._info(observation, illegal=False)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that the mask rules out changes nothing, and sets `info["illegal"]`."""
        referee = self._referee
        shift = {self._actions.number(s): s for s in referee.legal}.get(self._number(action))
        out = referee.position.cards_out()
        if referee.outcome is None and shift:
            referee.play(shift)
        elif referee.outcome is None:
            referee.waste_move()
        if self._reward == "cards":
            reward = referee.position.cards_out() - out
        else:
            reward = referee.outcome == "won" and not self._over
        self._over = referee.outcome is not None
        ended, cut_short = referee.outcome in ("won", "lost"), referee.outcome == "looped"
        observation = self._observation()
        return observation, float(reward), ended, cut_short, self._info(observation, shift is None)

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action, under the name that masking libraries look for."""
        mask = np.zeros(len(self._actions), np.bool_)
        mask[[self._actions.number(shift) for shift in self._referee.legal]] = True
        return mask

    def to_move(self, action: int) -> Move:
        """The move that an action means here."""
        return self._actions.move(self._number(action), self._referee.position)

    def to_action(self, move: Move | str) -> int:
        """The action for a legal move. Raises IllegalMove for any other."""
        return self._actions.number(to_shift(self._referee.position, move))

    def render(self) -> Any:
        return str(self.view) if self.render_mode else None

    @property
    def _referee(self) -> Referee:
        if self._started is None:
            raise PatienceError("Nothing has been dealt yet: call reset() first.")
        return self._started

    def _number(self, action: object) -> int:
        return whole_number("An action", action, 0, len(self._actions) - 1)

    def _observation(self) -> Observation:
        position, piles = self._referee.position, np.zeros(self._shape, np.int8)
        for row, place in enumerate(self._table.places.values()):
            pile, unseen = position.piles[place], position.unseen[place]
            # Top card first, so that the card which can move is always in the same column.
            piles[row, : len(pile)] = [_CODES[c] for c in pile[unseen:][::-1]] + [_UNSEEN] * unseen
        redeals = -1 if position.redeals_left is None else position.redeals_left
        return {
            "piles": piles,
            "base_rank": np.array([position.base_rank], np.int8),
            "redeals_left": np.array([redeals], np.int16),
            "action_mask": self.action_masks().astype(np.int8),
        }

    def _info(self, observation: Observation, illegal: bool) -> dict[str, Any]:
        return {
            "action_mask": observation["action_mask"].copy(),
            "illegal": illegal,
            "outcome": self._referee.outcome or "playing",
            "cards_out": self._referee.position.cards_out(),
        }
