import math
import re
from dataclasses import replace
from random import Random
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader
from reportlab.pdfgen.canvas import Canvas

from knobel import InputError, monkey
from knobel.monkey import Board, Label
from knobel.render.drawing import Polygon, moved
from knobel.render.monkey import blocks
from knobel.render.monkey.artwork import Artwork
from knobel.render.monkey.sheet import Paper, Sheet
from support import BOARDS, FROGS, LARGER_BOARDS, hopeless, planted_on, random_puzzle

LARGE = [Board.named("triangle", 3, 100), Board.rectangle(10, 10), Board.named("hexagon", 6, 61)]
PICTURES = [Label(f"{name}+", f"{name}-") for name in "abc"]


@pytest.mark.parametrize("board", LARGE, ids=str)
def test_every_half_differs_without_colour_and_stays_on_its_card(board):
    labels = [Label(f"{n}+", f"{n}-") for n in range(12)] + [
        Label(f"s{n}", f"s{n}") for n in range(12)
    ]
    puzzle, _ = planted_on(Random(1), board, labels, border=Label("0", "0"))
    artwork = Artwork(puzzle)
    halves = [artwork.half(label) for label in puzzle.labels]
    assert len({tuple(shape[0] for shape in shapes) for shapes in halves}) == len(halves) == 37
    slope = math.tan(math.pi / board.edges)
    for shapes in halves:
        for point in (p for shape in shapes if isinstance(shape, Polygon) for p in shape.points):
            assert -50.001 <= point.imag <= 0.001 - abs(point.real) / slope


def test_heads_are_heads_and_named_figures_are_kept():
    motifs = Artwork(monkey.parse("owl tail, owl head, KOPF head, KOPF tail")).motifs
    assert [(one.head.name, one.figure) for one in motifs] == [
        ("owl head", "owl"),
        ("KOPF head", "monkey"),
    ]
    assert all(one.head.name.endswith("+") for one in Artwork(monkey.builtin()).motifs)


def points(shapes):
    """Each point of the coloured parts, roughly."""
    return {
        (shape.fill, round(point.real + 0.0123, 1), round(point.imag + 0.0123, 1))
        for shape in shapes
        if isinstance(shape, Polygon) and shape.fill
        for point in shape.points
    }


@pytest.mark.parametrize("board", LARGER_BOARDS[1:], ids=str)
def test_the_halves_of_an_answer_join_each_other_and_the_frame(board):
    puzzle, solution = planted_on(Random(1), board, PICTURES, frame=True, flip=True, clues=1)
    artwork = Artwork(puzzle)
    drawn = points(blocks.board(puzzle, artwork, solution.placed).shapes)
    for cell, placement in solution.placed.items():
        corners = artwork.geometry.polygon(cell)
        for label, start, end in zip(placement.edges, corners, corners[1:] + corners, strict=False):
            motif = artwork.motif_of[label]
            along = (end - start) / abs(end - start) * (-1 if label == motif.head else 1)
            seam = (start + end) / 2 + blocks.FRAME_WIDTH * (1 + 1j)
            assert points(moved(artwork.whole(motif), seam, along)) <= drawn


@pytest.mark.parametrize("seed", range(25))
def test_any_sheet_has_every_face_and_stays_on_its_paper(seed):
    puzzle = random_puzzle(Random(seed), BOARDS + LARGER_BOARDS)
    svg = ElementTree.fromstring(Sheet(puzzle, Paper.A4).svg())
    faces = {card.id + face for card in puzzle.cards for face in ("", "f")[: 1 + puzzle.flip]}
    assert faces <= set(svg.itertext())
    for point in " ".join(shape.get("points", "") for shape in svg).split():
        x, y = map(float, point.split(","))
        assert 8 < x < 202
        assert 25 < y < 292


@pytest.mark.parametrize(("cards", "note"), [(9, "on this board"), (100, "smaller than the cards")])
def test_a_frame_gets_a_page_of_its_own(tmp_path, cards, note):
    puzzle, _ = planted_on(Random(1), Board.named("triangle", 3, cards), PICTURES, frame=True)
    monkey.save_sheet(puzzle, tmp_path / "a.pdf")
    first, *_, last = (page.extract_text() for page in PdfReader(tmp_path / "a.pdf").pages)
    assert "fit the frame" in " ".join(first.split())
    assert note in last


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


def card_widths(path):
    outlines = ElementTree.parse(path).getroot().findall("*[@fill='#ffffff'][@points]")
    xs = [[float(at.split(",")[0]) for at in one.get("points").split()] for one in outlines]
    return [round(max(one) - min(one)) for one in xs if max(one) - min(one) > 30]


def test_print_draws_a_lost_card_that_makes_the_puzzle_solvable(knobel):
    eight = "".join(FROGS.read_text().splitlines(keepends=True)[:-1])
    printed = knobel("monkey", "print", "-", "-o", "lost.svg", stdin=eight)
    assert printed.code == 0
    edges = re.search(r"With (.*) clockwise, card 9", printed.err)[1].replace(" and", ",")
    assert knobel("monkey", "count", "-", stdin=eight + edges).code == 0

    knobel("monkey", "print", FROGS, "-o", "all.svg")
    assert card_widths("lost.svg") * 9 == card_widths("all.svg") == [60] * 9
    assert knobel("monkey", "print", "-", "--solution", "-o", "a.pdf", stdin=eight).code == 0
    assert "9" in PdfReader("a.pdf").pages[0].extract_text().split()
