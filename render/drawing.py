"""Simple vector shapes, and their SVG.

A point is a complex number, with x to the right and y downwards. Rotating and scaling a shape is
then one multiplication. All lengths, including line widths and font sizes, are in the same unit as
the points. `svg_document` says what that unit is, such as mm or px.
"""

import math
import unicodedata
from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from html import escape
from typing import NamedTuple

INK = "#22252b"
WHITE = "#ffffff"
# The last family is built into the PDF writer, so text is drawn even if no font is installed.
FONTS = ("Helvetica", "Arial", "Liberation Sans", "DejaVu Sans", "Libertinus Serif")
_BASELINE = 0.35  # How far a text's baseline lies below its middle, in font sizes.


class Polygon(NamedTuple):
    """A polygon, or a polyline if it is not `closed`. A `cut` line is for a cutting machine.

    `width` is the thickness of its line.
    """

    points: tuple[complex, ...]
    fill: str | None
    stroke: str | None = INK
    width: float = 0.7
    closed: bool = True
    cut: bool = False


class Text(NamedTuple):
    """One line of text, with `at` at half its height. It stays upright unless it is in a `Group`.

    With a `width`, the text is stretched to exactly that width, whichever font shows it. That is
    a length like the font's `size`, not a multiple of it.
    """

    text: str
    at: complex
    size: float
    centred: bool = True
    fill: str = INK
    width: float | None = None
    right_to_left: bool = False

    @classmethod
    def on_baseline(
        cls, text: str, middle: complex, size: float, width: float, right_to_left: bool
    ) -> "Text":
        at = middle - 1j * _BASELINE * size
        return cls(text, at, size, width=width, right_to_left=right_to_left)

    @property
    def baseline(self) -> complex:
        return self.at + 1j * _BASELINE * self.size


class Bitmap(NamedTuple):
    """A PNG or JPEG image that fills a box. With a polygon `clip`, it shows only inside that."""

    data: bytes
    media_type: str
    corner: complex
    size: complex
    clip: tuple[complex, ...] = ()


class Markup(NamedTuple):
    """SVG elements that a library has drawn. They are written out unescaped."""

    svg: str


class Group(NamedTuple):
    """Shapes that are multiplied by `factor` and moved to `at` as a whole, text included."""

    shapes: "tuple[Element, ...]"
    at: complex = 0
    factor: complex = 1


Shape = Polygon | Text | Group
Element = Shape | Bitmap | Markup  # The last two can be moved only as part of a group.


def is_right_to_left(text: str) -> bool:
    """As in Unicode's bidirectional algorithm, the first letter gives a paragraph its direction."""
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def moved(shapes: Iterable[Shape], to: complex, factor: complex = 1) -> Iterator[Shape]:
    """Yield the shapes multiplied by `factor`, with their origin moved to `to`."""
    for shape in shapes:
        if isinstance(shape, Text):
            size = shape.size * abs(factor)
            width = None if shape.width is None else shape.width * abs(factor)
            yield shape._replace(at=shape.at * factor + to, size=size, width=width)
        elif isinstance(shape, Group):
            yield shape._replace(at=shape.at * factor + to, factor=shape.factor * factor)
        else:
            points = tuple(point * factor + to for point in shape.points)
            yield shape._replace(points=points, width=shape.width * abs(factor))


def ellipse(centre: complex, across: float, down: float, tilt: float = 0) -> tuple[complex, ...]:
    """Return the corners of a polygon that approximates an ellipse.

    `across` and `down` are its radii, and `tilt` is clockwise in degrees.
    """
    corners = 12 + 4 * min(int(max(across, down) / 2), 7)  # Larger ellipses need more corners.
    angles = (2 * math.pi * corner / corners for corner in range(corners))
    turn = complex(math.cos(math.radians(tilt)), math.sin(math.radians(tilt)))
    return tuple(centre + complex(across * math.cos(a), down * math.sin(a)) * turn for a in angles)


def rectangle(corner: complex, width: float, height: float) -> tuple[complex, ...]:
    return corner, corner + width, corner + complex(width, height), corner + 1j * height


def svg_elements(shapes: Iterable[Element]) -> str:
    """Return the shapes as SVG elements. A bitmap is stored once, however often it is drawn."""
    bitmap_ids: dict[Bitmap, str] = {}
    elements = [_element(shape, bitmap_ids) for shape in shapes]
    definitions = [_bitmap_definition(bitmap, name) for bitmap, name in bitmap_ids.items()]
    return "\n".join(definitions + elements)


def svg_document(
    shapes: Iterable[Element], width: float, height: float, unit: str, title: str
) -> str:
    """Return an SVG file. Its cutting lines are on top, in one group with the id `cut`."""
    printed: list[Element] = []
    cuts: list[Element] = []
    for shape in shapes:
        is_cut = isinstance(shape, Polygon) and shape.cut
        (cuts if is_cut else printed).append(shape)
    body = svg_elements(printed)
    if cuts:
        body += f'\n<g id="cut">\n{svg_elements(cuts)}\n</g>'
    size = f'width="{width:g}{unit}" height="{height:g}{unit}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
        f'viewBox="0 0 {width:g} {height:g}" font-family="{", ".join(FONTS)}" '
        f'stroke-linejoin="round" stroke-linecap="round">\n<title>{escape(title)}</title>\n'
        f'<rect width="100%" height="100%" fill="{WHITE}"/>\n{body}\n</svg>\n'
    )


def _element(shape: Element, bitmap_ids: dict[Bitmap, str]) -> str:
    if isinstance(shape, Polygon):
        return _polygon(shape)
    if isinstance(shape, Text):
        return _text(shape)
    if isinstance(shape, Markup):
        return shape.svg
    if isinstance(shape, Bitmap):
        if shape not in bitmap_ids:
            # An id from the content stays unique when several drawings share one HTML page.
            bitmap_ids[shape] = "image-" + sha256(repr(shape).encode()).hexdigest()[:12]
        return f'<use href="#{bitmap_ids[shape]}"/>'
    factor = shape.factor
    matrix = (factor.real, factor.imag, -factor.imag, factor.real, shape.at.real, shape.at.imag)
    transform = " ".join(f"{round(value, 5):g}" for value in matrix)
    children = "".join(_element(child, bitmap_ids) for child in shape.shapes)
    return f'<g transform="matrix({transform})">{children}</g>'


def _number(value: float) -> str:
    return f"{round(value, 2):g}"


def _points(points: Iterable[complex]) -> str:
    return " ".join(f"{_number(point.real)},{_number(point.imag)}" for point in points)


def _polygon(polygon: Polygon) -> str:
    tag = "polygon" if polygon.closed else "polyline"
    attributes = f'points="{_points(polygon.points)}" fill="{polygon.fill or "none"}"'
    if polygon.stroke:
        attributes += f' stroke="{polygon.stroke}" stroke-width="{_number(polygon.width)}"'
    return f"<{tag} {attributes}/>"


def _text(text: Text) -> str:
    attributes = (
        f'x="{_number(text.at.real)}" y="{_number(text.baseline.imag)}" '
        f'font-size="{_number(text.size)}" fill="{text.fill}"'
    )
    if text.centred:
        attributes += ' text-anchor="middle"'
    if text.right_to_left:
        attributes += ' direction="rtl"'
    if text.width:
        attributes += f' textLength="{_number(text.width)}" lengthAdjust="spacingAndGlyphs"'
    return f"<text {attributes}>{escape(text.text)}</text>"


def _bitmap_definition(bitmap: Bitmap, name: str) -> str:
    clip_path = clip = ""
    if bitmap.clip:
        polygon = f'<polygon points="{_points(bitmap.clip)}"/>'
        clip_path = f'<clipPath id="{name}-clip">{polygon}</clipPath>'
        clip = f'clip-path="url(#{name}-clip)" '
    return (
        f'<defs>{clip_path}<image id="{name}" {clip}preserveAspectRatio="none" '
        f'x="{_number(bitmap.corner.real)}" y="{_number(bitmap.corner.imag)}" '
        f'width="{_number(bitmap.size.real)}" height="{_number(bitmap.size.imag)}" '
        f'href="data:{bitmap.media_type};base64,{b64encode(bitmap.data).decode()}"/></defs>'
    )
