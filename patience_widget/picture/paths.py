"""SVG's paths and transforms, as PDF's operators. A point is a complex number."""

import cmath
import math
import re
from collections.abc import Iterator
from functools import lru_cache

_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?")
_COMMAND = re.compile(r"([A-DF-Za-df-z])([^A-DF-Za-df-z]*)")
_ARGUMENTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "A": 7}


def numbers(text: str) -> list[float]:
    return list(map(float, _NUMBER.findall(text)))


def operator(name: str, *values: float) -> str:
    # PDF has no exponents.
    return " ".join([*(f"{value:.5f}".rstrip("0").rstrip(".") for value in values), name]) + " "


def transform(text: str) -> str:
    steps = []
    for name, arguments in re.findall(r"(\w+)\(([^)]*)\)", text):
        first, *rest = numbers(arguments)
        if name == "rotate":
            turn, centre = cmath.rect(1, math.radians(first)), complex(*rest)
            shift = centre - centre * turn
            matrix = turn.real, turn.imag, -turn.imag, turn.real, shift.real, shift.imag
        else:
            matrix = {
                "translate": (1, 0, 0, 1, first, rest[0] if rest else 0),
                "scale": (first, 0, 0, rest[0] if rest else first, 0, 0),
            }[name]
        steps.append(operator("cm", *matrix))
    return "".join(steps)


def rounded_box(x: float, y: float, width: float, height: float, radius: float) -> str:
    if not radius:
        return operator("re", x, y, width, height)
    r, across, down = radius, width - 2 * radius, height - 2 * radius
    arc = f"a{r} {r} 0 0 1"
    return path(
        f"M{x + r} {y}h{across}{arc} {r} {r}v{down}{arc} {-r} {r}"
        f"h{-across}{arc} {-r} {-r}v{-down}{arc} {r} {-r}z"
    )


@lru_cache(maxsize=512)
def path(data: str) -> str:
    steps = []
    here = start = handle = 0j
    for letter, values in _commands(data):
        kind, origin = letter.upper(), here if letter.islower() else 0j
        points = [origin + complex(x, y) for x, y in zip(values[::2], values[1::2], strict=False)]
        if kind == "H":
            points = [complex(origin.real + values[0], here.imag)]
        elif kind == "V":
            points = [complex(here.real, origin.imag + values[0])]
        elif kind == "S":
            points.insert(0, 2 * here - handle)
        elif kind == "Q":
            control, end = points
            points = [(here + 2 * control) / 3, (end + 2 * control) / 3, end]
        elif kind == "A":
            points = list(_arc(here, origin + complex(*values[5:]), *values[:2], *values[3:5]))
        name = {"M": "m", "L": "l", "H": "l", "V": "l", "Z": "h"}.get(kind, "c")
        for first in range(0, max(len(points), 1), 3):
            pairs = ((point.real, point.imag) for point in points[first : first + 3])
            steps.append(operator(name, *(value for pair in pairs for value in pair)))
        here = points[-1] if points else start
        handle = points[-2] if kind in "CS" else here
        start = here if kind == "M" else start
    return "".join(steps)


def _commands(data: str) -> Iterator[tuple[str, list[float]]]:
    """With a letter for each, which SVG leaves out where it repeats."""
    for letter, arguments in _COMMAND.findall(data):
        if letter in "Zz":
            yield letter, []
            continue
        values, count = numbers(arguments), _ARGUMENTS[letter.upper()]
        for first in range(0, len(values), count):
            yield letter, values[first : first + count]
            letter = {"M": "L", "m": "l"}.get(letter, letter)


def _arc(start: complex, end: complex, *shape: float) -> Iterator[complex]:
    """Curves along an upright ellipse, each as its two handles and its end."""
    across, down, large, clockwise = shape
    # Squeezed to a circle, whose radius grows if it is too small to join the two.
    first, last = (complex(point.real / across, point.imag / down) for point in (start, end))
    half = (last - first) / 2
    side = 1j if large != clockwise else -1j
    centre = first + half + side * half * math.sqrt(max(1 / abs(half) ** 2 - 1, 0))
    spoke = first - centre
    angle = cmath.phase((last - centre) / spoke) % math.tau - (0 if clockwise else math.tau)
    count = math.ceil(abs(angle) / 1.6)
    turn, pull = cmath.rect(1, angle / count), 4j / 3 * math.tan(angle / count / 4)
    for _ in range(count):
        for point in (spoke * (1 + pull), spoke * turn * (1 - pull), spoke * turn):
            yield complex((centre + point).real * across, (centre + point).imag * down)
        spoke *= turn
