"""Draws LaTeX formulas as SVG paths, with the ziamath library, and refuses faulty ones."""

import re
from functools import lru_cache
from threading import Lock
from typing import NamedTuple
from xml.etree import ElementTree

from ziamath.config import config
from ziamath.tex import tex2mml
from ziamath.zmath import Math

from knobel.models.errors import InputError
from knobel.models.words import quoted
from knobel.render.drawing import Group, Markup

_DRAWING_SIZE = 100  # ziamath stops shrinking exponents at a fixed size, so it draws large.
_ENVIRONMENTS = re.compile(r"[pbBvV]?matrix|smallmatrix|array|cases|align\*|aligned|split")
# Macros and repeat counts can make a short formula grow without bound, and the other commands can
# draw outside its box. A small \hspace is allowed, as teachers underline one to make a gap.
_UNSUPPORTED = re.compile(
    r"\\(?:def|let|\w*new(?:command|environment)|Declare\w+|hdotsfor|multicolumn|href"
    r"|\w*lap|smash|[Rr]ule|raise\w*|lower|move\w+|m?kern|[hm]skip|mspace|[Ss]pace|above\w*|genfrac"
    r"|hspace(?!\{\d(?:\.\d+)?[a-z]{2}\}))(?![A-Za-z])|\*\{\d{3}|\\\\\["
)
# ziamath lays out each row of symbols twice, so its work doubles with each row inside another.
_ROW_TAGS = {"mrow", "msqrt", "mtd", "menclose", "mpadded", "mphantom"}
_MAX_LAYOUT_STEPS = 4000  # About a quarter of a second.
_LOCK = Lock()  # ziamath keeps its settings and fonts in global variables.


class Formula(NamedTuple):
    """A formula in font size 1. Its origin is the left end of its baseline."""

    drawing: Group
    width: float
    ascent: float
    descent: float


@lru_cache(maxsize=512)
def draw_formula(latex: str) -> Formula:
    def refusal(problem: str) -> InputError:
        return InputError(f"the formula {quoted(f'${latex}$')} {problem}; correct it.")

    if problem := _problem_in_source(latex):
        raise refusal(problem)
    # In LaTeX, % starts a comment, which would silently drop the rest of the formula.
    escaped = re.sub(r"(?<!\\)%", r"\\%", latex)
    escaped = re.sub(r"(?<=\d),(?=\d)", "{,}", escaped)  # A decimal comma has no space after it.
    with _LOCK:
        config.svg2 = False  # Plain paths, without ids that could clash.
        try:
            mathml = tex2mml(escaped)
            if _layout_steps(ElementTree.fromstring(mathml)) > _MAX_LAYOUT_STEPS:
                raise refusal("has too many brackets inside each other")
            formula = Math(mathml, size=_DRAWING_SIZE, margin=0)
            svg = formula.svgxml()
        except InputError:
            raise
        except Exception:  # Its parsers raise many unrelated types, down to AssertionError.
            raise refusal("is incomplete, or is no LaTeX that Knobel can draw") from None
        if problem := _problem_in_result(formula):
            raise refusal(problem)
    if len(svg) == 0:
        raise refusal("shows nothing")
    view_box = svg.attrib["viewBox"].split()
    left, top, width, height = (float(number) / _DRAWING_SIZE for number in view_box)
    paths = Markup("".join(ElementTree.tostring(child, encoding="unicode") for child in svg))
    drawing = Group((paths,), at=-left, factor=1 / _DRAWING_SIZE)
    return Formula(drawing, width, ascent=-top, descent=top + height)


def _layout_steps(element: ElementTree.Element) -> int:
    steps = 1 + sum(map(_layout_steps, element))
    tag = element.tag.rpartition("}")[2]  # Without the XML namespace.
    return 2 * steps if tag in _ROW_TAGS else steps


def _problem_in_source(latex: str) -> str | None:
    """Describe the first fault that ziamath would not report itself, if there is one."""
    depth = 0
    for token in re.findall(r"\\.|[{}]", latex):
        depth += {"{": 1, "}": -1}.get(token, 0)
        if depth < 0:
            break
    if depth:
        return "has a curly bracket without its partner"
    if found := _UNSUPPORTED.search(latex):
        return f"uses {found[0]}, which Knobel does not support"
    for name in re.findall(r"\\begin\{(.*?)\}", latex):
        if not _ENVIRONMENTS.fullmatch(name):
            return f"has the unknown environment {quoted(name)}"
    return None


def _problem_in_result(formula: Math) -> str | None:
    """ziamath prints an unknown command as text, and a missing glyph as a box."""
    for text in formula.mathml.itertext():
        if command := re.search(r"\\[A-Za-z]+", text):
            return f"has the unknown command {command[0]}"
        for character in text:
            if character.isprintable() and not formula.font.glyphindex(character):
                return f"cannot show {quoted(character)}, which must stand outside the $ signs"
    return None
