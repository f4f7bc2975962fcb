"""The optional libraries, each imported only when it is called for."""

from __future__ import annotations

import importlib
from typing import Any

from ..engine.errors import PatienceError

_EXTRAS = {
    "pandas": "pandas",
    "matplotlib": "plot",
    "gymnasium": "gym",
    "resvg_py": "png",
    "pillow": "gym",
}


class MissingExtra(PatienceError, ImportError):
    pass


def need(module: str) -> Any:
    library = module.partition(".")[0]
    try:
        importlib.import_module(library)
    except ImportError as error:
        if error.name not in (library, None):
            raise  # it is there but broken, and its own error says how
        library = {"PIL": "pillow"}.get(library, library)
        raise MissingExtra(
            f"This needs {library}, which is patience-widget's {_EXTRAS[library]!r} extra. "
            f"To install it, run: pip install {library} (in a notebook, %pip install {library})"
        ) from None
    return importlib.import_module(module)
