"""What the page knows, held against the library; and the command that writes it."""

import re
import webbrowser
from pathlib import Path

import pytest

from knobel import hanoi

ALL_ANSWERS = """async (disks) => {
  const { Puzzle, legalMoves, pegName } = await import("hanoi/page/puzzle.js");
  const { reasons } = await import("hanoi/page/reasons.js");
  const { Game } = await import("hanoi/page/game.js");
  const { Show } = await import("hanoi/page/show.js");
  const { say, switchLanguage } = await import("page/words.js");
  const puzzle = new Puzzle(disks);
  const text = ({ disk, source, target }) => disk + pegName(source) + pegName(target);
  const why = (position) => {
    switchLanguage();
    return reasons(puzzle, position).map((reason) => say(...reason)).join(" ");
  };
  return puzzle.positions().map((position) => ({
    position: position.map(pegName).join(""),
    distance: puzzle.distance(position),
    costs: Object.fromEntries(
      legalMoves(position).map((move) => [text(move), puzzle.cost(position, move)])),
    shown: new Show(new Game(puzzle, position)).steps
      .flatMap(({ move }) => (move ? [text(move)] : [])),
    ...(puzzle.distance(position) && {
      hint: text(puzzle.bestMove(position)), de: why(position), en: why(position),
    }),
  }));
}"""


@pytest.mark.parametrize(
    ("disks", "options"),
    [
        (1, {}),
        (5, {}),
        (4, {"to": "A"}),
        (4, {"to": "any"}),
        (3, {"to": "AAC"}),
        (3, {"rule": "adjacent", "to": "B"}),
        (3, {"rule": "cyclic", "to": "any"}),
        (3, {"pegs": 4}),
    ],
)
def test_distances_costs_hints_and_shows_from_every_position(game, disks, options):
    answers = game("ABC", **options).evaluate(ALL_ANSWERS, disks)
    assert len(answers) == options.get("pegs", 3) ** disks
    for answer in answers:
        puzzle = hanoi.puzzle(answer["position"], **options)
        advice = hanoi.hint(puzzle)
        moves = puzzle.start.legal_moves(puzzle.rule)
        costs = {str(move): hanoi.cost(puzzle, move) for move in moves}
        assert (answer["distance"], answer["costs"]) == (advice.distance, costs)
        graded = hanoi.review(puzzle, " ".join(answer["shown"]))
        assert (graded.solved, graded.excess) == (True, 0)
        if advice.move:
            assert costs[answer["hint"]] == 0
            assert not re.search("undefined|null|NaN", answer["en"] + answer["de"])


def test_the_reasons_are_the_librarys(game):
    ours = (
        r"Disk (\d) is on the \w+ peg (.) and must go to (.)"
        r"|(\d) disks must go to (.)\. That is an (\w+)"
    )
    theirs = r"Disk (\d) must go from (.) to (.)|(\d) disks are to move to (.), an (\w+)"
    for answer in game(5).evaluate(ALL_ANSWERS, 5)[:-1]:
        advice = hanoi.hint(hanoi.puzzle(answer["position"]))
        assert answer["hint"] == str(advice.move)
        assert re.findall(ours, answer["en"]) == re.findall(theirs, advice.why) != []


@pytest.mark.parametrize("arguments", [[], [10, "--rule", "adjacent"], [7, "--pegs", 5]])
def test_a_page_is_one_file_under_1_mb(knobel, arguments):
    assert knobel("hanoi", "play", *arguments, "-o", "game.html", "--lang", "de").code == 0
    assert Path("game.html").stat().st_size < 1_000_000
    assert '<html lang="de">' in Path("game.html").read_text(encoding="utf-8")


def test_the_browser_is_opened_only_on_request(knobel, monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setenv("HOME", str(tmp_path))
    knobel("hanoi", "play", "CCA", "--to", "AAC", "-o", "saved.html")
    knobel("hanoi", "play", "CCA", "--to", "AAC", "--browser")
    knobel("hanoi", "play", "CCA", "--to", "AAC", "--browser", "-o", "both.html")
    assert [re.search(r"/(hanoi|both)[^/]*$", url)[1] for url in opened] == ["hanoi", "both"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([11, "-o", "a.html"], "up to 10 disks on 3 pegs, and this puzzle has 11"),
        ([9, "--pegs", 4, "-o", "a.html"], "up to 8 disks on 4 pegs"),
        (["-o", "a.txt"], "end it in .html"),
        (["-o", "a.html", "--lang", "fr"], "use one of en, de"),
        (["--lang", "de"], "add --browser or -o"),
        (["-o", "a.html", "--played", "AB"], "give --after"),
    ],
)
def test_refusals(knobel, arguments, message):
    outcome = knobel("hanoi", "play", *arguments)
    assert (outcome.code, message in outcome.err, list(Path().iterdir())) == (2, True, [])
