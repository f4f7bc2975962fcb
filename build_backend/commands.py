"""The steps of setuptools that leave either a whole compiled kernel, or a note of why not."""

from __future__ import annotations

import os
import sys
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from setuptools import Extension
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

from . import compilers
from .kernel import DIRECTIVES, MODULES, PACKAGE, STABLE_ABI_MACROS, STABLE_ABI_SINCE

_FOLDER = Path(*PACKAGE.split("."))
_HAS_STABLE_ABI = (
    sys.implementation.name == "cpython"
    and sys.version_info >= STABLE_ABI_SINCE
    and not compilers.IS_FREE_THREADED
)

# `why_interpreted` shows this file, after "Hints and the solver are slow, because".
_NOTE = "not_compiled.txt"
_AGAIN = "install patience-widget again with pip's --force-reinstall --no-deps --no-cache-dir"
_AGAIN_IN_CLONE = "run `pip install -e .` again (or, if you use run.py, delete .venv and run that)"
_PURE = (
    "this copy was built with PATIENCE_WIDGET_PURE, which leaves out the compiled code. "
    "Unset that variable, then {again}."
)
_NO_HEADERS = (
    "this Python came without the headers that compiling them needs. "
    "Add those (on Debian and Ubuntu, `sudo apt install python3-dev`), then {again}."
)
_NO_COMPILER = "the install found no working C compiler. Add one, then {again}."
_FAILED = "compiling them failed ({error}). Set PIP_VERBOSE=1 to see why, and {again}."


def setup_arguments() -> dict[str, Any]:
    if compilers.is_pure():
        return {"cmdclass": {"build_py": BuildPure}}
    extensions = [
        Extension(
            f"{PACKAGE}.{name}",
            [str(_FOLDER / f"{name}.py")],
            define_macros=list(STABLE_ABI_MACROS.items()) if _HAS_STABLE_ABI else [],
            extra_compile_args=[] if os.name == "nt" else ["-O2", "-g0"],
        )
        for name in MODULES
    ]
    wheel = {"py_limited_api": "cp{}{}".format(*STABLE_ABI_SINCE)} if _HAS_STABLE_ABI else {}
    return {
        "ext_modules": extensions,
        "cmdclass": {"build_ext": BuildKernel},
        "options": {"bdist_wheel": wheel},
    }


class BuildPure(build_py):
    def run(self) -> None:
        super().run()
        note = _PURE.format(again=_AGAIN_IN_CLONE if self.editable_mode else _AGAIN)
        _leave_note(_FOLDER if self.editable_mode else self.build_lib / _FOLDER, note)


class BuildKernel(build_ext):
    _zig_cache: str | None = None

    def finalize_options(self) -> None:
        # Any Python may run a clone, and one without the stable ABI would crash on an .abi3.so.
        extensions: Any = self.distribution.ext_modules
        for extension in extensions:
            extension.py_limited_api = _HAS_STABLE_ABI and not (self.inplace or self.editable_mode)
        super().finalize_options()

    def run(self) -> None:
        folders = [self.build_lib / _FOLDER, *([_FOLDER] if self.inplace else [])]
        # A binary from an earlier build would hide the source, or even the new binary.
        for folder in folders:
            _clear(folder)
        if cause := self._try_to_compile():
            self.warn(f"Hints and the solver will be slow, because {cause}")
            for folder in folders:
                _leave_note(folder, cause)

    def _try_to_compile(self) -> str | None:
        from Cython.Build import cythonize

        again = _AGAIN_IN_CLONE if self.inplace else _AGAIN
        if not compilers.has_headers():
            return _NO_HEADERS.format(again=again)
        with_zig = not compilers.has_own_compiler()
        if with_zig and not (compilers.zig_target() and find_spec("ziglang")):
            return _NO_COMPILER.format(again=again)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
            self._zig_cache = cache if with_zig else None
            self.parallel = not with_zig  # whose first run builds a C library for the rest
            translated = cythonize(
                self.extensions, build_dir="build", compiler_directives=DIRECTIVES, force=True
            )
            for extension, in_c in zip(self.extensions, translated, strict=True):
                extension.sources = in_c.sources
            try:
                super().run()
            except compilers.BUILD_ERRORS as error:
                return _FAILED.format(error=_briefly(error), again=again)
        return None

    def build_extension(self, ext: Extension) -> None:
        if self._zig_cache:
            compilers.compile_with_zig(ext, Path(self.get_ext_fullpath(ext.name)), self._zig_cache)
        else:
            super().build_extension(ext)


def _briefly(error: Exception) -> str:
    """Some errors quote a whole command line, between its name and how it ended."""
    text = " ".join(str(error).split()).rstrip(".")
    return text if len(text) <= 100 else f"{text[:30]} ... {text[-60:]}"


def _clear(folder: Path) -> None:
    for name in (_NOTE, *(module + end for module in MODULES for end in EXTENSION_SUFFIXES)):
        (folder / name).unlink(missing_ok=True)


def _leave_note(folder: Path, cause: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _clear(folder)  # since compiled modules work only with each other
    (folder / _NOTE).write_text(cause, encoding="utf-8")
