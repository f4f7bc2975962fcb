"""Python for the browser: Pyodide, the libraries, and the lock file that lists them."""

from __future__ import annotations

import base64
import hashlib
import json
import shutil
import sys
import tarfile
import urllib.request
from pathlib import Path

from .steps import HERE, BuildError, cached, digest, run
from .wheel import build_wheel

# The version that jupyterlite-pyodide-kernel, in requirements.txt, was made for.
PYODIDE = "314.0.8"
_PYTHON = "3.14"
_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
_ARCHIVE = f"pyodide-{PYODIDE}.tgz"
_ADDRESS = f"https://registry.npmjs.org/pyodide/-/{_ARCHIVE}"
_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_LIBRARIES = HERE / "browser-requirements.txt"
LOCK = "pyodide-lock.json"
# Browsers keep files by their address, so each version of Pyodide has its own.
FOLDER = f"pyodide-{PYODIDE}"


def add_runtime(site: Path) -> dict[str, Path]:
    """Returns the wheels, by name."""
    pyodide = cached("pyodide", _SHA512, _fetch_pyodide)
    libraries = cached("libraries", digest(_PYTHON, _LIBRARIES), _fetch_libraries)
    folder = site / FOLDER
    folder.mkdir()
    for file in [*(pyodide / name for name in _FILES), *libraries.glob("*.whl")]:
        shutil.copyfile(file, folder / file.name)
    info = json.loads((pyodide / LOCK).read_bytes())["info"]
    build_wheel(folder, f"pyemscripten_{info['abi_version']}_{info['arch']}")

    wheels = {_name(file): file for file in sorted(folder.glob("*.whl"))}
    packages = {name: _lock_entry(file) for name, file in wheels.items()}
    (folder / LOCK).write_text(json.dumps({"info": info, "packages": packages}), encoding="utf-8")
    return wheels


def _name(wheel: Path) -> str:
    return wheel.name.split("-")[0].lower().replace("_", "-")


def _lock_entry(wheel: Path) -> dict[str, object]:
    """Each page names all the packages that it loads, so none needs to name another."""
    return {
        "name": _name(wheel),
        "version": wheel.name.split("-")[1],
        "file_name": wheel.name,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "depends": [],
        "imports": [],
    }


def _fetch_pyodide(folder: Path) -> None:
    print(f"Downloading Pyodide {PYODIDE}.", flush=True)
    archive = folder / _ARCHIVE
    if npm := shutil.which("npm"):  # which knows of any mirror or proxy that this network needs
        wanted = (f"pyodide@{PYODIDE}", "--pack-destination", folder)
        run("Downloading Pyodide", npm, "pack", *wanted, cwd=folder)
    else:
        try:
            with urllib.request.urlopen(_ADDRESS, timeout=60) as response:
                archive.write_bytes(response.read())
        except OSError as error:
            raise BuildError(f"Can't download {_ADDRESS}: {error}") from None
    if hashlib.sha512(archive.read_bytes()).digest() != base64.b64decode(_SHA512):
        raise BuildError(f"The download of {_ARCHIVE} is damaged: its checksum is wrong.")
    with tarfile.open(archive) as tar:
        for name in (*_FILES, LOCK):
            member = tar.extractfile(f"package/{name}")
            assert member
            (folder / name).write_bytes(member.read())


def _fetch_libraries(folder: Path) -> None:
    print("Downloading the libraries that run in the browser.", flush=True)
    pip = (sys.executable, "-m", "pip", "download", "--no-deps", "--requirement", _LIBRARIES)
    pure = ("--only-binary=:all:", "--platform=any", f"--python-version={_PYTHON}")
    run("Downloading the libraries", *pip, *pure, cwd=folder)
