"""How results and errors name a set of rules."""

from ..engine.rules import differences
from ..play.rules import GAMES, Rules


def rules_name(rules: Rules) -> str:
    """A named game that has been changed says how, as in "canfield (turn=1)"."""
    changes = differences(rules, GAMES.get(rules.name, rules))
    settings = ", ".join(f"{name}={value!r}" for name, value in changes.items())
    return f"{rules.name} ({settings})" if changes else rules.name
