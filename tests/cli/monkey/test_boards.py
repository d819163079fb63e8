"""The commands on triangles, hexagons and outlines, and with a card lost."""

import re

import pytest

from knobel import monkey
from support import DATA, FROGS, table

BOARDS = [DATA / "boards" / row["file"] for row in table(DATA / "boards" / "expected.tsv")]
TRIANGLES = "a+ b- c+\na- b+ c-\nb+ b- a+\nc+ c- a-\n"


@pytest.mark.parametrize("path", BOARDS, ids=lambda path: path.stem)
def test_a_solution_is_drawn_with_every_edge_and_is_verified(knobel, path):
    puzzle = monkey.load(path)
    text = knobel("monkey", "solve", path, "--limit", 1, "--solver", "backtrack").out
    drawing, layout = re.search(r"(?s)Solution 1\n(.*)Layout: (.*?)\n", text).groups()
    shown = re.findall(r"\b[a-z]\b[+-]?|\b\d\b(?!:)(?!f?\])", drawing)
    assert sorted(shown) == sorted(label.name for card in puzzle.cards for label in card.edges)
    assert all(f"[{placement}]" in drawing for placement in layout.replace("/", "").split())
    assert knobel("monkey", "verify", path, layout, "--json").json["solved"]


@pytest.mark.parametrize("path", BOARDS, ids=lambda path: path.stem)
def test_the_json_of_show_is_a_puzzle_file(knobel, path):
    assert monkey.parse(knobel("monkey", "show", path, "--json").out) == monkey.load(path)


def test_triangles_stand_as_they_lie(knobel):
    drawn = knobel("monkey", "verify", "-", "1:1 / . 2:0 .", stdin=TRIANGLES).out.splitlines()
    assert [line.split() for line in drawn[3:6]] == [
        ["/", "b-", "c+", "\\"],
        ["/", "[1:1]", "\\"],
        ["/", "a+", "\\"],
    ]
    assert drawn[7].split() == ["/", "\\", "a-", "/", "\\"]


def test_long_labels_are_listed_by_side(knobel):
    text = TRIANGLES.replace("a", "alligator_of_the_swamp")
    assert "[3] top: b+, right: b-, left: all" in knobel("monkey", "show", "-", stdin=text).out


@pytest.mark.parametrize("size", ["", "size: 3x3\n"])
def test_a_lost_card_is_found_again(knobel, size):
    *lines, _ = FROGS.read_text().splitlines()
    text = size + "\n".join(lines)
    refusal = knobel("monkey", "solve", "-", stdin=text)
    assert (refusal.code, "knobel monkey diagnose" in refusal.err) == (2, True)
    gaps = knobel("monkey", "diagnose", "-", "--json", stdin=text).json["missing"]
    for gap in gaps[:5]:
        card = ", ".join(label or "red head" for label in gap["needs"])
        layout = gap["layout"].replace(".", "9:0")
        found = knobel("monkey", "verify", "-", layout, "--json", stdin=f"{text}\nCard 9: {card}")
        assert found.json["solved"]
    assert len(gaps) > 5
    assert "must show" in knobel("monkey", "diagnose", "-", stdin=text).out


def test_solve_says_which_cards_to_recheck(knobel):
    assert "recheck how its two cards are typed" in knobel("monkey", "solve", FROGS).out


def test_diagnose_begins_with_a_misspelling(knobel):
    lines = knobel("monkey", "diagnose", DATA / "misread" / "misspelt.txt").out.splitlines()
    assert '"blue tail" for "bleu tail" on card 5' in lines[1]
