"""Telling whether a user's player is still the one that began a checkpoint.

A false alarm only costs time, since the saved deals are then played again and compared. So this
errs toward seeing a change.
"""

from __future__ import annotations

import hashlib
import inspect
import pickle
import site
import sys
import sysconfig
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

_PLAIN = (type(None), bool, int, float, complex, str, bytes, range, type(...))
# Where a class was written, and what Python caches on it, say nothing of what it does.
_BOOKKEEPING = {
    *("__dict__", "__doc__", "__firstlineno__", "__module__", "__slotnames__", "__weakref__"),
    *("__dataclass_fields__", "__dataclass_params__", "__annotations__", "_abc_impl"),
}


def fingerprint(player: object) -> dict[str, str]:
    """A digest for the player, and for each helper, variable and attribute that it can reach."""
    walk = _Walk()
    try:
        walk.name("player", player)
    except RecursionError:
        return {"player": ""}  # which matches nothing
    return walk.parts


class _Walk:
    def __init__(self) -> None:
        self.parts: dict[str, str] = {}
        self._met: dict[int, object] = {}  # holds each, so that its id is not used again

    def name(self, name: str, value: object) -> None:
        while name in self.parts:
            name += "'"
        self.parts[name] = ""
        self.parts[name] = hashlib.sha256(ascii(self._shape(value, name)).encode()).hexdigest()[:16]

    def _shape(self, value: Any, name: str) -> object:
        if type(value) in _PLAIN:
            return hex(value) if type(value) is int else value
        if isinstance(value, CodeType):
            constants = self._shape(value.co_consts, name)
            handlers = getattr(value, "co_exceptiontable", b"")
            return value.co_code, value.co_names, value.co_argcount, constants, handlers
        if isinstance(value, tuple):
            return [self._shape(each, name) for each in value]
        if isinstance(value, set | frozenset):
            return sorted(ascii(self._shape(each, name)) for each in value)
        if isinstance(value, ModuleType):
            return value.__name__
        if isinstance(value, FunctionType | type) and _is_library(_module_of(value)):
            # A library's decorator may hold the user's function.
            if not getattr(value, "__closure__", None):
                return value.__module__, value.__qualname__
        if id(value) in self._met:
            return "met before"
        self._met[id(value)] = value
        return self._inside(value, name)

    def _inside(self, value: Any, name: str) -> object:
        if isinstance(value, list):
            return self._shape(tuple(value), name)
        if isinstance(value, dict):
            return self._shape(tuple(value.items()), name)
        if isinstance(value, FunctionType):
            for variable, held in _variables(value):
                self.name(variable, held)
            return self._shape(value.__code__, name)
        if isinstance(value, partial):
            return self._shape((value.func, value.args, value.keywords), name)
        if isinstance(value, MethodType):
            return self._shape((value.__func__, value.__self__), name)
        if isinstance(value, property):
            return self._shape(value.fget, name)
        if isinstance(value, type):
            self._attributes(value.__name__, vars(value))
            return self._shape(value.__bases__, name)
        if not _is_library(type(value).__module__):
            slots = (s for kind in type(value).__mro__ for s in vars(kind).get("__slots__", ()))
            self._attributes(name, {slot: getattr(value, slot, None) for slot in slots})
            self._attributes(name, getattr(value, "__dict__", {}))
            return self._shape(type(value), name)
        for inner in ("__wrapped__", "func"):  # lru_cache, staticmethod, cached_property
            if callable(wrapped := getattr(value, inner, None)):
                return self._shape(wrapped, name)
        try:
            return hashlib.sha256(pickle.dumps(value, protocol=4)).hexdigest()
        except Exception:  # such as a lock or an open file
            return type(value).__qualname__

    def _attributes(self, owner: str, attributes: Any) -> None:
        for name, value in list(attributes.items()):
            if name not in _BOOKKEEPING:
                self.name(f"{owner}.{name}", value)


def _variables(function: FunctionType) -> Iterator[tuple[str, object]]:
    """The defaults, closure and globals of a function, with what it uses of the user's modules."""
    code = function.__code__
    positional = code.co_varnames[: code.co_argcount]
    yield from zip(reversed(positional), reversed(function.__defaults__ or ()), strict=False)
    yield from (function.__kwdefaults__ or {}).items()
    yield from vars(function).items()
    modules = []
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        try:
            modules.append(cell.cell_contents)
        except ValueError:  # not yet assigned
            continue
        yield name, cell.cell_contents
    if _is_library(_module_of(function)):
        return
    names = list(dict.fromkeys(_names(code)))
    used = {name: function.__globals__[name] for name in names if name in function.__globals__}
    yield from used.items()
    modules += [*used.values(), *(sys.modules.get(name) for name in names)]
    followed = set()
    for module in modules:
        if inspect.ismodule(module) and not _is_library(module.__name__) and module not in followed:
            followed.add(module)
            members = {name: vars(module)[name] for name in names if name in vars(module)}
            modules += members.values()
            yield from ((f"{module.__name__}.{name}", each) for name, each in members.items())


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _module_of(value: FunctionType | type) -> str | None:
    # A decorator copies `__module__` from the function that it wraps.
    return value.__module__ if isinstance(value, type) else value.__globals__.get("__name__")


@lru_cache(maxsize=1024)
def _is_library(module: str | None) -> bool:
    """Whether a module is installed, and so is not what the user is working on."""
    top = (module or "__main__").partition(".")[0]
    if top == "__main__":
        return False
    if (file := getattr(sys.modules.get(top), "__file__", None)) is None:
        return top in sys.stdlib_module_names
    folders = [sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages()]
    return top == "patience_widget" or any(Path(file).is_relative_to(each) for each in folders)
