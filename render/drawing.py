"""Polygons and text, and their SVG. Coordinates run rightwards and downwards."""

import math
from collections.abc import Iterable, Iterator
from html import escape
from typing import NamedTuple

INK = "#22252b"
WHITE = "#ffffff"


class Polygon(NamedTuple):
    """Points are complex numbers, so that turning and scaling are one multiplication."""

    points: tuple[complex, ...]
    fill: str | None
    stroke: str | None = INK
    width: float = 0.7
    closed: bool = True


class Text(NamedTuple):
    """Always upright; `at` is at the middle of its height."""

    text: str
    at: complex
    size: float
    centred: bool = True
    fill: str = INK


Shape = Polygon | Text


def moved(shapes: Iterable[Shape], to: complex, factor: complex = 1) -> Iterator[Shape]:
    """The shapes, multiplied by `factor`, with their origin at `to`."""
    for shape in shapes:
        if isinstance(shape, Text):
            yield shape._replace(at=shape.at * factor + to, size=shape.size * abs(factor))
        else:
            points = tuple(point * factor + to for point in shape.points)
            yield shape._replace(points=points, width=shape.width * abs(factor))


def ellipse(centre: complex, across: float, down: float, tilt: float = 0) -> tuple[complex, ...]:
    """`across` and `down` are its radii, and `tilt` is clockwise in degrees."""
    corners = 12 + 4 * min(int(max(across, down) / 2), 7)
    angles = (2 * math.pi * corner / corners for corner in range(corners))
    turn = complex(math.cos(math.radians(tilt)), math.sin(math.radians(tilt)))
    return tuple(centre + complex(across * math.cos(a), down * math.sin(a)) * turn for a in angles)


def rectangle(corner: complex, width: float, height: float) -> tuple[complex, ...]:
    return corner, corner + width, corner + complex(width, height), corner + 1j * height


def svg_elements(shapes: Iterable[Shape]) -> str:
    return "\n".join(_text(s) if isinstance(s, Text) else _polygon(s) for s in shapes)


def svg_document(
    shapes: Iterable[Shape], width: float, height: float, unit: str, title: str
) -> str:
    size = f'width="{width:g}{unit}" height="{height:g}{unit}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
        f'viewBox="0 0 {width:g} {height:g}" font-family="Helvetica, Arial, sans-serif" '
        f'stroke-linejoin="round" stroke-linecap="round">\n<title>{escape(title)}</title>\n'
        f'<rect width="100%" height="100%" fill="{WHITE}"/>\n{svg_elements(shapes)}\n</svg>\n'
    )


def _number(value: float) -> str:
    return f"{round(value, 2):g}"


def _polygon(polygon: Polygon) -> str:
    points = " ".join(f"{_number(point.real)},{_number(point.imag)}" for point in polygon.points)
    stroke = f' stroke="{polygon.stroke}" stroke-width="{_number(polygon.width)}"'
    tag = "polygon" if polygon.closed else "polyline"
    fill = polygon.fill or "none"
    return f'<{tag} points="{points}" fill="{fill}"{stroke * bool(polygon.stroke)}/>'


def baseline(text: Text) -> float:
    return text.at.imag + 0.35 * text.size


def _text(text: Text) -> str:
    anchor = ' text-anchor="middle"' if text.centred else ""
    return (
        f'<text x="{_number(text.at.real)}" y="{_number(baseline(text))}" '
        f'font-size="{_number(text.size)}" fill="{text.fill}"{anchor}>{escape(text.text)}</text>'
    )
