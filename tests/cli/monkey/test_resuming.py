"""Continuing a run of `closest` with --from and --save."""

import json
import signal
import threading
import time
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from knobel import InputError, monkey
from knobel.monkey import Board, Cell, Label, Placement
from support import ALPHABET, planted_on, spawn, with_edge

COLOURS = [Label(str(n), str(n)) for n in range(1, 9)]


def with_one_typo(seed=1, board=None, **rules):
    """A puzzle, and a layout with one mismatch that no run without time comes near."""
    board = board or Board.rectangle(9, 9)
    puzzle, solution = planted_on(Random(seed), board, COLOURS, **rules)
    outer_cells = {cell for cell, _ in board.outer}
    inner = next(cell for cell in board.cells if cell not in outer_cells)
    index = puzzle.cards.index(solution.placed[inner].card.front)
    puzzle = with_edge(puzzle, index, 0, ALPHABET[1])
    return puzzle, monkey.parse_layout(puzzle, str(solution))


PUZZLE, BEST = with_one_typo(border=Label("0", "0"), clues=2)
(CLUE_CELL, CLUE), _ = PUZZLE.clues
LARGE, LARGE_SOLUTION = planted_on(
    Random(1),
    Board.rectangle(16, 16),
    [Label(str(n), str(n)) for n in range(1, 18)],
    border=Label("0", "0"),
)


@pytest.fixture
def closest(knobel):
    monkey.save(PUZZLE, "puzzle.txt")
    return lambda *options, **keywords: knobel(
        "monkey", "closest", "puzzle.txt", "--time-limit", 0, *options, **keywords
    )


def saved_layout(puzzle=PUZZLE):
    return monkey.parse_layout(puzzle, Path("best.txt").read_text())


def test_from_reads_all_that_closest_writes(closest):
    text = closest("--from", BEST).out
    document = closest("--from", BEST, "--json").out
    lines = {line.partition(":")[0]: line for line in text.splitlines()}
    forms = [
        text,
        document,
        json.dumps(json.loads(document), indent=2),
        f"Read puzzle.txt: 0 is the border.\n{document}Saved best.svg.\n",
        lines["Layout"],
        lines["Address"],
        json.loads(document)["layout"],
        json.loads(document)["address"],
    ]
    for form in forms:
        Path("windows.txt").write_text(form, encoding="utf-16", newline="\r\n")
        found = closest("--from", "windows.txt", "--json").json
        assert found["address"] == monkey.board_address(PUZZLE, BEST), form
    assert closest("--from", document, "--json").json["layout"] == str(BEST)
    assert closest("--from", "-", "--json", stdin=text).json["layout"] == str(BEST)


def test_the_output_for_other_shapes_is_read_too(knobel):
    puzzle, best = with_one_typo(board=Board.named("hexagon", 3, 24), flip=True, frame=True)
    monkey.save(puzzle, "puzzle.txt")
    out = knobel("monkey", "closest", "puzzle.txt", "--from", best, "--time-limit", 0).out
    assert monkey.parse_layout(puzzle, out) == best


def test_a_typed_layout_may_still_start_with_the_word_layout():
    assert monkey.parse_layout(PUZZLE, "Layout: " + str(BEST).replace(" / ", "\n")) == BEST


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"9x9\nLayout: {BEST}\n" * 2, "there are 2 layouts"),
        (f'{{"layout": "{BEST}"}}\n' * 2, "several JSON documents"),
        ('{"closest": [[{"card": "1"', "cut short"),
        ('{"closest": null, "layout": null}', 'has no "layout"'),
    ],
    ids=["two runs", "two documents", "cut short", "no layout"],
)
def test_output_without_one_layout_is_refused(closest, text, cause):
    code, out, err = closest("--from", "-", stdin=text)
    assert (code, out, cause in err) == (2, "", True)


def test_a_start_that_breaks_a_clue_is_refused_with_the_cell(closest):
    place = f"row {CLUE_CELL.row + 1}, column {CLUE_CELL.col + 1}"
    turned = BEST.changed({CLUE_CELL: Placement(CLUE.card, (CLUE.turns + 1) % 4)})
    code, out, err = closest("--from", turned)
    assert (code, out, f"at {place}, but the clue there is {CLUE};" in err) == (2, "", True)

    moved = BEST.changed({CLUE_CELL: None, Cell(0, 0): CLUE})
    with pytest.raises(InputError, match=f"row 1, column 1, but a clue puts that card at {place}"):
        monkey.closest(PUZZLE, start=moved)


@pytest.mark.parametrize("content", [None, "", str(BEST.changed({Cell(0, 0): None}))])
def test_save_writes_the_result_to_a_new_empty_or_unfinished_file(closest, content):
    if content is not None:
        Path("best.txt").write_text(content)
    found = closest("--save", "best.txt", "--json").json
    assert str(saved_layout()) == found["layout"]
    assert sorted(path.name for path in Path().iterdir()) == ["best.txt", "puzzle.txt"]


def test_the_better_of_the_start_and_the_saved_layout_is_kept(closest):
    poor = closest("--save", "best.txt", "--json").json["layout"]
    assert poor != str(BEST)
    assert closest("--save", "best.txt", "--from", BEST, "--json").json["layout"] == str(BEST)
    assert closest("--save", "best.txt", "--from", poor, "--json").json["layout"] == str(BEST)
    assert closest("--save", "best.txt", "--json").json["layout"] == str(BEST)
    assert saved_layout() == BEST


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Dear diary", "cannot read"),
        ("# My notes", "holds no layout"),
        (monkey.dumps(PUZZLE), "cannot read"),
        (str(BEST.turned()), "clue"),
        (str(BEST.changed({Cell(0, 0): BEST.rows[0][1], Cell(0, 1): None})), "border"),
    ],
    ids=["prose", "comment", "puzzle", "broken clue", "broken border"],
)
def test_save_leaves_a_foreign_file_alone(closest, content, cause):
    Path("best.txt").write_text(content)
    code, out, err = closest("--save", "best.txt", "--force")
    assert (code, out, "best.txt" in err, cause in err) == (2, "", True, True)
    assert Path("best.txt").read_text() == content


def test_save_recognises_the_layout_of_another_puzzle_with_the_same_ids(tmp_path):
    (first, best), (second, _) = with_one_typo(seed=1), with_one_typo(seed=2)
    monkey.closest(first, start=best, save=tmp_path / "best.txt", time_limit=0)
    with pytest.raises(InputError, match=r"saved with 14. matching seams .* another puzzle"):
        monkey.closest(second, save=tmp_path / "best.txt", time_limit=0)


@pytest.mark.parametrize("name", ["-", "", ".", "nowhere/best.txt", "./address.txt", "best.svg"])
def test_save_refuses_a_name_that_it_cannot_use(knobel, name):
    address = monkey.board_address(replace(PUZZLE, clues=()), BEST)
    Path("address.txt").write_text(address)
    options = ["--save", name, "-o", "best.svg", "--time-limit", 0]
    assert knobel("monkey", "closest", "address.txt", *options)[:2] == (2, "")
    assert Path("address.txt").read_text() == address


def run_while_another_program_writes(path, text):
    """The text is written at the first report, and the run stops at the first improvement."""
    cancel, scores = threading.Event(), []

    def report(best):
        if not scores:
            path.write_text(text)
        scores.append(best.matched)
        if best.matched > scores[0]:
            cancel.set()

    found = monkey.closest(LARGE, save=path, time_limit=10, cancel=cancel, on_progress=report)
    assert (found.matched > scores[0], path.read_text()) == (True, text)
    return found


def test_a_failure_to_save_does_not_lose_the_result(tmp_path):
    found = run_while_another_program_writes(tmp_path / "best.txt", "Dear diary")
    assert "best.txt" in found.save_error


def test_a_better_layout_from_another_run_stays(tmp_path):
    found = run_while_another_program_writes(tmp_path / "best.txt", str(LARGE_SOLUTION))
    assert found.save_error is None


def saved_score(path):
    return int(path.read_text().split()[1]) if path.exists() else 0


def test_sigterm_prints_and_saves_a_good_layout_early_in_a_long_run(tmp_path):
    puzzle, path = LARGE, tmp_path / "best.txt"
    monkey.save(puzzle, tmp_path / "puzzle.txt")
    options = ["--save", path, "--time-limit", 36000, "--json"]
    with spawn("monkey", "closest", tmp_path / "puzzle.txt", *options) as process:
        give_up = time.monotonic() + 100  # Before the exact search's share of the time is over.
        while process.poll() is None and saved_score(path) < 400 and time.monotonic() < give_up:
            time.sleep(0.05)
        process.send_signal(signal.SIGTERM)
        found = json.loads(process.stdout.read())
    assert (process.returncode, found["stopped"]) == (130, "interrupted")
    assert str(monkey.parse_layout(puzzle, path.read_text())) == found["layout"]
    assert found["matched"] >= 400
