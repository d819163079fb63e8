"""Everything that needs fonts: measuring text, finding missing glyphs, and writing PDF.

The typst library does the work, including shaping, right-to-left text and font fallback. A page
reaches it as an SVG without text, plus a list of the texts with their positions: in an SVG, typst
would fail on a line that needs more than one font. The typst programs below are fixed. Users' text
reaches them only as JSON data, and never as markup.
"""

import cmath
import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import typst

from knobel.render.drawing import FONTS, Element, Group, Shape, Text, svg_document

_PREAMBLE = b"""
#let data = json(bytes(sys.inputs.data))
#set text(font: data.fonts, top-edge: "baseline", overhang: false, cjk-latin-spacing: none)
"""
_PDF_PROGRAM = b"""
#set document(title: data.title, date: none)
#set page(width: data.width * 1mm, height: data.height * 1mm, margin: 0pt)
#let drawings = data.drawings.map(svg => image(bytes(svg), format: "svg"))
#let draw-text(one) = {
  set text(size: one.size * 1mm, fill: rgb(one.fill), dir: if one.rtl { rtl } else { ltr })
  // The box is so wide that the line never wraps.
  let (shift, alignment) = if one.centred { (-1000mm, center) } else { (0mm, left) }
  let line = box(width: 2000mm, align(alignment, par(one.text)))
  let anchored = box(width: 0pt, height: 0pt, place(left, dx: shift, line))
  place(top + left, dx: one.x * 1mm, dy: one.y * 1mm, rotate(one.angle * 1rad, anchored))
}
#for one in data.pages {
  page({
    place(drawings.at(one.drawing))
    for line in one.texts { draw-text(line) }
  })
}
"""
_MEASURING_PROGRAM = b"""
#set text(size: 100pt)
#context [#metadata(data.texts.map(one => measure(text(one)).width / 100pt)) <widths>]
"""
_LISTING_PROGRAM = b"""
#for one in data.texts { par(one) }
"""


def pdf_document(
    pages: Iterable[Sequence[Shape]], width: float, height: float, title: str
) -> bytes:
    """Return a PDF whose text stays text. Lengths are millimetres."""
    drawings: dict[str, int] = {}  # Copies differ only in their texts, so they share a drawing.
    described = []
    for shapes in pages:
        svg = svg_document(_without_texts(shapes), width, height, "mm", "")
        drawing = drawings.setdefault(svg, len(drawings))
        described.append({"drawing": drawing, "texts": list(_positioned_texts(shapes))})
    data = {"title": title, "width": width, "height": height, "pages": described}
    pdf = _compiler(_PDF_PROGRAM, data | {"drawings": list(drawings)}).compile()
    assert isinstance(pdf, bytes)
    return pdf


def _without_texts(shapes: Iterable[Element]) -> Iterator[Element]:
    for shape in shapes:
        if isinstance(shape, Group):
            yield shape._replace(shapes=tuple(_without_texts(shape.shapes)))
        elif not isinstance(shape, Text):
            yield shape


def _positioned_texts(
    shapes: Iterable[Element], at: complex = 0, factor: complex = 1
) -> Iterator[dict[str, object]]:
    for shape in shapes:
        if isinstance(shape, Group):
            yield from _positioned_texts(
                shape.shapes, at + factor * shape.at, factor * shape.factor
            )
        elif isinstance(shape, Text):
            anchor = at + factor * shape.baseline
            yield {
                "text": shape.text,
                "x": anchor.real,
                "y": anchor.imag,
                "angle": cmath.phase(factor),
                "size": abs(factor) * shape.size,
                "fill": shape.fill,
                "centred": shape.centred,
                "rtl": shape.right_to_left,
            }


def text_widths(texts: Iterable[str]) -> dict[str, float]:
    """Return the width of each text on one line, as a multiple of the font size."""
    unique = list(dict.fromkeys(texts))
    compiler = _compiler(_MEASURING_PROGRAM, {"texts": unique})
    widths = json.loads(compiler.query("<widths>", field="value", one=True))
    return dict(zip(unique, widths, strict=True))


def missing_characters(texts: Iterable[str]) -> set[str]:
    """Return the characters in these texts that no installed font has. It searches by bisection."""
    characters = sorted({one for text in texts for one in text if not one.isascii()})
    if not characters or _has_glyphs(characters):
        return set()
    if len(characters) == 1:
        return set(characters)
    half = len(characters) // 2
    return missing_characters(characters[:half]) | missing_characters(characters[half:])


def _has_glyphs(characters: list[str]) -> bool:
    # typst has no query for this, but it refuses to write a PDF/A file with a missing glyph.
    try:
        _compiler(_LISTING_PROGRAM, {"texts": characters}).compile(
            pdf_standards=["a-2b"], timestamp=0
        )
    except typst.TypstError as error:
        return "could not be displayed" not in error.diagnostic
    return True


def _compiler(program: bytes, data: dict[str, object]) -> typst.Compiler:
    inputs = {"data": json.dumps({"fonts": FONTS, **data})}
    return typst.Compiler(_PREAMBLE + program, font_paths=_fonts(), sys_inputs=inputs)


@cache
def _fonts() -> typst.Fonts:
    """Scanning the installed fonts is slow, so it is done once."""
    return typst.Fonts()
