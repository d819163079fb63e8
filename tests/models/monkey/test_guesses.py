"""An answer that rests on a guess about the file says so, and a strange file is called strange."""

import json
import re
from collections import Counter
from random import Random

import pytest

from knobel import InputError, monkey
from knobel.monkey import Board, Label
from support import DATA, FROGS, planted_on, unsolvable_frogs

AMBIGUOUS = DATA / "ambiguous"
UNKNOWN = "not a list of cards in a notation that Knobel knows.*\n  red\\+ blue-"


@pytest.mark.parametrize(
    ("name", "counts"),
    [("zero-inside.txt", (1396, 349)), ("braces.txt", (8, 2)), ("hexagon-header.csv", (6, 1))],
)
def test_files_that_are_read_correctly(knobel, name, counts):
    found = knobel("monkey", "count", AMBIGUOUS / name, "--json", "--strict").json
    assert (found["total"], found["distinct"]) == counts


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("capital-words.txt", "if they are two halves"),
        ("edge-records.txt", "how the halves pair"),
        ("hexagon-words.txt", "how many edges a card has"),
        ("nswe-closest.txt", "--order NSWE"),
        ("nswe-large.txt", "--order NSWE"),
        ("rule-in-title.txt", "rotate: no"),
        ("symbol-codes.txt", "--halves h/t"),
        ("tarsia-kinds.txt", "how the halves pair"),
        ("turn-column-4.txt", "may not be edges"),
        ("two-digit-halves.txt", "--halves 1/2"),
    ],
)
def test_warnings_that_need_no_search(name, cause):
    assert any(cause in warning for warning in monkey.read(AMBIGUOUS / name).warnings)
    with pytest.raises(InputError, match=cause):
        monkey.load(AMBIGUOUS / name, strict=True)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("symbol-codes.txt", {"halves": "h/t"}),
        ("two-digit-halves.txt", {"halves": "1/2"}),
        ("nswe-closest.txt", {"order": "NSWE"}),
    ],
)
def test_the_option_that_a_warning_offers_settles_it(name, options):
    assert monkey.count(monkey.load(AMBIGUOUS / name, strict=True, **options)).distinct > 0


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ctor-id.txt", UNKNOWN),
        ("flat-eight.txt", UNKNOWN),
        ("module.py.txt", UNKNOWN),
        ("not-cards.txt", UNKNOWN),
        ("one-line.txt", UNKNOWN),
        ("pixel-tiles.txt", UNKNOWN),
        ("saved-game.json", UNKNOWN),
        ("tetra.dzn", UNKNOWN),
        ("two-maps.json", UNKNOWN),
        ("turn-column-9.txt", "a column too many"),
        ("two-games.txt", "line 6: .*several puzzles"),
    ],
)
def test_refusals_name_the_real_cause(name, cause):
    with pytest.raises(InputError, match=cause):
        monkey.load(AMBIGUOUS / name)


def test_three_words_are_a_card_only_on_a_named_board():
    with pytest.raises(InputError, match=UNKNOWN):
        monkey.parse("a b c")
    assert monkey.parse("a b c", board="triangle").board.edges == 3


FROG_LINES = "\n".join(", ".join(map(str, card.edges)) for card in monkey.load(FROGS).cards)


@pytest.mark.parametrize("between", ["\n\n", "\n# The next one\n", "\nAnother box\n"])
@pytest.mark.parametrize("copies", [2, 4])
def test_several_puzzles_in_one_file(between, copies):
    with pytest.raises(InputError, match="several puzzles"):
        monkey.parse(between.join([FROG_LINES] * copies), strict=True)


def test_rows_of_cards_are_not_several_puzzles():
    lines = [" ".join(map(str, card.edges)) for card in monkey.builtin().cards]
    rows = ["\n".join(lines[start : start + 4]) for start in range(0, 16, 4)]
    assert monkey.parse("\n\n".join(rows), strict=True).size == "4x4"


NEGATIVE_COMMANDS = [
    ["solve"], ["count"], ["check"], ["diagnose"], ["show"], ["hint"], ["verify", ""],
]  # fmt: skip


@pytest.mark.parametrize("command", NEGATIVE_COMMANDS, ids=lambda command: command[0])
def test_a_negative_answer_names_its_guesses(knobel, command):
    arguments = ["monkey", command[0], AMBIGUOUS / "sum-to-nine.txt", *command[1:], "--rotate"]
    *remedies, assumptions = knobel(*arguments, "--json").json["warnings"]
    assert re.search("each label fits itself .*--halves.* clockwise .*--order", assumptions)
    assert "`pair: 1 8`" in remedies[0]
    refused = knobel(*arguments, "--strict")
    assert (refused.code, refused.out, assumptions in refused.err) == (2, "", True)


def test_the_pair_lines_that_are_offered_give_a_solution():
    text = (AMBIGUOUS / "sum-to-nine.txt").read_text()
    warning = monkey.recheck_reading(monkey.read(text.encode(), rotate=True)).warnings[0]
    lines = re.findall("`(pair: .*?)`", warning)
    assert monkey.count(monkey.parse("\n".join([*lines, text]), strict=True)).distinct > 0


def test_a_border_that_was_only_guessed_is_tried_without():
    reading = monkey.read(b"0 0 1 2\n0 0 1 3\n0 0 2 3\n0 0 4 4", rotate=True)
    assert reading.puzzle.border
    assert any("try --border none" in one for one in monkey.recheck_reading(reading).warnings)


def test_without_time_the_guesses_are_still_named():
    reading = monkey.read(AMBIGUOUS / "sum-to-nine.txt", rotate=True)
    (warning,) = monkey.recheck_reading(reading, time_limit=0).warnings
    assert warning.startswith("this answer assumes that each label fits itself")


def test_a_clean_file_without_a_solution_gets_no_warning(knobel):
    text = monkey.dumps(unsolvable_frogs())
    found = knobel("monkey", "count", "-", "--json", "--strict", stdin=text).json
    assert (found["total"], found["warnings"]) == (0, [])


def test_a_solution_clears_the_guesses():
    assert monkey.recheck_reading(monkey.read(DATA / "typed" / "letter-case.txt")).warnings == ()


ANIMALS = ["owl", "fox", "bee", "elk", "cat", "ant"]
# Each writes the half `head` (1) or `tail` (0) of picture `n`, of which there are `count`.
PAIRINGS = {
    "signs": lambda n, head, count: ANIMALS[n] + "-+"[head],
    "words": lambda n, head, count: f"{ANIMALS[n]}_{['tail', 'head'][head]}",
    "negative": lambda n, head, count: str((n + 1) * (2 * head - 1)),
    "case": lambda n, head, count: "abcdef"[n].upper() if head else "abcdef"[n],
    "capitals": lambda n, head, count: ANIMALS[n].title() if head else ANIMALS[n],
    "codes": lambda n, head, count: f":{'OFBECA'[n]}{'TH'[head]}",
    "two digits": lambda n, head, count: f"{n + 1}{head + 1}",
    "sum": lambda n, head, count: str(n + 1 if head else 2 * count - n),
    "odd and even": lambda n, head, count: str(2 * n + 1 + head),
    "offset": lambda n, head, count: str(n + 1 + head * count),
    "itself": lambda n, head, count: str(n + 1),
}
ARITHMETIC = {"sum", "odd and even", "offset"}
ORDERS = ["NESW", "NESW", "NESW", "NSWE", "NSEW", "NEWS", "WNES", "NWSE", "WENS"]
NUMBERINGS = ["", "", "{n}: ", "{n} ", "{zero} ", "{shuffled} ", "T{n} "]
EXTRAS = [""] * 8 + [" 0", " {turns}", " {turns} {turns}", " img{n}.png"]


def in_random_conventions(random):
    """A puzzle with a solution, its text as another program might write it, and the conventions."""
    pairing, order = random.choice(list(PAIRINGS)), random.choice(ORDERS)
    border = random.choice([None, None, None, "0", "0", "99", "x"])
    side = random.choice([3, 4] if border else [3])
    count, spell = random.choice([4, 5, 6]), PAIRINGS[pairing]
    pictures = [Label(spell(n, 1, count), spell(n, 0, count)) for n in range(count)]
    board = Board.rectangle(side, side)
    puzzle, _ = planted_on(random, board, pictures, border=border and Label(border, border))

    pattern = random.choice(NUMBERINGS) + "{edges}" + random.choice(EXTRAS)
    numbers = random.sample(range(1, side * side + 1), side * side)
    lines = []
    for index, card in enumerate(puzzle.cards):
        edges = " ".join(card.edges["NESW".index(letter)].name for letter in order)
        values = {"n": index + 1, "zero": index, "shuffled": numbers[index]}
        lines.append(pattern.format(edges=edges, turns=random.randrange(4), **values))
    return puzzle, "\n".join(lines), {"pairing": pairing, "order": order, "line": pattern}


def outcome(puzzle, text, conventions):
    try:
        reading = monkey.read(text.encode())
    except InputError:
        return "refused"
    if reading.warnings:
        return "warned"
    found, meant = monkey.count(reading.puzzle), monkey.count(puzzle)
    if (found.total, found.distinct) == (meant.total, meant.distinct):
        return "right"
    if not found.total:
        return "warned" if monkey.recheck_reading(reading).warnings else "wrong"
    # On an open board, these two conventions can give the very text of another puzzle that has a
    # solution. No reader can tell that the file is not that puzzle.
    is_hidden = conventions["order"] != "NESW" or conventions["pairing"] in ARITHMETIC
    as_typed = [tuple(line.split()) for line in text.splitlines()]
    edges = [tuple(map(str, card.edges)) for card in reading.puzzle.cards]
    is_literal = edges == [words[-4:] for words in as_typed]
    return "another puzzle" if is_hidden and is_literal and not puzzle.border else "wrong"


def test_random_conventions_are_never_answered_wrongly_without_a_warning():
    cases = [in_random_conventions(Random(seed)) for seed in range(400)]
    outcomes = [outcome(*case) for case in cases]
    wrong = [
        json.dumps(case[1:]) for case, one in zip(cases, outcomes, strict=True) if one == "wrong"
    ]
    assert wrong == []
    assert Counter(outcomes)["right"] > 0.05 * len(cases)
    assert Counter(outcomes)["another puzzle"] < 0.05 * len(cases)


def test_an_ignored_column_that_may_be_part_of_an_edge_is_doubted():
    sides = ["top", "right", "bottom", "left"]
    header = ",".join(f"{side}_color,{side}_part" for side in sides)
    rows = [line.replace(" ", ",").replace(",,", ",") for line in FROG_LINES.splitlines()]
    warnings = monkey.read("\n".join([header, *rows]).encode()).warnings
    assert any('"top_part" is ignored' in warning for warning in warnings)


@pytest.mark.parametrize(
    "text",
    [
        '<?xml version="1.0"?>\n<puzzle><card top="1" right="2" bottom="1" left="2"/></puzzle>',
        "n = 2;\npieces = [| 0, 1, 2, 0\n| 0, 0, 2, 1\n| 2, 1, 0, 0\n| 2, 0, 0, 1 |];",
        "  C     A     b\nb   B C   B A   A\n  C     b     D\n" * 3,
    ],
    ids=["other XML", "code on the first card's line", "cards drawn side by side"],
)
def test_no_single_card_is_blamed_for_an_unknown_notation(text):
    with pytest.raises(InputError, match=UNKNOWN):
        monkey.parse(text)
