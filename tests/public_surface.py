"""What programs may rely on, as plain data.

After adding a public name, pin it with `python -m tests.public_surface`, which never unpins one.
"""

import ast
import dataclasses
import inspect
import json
import sys

import traitlets

import patience_widget as pw
from patience_widget.engine.games import OTHER_NAMES

from .positions import DATA, WINS

PINNED = DATA / "public_names.json"
PROTOCOLS = ("__len__", "__iter__", "__getitem__", "__contains__", "__eq__", "__hash__", "__lt__")
NEVER_CONSTRUCTED = ("Hint", "Results", "State")
MISTAKES = {
    "an unknown game": lambda: pw.Game("chess"),
    "an unknown lesson": lambda: pw.lesson("chess"),
    "an unknown keyword": lambda: pw.Game(sed=1),
    "a bad value": lambda: pw.Game(seed=-1),
    "a bad trait": lambda: pw.Board(theme="green"),
    "a missing file": lambda: pw.Game.load(DATA / "missing"),
    "an illegal saved move": lambda: pw.Game.parse("game: canfield\ndeal: 15\nredeal"),
    "a checkpoint that is a folder": lambda: pw.simulate(checkpoint=DATA),
}


def samples():
    """One of each kind of object that a program can come to hold."""
    game, board = pw.Game("canfield", 15), pw.Board("canfield", WINS["canfield"][0])
    board.game.play(WINS["canfield"][1])
    state, lesson = game.state, pw.lesson("canfield")
    both = pw.compare("rainbow", 1, ["greedy", "random"], progress=False)
    diff, analysis = state.diff(state.after("turn")), pw.analyze(game, samples=1)
    return {
        "Board": board,
        "Board.record": board.record,
        "Board.record.games[0]": board.record.games[0],
        "Card": pw.Card("QD"),
        "Comparison": both,
        "Comparison.difference()": both.difference(),
        "GAMES": pw.GAMES,
        "Game": game,
        "Game.review()": game.review(),
        "Hint": game.hint(),
        "IllegalMove": pw.IllegalMove(),
        "LESSONS": pw.LESSONS,
        "Lesson": lesson.lesson,
        "LessonResult": lesson.result,
        "LessonResult.steps[0]": lesson.result.steps[0],
        "Move": pw.Move("turn"),
        "NotationError": pw.NotationError(),
        "PatienceError": pw.PatienceError(),
        "PlayerError": pw.PlayerError(),
        "Results": both["greedy"],
        "list(Results)[0]": next(iter(both["greedy"])),
        "Rules": game.rules,
        "Rules.diff()": game.rules.diff("corona"),
        "RulesForm": pw.RulesForm(),
        "Solution": pw.solve(game),
        "State": state,
        "State.diff()": diff,
        "State.diff().moved[0]": diff.moved[0],
        "State.steps()[0]": state.steps("turn")[0],
        "Step": lesson.lesson.steps[0],
        "View": pw.View(game),
        "View.rollouts()": pw.View(game).rollouts(),
        "analyze()": analysis,
        "analyze()[0]": analysis[0],
        "diagram()": pw.diagram(state),
        "gradebook()": pw.gradebook([]),
        "lesson()": lesson,
        "make_env()": pw.make_env(),
    }


def surface():
    found, objects = {}, samples()
    for name in pw.__all__:
        value = getattr(pw, name)
        if inspect.isclass(value):
            assert isinstance(objects[name], value)
            made = inspect.isfunction(value.__init__)
            maker = signature(value.__init__ if made else value.__new__, skip=1)
            found[name] = "value" if name in NEVER_CONSTRUCTED else maker
        else:
            found[name] = signature(value) if callable(value) else "value"
    for name, each in objects.items():
        found |= {f"{name}.{member}": what for member, what in members(each)}
        found |= {f"{name} is {base}": "yes" for base in bases(each)}
    for name, mistake in MISTAKES.items():
        try:
            mistake()
        except pw.PatienceError as error:
            found |= {f"the error for {name} is {base}": "yes" for base in bases(error)}
    found |= {f"GAMES[{name!r}]": pw.GAMES[name].name for name in (*pw.GAMES, *OTHER_NAMES)}
    return found | {f"LESSONS[{name!r}]": "lesson" for name in pw.LESSONS}


def is_ours(kind):
    return kind.__module__.startswith("patience_widget")


def bases(value):
    """The public classes that `isinstance` may ask about."""
    for kind in filter(is_ours, type(value).__mro__):
        for base in kind.__bases__:
            if is_ours(base):
                yield from [base.__name__] * (getattr(pw, base.__name__, None) is base)
            else:
                standard = (b for b in base.__mro__ if b.__module__ == "builtins")
                yield from {b.__name__ for b in (base, *standard)} - {"object", "Generic"}


def members(value):
    kind = type(value)
    theirs = {name for base in kind.__mro__ if not is_ours(base) for name in vars(base)}
    names = {name for base in filter(is_ours, kind.__mro__) for name in vars(base)}
    names |= set(getattr(value, "__dict__", ())) - theirs
    if isinstance(value, traitlets.HasTraits):
        names -= theirs  # a widget has these whether or not we override them
    for name in sorted(names):
        member = inspect.getattr_static(value, name)
        if name in PROTOCOLS and member is not None:
            yield name, "protocol"
        elif name[0] == "_":
            continue
        elif isinstance(member, traitlets.TraitType):
            fixed = member.read_only or isinstance(getattr(member, "_write", None), str)
            usual = member.default_value
            default = f" = {usual!r}" if isinstance(usual, str | int | float) else ""
            yield name, "read-only trait" if fixed else f"trait{default}"
        elif not isinstance(member, property) and inspect.isroutine(getattr(value, name)):
            yield name, signature(getattr(value, name))
        else:
            yield name, "value"
    if hasattr(value, "_fields"):  # a longer tuple would no longer unpack
        yield "_fields", " ".join(value._fields)
    if dataclasses.is_dataclass(value):
        yield from ((f"{each.name} as a field", "yes") for each in dataclasses.fields(value))


def signature(function, skip=0):
    if not inspect.isfunction(inspect.unwrap(getattr(function, "__func__", function))):
        return "(*args)"
    parameters = [
        each.replace(annotation=each.empty, default=_literal(each.default))
        for each in list(inspect.signature(function).parameters.values())[skip:]
        if each.name != "unknown"  # only there to be refused
    ]
    return str(inspect.Signature(parameters))


def _literal(default):
    plain = isinstance(default, str | int | float | tuple | None)
    return default if plain or default is inspect.Parameter.empty else ...


def keeps(new, old):
    """Whether code written for `old` works with `new`."""
    if new is None or not (new[0] == old[0] == "("):
        return new == old or (old, (new or "").split(" ")[0]) == ("read-only trait", "trait")
    (order, defaults, stars), (new_order, new_defaults, new_stars) = map(_parameters, (old, new))
    return (
        new_order[: len(order)] == order
        and stars <= new_stars
        and not ("*" in stars and new_order != order)
        and all(name in new_defaults for name in defaults)
        and all(new_defaults[name] == usual for name, usual in defaults.items() if usual)
        and all(usual for name, usual in new_defaults.items() if name not in defaults)
    )


def _parameters(text):
    """The positional names, each name's default or None, and which of * and ** it takes."""
    given = ast.parse(f"def f{text}: pass").body[0].args
    order = [each.arg for each in (*given.posonlyargs, *given.args)]
    defaults = [None] * (len(order) - len(given.defaults)) + given.defaults + given.kw_defaults
    names = order + [each.arg for each in given.kwonlyargs]
    stars = {star for star, there in (("*", given.vararg), ("**", given.kwarg)) if there}
    return order, {n: d and ast.unparse(d) for n, d in zip(names, defaults, strict=True)}, stars


def pinned():
    return json.loads(PINNED.read_text(encoding="utf-8"))


def broken(now, before):
    return {
        name: (old, now.get(name)) for name, old in before.items() if not keeps(now.get(name), old)
    }


if __name__ == "__main__":
    now = surface()
    if faults := broken(now, pinned()):
        sys.exit(f"Programs would stop working: {faults}")
    PINNED.write_text(json.dumps(now, indent=1, sort_keys=True) + "\n", encoding="utf-8")
