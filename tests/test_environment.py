import random
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import patience_widget as pw

from .positions import cards_out
from .strategies import MECHANICS, house_rules
from .test_simulate import simulate


@pytest.mark.filterwarnings("error")
def test_gymnasiums_checker_passes_for_any_rules():
    dice = random.Random(5)
    for rules in [*MECHANICS, *(house_rules(dice) for _ in range(10))]:
        check_env(pw.make_env(rules))
    check_env(gymnasium.make("Patience-v0", rules="corona", render_mode="ansi").unwrapped)


@pytest.mark.parametrize(
    "imports",
    [
        "import gymnasium, patience_widget; name = 'Patience-v0'",
        "import patience_widget, gymnasium; name = 'Patience-v0'",
        "import gymnasium; name = 'patience_widget:Patience-v0'",
    ],
)
def test_it_is_registered_whichever_is_imported_first(imports):
    code = (
        f"import sys; {imports};"
        "print(gymnasium.make(name, rules='klondike').unwrapped.rules.name, "
        "any(type(f).__module__.startswith('patience_widget') for f in sys.meta_path))"
    )
    said = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parent.parent)
    assert said.split() == [b"klondike", b"False"]


def test_a_broken_gymnasium_does_not_stop_the_package(tmp_path):
    (tmp_path / "gymnasium").mkdir()
    (tmp_path / "gymnasium" / "__init__.py").write_text("raise RuntimeError('broken')")
    code = f"import sys; sys.path.insert(0, {str(tmp_path)!r}); import patience_widget as pw\n"
    code += "try: pw.make_env()\nexcept RuntimeError as error: print(error)"
    said = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parent.parent)
    assert said.split() == [b"broken"]


def test_the_mask_is_the_legal_moves_and_the_observation_is_the_view():
    dice = random.Random(6)
    for number in range(60):
        env = pw.make_env(house_rules(dice), reward="cards")
        observation, info = env.reset(seed=number)
        state, total = pw.Game(env.rules, number).state, info["cards_out"]
        for _ in range(40):
            actions = np.flatnonzero(observation["action_mask"])
            moves = list(map(env.to_move, actions))
            assert sorted(map(str, moves)) == sorted(map(str, state.legal_moves()))
            assert list(map(env.to_action, moves)) == list(actions)
            if info["outcome"] != "playing":
                break
            observation, reward, _, _, info = env.step(action := dice.choice(actions))
            state, total = state.after(moves[list(actions).index(action)]), total + reward
        assert observation in env.observation_space
        assert (env.game.state, total) == (state, cards_out(state))
        for name, row in zip(env.pile_names, observation["piles"], strict=True):
            pile = pw.View(state).pile(name)[::-1]
            codes = [13 * "CSHD".index(card.suit) + card.rank if card else 53 for card in pile]
            assert list(row) == codes + [0] * (len(row) - len(pile))


def test_a_win_is_rewarded_once():
    env = pw.make_env("canfield")
    env.reset(options={"deal": 6})
    steps = [env.step(env.to_action(m)) for m in simulate("canfield", [6], "solver").game(6).moves]
    assert [step[1:4] for step in steps] == [(0, False, False)] * (len(steps) - 1) + [
        (1, True, False)
    ]
    assert env.step(0)[1:3] == (0, True)


def test_illegal_actions_change_nothing_until_the_episode_is_cut_short():
    env = pw.make_env("canfield")
    with pytest.raises(pw.PatienceError, match="reset"):
        env.step(0)
    env.reset(seed=6)
    illegal = np.argmin(env.action_masks())
    steps = [env.step(illegal) for _ in range(1000)]
    assert [step[3] for step in steps] == [False] * 999 + [True]
    assert steps[0][4]["illegal"]
    assert env.game.moves == ()
    for action in (-1, env.action_space.n, "turn"):
        with pytest.raises(pw.PatienceError, match="An action must be"):
            env.step(action)


def test_actions_keep_their_numbers():
    sizes = {name: pw.make_env(name).action_space.n for name in ("canfield", "corona", "klondike")}
    assert sizes == {"canfield": 172, "corona": 460, "klondike": 591}
    env = pw.make_env("canfield")
    env.reset(seed=1)
    moves = [str(env.to_move(action)) for action in (0, 1, 2, 3, 12, 14, 171)]
    assert moves == ["turn", "redeal", "W-F", "W-T1", "T1-F", "T1-T2x2", "T4-T3x13"]


def test_an_array_is_no_action():
    env = pw.make_env("canfield")
    env.reset(seed=1)
    with pytest.raises(pw.PatienceError, match="whole number"):
        env.step(np.array([1]))
