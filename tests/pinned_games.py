"""How each released game deals, plays, refuses and saves, through the public interface alone.

After adding a game, pin it with `python -m tests.pinned_games`, which never changes a pin.
"""

import dataclasses
import hashlib
import json
import random

import patience_widget as pw

from .positions import DATA

PINNED = DATA / "pinned_games.json"
DEALS = (0, 1, 15, 31_999, 32_000, 10**20 - 1)


def digest(lines):
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


def pick(dice, choices):
    """Python promises the numbers of `random()` for good, but not those of `choice`."""
    return choices[int(dice.random() * len(choices))]


def fields(rules):
    return json.loads(json.dumps(dataclasses.asdict(rules)))


def changes(rules):
    usual = fields(pw.Rules())
    return {name: value for name, value in fields(rules).items() if value != usual[name]}


def behaviour(name):
    dice, env = random.Random(name), pw.make_env(name)
    env.reset(seed=1)
    legal, refusals, files = [], [], []
    for number in DEALS[1:4]:
        game = pw.Game(name, number)
        for _ in range(80):
            state = game.state
            if not (moves := state.legal_moves()):
                break
            legal.append(" ".join(map(str, moves)))
            for _ in range(6):
                ends = pick(dice, env.pile_names), pick(dice, env.pile_names)
                refusals.append(str(state.why_not(pw.Move(*ends, pick(dice, (1, 1, 1, 2, 3))))))
            game.play(pick(dice, moves + 8 * [move for move in moves if move.target[0] == "F"]))
        if game.moves:
            game.undo()
        files.append(game.to_text())
    return {
        "rules": changes(pw.GAMES[name]),
        "deals": digest(str(pw.Game(name, number).state) for number in DEALS),
        "legal moves": digest(legal),
        "refusals": digest(refusals),
        "actions": digest(str(env.to_move(action)) for action in range(env.action_space.n)),
        "saved games": digest(files),
    }


def pinned():
    return json.loads(PINNED.read_text(encoding="utf-8"))


if __name__ == "__main__":
    old = pinned()
    pins = {
        "defaults": fields(pw.Rules()) | old["defaults"],
        "games": {name: behaviour(name) for name in pw.GAMES} | old["games"],
    }
    PINNED.write_text(json.dumps(pins, indent=1) + "\n", encoding="utf-8")
