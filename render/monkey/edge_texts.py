"""Sets a text along the top edge of an upright card, to be read from outside the card.

Each edge owns the triangle between itself and the card's centre, so texts never touch. The text is
wrapped greedily from its last line, which lies next to the edge and is the widest, and it is shrunk
until it fits. Lengths are in the units of geometry.py.
"""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from knobel.models.monkey.texts import RowError
from knobel.models.words import quoted
from knobel.render.drawing import Bitmap, Group, Shape, Text, is_right_to_left, moved
from knobel.render.monkey.geometry import APOTHEM, Geometry
from knobel.render.typesetting import missing_characters, text_widths

if TYPE_CHECKING:
    from knobel.render.formulas import Formula

# Font sizes in millimetres, on cards of the usual size. The smallest is about 7 points.
_DEFAULT_MAX_FONT_SIZE = 6
_MIN_FONT_SIZE = 2.4
_SIZE_STEP = 1.04  # The ratio between one font size that is tried and the next.
_STEPS_TO_SAVE_A_LINE = 5  # How many smaller sizes are tried in order to need fewer lines.
# In the units of geometry.py, where a square card is 100 wide. Depth is distance from the edge.
_EDGE_MARGIN = 3  # Allows for a cut that is not exact.
_CORNER_MARGIN = 1.5
_MAX_DEPTH = 39  # Leaves room for the card's number.
# In multiples of the font size:
_ASCENT = 0.92
_DESCENT = 0.28
_SPACE = 0.28
_AROUND_FORMULA = 0.08

# Pandoc's rule: no space after the opening $, and no space before or digit after the closing one.
_FORMULA = re.compile(
    r"\$\$(?P<display>(?:\\.|[^$\\])+)\$\$"
    r"|(?<!\\)\$(?!\s)(?P<inline>(?:\\.|[^$\\])+)(?<!\s)\$(?!\d)"
)
# A line may break at a space, after a hyphen between letters, and after a Chinese or Japanese sign.
_WIDE = "\u3001-\u30ff\u3400-\u9fff\uff01-\uff5e"
_WIDE_PUNCTUATION = "\u3001\u3002\u30fc\uff01\uff09\uff0c\uff1f"
_BREAK_IN_WORD = re.compile(
    rf"(?<=[^\W\d]{{2}}-)(?=[^\W\d]{{2}})|(?<=[{_WIDE}])(?![{_WIDE_PUNCTUATION}])"
)


class _Piece(NamedTuple):
    """A word or a formula, and what separates it from the piece before it."""

    source: str
    is_formula: bool
    separator: str  # A space, a newline or nothing.
    may_break: bool


class _Run(NamedTuple):
    """Words that are shaped together, or one formula. Lengths are for font size 1."""

    content: "str | Formula"
    width: float
    space_before: float


class _Line(NamedTuple):
    runs: list[_Run]
    width: float
    ascent: float
    descent: float


class EdgeTypesetter:
    """Draws the given texts. Measuring and checking them all at once is much faster."""

    def __init__(
        self,
        texts: Iterable[str],
        images: Mapping[str, bytes],
        geometry: Geometry,
        max_font_size: float | None = None,
    ) -> None:
        self.geometry = geometry
        self._max_size = (max_font_size or _DEFAULT_MAX_FONT_SIZE) / geometry.scale_for_texts
        self.images = images
        self.smallest_font_size = self._max_size
        self._pieces = {text: list(_split(text)) for text in texts if text not in images}
        all_pieces = (piece for pieces in self._pieces.values() for piece in pieces)
        words = [piece.source for piece in all_pieces if not piece.is_formula]
        self._widths = text_widths(words)
        self._missing = missing_characters(words)

    def draw(self, text: str) -> Group:
        """Raises InputError for a bad formula or image, a missing glyph, or too long a text."""
        shapes = [self._image(text)] if text in self.images else self._wrapped(text)
        # The shapes stand on the x axis. Turn them upside down, and move them to the top edge.
        return Group(tuple(shapes), at=-APOTHEM * 1j, factor=-1)

    def _width_at(self, depth: float) -> float:
        """The width of the edge's triangle at this distance from the edge."""
        return self.geometry.side * (1 - (depth + _CORNER_MARGIN) / APOTHEM) - _CORNER_MARGIN

    def _image(self, name: str) -> Group:
        from knobel.engine.images import stored_image

        image = stored_image(name, self.images[name])
        narrowing = self.geometry.side / APOTHEM  # The width that is lost per unit of depth.
        height = self._width_at(_EDGE_MARGIN) / (image.aspect + narrowing)
        size = min(height, _MAX_DEPTH - _EDGE_MARGIN) * complex(image.aspect, 1)
        corner = complex(-size.real / 2, -_EDGE_MARGIN - size.imag)
        return Group((Bitmap(image.data, image.media_type, corner, size),))

    def _wrapped(self, text: str) -> list[Shape]:
        pieces = self._pieces[text]
        self._check_glyphs(text, pieces)
        fitting = self._sizes_that_fit(pieces)
        size, lines = next(fitting, (0, []))
        if not lines:
            raise RowError(
                f"{quoted(text)} is too long to read on a card's edge; shorten it.", "too-long"
            )
        if len(lines) > 1:
            # A slightly smaller text reads better than one with a word on a line of its own.
            smaller = islice(fitting, _STEPS_TO_SAVE_A_LINE)
            size, lines = min([(size, lines), *smaller], key=lambda choice: len(choice[1]))
        self.smallest_font_size = min(self.smallest_font_size, size)
        return list(_draw_lines(lines, size, is_right_to_left(_FORMULA.sub("", text))))

    def _sizes_that_fit(self, pieces: list[_Piece]) -> Iterator[tuple[float, list[_Line]]]:
        """Yield each font size in which the text fits, with its lines, from the largest down."""
        # The steps start at the smallest size, so whether a text fits is the same for any maximum.
        smallest = _MIN_FONT_SIZE / self.geometry.scale_for_texts
        steps = int(math.log(self._max_size / smallest, _SIZE_STEP))
        for step in range(steps, -1, -1):
            size = smallest * _SIZE_STEP**step
            if lines := self._wrap(pieces, size):
                yield size, lines

    def _check_glyphs(self, text: str, pieces: list[_Piece]) -> None:
        words = "".join(piece.source for piece in pieces if not piece.is_formula)
        for character in words:
            if character in self._missing:
                name = unicodedata.name(character, "no name").lower()
                raise RowError(
                    f"no installed font has {quoted(character)} (U+{ord(character):04X}, {name}) "
                    f"in {quoted(text)}; install one that has it, such as Noto, or remove it.",
                    "glyph",
                )

    def _wrap(self, pieces: list[_Piece], size: float) -> list[_Line] | None:
        """Return the lines from the last to the first, or None if they do not fit."""
        lines = []
        depth: float = _EDGE_MARGIN
        end = len(pieces)
        while end:
            longest = None
            for start in reversed(range(end)):
                if not pieces[start].may_break:
                    continue
                line = self._line(pieces[start:end])
                top = depth + size * (line.ascent + line.descent)
                if top > _MAX_DEPTH or size * line.width > self._width_at(top):
                    break
                longest = (line, start, top)
                if pieces[start].separator == "\n":
                    break
            if longest is None:
                return None
            line, end, depth = longest
            lines.append(line)
        return lines

    def _line(self, pieces: list[_Piece]) -> _Line:
        runs: list[_Run] = []
        ascent, descent = _ASCENT, _DESCENT
        for piece in pieces:
            space = _SPACE if runs and piece.separator else 0
            if piece.is_formula:
                from knobel.render.formulas import draw_formula

                formula = draw_formula(piece.source)
                ascent = max(ascent, formula.ascent + _AROUND_FORMULA)
                descent = max(descent, formula.descent + _AROUND_FORMULA)
                runs.append(_Run(formula, formula.width, space))
            elif runs and isinstance(runs[-1].content, str):
                words = runs[-1].content + piece.separator + piece.source
                width = runs[-1].width + space + self._widths[piece.source]
                runs[-1] = runs[-1]._replace(content=words, width=width)
            else:
                runs.append(_Run(piece.source, self._widths[piece.source], space))
        return _Line(runs, sum(run.space_before + run.width for run in runs), ascent, descent)


def _split(text: str) -> Iterator[_Piece]:
    separator = "\n"
    for source, is_formula in _words_and_formulas(text):
        if source.isspace():
            separator = "\n" if "\n" in source else " "
            continue
        parts = [source] if is_formula else filter(None, _BREAK_IN_WORD.split(source))
        for index, part in enumerate(parts):
            yield _Piece(part, is_formula, separator, may_break=bool(separator or index))
            separator = ""


def _words_and_formulas(text: str) -> Iterator[tuple[str, bool]]:
    """Yield words, the spaces between them, and formulas. A no-break space stays in its word."""
    position = 0
    for formula in [*_FORMULA.finditer(text), None]:
        plain = text[position : formula.start()] if formula else text[position:]
        yield from ((word, False) for word in re.findall(r"[ \n]+|[^ \n]+", plain))
        if formula:
            yield formula["display"] or formula["inline"], True
            position = formula.end()


def _draw_lines(lines: list[_Line], size: float, right_to_left: bool) -> Iterator[Shape]:
    """Draw the lines in reading order, so that text copied from a PDF is in order too."""
    direction = -1 if right_to_left else 1
    top = -_EDGE_MARGIN - size * sum(line.ascent + line.descent for line in lines)
    for line in reversed(lines):
        baseline = top + size * line.ascent
        advance = -line.width / 2
        for content, width, space_before in line.runs:
            advance += space_before
            centre = complex(direction * size * (advance + width / 2), baseline)
            if isinstance(content, str):
                yield Text.on_baseline(content, centre, size, size * width, right_to_left)
            else:
                yield from moved([content.drawing], centre - size * width / 2, size)
            advance += width
        top = baseline + size * line.descent
