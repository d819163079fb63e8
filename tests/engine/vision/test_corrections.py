"""Correcting a reading: each kind of correction, regrouping, and the edges to check."""

from functools import cache

import numpy as np
import pytest

from benchmarks.photo_truth import is_right, labels_as_read, misplaced_edges
from benchmarks.photo_user import correct_until_right, edges_of
from knobel import InputError, monkey
from knobel.engine.vision.labelling import Labelling
from knobel.engine.vision.pairing import SeamFeatures
from knobel.monkey import PhotoCorrection
from support import ROOT

FIRST_EDGE = monkey.PhotoEdge("1", monkey.Side.TOP)


@cache
def right_reading():
    return monkey.read_photo(ROOT / "examples" / "photo.jpg")


def real():
    return labels_as_read(right_reading())


def corrected(*corrections):
    steps = [PhotoCorrection(*correction) for correction in corrections]
    return monkey.read_photo(right_reading(), corrections=steps)


def read_with(**options):
    corners = [card.corners for card in right_reading().cards]
    return monkey.read_photo(right_reading().photo, corners=corners, **options)


def test_confirming_an_edge_changes_nothing_else():
    assert corrected(("assign", FIRST_EDGE, "a+")) == right_reading()


@pytest.mark.parametrize("by_label", [True, False])
def test_an_assigned_edge_keeps_its_new_label_against_the_photo(by_label):
    target = "b-" if by_label else edges_of(right_reading())[real().index("b-")]
    reading = corrected(("assign", FIRST_EDGE, target))
    assert labels_as_read(reading) == ["b-", *real()[1:]]
    assert reading.likely_labels[FIRST_EDGE][0].name == "b-"
    assert FIRST_EDGE not in reading.unsure


def test_merging_joins_two_groups_and_splitting_parts_them_again():
    merged = corrected(("merge", "b+", "a+"))
    labels = labels_as_read(merged)
    assert labels[real().index("b+")] == labels[0]
    assert len(set(labels)) == 7
    split = monkey.read_photo(merged, corrections=[PhotoCorrection("split", labels[0])])
    assert is_right(labels_as_read(split), real())
    assert split.confident


def test_the_look_alikes_follow_an_edge_that_is_split_off():
    reading = corrected(("merge", "b+", "a+"), ("split", FIRST_EDGE))
    assert is_right(labels_as_read(reading), real())


def test_a_pair_that_the_user_gives_is_kept():
    labels = [label for card in corrected(("pair", "a+", "b+")).cards for label in card.edges]
    assert labels[0].fits(labels[real().index("b+")])
    assert not misplaced_edges([label.name for label in labels], real())


def test_a_half_without_a_partner_fits_nothing_and_is_not_doubted():
    reading = corrected(("no-partner", "a+"))
    label = reading.cards[0].edges[0]
    assert label.partner not in reading.puzzle.labels
    (doubt,) = (doubt for doubt in reading.doubts if doubt.kind == "lone-half")
    assert doubt.values == {"labels": [labels_as_read(reading)[real().index("a-")]]}


def test_an_edge_can_be_given_the_half_that_no_edge_was_read_as():
    lone = corrected(("no-partner", FIRST_EDGE))
    missing = lone.cards[0].edges[0].partner
    assert missing not in lone.puzzle.labels
    second_edge = monkey.PhotoEdge("1", monkey.Side.RIGHT)
    step = PhotoCorrection("assign", second_edge, missing.name)
    top, right, *_ = monkey.read_photo(lone, corrections=[step]).cards[0].edges
    assert top.fits(right)


def test_the_edges_at_every_seam_fit_and_an_outer_side_has_none():
    reading = right_reading()
    labels = dict(zip(edges_of(reading), real(), strict=True))
    seams = [reading.edges_at_seam((1, 1), side) for side in monkey.Side]
    assert {first.card for first, _ in seams} == {reading.solution.rows[1][1].card.id}
    for first, second in seams:
        assert sorted([labels[first], labels[second]]) == [labels[first][0] + s for s in "+-"]
    with pytest.raises(InputError, match="no seam"):
        reading.edges_at_seam((0, 0), monkey.Side.TOP)


def test_a_bad_seam_is_checked_first_and_changes_the_pairing_if_both_edges_are_right():
    seam = right_reading().edges_at_seam((1, 1), monkey.Side.TOP)
    disputed = corrected(("mismatch", *seam))
    assert not disputed.confident
    assert set(disputed.unsure[:2]) == set(seam)

    confirmed = corrected(("mismatch", *seam), *(("assign", edge, edge) for edge in seam))
    first, second = (confirmed.cards[int(card) - 1].edges[side] for card, side in seam)
    assert not first.fits(second)


def test_the_photo_with_its_corners_and_all_corrections_gives_the_same_reading():
    first = corrected(("merge", "b+", "a+"))
    second = monkey.read_photo(first, corrections=[PhotoCorrection("assign", FIRST_EDGE, "c+")])
    assert len(second.corrections) == 2
    assert read_with(corrections=second.corrections) == second


def test_the_unsure_edges_lead_a_user_to_the_true_reading():
    wrong = read_with(pictures=3)
    misplaced = {edges_of(wrong)[edge] for edge in misplaced_edges(labels_as_read(wrong), real())}
    assert misplaced
    assert 3 <= len(wrong.unsure) <= 6
    for edge, label in zip(edges_of(wrong), labels_as_read(wrong), strict=True):
        assert label in [likely.name for likely in wrong.likely_labels[edge]]
    effort = correct_until_right(wrong, real())
    assert effort.finished
    assert effort.corrections < len(misplaced)


def test_moving_one_edge_moves_its_look_alikes_and_no_others():
    positions = np.array([0, 0.1, 0.2, 4, 4.1, 10, 10.1, 10.2, 20, 20.1, 20.2, 10.3])
    groups = np.array([0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 2])
    seams = SeamFeatures(np.ones((12, 12)), np.ones((12, 1)))
    labelling = Labelling(abs(positions[:, None] - positions), groups, seams, lone_half_cost=1)
    labelling.separate(3)
    assert labelling.groups.tolist() == [0, 0, 0, 3, 3, 1, 1, 1, 2, 2, 2, 2]


BAD_CORRECTIONS = {
    "not an edge": [("assign", monkey.PhotoEdge("10", monkey.Side.TOP), "a+")],
    "None is not an edge": [("assign", FIRST_EDGE)],
    "no edge was read as": [("merge", "a+", "z+")],
    "no correction": [("swap", "a+", "b+")],
    "paired with itself": [("pair", "a+", FIRST_EDGE)],
    "a seam has two edges": [("mismatch", FIRST_EDGE, FIRST_EDGE)],
    "at most 200": [("assign", FIRST_EDGE, "a+")] * 201,
}


@pytest.mark.parametrize("message", BAD_CORRECTIONS)
def test_a_bad_correction_is_refused(message):
    with pytest.raises(InputError, match=message):
        corrected(*BAD_CORRECTIONS[message])
