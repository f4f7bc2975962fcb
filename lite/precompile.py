"""Runs in Pyodide while the site is built, and packs the first page's Python as bytecode.

A browser would otherwise spend most of each visit's wait on compiling the same modules.
"""

import importlib
import marshal
import os
import sys
import sysconfig
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

_STDLIB = Path(os.__file__).parent
_PACKAGES = Path(sysconfig.get_path("purelib"))
_JUPYTER_ONLY = {"labextension", "nbextension", "__pycache__"}


def pack(archive: str, files: dict[str, bytes], used: set[str], optimize: int) -> None:
    """Modules that are not `used` stay as source, which is smaller."""
    with zipfile.ZipFile(archive, "w") as packed:
        for name, data in sorted(files.items()):
            if name in used and name.endswith(".py"):
                code = compile(data, name, "exec", dont_inherit=True, optimize=optimize)
                name, data = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            packed.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)


def imported_from(folder: Path) -> set[str]:
    files = (Path(getattr(module, "__file__", None) or "") for module in list(sys.modules.values()))
    return {str(file.relative_to(folder)) for file in files if file.is_relative_to(folder)}


def main() -> None:
    pw = importlib.import_module("host").pw
    if pw.KERNEL != "compiled":
        raise RuntimeError("Pyodide did not load the compiled kernel.")
    # These import what they need only now.
    pw.Board(autosave="game.patience").game.hint()
    pw.lesson("canfield")
    with zipfile.ZipFile(_STDLIB) as stdlib:
        files = {name: stdlib.read(name) for name in stdlib.namelist()}
    pack("stdlib.zip", files, imported_from(_STDLIB), optimize=2)
    files = {
        str(file.relative_to(_PACKAGES)): file.read_bytes()
        for file in _PACKAGES.rglob("*")
        if file.is_file() and _JUPYTER_ONLY.isdisjoint(file.parts)
    }
    pack("packages.zip", files, imported_from(_PACKAGES), optimize=0)


if __name__ == "__main__":
    main()
