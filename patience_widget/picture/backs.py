"""The designs on the backs of the cards."""

import cmath
import math


def sun() -> str:
    """It has twelve rays."""
    # One path, as a browser pays for each transform on every frame.
    corners = (
        cmath.rect(radius, math.radians(30 * ray - 90 + turn))
        for ray, reach in enumerate((50, 36, 31, 36, 31, 36) * 2)
        for radius, turn in ((17, -11), (reach, 0), (17, 11))
    )
    rays = "".join(
        f"{' M'[at % 3 == 0]}{50 + corner.real:.1f} {70 + corner.imag:.1f}"
        for at, corner in enumerate(corners)
    )
    disc = '<circle cx="50" cy="70" r="9.5"/>'
    filled = f'<g fill="#e3b23c" stroke="none">{disc}<path d="{rays}"/></g>'
    return _framed("#27427c", "#e3b23c", f'<circle cx="50" cy="70" r="13.5"/>{filled}')


def lattice() -> str:
    rows = "".join(
        f"M10 {y}" + f"l10 {step} 10 {-step}" * 4 for y in range(20, 140, 20) for step in (10, -10)
    )
    return _framed("#a3212d", "#fbe3d6", f'<path d="{rows}"/>')


def waves() -> str:
    rows = "".join(f"M10 {y}q5-9 10 0" + "t10 0" * 7 for y in range(20, 130, 10))
    return _framed("#11636b", "#bfe8e4", f'<path d="{rows}"/>')


def _framed(ground: str, ink: str, pattern: str) -> str:
    return (
        f'<use href="#@paper"/><rect x="5" y="5" width="90" height="130" rx="5" fill="{ground}"/>'
        f'<g fill="none" stroke="{ink}" stroke-width="1.3">'
        f'<rect x="9.5" y="9.5" width="81" height="121" rx="2"/>{pattern}</g>'
    )
