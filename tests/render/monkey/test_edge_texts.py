"""Texts, formulas and images on printed cards."""

import math
import struct
from io import BytesIO
from random import Random
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import ExifTags, Image
from pypdf import PdfReader

from knobel import InputError, monkey
from knobel.engine.images import stored_image
from knobel.monkey import Board
from knobel.render.drawing import Text, moved
from knobel.render.monkey.edge_texts import EdgeTypesetter
from knobel.render.monkey.geometry import APOTHEM, Geometry
from knobel.render.typesetting import missing_characters, pdf_document

SVG = "{http://www.w3.org/2000/svg}"
OTHERS = [("a", "b"), ("c", "d")]


def png(width, height, noise=False):
    image = Image.new("RGB", (width, height), "red")
    if noise:
        image.frombytes(Random(width).randbytes(3 * width * height))
    file = BytesIO()
    image.save(file, "png")
    return file.getvalue()


def first_page(tmp_path, text):
    monkey.save_sheet(monkey.generate(pairs=[(text, "z"), *OTHERS], seed=1), tmp_path / "a.pdf")
    return PdfReader(tmp_path / "a.pdf").pages[0].extract_text()


@pytest.mark.parametrize(
    "text", ["-3", "=SUM(A1:A3)", "<b>", "$6", "15% of $40", "$5+$6", "$ x $", "#emph[*a*]", "a--b"]
)
def test_text_is_never_interpreted(tmp_path, text):
    assert text in first_page(tmp_path, text)


def test_a_formula_is_drawn_and_the_text_around_it_stays_text(tmp_path):
    printed = first_page(tmp_path, r"half is $\frac{1}{2}$")
    assert "half is" in printed
    assert "frac" not in printed


@pytest.mark.parametrize("edges", [3, 4, 6])
def test_everything_stays_in_the_triangle_of_its_edge(edges):
    texts = [
        "7",
        "WWWWWWWWWW",
        "sich auf etwas sehr freuen",
        "one\ntwo\nthree",
        r"Åg $\sqrt{\frac{a^2}{b_j}}$, $x<0$",
        r"$\begin{pmatrix}1&2\\3&4\end{pmatrix}$",
        "كتاب جديد جدا",
        "犬と猫が公園で遊んでいます。",
    ]
    texts = [text for text in texts if not missing_characters([text])]
    images = {"wide.png": png(90, 10), "tall.png": png(10, 90)}
    geometry = Geometry(Board(edges, ("^" if edges == 3 else "x",)))
    typesetter = EdgeTypesetter(texts, images, geometry)
    pages = [list(moved([typesetter.draw(text)], 100 + 60j)) for text in [*texts, *images]]
    for page in pypdfium2.PdfDocument(pdf_document(pages, 200, 70, "")):
        pixels = np.asarray(page.render(scale=1).to_pil().convert("L"))
        ys, xs = np.argwhere(pixels < 200).T * 25.4 / 72
        assert len(ys) > 0
        assert (ys - 60).min() > -APOTHEM + 1
        assert (abs(xs - 100) < (60 - ys) * math.tan(math.pi / edges) - 1).all()


def test_text_is_upright_for_a_reader_outside_the_card():
    typesetter = EdgeTypesetter(["first\nlast"], {}, Geometry(Board.rectangle(1, 1)))
    drawing = typesetter.draw("first\nlast")
    first, last = (drawing.at + drawing.factor * line.at for line in drawing.shapes)
    assert drawing.factor == -1  # On the top edge, that is upside down.
    assert -APOTHEM < last.imag < first.imag < 0


def test_a_right_to_left_text_ends_on_the_left_and_may_mix_fonts():
    text = "של 犬?"
    if missing_characters([text]):
        pytest.skip("no installed fonts have Hebrew and Chinese")
    drawing = EdgeTypesetter([text], {}, Geometry(Board.rectangle(1, 1))).draw(text)
    upright = list(moved([drawing], 50, -1))
    page = pypdfium2.PdfDocument(pdf_document([upright], 100, 100, ""))[0].get_textpage()
    lefts = [page.get_charbox(page.search(one).get_next()[0])[0] for one in "של犬?"]
    assert lefts == sorted(lefts, reverse=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (r"$\frac{1}$", "is incomplete"),
        (r"$\frac{1}{2$", "curly bracket"),
        (r"$\frax{1}{2}$", r"unknown command \\frax"),
        (r"$\begin{foo}x\end{foo}$", "unknown environment"),
        (r"$\def\a{\a\a}\a$", "does not support"),
        (r"$\text{犬}$", "cannot show"),
        ("$" + "{" * 30 + "x" + "}" * 30 + "$", "too many brackets"),
        (r"$\llap{abc}x$", "does not support"),
        (r"$\,$", "shows nothing"),
        ("a \U00013441\U0002ebe0", "no installed font has"),
        ("long " * 50, "too long to read"),
        ("cat.png", 'there is no image "cat.png"'),
        ("bad.jpg", "damaged"),
    ],
)
def test_what_cannot_be_printed_is_refused_with_its_row(text, message):
    with pytest.raises(InputError, match=f"row 3: .*{message}"):
        monkey.generate(pairs=[*OTHERS, ("z", text)], images={"bad.jpg": b"no image"})


def test_images_are_kept_in_the_puzzle_file_within_its_limit():
    images = {f"{number}.png": png(300 + number, 300, noise=True) for number in range(14)}
    pairs = [(name.upper(), f"noise {name[:-4]}") for name in images]
    puzzle = monkey.parse(monkey.dumps(monkey.generate(pairs=pairs, images=images, seed=1)))
    svg = ElementTree.fromstring(monkey.to_svg(puzzle))
    assert len(svg.findall(f".//{SVG}image")) == len(images)


def test_a_photo_is_set_upright_despite_odd_metadata():
    rotated = struct.pack("<HHII", 0x0112, 3, 1, 6)
    resolution_as_text = struct.pack("<HHI4s", 0x011A, 2, 3, b"72")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + rotated + resolution_as_text + bytes(4)
    file = BytesIO()
    Image.new("RGB", (40, 20)).save(file, "jpeg", exif=exif)
    puzzle = monkey.generate(pairs=[("a.jpg", "z"), *OTHERS], images={"a.jpg": file.getvalue()})
    stored = Image.open(BytesIO(puzzle.texts.images["a.jpg"]))
    assert (stored.size, dict(stored.getexif())) == ((20, 40), {})


def test_camera_data_in_an_edited_puzzle_file_does_not_reach_the_cards():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 3
    file = BytesIO()
    Image.new("RGB", (40, 20)).save(file, "jpeg", exif=exif)
    drawn = Image.open(BytesIO(stored_image("a.jpg", file.getvalue()).data))
    assert dict(drawn.getexif()) == {}


def test_a_scaled_text_keeps_its_proportions():
    (text,) = moved([Text("56", 1j, size=2, width=3)], to=0, factor=2)
    assert (text.at, text.size, text.width) == (2j, 4, 6)


def test_card_size_copies_and_cutting_lines(knobel):
    options = ["--card-size", 80, "--copies", 2]
    assert knobel("monkey", "print", *options, "-o", "a.svg").code == 0
    (cut,) = ElementTree.parse("a.svg").getroot().findall(".//*[@id='cut']")
    assert len(cut) == 2 * 16
    for outline in cut:
        first, second, *_ = (map(float, at.split(",")) for at in outline.get("points").split())
        assert math.dist(list(first), list(second)) == pytest.approx(80, abs=0.02)

    knobel("monkey", "print", *options, "-o", "a.pdf")
    pages = [page.extract_text().split() for page in PdfReader("a.pdf").pages]
    assert [page.count("A") for page in pages] == [4] * 4 + [0] * 4
    assert [page.count("B") for page in pages] == [0] * 4 + [4] * 4


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"card_size": 200}, "10 to 182 mm"),
        ({"card_size": math.nan}, "mm"),
        ({"copies": 0}, "1 to"),
    ],
)
def test_impossible_sizes_and_copies_are_refused(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        monkey.save_sheet(monkey.builtin(), tmp_path / "a.pdf", **options)


def test_tiny_text_gets_a_warning(tmp_path):
    puzzle = monkey.generate(pairs=OTHERS, seed=1)
    assert monkey.save_sheet(puzzle, tmp_path / "a.pdf") == ()
    assert "too small" in monkey.save_sheet(puzzle, tmp_path / "b.pdf", card_size=12)[0]


def test_the_page_to_play_has_the_texts_and_own_pictures(tmp_path):
    monkey.save_page(monkey.generate(pairs=[("</script>", "b"), *OTHERS]), tmp_path / "a.html")
    assert "&lt;/script&gt;</text>" in (tmp_path / "a.html").read_text(encoding="utf-8")
    monkey.save_page(monkey.parse("a+ a- b b"), tmp_path / "b.html", images={"a.png": png(9, 9)})
    assert "<image" in (tmp_path / "b.html").read_text(encoding="utf-8")
