"""A file is read as it was meant, or doubted, or refused. It is never misread in silence."""

import json
import re
from random import Random

import pytest

from knobel import InputError, monkey
from knobel.monkey import Board, Label
from support import DATA, FROGS, LADDER, SHARED, outside_rows, planted_on

MISREAD = DATA / "misread"
COUNTS = {
    (28, 7): "bullets-words bullets card-hash full-stop header-color id-dash id-parens id-space "
    "markdown one-spaced pasted-from-javascript side-prefix slash-comment title-bang "
    "trailing-minus",
    (4, 1): "full-stop-words german-endings",
    (2, 1): "json-clues json-size-keys",
    (16, 4): "nested-sides",
    (12, 3): "packed-two-letters",
    (8, 2): "pasted-from-c",
}


def sample(name):
    (path,) = MISREAD.glob(f"{name}.*")
    return path


@pytest.mark.parametrize(
    ("name", "counts"), [(name, n) for n, names in COUNTS.items() for name in names.split()]
)
def test_samples_that_are_read_rightly(knobel, name, counts):
    found = knobel("monkey", "count", sample(name), "--json").json
    assert (found["total"], found["distinct"], found["warnings"]) == (*counts, [])


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("border-list", "line 2: a border is one label"),
        ("header-short", "line 1: this is neither a size nor a card"),
        ("rich-text", "rich text .*save it as plain text"),
        ("unknown-setting", 'line 1: there is no setting "fixed"'),
    ],
)
def test_samples_that_are_refused(name, message):
    with pytest.raises(InputError, match=message):
        monkey.load(sample(name))


@pytest.mark.parametrize(
    ("name", "distinct"), [("fin-mouth", 7), ("two-pairs-of-words", 1), ("misspelt", 0)]
)
def test_the_line_that_a_doubt_offers_settles_it(name, distinct):
    text = sample(name).read_text()
    warnings = monkey.read(text.encode()).warnings
    offered = [re.search("`(pair: .*?)`", warning)[1] for warning in warnings]
    settled = monkey.read("\n".join([*offered, text]).encode())
    assert offered
    assert (settled.warnings, monkey.count(settled.puzzle).distinct) == ((), distinct)


def test_turning_a_tetravex_set_is_doubted_until_it_is_decided(tmp_path):
    path = sample("tetravex-turned")
    reading = monkey.read(path)
    assert monkey.count(reading.puzzle).distinct == 282
    assert "--no-rotate" in reading.warnings[0]
    monkey.save(reading.puzzle, tmp_path / "saved")
    for settled in (monkey.read(path, rotate=True), monkey.read(path, rotate=False)):
        assert settled.warnings == monkey.read(tmp_path / "saved").warnings == ()


@pytest.mark.parametrize(
    "command",
    [["solve"], ["count"], ["check"], ["diagnose"], ["show"], ["hint"], ["verify", ""]],
    ids=lambda command: command[0],
)
def test_every_command_says_the_doubt_beside_its_answer(knobel, command):
    arguments = ["monkey", command[0], sample("misspelt"), *command[1:]]
    (warning,) = knobel(*arguments, "--json").json["warnings"]
    assert warning.startswith('line 5: "bleu tail"')
    text = knobel(*arguments)
    assert warning in text.err
    assert text.out.splitlines()[-1].startswith("Doubtful: ")
    clean = ["monkey", command[0], FROGS, *command[1:]]
    assert knobel(*clean, "--json").json["warnings"] == []
    assert "Doubtful" not in knobel(*clean).out


FROG_LINES = [", ".join(map(str, card.edges)) for card in monkey.load(FROGS).cards]
FROG_TEXT = "\n".join(FROG_LINES)
FROG_LISTS = [line.split(", ") for line in FROG_LINES]
FRAMED = (LADDER / "framed-6x6-5.txt").read_text().replace("border: 0\n", "")

DOUBTS = {
    "a forgotten sign": ("a+ a- b+ b-\n" * 3 + "a+ a b+ b+", 'line 4: "a" on card 4 fits only'),
    "a remark": (FROG_TEXT + " (torn)", r'line 9: "blue tail \(torn\)"'),
    "another word": (FROG_TEXT.replace("red head", "pink head", 1), 'line 1: "pink head"'),
    "another language": (FROG_TEXT.replace("green tail", "vert tail"), '"vert tail" on cards'),
    "twice misspelt": (
        "yellow red blue red\nblue yellow yellow red\n" * 4 + "yelow red yelow blue",
        'line 9: "yelow" on card 9 is nearly "yellow"',
    ),
    "twice no half": (FROG_TEXT.replace("red head", "rot", 2), '"rot" .* is not a half'),
    "bare halves": ("head tail sun sun\nsun tail head sun\n" * 2, "pair: head tail"),
    "a rule in the title": ("Do not turn the cards\n" + FROG_TEXT, "line 1: .*rotate: no"),
    "a setting without a colon": ("rotate no\n" + FROG_TEXT, "line 1: .*sets no rule"),
    "a rule below": (FROG_TEXT + "\nNo rotation, please", "line 10: .*closing remark"),
    "numbers on top": ("3 3 8 4 1\n" + FROG_TEXT, "line 1: .*taken for a title"),
    "a column of copies": (
        "top,right,bottom,left,copies\n" + FROG_TEXT.replace("\n", ",2\n") + ",2",
        'line 1: the column "copies"',
    ),
    "an unknown key": (json.dumps({"mode": "b", "cards": FROG_LISTS}), 'the key "mode"'),
    "a card's key": (json.dumps([{"edges": e, "fixed": 1} for e in FROG_LISTS]), '"fixed"'),
    "unknown sides": (
        "\n".join(
            " ".join(f"{side}={edge[0]}{edge[-1]}" for side, edge in zip("ptqs", e, strict=True))
            for e in FROG_LISTS
        ),
        "seems to name its side",
    ),
    "a card without its number": (
        "\n".join([FROG_LINES[0], *(f"{n}: {line}" for n, line in enumerate(FROG_LINES))]),
        "line 1: this looks like a card",
    ),
    "an unknown bullet": (
        "\U0001f438 a+ b- a-\n\U0001f438 b+ a+ b-\n" * 2,
        "some may not be edges",
    ),
    "all alike": ("Card #x: red\n" * 9, "some may not be edges"),
    "a slip in the border": (FRAMED.replace(" 0", " 4", 1), "--border 0"),
    "a named border": (re.sub(r"\b0\b", "grey", FRAMED), "--border grey"),
    "a border on no card": ("border: gray\n" + FROG_TEXT, 'the border "gray" is on no card'),
}


@pytest.mark.parametrize("case", DOUBTS)
def test_doubts(case):
    text, doubt = DOUBTS[case]
    warnings = monkey.read(text.encode()).warnings
    assert any(re.search(doubt, warning) for warning in warnings), warnings


@pytest.mark.parametrize(
    ("key", "value"), [("fixed", [1]), ("allowRotation", False), ("wrap", True), ("rows", 3)]
)
def test_a_json_key_that_could_change_the_answer_is_refused(key, value):
    with pytest.raises(InputError, match=key):
        monkey.parse(json.dumps({key: value, "cards": FROG_LISTS}))


@pytest.mark.parametrize(
    "start",
    ["Frogs 1x9\n", "- size: 1x9\n", "size: 1x9 // a strip\n", "Board size = 1 x 9\n"],
)
def test_a_size_is_found_where_people_put_it(start):
    assert monkey.parse(start + FROG_TEXT).size == "1x9"


@pytest.mark.parametrize(
    "text",
    [
        "Title: Frogs\nAuthor: me, 2024\n" + FROG_TEXT,
        "Scramble Squares (3x3), from the attic\n" + FROG_TEXT + "\nHave fun!",
        "// Frogs\n" + json.dumps({"cards": FROG_LISTS}, indent=1),
        "top,right,bottom,left,sum\n" + FROG_TEXT + "\n,,,,9",
        'size = "3x3"\n' + "\n".join(f'"{line}"' for line in FROG_LINES),
        f"cards = {FROG_LISTS}",
        "\n".join(f"Card {n}:\n- " + "\n- ".join(edges) for n, edges in enumerate(FROG_LISTS)),
        "\n".join(f"Card {n} has {line} \u2713" for n, line in enumerate(FROG_LINES)),
        "\n".join(f"-{line} ({n}/9)" for n, line in enumerate(FROG_LINES)),
        "edge1,edge2,edge3,edge4\n" + FROG_TEXT,
        "Sides: N E S W\n" + FROG_TEXT,
        "cards = [" + ",\n".join(map(str, FROG_LISTS)) + "];",
        "\n".join(
            json.dumps({"id": n, **dict(zip("NESW", edges, strict=True))})
            for n, edges in enumerate(FROG_LISTS)
        ),
        json.dumps({"title": "Frogs", "hints": [], "grid": "3x3", "tiles": FROG_LISTS}),
        json.dumps([[{"c": x[:-5], "half": x[-4:]} for x in edges] for edges in FROG_LISTS]),
        "top,right,bottom,left,note\n" + FROG_TEXT.replace("\n", ',"torn,\ntaped"\n'),
    ],
)
def test_what_is_harmless_raises_no_doubt(text):
    reading = monkey.read(text.encode())
    assert reading.warnings == ()
    assert [list(map(str, card.edges)) for card in reading.puzzle.cards] == FROG_LISTS


@pytest.mark.parametrize(
    "text",
    [
        "pair: a a.\npair: b b.\na. b a b.\nb. a. a b\nb a. b. a.\na b. b a",
        "\u25a0 \u25cf \u25b2 \u25cf\n\u25a0 \u25b2 \u25a0 \u25cf\n" * 2,
        "- a, + b, - b, + a\n- b, - a, + a, + b\n" * 2,
        "[a] [b] [c] [d]\n[b] [a] [d] [c]\n[c] [c] [a] [b]\n[d] [a] [b] [d]",
        "size: 1x2\npair: ? !\n? ? ? ?\n! ! ! !",
        "1 2 3 4\n2 3 1 1\n3 4 4 2\n4 1 2 3",
    ],
)
def test_labels_that_only_look_like_decoration_are_kept(text):
    typed = [line for line in text.splitlines() if ":" not in line]
    gap = ", " if "," in text else " "
    assert [gap.join(map(str, card.edges)) for card in monkey.parse(text).cards] == typed


def test_a_title_of_three_words_makes_no_triangles():
    text = "My frog puzzle\n" + FROG_TEXT.replace(" ", " frog ").replace(", frog", ",")
    assert str(monkey.parse(text).cards[0].edges[0]) == "yellow frog tail"


@pytest.mark.parametrize("path", [*(DATA / "typed").iterdir(), *LADDER.glob("*.txt")], ids=str)
def test_clean_files_raise_no_doubt(path):
    assert monkey.read(path).warnings == ()


@pytest.mark.parametrize(
    "row", outside_rows("puzzles/expected.tsv", lambda row: "tetravex_" not in row["file"])
)
def test_published_sets_raise_no_doubt(row):
    order = row["options"].removeprefix("--order ") if "--order" in row["options"] else None
    assert monkey.read(SHARED / "puzzles" / row["file"], order=order).warnings == ()


PICTURES = ["red", "blue", "green", "yellow"]
HALVES = [
    lambda picture, head: picture + "-+"[head],
    lambda picture, head: f"{picture} {['tail', 'head'][head]}",
    lambda picture, head: ["Bauch", "Kopf"][head] + picture.title(),
    lambda picture, head: picture[0].upper() + "TH"[head],
    lambda picture, head: picture[0].upper() if head else picture[0],
    lambda picture, head: "-" * (not head) + str(PICTURES.index(picture) + 1),
]
GAPS = [" ", ", ", ",", "; ", "\t", " | ", " - ", " / "]
LEADS = [
    "", "- ", "* ", "\u2022 ", "\u2022\t", "> ", "- [ ] ", "{n} ", "{n}. ", "{n}) ", "({n}) ",
    "[{n}] ", "{n} - ", "{n}: ", "#{n} ", "No. {n}: ", "Card {n} ", "Card #{n}: ", "**Card {n}:** ",
    "Karte Nr. {n} \u2013 ", "Piece {n} -> ", "c{n} = ", "tiles[{n}] = ", "{a}) ", "({a}) ",
    "Card {a}: ", "1. ", "- {n}. ", "{n}. Karte: ", "~{n}~ ", "Frog_{n}=>",
]  # fmt: skip
WRAPS = ["{}", "{}", "{}", "[{}]", "({})", "{{ {} }}"]
CLOSINGS = ["", "", ".", ";", ",", "!", " // checked", " # checked", " (ok)", "?"]
TITLES = ["", "", "Frogs\n", "My first frog puzzle!\n\n", "Here are my cards:\n", "```\n"]
SIDE_NAMES = [None] * 5 + [["N:", "E:", "S:", "W:"], ["top=", "right=", "bottom=", "left="]]
BOARDS = [Board.rectangle(3, 3)] * 4 + [
    Board.rectangle(2, 2),
    Board.rectangle(4, 4),
    Board.parse("triangle", 3, 9),
    Board.parse("hexagon", 6, 7),
]


def decorated(random):
    """A puzzle as someone might type it, and the names on its edges."""
    board, half = random.choice(BOARDS), random.choice(HALVES)
    labels = [Label(half(picture, True), half(picture, False)) for picture in PICTURES]
    puzzle, _ = planted_on(random, board, labels)
    gap, lead, wrap, closing = map(random.choice, (GAPS, LEADS, WRAPS, CLOSINGS))
    sides = random.choice(SIDE_NAMES) if board.edges == 4 else None
    lines = []
    for n, card in enumerate(puzzle.cards, 1):
        edges = list(map(str, card.edges))
        if sides:
            edges = random.sample([a + b for a, b in zip(sides, edges, strict=True)], 4)
        end = closing if random.random() < 0.8 else ""
        lines.append(lead.format(n=n, a=chr(96 + n)) + wrap.format(gap.join(edges)) + end)
    return random.choice(TITLES) + "\n".join(lines), puzzle


def outcome(text, puzzle):
    try:
        reading = monkey.read(text.encode())
    except InputError:
        return "refused"
    if reading.warnings:
        return "doubted"
    as_meant = [card.edges for card in reading.puzzle.cards] == [c.edges for c in puzzle.cards]
    return "right" if as_meant else "misread"


def test_decorated_puzzles_are_read_correctly_or_doubted():
    cases = [decorated(Random(seed)) for seed in range(400)]
    outcomes = [outcome(*case) for case in cases]
    misread = [text for (text, _), one in zip(cases, outcomes, strict=True) if one == "misread"]
    assert misread == []
    assert outcomes.count("right") > 0.7 * len(cases)


@pytest.mark.parametrize("unit", ["-", " ", "_", "(", "a.", '"a ', "N:a ", "|-", "/*"])
def test_long_runs_are_refused_without_a_search_through_them(unit):
    """With a pattern that backtracks, each of these would take minutes."""
    line = "a" + unit * (19_000 // len(unit)) + "x"
    with pytest.raises(InputError, match=r"line \d"):
        monkey.parse("\n".join([line] * 3))
