"""Generating a puzzle on each kind of board, and solving it by following the hints."""

import pytest


@pytest.mark.parametrize(
    "options",
    [
        ["--board", "triangle", "--frame", "--clues", 2],
        ["--board", "hexagon", "--flip"],
        ["--board", "hexagon", "--cards", 6],
        ["--board", "xxx / x.x / xxx", "--clues", 1],
    ],
    ids=str,
)
def test_hints_solve_a_generated_board(knobel, options):
    assert knobel("monkey", "generate", *options, "--seed", 1, "-o", "made.txt").code == 0
    assert knobel("monkey", "check", "made.txt", "--json").json["counted"]["distinct"] == 1
    layout = ""
    while (advice := knobel("monkey", "hint", "made.txt", layout, "--json").json)["place"]:
        layout = advice["layout"]
    assert "." not in layout
    assert knobel("monkey", "verify", "made.txt", layout, "--json").json["solved"]


def test_verify_says_which_clue_is_broken(knobel):
    puzzle = "size: 1x2\nclue: 2:1 at 1,2\na a a a\na a a b"
    outcome = knobel("monkey", "verify", "-", "2:1 .", stdin=puzzle)
    assert "Broken clue: row 1, column 1; the puzzle gives 2:1 in row 1, column 2." in outcome.out
    found = knobel("monkey", "verify", "-", "2:1 .", "--json", stdin=puzzle)
    assert (found.code, found.json["valid"]) == (1, False)
    assert found.json["broken_clues"] == [{"row": 1, "col": 1}]
