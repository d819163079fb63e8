"""The last move list in a text that also holds prose."""

import json

import pytest

from knobel import InputError, hanoi
from support import SHARED

TWO = hanoi.puzzle(2)
RIGHT, WRONG = "[[1,0,1], [2,0,2], [1,1,2]]", "[[1,0,2], [2,0,1]]"
STEPS = ["Move disk 1 from A to B", "Move disk 2 from A to C", "Move disk 1 from B to C"]
ANSWERS = SHARED / "hanoi" / "answers.jsonl"


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"Sure.\n```python\nmoves = {RIGHT}\nprint(moves)\n```\nDone, in 3 moves.", (3, 3)),
        (f"Not {WRONG}, but {RIGHT}.", (1, 1)),
        (f"```\n{WRONG}\n```\nNo, wait:\n```\n{RIGHT}", (6, 6)),
        (f"{RIGHT}\nThat leaves\n```\n[[],[],[2,1]]\n```\nPeg 2: [2, 1]", (1, 1)),
        (f"{RIGHT}\nEach is [disk, from, to], so\n[1,0,1]\nis the first.", (1, 1)),
        ("So:\nmoves = [\n [1,0,1], # out of the way]\n [2,0,2],\n [1,1,2]\n]\nThe end", (2, 6)),
        ("Here:\n\ndisk,from,to\n1,0,1\n2,0,2\n1,1,2\nEasy, is it not?", (3, 6)),
        ("So\n| # | From | To |\n|--|--|--|\n| 1 | A | B |\n| 2 | A | C |\n| 3 | B | C |", (2, 6)),
        ("My answer: A->B, A->C, B->C\nI hope that helps.", (1, 1)),
        ("### Step 1\n{}\nA: 2\n\n**Step 2:**\n\n{}\n\nMove 3:\n{}".format(*STEPS), (2, 10)),
        ("<answer>AB AC BC</answer>", (1, 1)),
        ('Gladly.\n{"moves": ["1AB", "2AC", "1BC"]}', (2, 2)),
        ("## Draft\nAC\nAB\n\n## Answer\nAB\nAC\nBC", (6, 8)),
        (
            "1. {}\n   Now A: [2]\n\n2. {} (the largest)\n   Now C: [2]\n\n3. {}".format(*STEPS),
            (1, 7),
        ),
        ("Do this:\n- {}\n- {}\n- {}\n\nIn short:\n2. {}".format(*STEPS, STEPS[1]), (2, 4)),
    ],
)
def test_the_last_list_is_taken(text, lines):
    graded = hanoi.review(TWO, text, extract=True)
    assert (graded.solved, graded.move_count, graded.lines) == (True, 3, lines)
    assert len(graded.warnings) == (WRONG in text or "Draft" in text)


def test_a_wrong_last_list_is_graded_and_its_rival_named():
    graded = hanoi.review(TWO, f"{RIGHT}\nOr rather:\n{WRONG}", extract=True)
    assert (graded.solved, graded.lines) == (False, (3, 3))
    assert "Another list, on line 1," in graded.warnings[0]


@pytest.mark.parametrize(
    "ending",
    ["Disk 1: C\nDisk 2: C", "A - Source\nC - Target", "- Move disk 2 to C\n- Move disk 1 to C"],
)
def test_a_closing_summary_or_legend_is_not_the_list(ending):
    graded = hanoi.review(TWO, f"{RIGHT}\n\nIn short:\n{ending}", extract=True)
    assert (graded.solved, graded.lines) == (True, (1, 1))
    assert "lines 4 to 5 was left out" in graded.warnings[0]


def test_an_explanation_that_quotes_some_moves_is_not_the_list():
    graded = hanoi.review(TWO, "```\nAB\nAC\nBC\n```\nIt opens with\n\nAB\nAC", extract=True)
    assert (graded.solved, graded.lines) == (True, (2, 4))
    assert "lines 8 to 9 only quote" in graded.warnings[0]


@pytest.mark.parametrize(
    ("damaged", "line"),
    [
        ("[[1,0,1],\n[2,0],\n[1,1,2]]", 2),
        ("[[1,0,1], [2,0,2], ..., x]", 1),
        ("[[1,0,1],\n...\n[1,1,2]]", 2),
        ("[[one,0,1], [2,0,2], [1,1,2]]", 1),
        ("[[1,0,1], [2,0,2], [1,1", 1),
        ("```\nAB\nthen the big one\n\nBC\n```", 3),
        ("AB\nA?\nAC\nBC", 2),
        ("AB\nAC\n\n... and so on\n\nAB\nBC", 4),
        ("disk,from,to\n1,0,1\n2,0,2\n1,1", 4),
        ("{}\n{}\nMove disk 1 from B to".format(*STEPS), 3),
        ("Move disk 1 from A to Q\n{1}\n{2}".format(*STEPS), 1),
        ("1. {}\n\n2. the big one\n\n3. {}".format(*STEPS), 3),
    ],
)
def test_a_damaged_list_is_neither_mended_nor_replaced_by_an_earlier_one(damaged, line):
    with pytest.raises(InputError) as error:
        hanoi.review(TWO, f"{RIGHT}\n\n{damaged}", extract=True)
    assert error.value.line == line + 2
    assert "--extract" not in str(error.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("I cannot solve this.", "no move list"),
        ("\n\nSo far, so good.\n\n".join(STEPS), "one by one between other text"),
        ("AB\n" * 700_000, "limit of 2,000,000"),
    ],
    ids=["none", "scattered", "too long"],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        hanoi.review(TWO, text, extract=True)


def test_without_the_option_the_refusal_names_it():
    with pytest.raises(InputError, match=r"line 1: .*--extract"):
        hanoi.review(TWO, f"Sure.\n{RIGHT}")


@pytest.mark.skipif(not ANSWERS.exists(), reason="../shared/hanoi/answers.jsonl is absent")
def test_answers_of_language_models_get_their_published_verdicts():
    refused = 0
    for row in map(json.loads, ANSWERS.read_text(encoding="utf-8").splitlines()):
        try:
            graded = hanoi.review(hanoi.puzzle(row["position"]), row["text"], extract=True)
        except InputError:
            refused += 1
        else:
            assert graded.solved == row["solved"], row["text"]
    assert refused <= 2
