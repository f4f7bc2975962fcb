#!/usr/bin/env python3
"""Sets up all that a command needs, in .venv, and runs it.

python3 run.py play     open notebooks/play.ipynb in JupyterLab
python3 run.py test     run every test, in Chromium too
python3 run.py site     build a web site that plays with nothing installed
python3 run.py lint     run the linters and type checkers (needs Node)

Further arguments go to JupyterLab, pytest or the site's builder.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
KERNEL = "patience_widget/solver/kernel"
BUILT_FROM = (
    "pyproject.toml",
    "lite/requirements.txt",
    "build_backend/*.py",
    f"{KERNEL}/*.py",
    f"{KERNEL}/*.pxd",
)
REQUIREMENTS = {
    "lab": [".[lab,pandas,plot]"],
    "test": [".[test]"],
    "dev": [".[dev]"],
    "site": [".", "--requirement", "lite/requirements.txt"],
}
INCLUDED_IN = {"lab": ["test", "dev"], "test": ["dev"]}
# Each worker starts with one stretch of the tests, so few of them need a JupyterLab of their own.
SIDE_BY_SIDE = ["--numprocesses=logical", "--maxprocesses=4", "--dist=worksteal"]


def run(*command: str | Path) -> None:
    # With .venv first on the PATH, notebooks get its kernel.
    environment = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"}
    process = subprocess.Popen(command, cwd=ROOT, env=environment)
    while process.returncode is None:
        try:
            process.wait()
        except KeyboardInterrupt:  # the child gets Ctrl-C too, and decides when to stop
            continue
    if process.returncode:
        sys.exit(process.returncode)


def install(purpose: str) -> None:
    # Installing compiles the search kernel, so a change to that calls for another install.
    sources = sorted(file for pattern in BUILT_FROM for file in ROOT.glob(pattern))
    wanted = hashlib.sha256(b"".join(file.read_bytes() for file in sources)).hexdigest()
    stamps = [VENV / f"installed-{each}" for each in (purpose, *INCLUDED_IN.get(purpose, ()))]
    if any(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print(f"Installing into {VENV.name}; this takes a few minutes the first time.", flush=True)
    if not shutil.which("pip", path=BIN):
        run(sys.executable, "-m", "venv", VENV)
    run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", *REQUIREMENTS[purpose])
    stamps[0].write_text(wanted)
    # pip hides the warnings of a build.
    if (note := ROOT / KERNEL / "not_compiled.txt").exists():
        print("Hints and the solver will be slow, because", note.read_text(encoding="utf-8"))


def install_browser() -> None:
    if os.environ.get("CHROMIUM") or shutil.which("chromium"):
        return
    # Ubuntu has apt too, but its Chromium is a snap.
    release = Path("/etc/os-release")
    if IS_ROOT and release.exists() and "ID=debian" in release.read_text().splitlines():
        run("apt-get", "update", "-qq")
        # What Chromium recommends includes a printing service. Only its fonts are of use here.
        packages = ("chromium", "fonts-liberation")
        run("apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages)
    else:
        run(PYTHON, "-m", "playwright", "install", *["--with-deps"] * IS_ROOT, "chromium")


def play(arguments: list[str]) -> None:
    install("lab")
    # As the default page, the notebook also opens from the address that JupyterLab prints.
    options = ["--LabApp.default_url=/lab/tree/play.ipynb", *["--allow-root"] * IS_ROOT]
    run(PYTHON, "-m", "jupyterlab", "notebooks", *options, *arguments)


def test(arguments: list[str]) -> None:
    install("test")
    install_browser()
    # One process starts sooner for a few tests, and suits --pdb and -s.
    run(PYTHON, "-m", "pytest", *(arguments or SIDE_BY_SIDE))


def site(arguments: list[str]) -> None:
    install("site")
    run(PYTHON, "-m", "lite.build", *arguments)


def lint(arguments: list[str]) -> None:
    npm = shutil.which("npm") or sys.exit("Checking the TypeScript needs Node 20 or later.")
    install("dev")
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PYTHON, "-m", "mypy", "--strict")
    run(npm, "--prefix", "js", "ci", "--silent")
    run(npm, "--prefix", "js", "run", "check")


if __name__ == "__main__":
    commands = {command.__name__: command for command in (play, test, site, lint)}
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.exit("patience-widget needs Python 3.10 or later.")
    if len(sys.argv) < 2 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    commands[sys.argv[1]](sys.argv[2:])
