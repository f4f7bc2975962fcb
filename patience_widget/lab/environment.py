"""The Gymnasium environment. Only `make_env` and Gymnasium import this."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..engine.compiler import table_for
from ..engine.dealing import LAST_DEAL
from ..engine.description import Shift
from ..engine.errors import (
    BadValue,
    PatienceError,
    check_choice,
    check_keywords,
    listed,
    quoted,
    whole_number,
)
from ..engine.masking import masked
from ..formats.move import Move
from ..formats.notation import to_move, to_shift
from ..picture.svg import draw
from ..play.diagrams import as_png
from ..play.game import Game, state_from
from ..play.optional_imports import need
from ..play.rules import Rules
from ..solver.fair.referee import Referee
from ..solver.rollout_tables import MoveLister
from .action_numbers import action_numbers
from .arguments import rules_argument
from .deals import Deal, GivenDeal, game_of, read_deal, read_deals, start_of
from .observations import Observation, Observer
from .players import dice_for
from .rewards import Reward, read_reward
from .view import PlayerState, View, view_of

_RENDER_MODES = ("ansi", "rgb_array")


class PatienceEnv(gymnasium.Env[Observation, Any]):
    """One deal is an episode. docs/exploring.md describes the observations and actions."""

    metadata = {"render_modes": list(_RENDER_MODES), "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        rules: str | Rules = "canfield",
        *,
        reward: Reward = "win",
        render_mode: str | None = None,
        deals: int | Iterable[GivenDeal] | None = None,
    ) -> None:
        check_choice("render_mode", render_mode, (*_RENDER_MODES, None))
        self._rules, self.render_mode = rules_argument(rules), render_mode
        self._reward, self._pool = read_reward(reward), self._read_pool(deals)
        self._table = table_for(self._rules)
        self._actions, self._observer = action_numbers(self._table), Observer(self._table)
        self._started: Referee | None = None
        self._deal: Deal = 0
        self._over, self._lister = False, MoveLister()
        self._legal: dict[int, Shift] = {}
        self.action_space = spaces.Discrete(len(self._actions))
        self.observation_space = self._observer.space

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
        game = game_of(self._rules, self._deal)
        game.play(to_move(self._table, shift) for shift in self._referee.shifts)
        return game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start from `options["deal"]` or `options["state"]`, if one is given.

        Otherwise it draws from the pool, which `options["deals"]` replaces. With no pool, it
        deals number `seed`, or else the next at random.
        """
        if not isinstance(options, dict | None):
            raise BadValue(f"options must be a dict such as {{'deal': 15}}, not {quoted(options)}.")
        check_keywords("reset's options", options := options or {}, ("deal", "state", "deals"))
        if len(given := [name for name, value in options.items() if value is not None]) > 1:
            raise BadValue(f"Give only one of the options {listed(map(repr, given), 'and')}.")
        seed = None if seed is None else whole_number("seed", seed, 0, LAST_DEAL)
        super().reset(seed=seed)
        if "deals" in options:
            self._pool = self._read_pool(options["deals"])
        if "state" in given:
            self._deal = read_deal(state_from(options["state"], "That option"), [self._rules])
        elif "deal" in given:
            self._deal = read_deal(options["deal"], [self._rules])
        elif self._pool:
            self._deal = self._pool[self.np_random.integers(len(self._pool))]
        else:
            self._deal = int(self.np_random.integers(2**63)) if seed is None else seed
        self._started, self._over = Referee(start_of(self._rules, self._deal), self._lister), False
        self._player_state = PlayerState(dice_for(self._deal))
        return self._report(self._started, illegal=False)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that the mask rules out changes nothing, and sets `info["illegal"]`."""
        referee = self._referee
        before, shift = referee.position, self._legal.get(self._number(action))
        if referee.outcome is None and shift:
            referee.play(shift)
        elif referee.outcome is None:
            referee.waste_move()
        observation, info = self._report(referee, illegal=shift is None)
        outcome, was_over = referee.outcome, self._over
        self._over = outcome is not None
        if was_over:
            reward = 0.0
        else:
            reward = self._reward(before, referee.position) if self._reward else outcome == "won"
        return observation, float(reward), outcome in ("won", "lost"), outcome == "looped", info

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action, under the name that masking libraries look for."""
        legal = self._observer.by_action(self._referee.legal)
        return np.array(self._observer.mask(legal), np.bool_)

    def to_move(self, action: int) -> Move:
        """The move that an action means here."""
        return self._actions.move(self._number(action), self._referee.position)

    def to_action(self, move: Move | str) -> int:
        """The action for a legal move. Raises IllegalMove for any other."""
        return self._actions.number(to_shift(self._referee.position, move))

    def render(self) -> Any:
        """The view as text for "ansi", and as rows of RGB pixels for "rgb_array"."""
        if self.render_mode != "rgb_array":
            return str(self.view) if self.render_mode else None
        png = as_png(draw(self._referee.position), zoom=1)
        return np.array(need("PIL.Image").open(BytesIO(png)).convert("RGB"))

    @property
    def _referee(self) -> Referee:
        if self._started is None:
            raise PatienceError("Nothing has been dealt yet: call reset() first.")
        return self._started

    def _read_pool(self, deals: object) -> Sequence[Deal]:
        return () if deals is None else read_deals(deals, [self._rules])

    def _number(self, action: object) -> int:
        return whole_number("An action", action, 0, len(self._actions) - 1)

    def _report(self, referee: Referee, illegal: bool) -> tuple[Observation, dict[str, Any]]:
        self._legal = self._observer.by_action(referee.legal)
        observation = self._observer.observe(referee.position, self._legal)
        return observation, {
            "action_mask": observation["action_mask"].copy(),
            "illegal": illegal,
            "outcome": referee.outcome or "playing",
            "cards_out": referee.position.cards_out(),
        }
