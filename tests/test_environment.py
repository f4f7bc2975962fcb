import copy
import pickle
import random
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import patience_widget as pw

from .positions import WINS, cards_out
from .strategies import MECHANICS, house_rules
from .test_simulate import simulate


@pytest.mark.filterwarnings("error")
def test_gymnasiums_checker_passes_for_any_rules():
    dice = random.Random(5)
    for rules in [*MECHANICS, *(house_rules(dice) for _ in range(10))]:
        check_env(pw.make_env(rules), skip_render_check=True)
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


def test_a_picture_has_one_size_and_shows_no_hidden_card():
    env = gymnasium.make("Patience-v0", render_mode="rgb_array")
    env.reset(seed=6)
    first, guess = env.render(), env.unwrapped.view.sample()
    env.step(0)
    assert (first.dtype, first.ndim, first.shape[2]) == (np.uint8, 3, 3)
    assert env.render().shape == first.shape
    assert (env.render() != first).any()
    env.reset(options={"state": guess})
    assert (env.render() == first).all()


def test_an_episode_starts_from_a_state():
    env, state = pw.make_env("klondike"), pw.Game("klondike", 3).state.after("turn")
    env.reset(seed=3)
    by_playing = env.step(0)[0]
    observation, _ = env.reset(options={"state": state})
    assert all((observation[key] == by_playing[key]).all() for key in by_playing)
    env.step(0)
    assert env.game.state == state.after("turn")


def test_episodes_are_drawn_from_a_pool_until_it_is_replaced():
    def drawn(**first):
        env.reset(**first)
        return [(env.game.state, env.reset())[0] for _ in range(30)]

    turned = pw.Game("canfield", 9).state.after("turn")
    env = pw.make_env("canfield", deals=iter([4, turned]))
    assert set(drawn(seed=1)) == {pw.Game("canfield", 4).state, turned}
    assert drawn(seed=1) == drawn(seed=1) != drawn(seed=2)
    assert set(drawn(options={"deals": 3})) == {pw.Game("canfield", n).state for n in (1, 2, 3)}
    assert len(set(drawn(options={"deals": None}))) == 30
    assert env.spec.make().reset()


@pytest.mark.parametrize(
    ("reward", "total"),
    [("progress", 13), (lambda before, after: 2 * (len(before.reserve) - len(after.reserve)), 26)],
)
def test_progress_toward_canfields_goal_is_a_card_from_the_reserve(reward, total):
    env, (deal, moves) = pw.make_env("canfield", reward=reward), WINS["canfield"]
    env.reset(seed=deal)
    assert len(env.view.reserve) == 13
    rewards = [env.step(env.to_action(move))[1] for move in moves]
    assert (sum(rewards), rewards[-1], env.step(0)[1]) == (total, total / 13, 0)


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_a_vector_of_environments_plays_on_through_its_resets(mode):
    envs = gymnasium.make_vec("Patience-v0", 2, mode, rules="golf", reward="progress", deals=[5])
    first, _ = envs.reset(seed=1)
    observation, restarts, ended = first, 0, np.zeros(2, bool)
    for _ in range(120):
        observation, _, terminated, _, _ = envs.step(observation["action_mask"].argmax(axis=1))
        assert (observation["piles"][ended] == first["piles"][ended]).all()
        restarts, ended = restarts + ended.sum(), terminated
    envs.close()
    assert restarts >= 4


def test_a_copy_plays_on_by_itself():
    env = pw.make_env("canfield", reward="progress")
    env.reset(seed=6)
    env.step(0)
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env]
    masks = [[each.step(0)[0]["action_mask"].tolist() for _ in range(5)] for each in copies]
    assert masks[0] == masks[1] == masks[2]


@pytest.mark.parametrize(
    ("settings", "options", "message"),
    [
        ({"reward": "progres"}, {}, "Did you mean 'progress'"),
        ({"reward": lambda state: 1}, {}, "takes two states"),
        ({"reward": lambda before, after: None}, {}, "finite number, not None"),
        ({"deals": []}, {}, "deals is empty"),
        ({}, {"state": 15}, "takes a State"),
        ({}, {"state": pw.Game("corona", 1).state}, "position of corona, not of canfield"),
        ({}, {"deal": 1, "deals": 5}, "only one of"),
    ],
)
def test_mistakes_are_explained(settings, options, message):
    def start():
        env = pw.make_env("canfield", **settings)
        env.reset(options=options)
        env.step(0)

    with pytest.raises(pw.PatienceError, match=message):
        start()
