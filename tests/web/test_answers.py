"""What the server answers, checked against the library."""

import io
from base64 import b64encode
from dataclasses import replace
from urllib.parse import quote

import pytest
from pypdf import PdfReader

from knobel import monkey
from knobel.models.monkey.layout import from_sequence
from knobel.web.jobs import Job
from knobel.web.limits import Limits
from support import DATA, FROGS, unsolvable_frogs


def solve(client, content, **options):
    data = content.encode() if isinstance(content, str) else content
    return client.ask("solve", {"content": b64encode(data).decode(), **options}).last


def as_layout(puzzle, layout):
    def placement(card, turns, flipped):
        front = puzzle.cards[card]
        return monkey.Placement(front.flipped() if flipped else front, turns)

    return from_sequence(puzzle, [placement(**one) for one in layout["placed"]])


@pytest.mark.parametrize(
    "options", [{}, {"board": "triangle", "frame": True}, {"board": "hexagon", "flip": True}]
)
def test_the_solution_solves_the_puzzle(client, options):
    puzzle = monkey.generate(seed=1, **options)
    answer = solve(client, monkey.dumps(puzzle))["result"]
    (layout,) = answer["layouts"]
    assert (answer["verdict"], answer["complete"]) == ("solved", True)
    assert monkey.verify(puzzle, as_layout(puzzle, layout)).valid
    assert monkey.parse(answer["file"]) == puzzle


@pytest.mark.parametrize(
    ("limits", "complete"), [({"layouts_per_answer": 6}, False), ({"layouts_per_answer": 7}, True)]
)
def test_a_list_that_is_cut_short_says_so(client, limits, complete):
    answer = solve(client, FROGS.read_bytes())["result"]
    assert (len(answer["layouts"]), answer["complete"]) == (limits["layouts_per_answer"], complete)


@pytest.mark.parametrize("name", ["german-windows.txt", "spreadsheet-unicode.txt", "objects.json"])
def test_a_file_is_read_as_the_command_reads_it(client, name):
    path = DATA / "typed" / name
    assert solve(client, path.read_bytes())["result"]["file"] == monkey.dumps(monkey.load(path))


def test_a_refused_text_names_its_line(client):
    with pytest.raises(ValueError, match="3 edges") as refused:
        monkey.read(DATA / "refused" / "three-edges.txt")
    error = solve(client, (DATA / "refused" / "three-edges.txt").read_bytes())["error"]
    assert error == {"kind": "input", "text": refused.value.problem, "line": refused.value.line}


def test_no_solution_names_the_readers_guesses_as_the_command_does(client):
    content = b"1 1 1 1\n2 2 2 2"
    answer = solve(client, content, size="1x2")["result"]
    reading = monkey.read(content, size="1x2")
    assert (answer["verdict"], reading.warnings) == ("unsolved", ())
    assert answer["warnings"] == list(monkey.recheck_reading(reading, time_limit=600).warnings)
    assert "`pair: 1 2`" in answer["warnings"][0]


def test_each_repair_gives_a_solution(client):
    puzzle = unsolvable_frogs()
    answer = solve(client, monkey.dumps(puzzle))["result"]
    assert (answer["verdict"], len(answer["layouts"][0]["mismatches"])) == ("unsolved", 1)
    assert len(answer["repairs"]) == len(monkey.diagnose(puzzle).repairs)
    card, side, half = answer["repairs"][0]
    edges, names = list(puzzle.cards[card].edges), answer["pictures"][half // 2]
    edges[side] = monkey.Label(*(names[::-1] if half % 2 else names))
    cards = list(puzzle.cards)
    cards[card] = cards[card]._replace(edges=tuple(edges))
    assert monkey.count(replace(puzzle, cards=tuple(cards))).total > 0


def test_a_lost_card_keeps_its_place_among_the_numbered_ones(client):
    cards = [[0, 0, 0, 0], None, [1, 2, 2, 2]]
    answer = client.result("solve", {"size": [1, 3], "pictures": ["a", "b"], "cards": cards})
    assert answer["verdict"] == "lost"
    assert [card["id"] for card in answer["cards"]] == ["1", "2", "3"]
    assert answer["cards"][2]["halves"] == cards[2]
    for layout in answer["layouts"]:
        assert {one["card"] for one in layout["placed"] if one} == {0, 2}
        assert monkey.count(monkey.parse(layout["file"])).total > 0


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("solve", b"\xff"),
        ("solve", {"content": "a"}),
        ("solve", {"size": [1, 1], "pictures": ["a"], "cards": [[0, 1, 2, 0]]}),
        ("solve", {"size": [1, 1], "pictures": ["a\n"], "cards": [[0, 1, 1, 0]]}),
        ("solve", {"size": [1, 1], "pictures": ["a"], "cards": [[0, 1]]}),
        ("solve", {"size": [-1, 10**9], "pictures": [], "cards": []}),
        ("solve", {"size": [2, 2], "pictures": [], "cards": [None, None]}),
        ("make", {"size": "99x99", "seed": 1}),
        ("make", {"difficulty": "fiendish", "seed": 1}),
        ("cards.pdf?paper=roll", None),
    ],
)
def test_a_bad_request_is_refused_in_words(client, path, body):
    assert client.ask(path, body).last["error"]["kind"] in ("input", "request")


def test_progress_is_the_work_done_or_the_time_used():
    seconds = iter([0, 0, 4, 8, 20])
    job = Job(Limits(), clock=seconds.__next__)
    job.begin_stage("gaps", 10)
    job.report(monkey.Progress(0, 0, 0.5))
    assert [job.progress["fraction"] for _ in range(3)] == [0.5, 0.8, 1]


def test_a_made_puzzle_can_be_played_and_printed(client):
    text = client.result("make", {"size": "3x3", "difficulty": "easy", "seed": 5})["file"]
    puzzle = monkey.generate("3x3", difficulty="easy", seed=5)
    assert monkey.parse(text) == puzzle
    for name in ["play.html", "watch.html", "cards.svg"]:
        assert puzzle.name in client.ask(f"{name}?text={quote(text)}").body.decode()
    for name, title in [("cards.pdf", puzzle.name), ("answer.pdf", f"Answer: {puzzle.name}")]:
        sheet = PdfReader(io.BytesIO(client.ask(f"{name}?text={quote(text)}&paper=letter").body))
        assert (sheet.metadata.title, round(sheet.pages[0].mediabox.width)) == (title, 612)


def test_a_sheet_is_in_the_pages_language_whatever_the_puzzles_name(client):
    text = monkey.dumps(replace(monkey.load(FROGS), name="Frösche \N{FROG FACE}"))
    sheet = PdfReader(io.BytesIO(client.ask(f"answer.pdf?text={quote(text)}&lang=de").body))
    assert sheet.metadata.title.startswith("Lösung: Frösche")


def test_a_link_that_fails_leads_to_a_page_with_a_way_back(client):
    address = f"answer.pdf?text={quote(monkey.dumps(unsolvable_frogs()))}"
    page = client.ask(address, headers={"Accept": "text/html"}).body.decode()
    assert "no solution was found" in page
    assert '<a href="./">' in page
