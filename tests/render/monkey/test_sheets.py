import math
import re
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from random import Random
from string import Formatter
from xml.etree import ElementTree

import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader

from knobel import InputError, monkey
from knobel.monkey import Board, Label
from knobel.render.drawing import Polygon, moved
from knobel.render.monkey import blocks
from knobel.render.monkey.artwork import Artwork
from knobel.render.monkey.sheet import Sheet, SheetOptions
from knobel.render.monkey.sheet_words import WORDS
from knobel.render.typesetting import missing_characters
from support import BOARDS, FROGS, LARGER_BOARDS, planted_on, random_puzzle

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


def test_a_label_gets_the_half_and_the_animal_that_it_names():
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
    svg = ElementTree.fromstring(Sheet(puzzle, SheetOptions()).svg())
    faces = {card.id + face for card in puzzle.cards for face in ("", "f")[: 1 + puzzle.flip]}
    assert faces <= set(svg.itertext())
    for point in " ".join(shape.get("points", "") for shape in svg.iter()).split():
        x, y = map(float, point.split(","))
        assert 8 < x < 202
        assert 25 < y < 292


@pytest.mark.parametrize(("cards", "note"), [(9, "on this board"), (36, "smaller than the cards")])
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
    puzzle, _ = planted_on(Random(1), Board.rectangle(7, 7), [Label("0", "0")])
    monkey.save_sheet(puzzle, tmp_path / "a.pdf", paper=paper)
    pages = PdfReader(tmp_path / "a.pdf").pages
    assert {tuple(map(round, page.mediabox.upper_right)) for page in pages} == {size}
    words = {word for page in pages for word in page.extract_text().split()}
    assert len(pages) > 1
    assert words >= {card.id for card in puzzle.cards}


def test_a_pdf_sets_hebrew_from_right_to_left(tmp_path):
    if missing_characters(["שלם"]):
        pytest.skip("no installed font has Hebrew letters")
    monkey.save_sheet(replace(monkey.builtin(), name="שלם"), tmp_path / "a.pdf")
    text = pypdfium2.PdfDocument(tmp_path / "a.pdf")[0].get_textpage()
    lefts = [text.search(letter).get_next()[0] for letter in "שלם"]
    lefts = [text.get_charbox(index)[0] for index in lefts]
    assert lefts == sorted(lefts, reverse=True)


@pytest.mark.parametrize("name", ["Frogs 🐸", "Frogs \U0010fffd", "Frogs #[$x$] \\ //", "Frogs 蛙"])
def test_a_name_with_any_character_prints(tmp_path, name):
    monkey.save_sheet(replace(monkey.parse("a b c d"), name=name), tmp_path / "a.pdf")
    pdf = PdfReader(tmp_path / "a.pdf")
    assert pdf.metadata.title == name
    assert "Frogs" in pdf.pages[0].extract_text()


def test_both_languages_have_the_same_keys_and_placeholders():
    def placeholders(words):
        return {
            key: {name for _, name, _, _ in Formatter().parse(text) if name}
            for key, text in words.items()
            if key != "generated title"  # In English, that is the puzzle's name as it stands.
        }

    assert WORDS["en"].keys() == WORDS["de"].keys()
    assert placeholders(WORDS["en"]) == placeholders(WORDS["de"])


def svg_text(path):
    return " ".join(" ".join(ElementTree.parse(path).getroot().itertext()).split())


def test_print_writes_german(knobel):
    knobel("monkey", "generate", "--difficulty", "easy", "--seed", 7, "-o", "made.txt")
    assert knobel("monkey", "print", "made.txt", "--lang", "de", "-o", "a.svg").code == 0
    assert "Knobel mit 9 Karten, leicht, Nr. 7 Schneide die Karten aus." in svg_text("a.svg")
    assert knobel("monkey", "print", "--solution", "--lang", "de", "-o", "b.svg").code == 0
    assert "Lösung: " in svg_text("b.svg")
    assert "use one of en, de" in knobel("monkey", "print", "--lang", "fr", "-o", "c.svg").err


RED, BLUE = (255, 0, 0), (0, 0, 255)


def red_above_blue(image_format="png"):
    image = Image.new("RGB", (40, 40), RED)
    image.paste(BLUE, (0, 20, 40, 40))
    file = BytesIO()
    image.save(file, image_format)
    return file.getvalue()


def colour_at(path, x, y):
    """The colour at a point of the first page, given in millimetres."""
    page = pypdfium2.PdfDocument(path)[0].render(scale=72 / 25.4 / 8).to_pil()
    return page.getpixel((x * page.width / 210, y * page.height / 297))[:3]


@pytest.mark.parametrize("card", ["cat+ x cat- x", "Cat head, x, Cat tail, x"])
def test_an_own_picture_is_cut_in_half_at_the_seam(knobel, card):
    Path("pictures").mkdir()
    Path("pictures", "cat.PNG").write_bytes(red_above_blue())
    printed = knobel("monkey", "print", "-", "--images", "pictures", "-o", "a.pdf", stdin=card)
    assert printed.code == 0
    # The card is 60 mm wide, and its top edge lies at 36 mm.
    assert colour_at("a.pdf", 105, 43) == pytest.approx(RED, abs=8)
    assert colour_at("a.pdf", 105, 89) == pytest.approx(BLUE, abs=8)
    assert colour_at("a.pdf", 105, 103) == (255, 255, 255)


def test_a_photographed_edge_shows_its_photo_from_the_edge_to_the_centre(tmp_path):
    photos = {"a+": red_above_blue("jpeg")}
    monkey.save_sheet(monkey.parse("x x a+ x"), tmp_path / "a.pdf", edge_images=photos)
    assert colour_at(tmp_path / "a.pdf", 105, 89) == pytest.approx(RED, abs=8)
    assert colour_at(tmp_path / "a.pdf", 105, 77) == pytest.approx(BLUE, abs=8)
    assert colour_at(tmp_path / "a.pdf", 80, 42) == (255, 255, 255)


@pytest.mark.parametrize(
    ("images", "message"),
    [
        ({"dog.png": red_above_blue()}, 'such as "cat.png"'),
        ({"cat.png": b"GIF89a"}, "damaged, or is not a PNG or JPEG"),
        ({"cat.png": red_above_blue()[:60]}, "damaged"),
        ({"cat.png": bytes(20_000_001)}, "limit of 20 MB"),
        ("no such folder", "cannot read this folder"),
    ],
    ids=["unused", "gif", "cut short", "large", "folder"],
)
def test_unusable_images_are_refused(tmp_path, images, message):
    with pytest.raises(InputError, match=message):
        monkey.save_sheet(monkey.parse("cat+ cat- cat+ cat-"), tmp_path / "a.svg", images=images)
    assert not (tmp_path / "a.svg").exists()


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


@pytest.mark.parametrize(
    ("lost", "remark"), [(0, "Several different cards would fit"), (4, "No other card would fit")]
)
def test_the_sheet_marks_the_new_card_and_says_whether_others_fit(knobel, lost, remark):
    board = Board.rectangle(3, 3)
    labels = {side: Label("0", "0") for side in board.outer}
    for number, (here, there) in enumerate(board.seams):
        labels[here] = labels[there] = Label(f"s{number}", f"s{number}")
    cards = [" ".join(labels[cell, side].name for side in range(4)) for cell in board.cells]
    del cards[lost]
    border = "0" if lost == 4 else "none"
    puzzle = "\n".join(["size: 3x3", "halves: none", f"border: {border}", *cards])
    assert remark in knobel("monkey", "print", "-", "-o", "a.svg", stdin=puzzle).err
    assert remark in svg_text("a.svg")
    knobel("monkey", "print", "-", "--solution", "-o", "b.svg", stdin=puzzle)
    assert "new" in ElementTree.parse("b.svg").getroot().itertext()


def test_a_character_that_no_font_has_is_left_out_with_a_warning(knobel):
    puzzle = "name: Frogs \U0002ebe0!\na b c d"
    printed = knobel("monkey", "print", "-", "-o", "a.pdf", stdin=puzzle)
    assert 'no installed font has "\U0002ebe0"' in printed.err
    assert "Frogs !" in PdfReader("a.pdf").pages[0].extract_text()
