"""Reading back photos of Knobel's own sheets."""

from functools import cache

import numpy as np
import pytest
from photographs import from_sheet
from PIL import Image, ImageFilter

from benchmarks.photo_designs import outline_mask, random_set
from benchmarks.photo_scenes import LINEN, SLATE, Setting, encoded, photograph
from benchmarks.photo_truth import PHOTOS, is_right, labels_as_read, true_labels
from knobel import InputError, UndecidedError, monkey
from support import ROOT

EXAMPLE = ROOT / "examples" / "photo.jpg"


@cache
def puzzle(size="3x3", pictures=4):
    return monkey.generate(size, pictures=pictures, seed=2)


def printed(size="3x3", pictures=4):
    return from_sheet(puzzle(size, pictures))


@cache
def usual_scene():
    return photograph(printed(), seed=2)


def only_cards(count):
    cards = printed()
    return photograph(cards._replace(faces=cards.faces[:count], labels=cards.labels[:count]), 2)


def reads_rightly(reading, scene):
    real = true_labels([card.corners for card in reading.cards], scene.cards)
    return is_right(labels_as_read(reading), real)


SCENES = {
    "touching": Setting(spacing=1),
    "on a pale table": Setting(table=LINEN),
    "at a slant in uneven light": Setting(slant=0.3, shade=0.7),
}


@pytest.mark.parametrize("name", SCENES)
def test_scattered_cards_are_read_and_solved(name):
    scene = photograph(printed(), len(name), SCENES[name])
    reading = monkey.read_photo(scene.encoded())
    assert reads_rightly(reading, scene)
    assert monkey.same(reading.puzzle, puzzle())
    assert monkey.verify(reading.puzzle, reading.solution).solved


@pytest.mark.parametrize(("size", "pictures"), [("4x4", 5), ("3x3", 5)])
def test_the_size_and_the_number_of_pictures_are_seen(size, pictures):
    scene = photograph(printed(size, pictures), seed=3)
    assert reads_rightly(monkey.read_photo(scene.encoded()), scene)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))]
)
def test_glare_never_gives_a_wrong_reading_that_is_confident(seed):
    scene = photograph(printed(), seed, Setting(table=SLATE, glare=0.95))
    reading = monkey.read_photo(scene.encoded())
    assert reads_rightly(reading, scene) or (reading.doubts and reading.unsure)


def test_a_refusal_keeps_the_cards_that_were_found_and_corners_mend_it():
    scene = usual_scene()
    with pytest.raises(monkey.PhotoError, match="found 8 cards") as refusal:
        monkey.read_photo(only_cards(8).encoded())
    assert len(refusal.value.corners) == 8
    corners = [card.corners for card in scene.cards]
    assert reads_rightly(monkey.read_photo(scene.encoded(), corners=corners), scene)


REFUSED = {
    "empty table": (lambda: only_cards(0).encoded(), "no square cards"),
    "blur": (lambda: encoded(usual_scene().image.filter(ImageFilter.GaussianBlur(4))), "blurred"),
    "cut off": (lambda: usual_scene().encoded()[:9000], "cut off"),
    "a thin strip": (lambda: encoded(Image.new("RGB", (5000, 2))), "no square cards"),
    "text": (lambda: b"a b c d", "not a JPEG"),
    "many bytes": (lambda: bytes(25_000_001), "25 MB"),
    "many pixels": (lambda: encoded(Image.new("1", (8000, 8000)), "PNG"), "60 megapixels"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refusals(case):
    make, message = REFUSED[case]
    with pytest.raises(monkey.PhotoError, match=message):
        monkey.read_photo(make())


@pytest.mark.parametrize(
    ("outline", "shape"),
    [
        ("triangle", "triangles-or-hexagons"),
        pytest.param("hexagon", "triangles-or-hexagons", marks=pytest.mark.slow),
        ("tabs", "tabs"),
    ],
)
def test_other_shapes_are_to_be_typed_and_not_photographed_again(outline, shape):
    scene = photograph(random_set(0, "shapes"), outline=outline_mask(outline))
    with pytest.raises(monkey.PhotoError, match=r"only square cards.*Type them") as refusal:
        monkey.read_photo(scene.encoded())
    assert (refusal.value.kind, refusal.value.values) == ("not-square", {"shape": shape})


@pytest.mark.slow
@pytest.mark.skipif(not PHOTOS.is_dir(), reason="the photos of published sets are absent")
@pytest.mark.parametrize("name", ["nuts-hex", "tabs-shop", "triazzle-shop"])
def test_published_sets_of_other_shapes_are_recognised(name):
    with pytest.raises(monkey.PhotoError) as refusal:
        monkey.read_photo(PHOTOS / "other" / f"{name}.jpg")
    assert refusal.value.kind == "not-square"


def test_squares_without_pictures_are_never_a_confident_reading():
    chessboard = Image.fromarray((np.indices((6, 6)).sum(axis=0) % 2 * 255).astype("u1"))
    try:
        confident = monkey.read_photo(encoded(chessboard.resize((600, 600), 0))).confident
    except monkey.PhotoError:
        confident = False
    assert not confident


def test_limits():
    with pytest.raises(UndecidedError):
        monkey.read_photo(EXAMPLE, time_limit=0)
    with pytest.raises(InputError, match="limit of 36"):
        monkey.read_photo(EXAMPLE, size="7x7")


def test_the_command_solves_the_example_and_saves_its_cards(knobel):
    outcome = knobel("monkey", "photo", EXAMPLE, "--json", "-o", "cards.txt", "--page", "a.html")
    found = outcome.json
    assert (outcome.code, found["confident"], found["doubts"], found["unsure"]) == (0, True, [], [])
    assert [len(card["corners"]) for card in found["cards"]] == [4] * 9
    assert monkey.same(monkey.load("cards.txt"), monkey.generate("3x3", seed=1))
    layout = " / ".join(
        " ".join(f"{x['card']}:{x['turns']}" for x in row) for row in found["solution"]
    )
    assert knobel("monkey", "verify", "cards.txt", layout).code == 0


def test_the_command_asks_for_a_check_and_claims_nothing(knobel):
    outcome = knobel("monkey", "photo", EXAMPLE, "--pictures", 3)
    assert (outcome.code, "Check this reading" in outcome.out) == (3, True)
    assert "has no solution" not in outcome.out
