"""The stock figures on the cards: eight animals and eight ornaments, built from polygons.

Points are complex numbers with y downwards. A figure lies across a seam, which is the x axis, with
its head above and its body below. On a card 100 wide, it must stay within 21 of the y axis and 32
of the seam, and narrow at both ends, so that it does not touch the figures on the other edges.
Every half has its own outline or pattern, so that the cards also work in black and white.
"""

import cmath
from collections.abc import Callable

from knobel.render.drawing import INK, WHITE, Polygon, ellipse, rectangle

Figure = list[Polygon]

_CREAM = "#fdf0d5"


def _oval(centre: complex, across: float, down: float, fill: str, tilt: float = 0) -> Polygon:
    return Polygon(ellipse(centre, across, down, tilt), fill)


def _dot(centre: complex, radius: float, fill: str = INK) -> Polygon:
    return Polygon(ellipse(centre, radius, radius), fill, None)


def _line(*points: complex, width: float = 0.7, colour: str = INK) -> Polygon:
    return Polygon(points, None, colour, width, closed=False)


def _limb(colour: str, *points: complex, width: float = 2.6) -> Figure:
    """Draw a coloured line on a wider dark one, which gives it an outline."""
    return [_line(*points, width=width + 1.4), _line(*points, width=width, colour=colour)]


def _arc(centre: complex, radius: float, start: int, end: int) -> list[complex]:
    degrees = range(start, end + 1, 15)
    return [centre + cmath.rect(radius, cmath.pi * angle / 180) for angle in degrees]


def _mirrored(*right: Polygon) -> Figure:
    """Return the parts on the right side, each followed by its mirror image on the left."""
    parts = []
    for part in right:
        left_points = tuple(-point.conjugate() for point in part.points)
        parts += [part, part._replace(points=left_points)]
    return parts


def _eyes(centre: complex, radius: float) -> Figure:
    return _mirrored(_oval(centre, radius, radius, WHITE), _dot(centre, radius / 2))


def _monkey(colour: str) -> Figure:
    return [
        *_limb(colour, 12j, *reversed(_arc(4.5 + 26j, 4.5, -45, 180))),
        *_mirrored(
            *_limb(colour, 5 + 10j, 12 + 16j, 13 + 22j), *_limb(colour, 7 - 6j, 15 - 3j, 18 - 8j)
        ),
        _oval(2j, 10, 14, colour),
        _oval(3j, 6, 9, _CREAM),
        *_mirrored(_oval(11 - 20j, 4, 4, colour), _dot(11.5 - 20j, 2, _CREAM)),
        _oval(-19j, 10, 9.5, colour),
        _oval(-15.5j, 6.5, 4.5, _CREAM),
        *_eyes(3.4 - 21.5j, 2.6),
        _line(*_arc(-17.5j, 3.8, 30, 150)),
    ]


def _fish(colour: str) -> Figure:
    scales = [
        complex(x, y) for y, xs in ((-5, (-6, 0, 6)), (2, (-6, 0, 6)), (8, (-3, 3))) for x in xs
    ]
    return [
        Polygon((15j, 12 + 30j, 25j, -12 + 30j), colour),
        *_mirrored(Polygon((10 - 9j, 20 + 7j, 9 + 5j), _CREAM)),
        _oval(-4j, 12.5, 24, colour),
        *(_line(*_arc(scale, 3, 0, 180)) for scale in scales),
        _line(*_arc(-24j, 16.5, 45, 135)),
        *_eyes(4.5 - 17j, 2.8),
        _oval(-27j, 3, 2, _CREAM),
    ]


def _cat(colour: str) -> Figure:
    stripes = [
        Polygon((10.6 + y * 1j, 3 + (y + 1.5) * 1j, 10.2 + (y + 3) * 1j), INK) for y in (-4, 2, 7)
    ]
    return [
        *_limb(colour, 15j, 24j, 2 + 28j, 6 + 30j),
        *_mirrored(_oval(7 + 17j, 3.6, 4.6, WHITE)),
        _oval(3j, 11, 15, colour),
        *_mirrored(*stripes, Polygon((2 - 24j, 10.5 - 31j, 10.5 - 19j), colour)),
        _oval(-17j, 11, 9, colour),
        *_eyes(4.4 - 19j, 2.4),
        Polygon((-1.6 - 15.6j, 1.6 - 15.6j, -13.6j), INK),
        *_mirrored(
            _line(4 - 14.5j, 16 - 16j), _line(4 - 13.5j, 16 - 11.5j), _line(-13.6j, 2.2 - 11.6j)
        ),
    ]


def _owl(colour: str) -> Figure:
    feathers = [-3 - 3j, 3 - 3j, 3j, -4 + 8j, 4 + 8j, 13j]
    return [
        _line(-14 + 24j, 14 + 24j, width=2.6),
        *_mirrored(Polygon((3 - 24j, 12.5 - 29j, 12 - 15j), colour)),
        _oval(-2j, 14.5, 24, colour),
        _oval(6j, 8.5, 13, _CREAM),
        *_mirrored(_oval(13.5 + 4j, 3.6, 12, colour, tilt=4), _oval(4.5 + 23j, 2.8, 3, _CREAM)),
        *(_line(at - 2, at + 2j, at + 2) for at in feathers),
        *_eyes(5.6 - 15.5j, 5.2),
        Polygon((-2 - 11.5j, 2 - 11.5j, -7j), INK),
    ]


def _rabbit(colour: str) -> Figure:
    return [
        *_mirrored(_oval(9.5 + 19j, 4, 9, colour, tilt=-22)),
        _oval(6j, 11.5, 14, colour),
        Polygon(_star(18j, 9, 5.6, 4.2), WHITE),
        *_mirrored(
            _oval(4.6 - 23j, 3.2, 9, colour, tilt=9), _oval(4.6 - 23j, 1.2, 6, _CREAM, tilt=9)
        ),
        _oval(-10j, 8.6, 7.6, colour),
        *_mirrored(_dot(3.4 - 12j, 1.3), Polygon(rectangle(-7.4j, 1.6, 3), WHITE, width=0.4)),
        _dot(-8.6j, 1.2),
    ]


def _turtle(colour: str) -> Figure:
    plate = _star(0, 3, 8, 8)
    return [
        Polygon((-2.5 + 17j, 2.5 + 17j, 26j), _CREAM),
        *_mirrored(
            _oval(14 - 13j, 6, 3.2, _CREAM, tilt=-35), _oval(12.5 + 16j, 5.5, 3.2, _CREAM, tilt=45)
        ),
        _oval(-23j, 5.6, 7, _CREAM),
        *_mirrored(_dot(2.4 - 25j, 1.1)),
        _oval(0, 17, 19, colour),
        *(_line(corner, corner * 2.16, width=1.3) for corner in plate),
        Polygon(plate, colour, width=1.3),
    ]


def _bee(colour: str) -> Figure:
    def band(y: float, half: float, next_half: float) -> Polygon:
        low = (y + 4) * 1j
        return Polygon((-half + y * 1j, half + y * 1j, next_half + low, -next_half + low), INK)

    return [
        Polygon((-2 + 21j, 2 + 21j, 30j), INK),
        *_mirrored(
            _oval(12.5 - 8j, 8.5, 4.6, WHITE, tilt=-25), _line(2 - 23j, 6 - 29j), _dot(6 - 29j, 1.5)
        ),
        _oval(5j, 10, 18, colour),
        *(band(-7, 7.4, 8.9), band(2, 9.8, 9.9), band(10, 9.5, 8.6), band(17, 7.4, 4.6)),
        _oval(-18j, 7.4, 6.6, colour),
        *_eyes(3 - 19j, 2.2),
        _line(*_arc(-17.4j, 3.2, 45, 135)),
    ]


def _frog(colour: str) -> Figure:
    toes = [_line(8 + 23j, toe, width=1.4) for toe in (4 + 28j, 9 + 29j, 13 + 27j)]
    spots = (-5 - 4j, 5 - 4j, 3j, -6 + 7j, 6 + 7j, 11j)
    return [
        *_mirrored(*toes, *_limb(colour, 6 + 11j, 18 + 8j, 8 + 22j, width=3.6)),
        *_mirrored(*_limb(colour, 8 - 4j, 16 - 5j, 17 - 11j)),
        _oval(1j, 12, 15, colour),
        *(_dot(spot, 1.9) for spot in spots),
        _oval(-15j, 12.5, 8, colour),
        *_eyes(6.4 - 22.5j, 4),
        _line(*_arc(-23j, 11.5, 45, 135), width=0.9),
    ]


def _star(centre: complex, points: int, outer: float, inner: float) -> tuple[complex, ...]:
    corners = range(2 * points)
    return tuple(
        centre + cmath.rect(inner if n % 2 else outer, cmath.pi * n / points) for n in corners
    )


def _cross(colour: str) -> Figure:
    arm = (6 - 6j, 19 - 6j, 19 + 6j)
    return [Polygon(tuple(point * 1j**turn for turn in range(4) for point in arm), colour)]


def _flower(colour: str) -> Figure:
    return [*(_oval(at, 6.5, 6.5, colour) for at in _star(0, 3, 12, 12)), _oval(0, 6.5, 6.5, WHITE)]


ANIMALS: dict[str, Callable[[str], Figure]] = {
    "monkey": _monkey,
    "fish": _fish,
    "cat": _cat,
    "owl": _owl,
    "rabbit": _rabbit,
    "turtle": _turtle,
    "bee": _bee,
    "frog": _frog,
}
# For labels that fit themselves: each looks the same after half a turn.
ORNAMENTS: dict[str, Callable[[str], Figure]] = {
    "circle": lambda colour: [_oval(0, 18, 18, colour)],
    "diamond": lambda colour: [Polygon((18, 26j, -18, -26j), colour)],
    "star": lambda colour: [Polygon(_star(0, 8, 21, 11), colour)],
    "square": lambda colour: [
        Polygon(rectangle(-16 - 16j, 32, 32), colour),
        *_mirrored(_line(6 - 16j, 6 + 16j, width=2)),
    ],
    "ring": lambda colour: [_oval(0, 19, 19, colour), _oval(0, 10, 10, WHITE)],
    "cross": _cross,
    "flower": _flower,
    "hourglass": lambda colour: [
        Polygon((4, 16 + 21j, -16 + 21j, -4, -16 - 21j, 16 - 21j), colour)
    ],
}
