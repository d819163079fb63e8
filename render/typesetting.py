"""Everything that needs fonts: measuring text, finding missing glyphs, and turning SVG into PDF.

The typst library does the work, including shaping, right-to-left text and font fallback. The typst
programs below are fixed. Users' text reaches them only as JSON data, and never as markup.
"""

import json
from collections.abc import Iterable, Sequence
from functools import cache

import typst

from knobel.render.drawing import FONTS, Text, svg_document

_PDF_PROGRAM = b"""
#let data = json(bytes(sys.inputs.data))
#set document(title: data.title, date: none)
#for svg in data.pages {
  page(width: auto, height: auto, margin: 0pt, image(bytes(svg), format: "svg"))
}
"""
_MEASURING_PROGRAM = b"""
#let data = json(bytes(sys.inputs.data))
#set text(font: data.fonts, size: 100pt)
#context [#metadata(data.texts.map(one => measure(text(one)).width / 100pt)) <widths>]
"""


def pdf_document(svg_pages: Sequence[str], title: str) -> bytes:
    """Return a PDF with one page for each SVG document. Text stays text."""
    return _compile_pdf(svg_pages, title, archival=False)


def text_widths(texts: Iterable[str]) -> dict[str, float]:
    """Return the width of each text on one line, as a multiple of the font size."""
    unique = list(dict.fromkeys(texts))
    inputs = {"data": json.dumps({"fonts": FONTS, "texts": unique})}
    compiler = typst.Compiler(_MEASURING_PROGRAM, font_paths=_fonts(), sys_inputs=inputs)
    widths = json.loads(compiler.query("<widths>", field="value", one=True))
    return dict(zip(unique, widths, strict=True))


def missing_character(texts: Iterable[str]) -> str | None:
    """Return the first character in these texts that no installed font has."""
    characters = list(dict.fromkeys("".join(texts)))
    if _has_glyphs(characters):
        return None
    return next(character for character in characters if not _has_glyphs([character]))


def _has_glyphs(characters: Iterable[str]) -> bool:
    # typst has no query for this, but it refuses to write a PDF/A file with a missing glyph.
    shapes = [Text(character, 5 + 5j, 1) for character in characters]
    try:
        _compile_pdf([svg_document(shapes, 10, 10, "mm", "")], "", archival=True)
    except typst.TypstError as error:
        return "could not be displayed" not in error.diagnostic
    return True


def _compile_pdf(svg_pages: Sequence[str], title: str, *, archival: bool) -> bytes:
    inputs = {"data": json.dumps({"title": title, "pages": svg_pages})}
    pdf = typst.compile(
        _PDF_PROGRAM,
        font_paths=_fonts(),
        sys_inputs=inputs,
        pdf_standards=["a-2b"] if archival else [],
        timestamp=0,  # PDF/A requires a date. A fixed one keeps the output reproducible.
    )
    assert isinstance(pdf, bytes)
    return pdf


@cache
def _fonts() -> typst.Fonts:
    """Scanning the installed fonts is slow, so it is done once."""
    return typst.Fonts()
