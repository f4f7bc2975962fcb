"""Stands in for `ziglang` under Wine, which lacks the file locks that zig.exe needs.

Under Wine, as `python -m ziglang`, it leaves its arguments in the folder $ZIG_REQUESTS. On Linux
it serves that folder with the real Zig, which makes the same Windows binaries on any host.
"""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

FOLDER = Path(os.environ["ZIG_REQUESTS"])


def ask() -> int:
    draft = FOLDER / f"{time.time_ns()}.draft"
    draft.write_text(json.dumps([os.getcwd(), *sys.argv[1:]]))
    draft.rename(draft.with_suffix(".request"))
    while not draft.with_suffix(".status").exists():
        time.sleep(0.1)
    return int(draft.with_suffix(".status").read_text())


def for_linux(argument: str) -> str:
    drives = Path(os.environ["WINEPREFIX"], "dosdevices")
    argument = re.sub(r"[A-Z]:(?=\\)", lambda drive: str(drives / drive[0].lower()), argument)
    return argument.replace("\\", "/")


def serve() -> None:
    while FOLDER.exists():
        for request in FOLDER.glob("*.request"):
            place, *arguments = map(for_linux, json.loads(request.read_text()))
            done = subprocess.run([sys.executable, "-m", "ziglang", *arguments], cwd=place)
            request.write_text(str(done.returncode))
            request.rename(request.with_suffix(".status"))
        time.sleep(0.1)


if __name__ == "__main__":
    sys.exit(ask() if os.name == "nt" else serve())
