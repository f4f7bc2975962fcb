"""Portraits of the jack, queen and king, in a panel 84 by 92 around the origin.

They wear the suit's colour, which they inherit as `currentColor`.
"""

PANEL = 'x="-42" y="-46" width="84" height="92" rx="5"'
_GOLD, _SKIN, _LINE, _CREAM = "#e3b23c", "#fbe3c8", "#3a2a22", "#fffaf0"


def _shape(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}"/>'


def _dots(radius: float, fill: str, *centres: tuple[float, float]) -> str:
    return "".join(f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>' for x, y in centres)


def _portrait(behind: str, in_front: str) -> str:
    return (
        f'<rect {PANEL} fill="{_GOLD}" opacity=".2"/>'
        f'<g stroke="{_LINE}" stroke-width=".9" stroke-linejoin="round" stroke-linecap="round">'
        + behind
        + _shape("M-36 46C-36 24-25 18-9 14H9C25 18 36 24 36 46Z", "currentColor")
        + _shape("M-5.5 4V14Q0 21 5.5 14V4Z", _SKIN)
        + _shape("M-12.5-21V-7C-12.5 3-6 9.5 0 9.5S12.5 3 12.5-7V-21Z", _SKIN)
        + _dots(1, _LINE, (-5.3, -9), (5.3, -9))
        + _shape("M-8.5-12.6q3-2 6-.4M8.5-12.6q-3-2-6-.4M0-8l-1.4 5.2h2.2", "none")
        + in_front
        + f'</g><rect {PANEL} fill="none" stroke="currentColor" stroke-width="1.2"/>'
    )


_JACK = _portrait(
    _shape("M-15-22C-19-10-20-2-16 4Q-12 7-8 4H8Q12 7 16 4C20-2 19-10 15-22Z", "#a8642c")
    + _shape("M6-28C12-42 26-45 36-41C32-31 22-25 10-24Z", _CREAM)
    + _shape("M10-26Q20-37 32-39.5", "none"),
    _shape("M-3.5 2.2q3.5 2.6 7 0", "none")
    + _shape("M-15-20C-29-24-18-36-1-35.5C14-35 22-27 15-20Z", "currentColor")
    + _shape("M-15.5-23Q0-27 15.5-23L14.5-17.5Q0-21-14.5-17.5Z", _GOLD)
    + _shape("M-24 19.5L-19 46H-24L-28.5 23ZM24 19.5L19 46H24L28.5 23Z", _GOLD)
    + _shape("M0 18L-7 11L-16 16L-9 24ZM0 18L7 11L16 16L9 24Z", _CREAM),
)
_QUEEN = _portrait(
    _shape(
        "M0-28C-22-28-17-8-22 4C-26 14-22 22-12 22H12C22 22 26 14 22 4C17-8 22-28 0-28Z", "#c9832e"
    ),
    '<path d="M-3.6 2.4q1.8-1.7 3.6-.6q1.8-1.1 3.6.6q-3.6 3.6-7.2 0Z" fill="#c8323c" stroke="none"/>'
    + _shape("M0-22C-3-17-8-14.5-13-13C-15-20-12-26 0-26S15-20 13-13C8-14.5 3-17 0-22Z", "#c9832e")
    + _shape("M-13-23L-17-35Q-9-29-7-30Q-2-33 0-39Q2-33 7-30Q9-29 17-35L13-23Q0-27-13-23Z", _GOLD)
    + _dots(2.1, _CREAM, (-17, -36), (0, -40.5), (17, -36))
    + _dots(1.9, "currentColor", (0, -29.5))
    + _shape("M-20 17.5Q0 35 20 17.5L14 15.3Q0 26-14 15.3Z", _GOLD)
    + _shape("M-14 15.3Q0 26 14 15.3L5.5 12Q0 14-5.5 12Z", _SKIN)
    + _dots(1.3, _CREAM, (-6, 14.5), (-3.2, 16.3), (0, 17), (3.2, 16.3), (6, 14.5)),
)
_KING = _portrait(
    _shape("M-14-22C-18-12-21-3-18 3Q-15 7-9 5H9Q15 7 18 3C21-3 18-12 14-22Z", "#e4e0da"),
    _shape(
        "M-9 13C-20 15-28 19-32 27L-17 31L-14 46H-11L-10 22ZM9 13C20 15 28 19 32 27L17 31L14 46H11L10 22Z",
        _CREAM,
    )
    + _dots(0.8, _LINE, (-24, 24), (-17, 20), (-15, 27), (24, 24), (17, 20), (15, 27))
    + _shape("M-12.5-7C-15 8-8 17 0 23C8 17 15 8 12.5-7C10 0 6 1 0 1S-10 0-12.5-7Z", "#e4e0da")
    + _shape("M0-1.5C-4-3-6 2-10 2.5C-6 5.5-2 4 0 1.5C2 4 6 5.5 10 2.5C6 2 4-3 0-1.5Z", _CREAM)
    + _shape("M-2.5 6.5h5", "none")
    + _shape("M-14-25C-16-39 16-39 14-25Z", "currentColor")
    + _shape("M-14.5-18L-20-37L-9-28L0-40L9-28L20-37L14.5-18Q0-21-14.5-18Z", _GOLD)
    + _dots(2.1, _GOLD, (-20, -38), (0, -41), (20, -38))
    + _dots(1.7, "currentColor", (-9, -23), (0, -24.5), (9, -23)),
)

PORTRAITS = {11: _JACK, 12: _QUEEN, 13: _KING}
# Where the suit is shown on each robe.
BADGE = f'transform="translate(0 35.5) scale(.75)" color="{_CREAM}"'
