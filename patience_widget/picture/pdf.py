"""Our own pictures as PDF. It reads only as much of SVG as they use.

nbconvert's LaTeX export calls Inkscape for each SVG output that has no PDF beside it, even one
that has a PNG. So every output carries one, and it has to be small and quick.
"""

import shutil
import zlib
from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from .lettering import FONTS, can_spell, lettered
from .paths import numbers, operator, path, rounded_box, transform

_POINTS_IN_A_PIXEL = 0.75
_LONGEST_SIDE = 5000  # points; TeX cannot scale a much longer picture
_FIRST_FORM = 6  # the number of the object that follows those which every file has


class _Style(NamedTuple):
    """The attributes that an element inherits."""

    color: str = "#000"
    fill: str = "#000"
    fill_opacity: str = "1"
    stroke: str = "none"
    stroke_opacity: str = "1"
    stroke_width: str = "1"
    stroke_linecap: str = "butt"
    stroke_linejoin: str = "miter"
    opacity: float = 1


_INHERITED = {name.replace("_", "-"): name for name in _Style._fields if name != "opacity"}


def as_pdf(svg: str) -> bytes | None:
    """None leaves the picture to Inkscape, if that is there and our fonts lack a letter."""
    root = fromstring(svg)
    words = "".join(each.text or "" for each in root.iterfind(".//{*}text"))
    if not can_spell(words) and shutil.which("inkscape"):
        return None
    width, height = _lengths(root, "width", "height")
    scale = min(_POINTS_IN_A_PIXEL, _LONGEST_SIDE / max(width, height))
    painter = _Painter(root)
    content = operator("cm", scale, 0, 0, -scale, 0, height * scale) + painter.drawn(root, _Style())
    return _file(
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 %.2f %.2f]/Resources 4 0 R/Contents 5 0 R>>"
        % (width * scale, height * scale),
        painter.resources().encode(),
        _stream("", content),
        *painter.forms,
    )


class _Painter:
    def __init__(self, root: Element) -> None:
        self.forms: list[bytes] = []
        self._definitions = {each.get("id"): each for each in root.iterfind(".//*[@id]")}
        self._form_numbers: dict[tuple[str, _Style], int] = {}
        self._opacities: dict[tuple[float, float], int] = {}

    def resources(self) -> str:
        opacities = "".join(
            f"/O{number}<</ca {fill:.3f}/CA {stroke:.3f}>>"
            for (fill, stroke), number in self._opacities.items()
        )
        return f"<</Font<<{FONTS}>>/ExtGState<<{opacities}>>/XObject<<{self._form_names()}>>>>"

    def drawn(self, node: Element, style: _Style) -> str:
        tag = node.tag.rpartition("}")[2]
        if tag in ("defs", "title"):
            return ""
        own = {_INHERITED[name]: value for name, value in node.items() if name in _INHERITED}
        opacity = style.opacity * float(node.get("opacity", 1))
        style = _Style(**{**style._asdict(), **own, "opacity": opacity})
        x, y = _lengths(node, "x", "y")
        if tag == "svg":
            body = _fitted(node) + self._children(node, style)
        elif tag == "g":
            body = self._children(node, style)
        elif tag == "use":
            number = self._form(node.attrib["href"].removeprefix("#"), style)
            body = (operator("cm", 1, 0, 0, 1, x, y) if x or y else "") + f"/X{number} Do "
        elif tag == "text":
            (size,), (shown, width) = _lengths(node, "font-size"), lettered(node.text or "")
            centred = operator("Tm", size, 0, 0, -size, x - size * width / 2, y)
            body = f"{self._inks(style)}BT {centred}{shown} ET "
        else:
            paint = {(True, True): "B", (True, False): "f", (False, True): "S"}
            how = paint.get((style.fill != "none", style.stroke != "none"), "n")
            body = f"{self._inks(style)}{_outline(tag, node)}{how} "
        return f"q {transform(node.get('transform', ''))}{body}Q\n"

    def _children(self, nodes: Iterable[Element], style: _Style) -> str:
        return "".join(self.drawn(node, style) for node in nodes)

    def _form(self, name: str, style: _Style) -> int:
        """Art is written once for each style that it is used in."""
        if (name, style) not in self._form_numbers:
            content = self.drawn(self._definitions[name], style)
            self._form_numbers[name, style] = _FIRST_FORM + len(self.forms)
            entries = "/Subtype/Form/BBox[-200 -200 200 200]/Resources 4 0 R"
            self.forms.append(_stream(entries, content))
        return self._form_numbers[name, style]

    def _form_names(self) -> str:
        return "".join(f"/X{number} {number} 0 R" for number in self._form_numbers.values())

    def _inks(self, style: _Style) -> str:
        inks = ""
        for colour, name in ((style.fill, "rg"), (style.stroke, "RG")):
            if colour != "none":
                inks += operator(name, *_rgb(style.color if colour == "currentColor" else colour))
        if style.stroke != "none":
            cap = ("butt", "round", "square").index(style.stroke_linecap)
            join = ("miter", "round", "bevel").index(style.stroke_linejoin)
            inks += f"{style.stroke_width} w {cap} J {join} j "
        fill, stroke = float(style.fill_opacity), float(style.stroke_opacity)
        if (both := (fill * style.opacity, stroke * style.opacity)) != (1, 1):
            inks += f"/O{self._opacities.setdefault(both, len(self._opacities))} gs "
        return inks


def _fitted(svg: Element) -> str:
    width, height = _lengths(svg, "width", "height")
    across, down = numbers(svg.attrib["viewBox"])[2:]
    scale = min(width / across, height / down)
    margins = (width - across * scale) / 2, (height - down * scale) / 2
    return operator("cm", scale, 0, 0, scale, *margins)


def _outline(tag: str, node: Element) -> str:
    if tag == "rect":
        return rounded_box(*_lengths(node, "x", "y", "width", "height", "rx"))
    if tag == "circle":
        x, y, radius = _lengths(node, "cx", "cy", "r")
        return rounded_box(x - radius, y - radius, 2 * radius, 2 * radius, radius)
    return path(node.attrib["d"])


def _lengths(node: Element, *names: str) -> list[float]:
    return [float(node.get(name, 0)) for name in names]


def _rgb(colour: str) -> list[float]:
    digits = colour[1:] if len(colour) == 7 else "".join(digit * 2 for digit in colour[1:])
    return [part / 255 for part in bytes.fromhex(digits)]


def _stream(entries: str, content: str) -> bytes:
    data = zlib.compress(content.encode())
    head = f"<<{entries}/Filter/FlateDecode/Length {len(data)}>>stream\n"
    return head.encode() + data + b"\nendstream"


def _file(*objects: bytes) -> bytes:
    data, count = bytearray(b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n"), len(objects) + 1
    index = b"xref\n0 %d\n0000000000 65535 f \n" % count
    for number, body in enumerate(objects, start=1):
        index += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    end = b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (count, len(data))
    return bytes(data) + index + end


class PdfOutput:
    """Shows its SVG picture as a PDF too, which nbconvert can use without Inkscape."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        raise NotImplementedError

    def _repr_pdf_(self) -> bytes | None:
        return as_pdf(self._repr_svg_())
