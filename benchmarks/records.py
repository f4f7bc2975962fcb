"""Results for numbered deals, kept in a folder so that a long run can be stopped and carried on."""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

FIRST_DEAL = 200_001

Record = dict[str, Any]


def recorded(file: Path, deals: int, play: Callable[[int], Record]) -> list[Record]:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch()
    records = [json.loads(line) for line in file.read_text().splitlines()]
    for deal in range(FIRST_DEAL + len(records), FIRST_DEAL + deals):
        records.append({"deal": deal, **play(deal)})
        with file.open("a") as out:
            print(json.dumps(records[-1]), file=out)
    return records[:deals]
