"""Pages of polygons and text as a PDF. Coordinates are millimetres."""

from collections.abc import Sequence
from io import BytesIO

from arabic_reshaper import reshape
from bidi.algorithm import get_display  # Unlike bidi.get_display, it mirrors brackets.
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from knobel.models.errors import InputError
from knobel.models.words import quoted
from knobel.render.drawing import Polygon, Shape, Text, baseline

_WIDE_FONTS = ("DejaVuSans.ttf", "NotoSans-Regular.ttf", "Arial Unicode.ttf", "arial.ttf")


def pdf_document(
    pages: Sequence[Sequence[Shape]], width: float, height: float, title: str
) -> bytes:
    font = _font_for({shape.text for page in pages for shape in page if isinstance(shape, Text)})
    file = BytesIO()
    canvas = Canvas(file, pagesize=(width * mm, height * mm), invariant=True)
    canvas.setTitle(title)
    for page in pages:
        canvas.scale(mm, mm)
        canvas.setLineJoin(1)
        canvas.setLineCap(1)
        for shape in page:
            if isinstance(shape, Text):
                canvas.setFont(font, shape.size)
                canvas.setFillColor(shape.fill)
                write = canvas.drawCentredString if shape.centred else canvas.drawString
                write(shape.at.real, height - baseline(shape), _as_set(shape.text))
            else:
                _draw(canvas, shape, height)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _draw(canvas: Canvas, polygon: Polygon, height: float) -> None:
    path = canvas.beginPath()
    first, *others = [(point.real, height - point.imag) for point in polygon.points]
    path.moveTo(*first)
    for point in others:
        path.lineTo(*point)
    if polygon.closed:
        path.close()
    if polygon.fill:
        canvas.setFillColor(polygon.fill)
    if polygon.stroke:
        canvas.setStrokeColor(polygon.stroke)
        canvas.setLineWidth(polygon.width)
    canvas.drawPath(path, stroke=bool(polygon.stroke), fill=bool(polygon.fill))


def _as_set(text: str) -> str:
    """The letters from left to right, with Arabic ones joined: a PDF does neither by itself."""
    return str(get_display(reshape(text)))


def _font_for(texts: set[str]) -> str:
    """PDF's built-in font knows only Western letters; for others, a system font is embedded."""
    foreign = sorted(
        text for text in texts if text.encode("cp1252", "ignore").decode("cp1252") != text
    )
    if not foreign:
        return "Helvetica"
    for name in _WIDE_FONTS:
        try:
            font = TTFont(name, name)
        except TTFError:
            continue
        if all(ord(letter) in font.face.charToGlyph for text in texts for letter in reshape(text)):
            pdfmetrics.registerFont(font)
            return name
    raise InputError(
        f"no installed font can put {quoted(foreign[0])} in a PDF; print to .svg instead."
    )
