"""Properties of the reader on random designs: the artwork, twins, decoys, table and light vary."""

import numpy as np
import pytest

from benchmarks.photo_designs import STYLES, random_set
from benchmarks.photo_left_out import scores_when_left_out
from benchmarks.photo_scenes import LINEN, Setting, photograph, random_scene
from benchmarks.photo_truth import is_right, labels_as_read, true_labels
from benchmarks.photo_user import correct_until_right
from knobel import monkey


def seeds(count):
    """Only the first seed runs by default."""
    return [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, count))]


def read(scene, *, with_corners=False):
    """The reading, and the true labels of its edges if its outlines are the cards."""
    corners = [card.corners for card in scene.cards] if with_corners else None
    reading = monkey.read_photo(scene.encoded(), corners=corners)
    return reading, true_labels([card.corners for card in reading.cards], scene.cards)


@pytest.mark.parametrize("seed", seeds(5))
@pytest.mark.parametrize(
    ("style", "twins", "decoys"),
    [("shapes", 3, 0), ("shapes", 0, 1), ("shapes", 1, 2), ("recoloured", 0, 0)],
)
def test_twins_decoys_and_one_shape_in_several_colours_are_read(style, twins, decoys, seed):
    scene = photograph(random_set(seed, style, twins=twins, decoys=decoys), seed)
    reading, real = read(scene, with_corners=True)
    assert is_right(labels_as_read(reading), real)
    assert reading.solution
    assert ("lone-half" in [doubt.kind for doubt in reading.doubts]) == bool(decoys)


@pytest.mark.parametrize("seed", seeds(3))
def test_cards_with_diagonals_are_found_on_a_pale_table(seed):
    scene = photograph(random_set(seed, "diagonals"), seed, Setting(spacing=1.03, table=LINEN))
    assert read(scene)[1]


@pytest.mark.parametrize("seed", seeds(8))
@pytest.mark.parametrize("style", STYLES)
def test_a_reading_is_right_or_else_doubted_and_can_be_corrected(style, seed):
    scene = random_scene(1000 + 10 * seed + STYLES.index(style), style)
    reading, real = read(scene)
    assert is_right(labels_as_read(reading), real) or not reading.confident
    assert bool(reading.unsure) != reading.confident
    assert len(reading.unsure) <= 6
    if real:
        assert correct_until_right(reading, real).finished


def test_a_design_that_is_left_out_has_no_say_in_its_parameters():
    # The first candidate is best overall, but only thanks to the photos of design "a".
    scores = np.array([[1, 0], [1, 0], [1, 0], [0, 1], [1, 1]])
    assert scores_when_left_out(scores, list("aaabc")) == [False, False, False, False, True]
