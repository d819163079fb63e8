from dataclasses import replace
from random import Random
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader
from reportlab.pdfgen.canvas import Canvas

from knobel import InputError, monkey
from knobel.monkey import Label
from knobel.render.drawing import Polygon
from knobel.render.monkey.artwork import Artwork
from support import hopeless, planted


def test_every_half_differs_without_colour_and_stays_on_its_card():
    labels = [Label(f"{n}+", f"{n}-") for n in range(12)] + [
        Label(f"s{n}", f"s{n}") for n in range(12)
    ]
    halves = Artwork(planted(Random(1), 10, 10, labels)).halves
    outlines = {tuple(shape[0] for shape in shapes) for shapes in halves.values()}
    assert len(outlines) == len(halves) == 36
    for shapes in halves.values():
        for point in (p for shape in shapes if isinstance(shape, Polygon) for p in shape.points):
            assert -50.001 <= point.imag <= -abs(point.real)


def test_heads_are_heads_and_named_figures_are_kept():
    names = Artwork(monkey.parse("owl tail, owl head, KOPF head, KOPF tail")).names
    assert names[Label("owl head", "owl tail")] == "owl head"
    assert names[Label("KOPF tail", "KOPF head")] == "monkey body"
    assert Artwork(monkey.builtin()).names[Label("black+", "black-")].endswith("head")


def test_users_text_stays_text(tmp_path):
    puzzle = replace(monkey.parse("<b>&+ <b>&- x y"), name="</title><script>")
    monkey.save_sheet(puzzle, tmp_path / "a.svg")
    assert {"</title><script>", "<b>&+"} <= set(
        ElementTree.parse(tmp_path / "a.svg").getroot().itertext()
    )
    monkey.save_sheet(puzzle, tmp_path / "a.pdf")
    assert "</title><script>" in PdfReader(tmp_path / "a.pdf").pages[0].extract_text()


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_a_pdf_has_every_card_on_its_paper(tmp_path, paper, size):
    puzzle = hopeless()
    monkey.save_sheet(puzzle, tmp_path / "a.pdf", paper=paper)
    pages = PdfReader(tmp_path / "a.pdf").pages
    assert {tuple(map(round, page.mediabox.upper_right)) for page in pages} == {size}
    words = {word for page in pages for word in page.extract_text().split()}
    assert len(pages) > 1
    assert words >= {card.id for card in puzzle.cards}


@pytest.mark.parametrize(
    ("name", "from_the_left"),
    [
        ("Frogs (3x3)", "Frogs (3x3)"),
        ("שלום (עולם) 12", "12 (םלוע) םולש"),
        ("قطة", "\ufe94\ufec4\ufed7"),  # The final, medial and initial forms of its letters.
    ],
)
def test_a_pdf_sets_text_in_its_own_direction(tmp_path, monkeypatch, name, from_the_left):
    written = []
    monkeypatch.setattr(Canvas, "drawString", lambda _, x, y, text: written.append(text))
    try:
        monkey.save_sheet(replace(monkey.builtin(), name=name), tmp_path / "a.pdf")
    except InputError as no_font:
        pytest.skip(str(no_font))
    assert from_the_left in written


def test_one_row_is_singular(tmp_path):
    monkey.save_sheet(monkey.parse("a+ a+ a+ a+\na- a- a- a-", size="1x2"), tmp_path / "a.svg")
    assert "1 row of 2" in (tmp_path / "a.svg").read_text()
