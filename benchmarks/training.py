"""Trains MaskablePPO on a short pack, until it clearly beats random play on unseen deals.

pip install sb3-contrib
python -m benchmarks.training [MINUTES]
"""

from __future__ import annotations

import sys
import time
from typing import Any

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import patience_widget as pw

RULES = pw.GAMES["canfield"].replace(name="short canfield", ranks=6, reserve=8, piles=3, redeals=1)
TEST_DEALS, STEPS_A_ROUND, ENVIRONMENTS = 1000, 40_960, 16
CLEAR_LEAD = 0.10  # which the whole of the 95% interval must exceed


def features(observation: dict[str, Any]) -> Any:
    """The size of each pile, and the mask. A small network learns little from cards as numbers."""
    sizes = np.count_nonzero(observation["piles"], axis=1) / RULES.reserve
    parts = sizes, observation["redeals_left"], observation["action_mask"]
    return np.concatenate(parts, dtype=np.float32)


def with_features(env: gymnasium.Env[Any, Any]) -> gymnasium.Env[Any, Any]:
    space = gymnasium.spaces.Box(0, np.inf, features(env.observation_space.sample()).shape)
    return gymnasium.wrappers.TransformObservation(env, features, space)


def results_of(model: MaskablePPO, deals: range) -> pw.Results:
    env = pw.make_env(RULES)

    def agent(view: pw.View) -> pw.Move:
        # An observation has no hidden card, so any position that this view could be will do.
        observation, _ = env.reset(options={"state": view.sample()})
        # Drawn at random, as in training: always taking the likeliest action goes in circles.
        action, _ = model.predict(features(observation), action_masks=env.action_masks())
        return env.to_move(int(action))

    return pw.simulate(RULES, deals, agent, progress=False)


def main() -> None:
    torch.set_num_threads(1)
    deadline = time.process_time() + 60 * float(sys.argv[1] if sys.argv[1:] else 8)
    settings = {"rules": RULES, "reward": "progress", "deals": range(10**6, 10**7)}
    envs = make_vec_env(
        "Patience-v0", ENVIRONMENTS, seed=1, env_kwargs=settings, wrapper_class=with_features
    )
    model = MaskablePPO(
        "MlpPolicy", envs, learning_rate=1e-3, n_steps=128, batch_size=256, n_epochs=4, seed=1
    )
    # One set of deals says when to stop, and a fresh one gives the figure.
    trial_deals, final_deals = range(1, 201), range(1001, 1001 + TEST_DEALS)
    chance = pw.simulate(RULES, trial_deals, "random", progress=False)
    while time.process_time() < deadline:
        model.learn(STEPS_A_ROUND, reset_num_timesteps=False)
        trained = results_of(model, trial_deals)
        print(
            f"{model.num_timesteps:9,} steps, {time.process_time():4.0f} s: "
            f"{trained.win_rate:.1%} against {chance.win_rate:.1%}",
            flush=True,
        )
        if pw.Comparison({"random": chance, "PPO": trained}).difference().interval[0] > CLEAR_LEAD:
            break
    others = pw.compare(RULES, final_deals, ["random", "greedy"], progress=False)
    print(pw.Comparison({**others, "PPO": results_of(model, final_deals)}))


if __name__ == "__main__":
    main()
