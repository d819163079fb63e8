"""Reading cards as people type them."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from knobel import InputError, monkey
from knobel.monkey import Card, Label, Puzzle
from support import DATA, FROGS, SHARED, counts, outside_rows

TYPED = sorted((DATA / "typed").iterdir())


@pytest.mark.parametrize("path", TYPED, ids=lambda path: path.name)
def test_one_puzzle_in_many_notations(path):
    assert monkey.same(monkey.load(path), monkey.load(FROGS))
    assert counts(monkey.count(monkey.load(path))) == (28, 7, True)


@pytest.mark.parametrize(
    "row", outside_rows("puzzles/expected.tsv", lambda r: "foreign/" in r["file"])
)
def test_other_tools_files(knobel, row):
    path = SHARED / "puzzles" / row["file"]
    found = knobel("monkey", "count", path, "--json", *row["options"].split()).json
    assert (found["total"], found["distinct"]) == (int(row["total"]), int(row["distinct"]))
    if "--order" in row["options"]:
        for command in ("solve", "count"):
            assert row["options"] in knobel("monkey", command, path).err


COLOURS = {"dotted": "red", "black": "green", "spotted": "yellow", "plain": "white"}
HALVES = {
    "trailing sign": lambda c, head: c + "-+"[head],
    "leading sign": lambda c, head: "\u2013+"[head] + c,
    "numbers": lambda c, head: "-" * (not head) + str(len(c) + (c == "white") * 2),
    "case": lambda c, head: c[0].upper() if head else c[0],
    "codes": lambda c, head: (c[0] + "th"[head]).upper(),
    "codes first": lambda c, head: "BK"[head] + c[0],
    "words": lambda c, head: f"{c} {'head' if head else 'body'}",
    "words first": lambda c, head: f"{'front' if head else 'back'} {c}",
    "slash": lambda c, head: f"{c}/{'top' if head else 'bottom'}",
    "german": lambda c, head: ("Kopf" if head else "Schwanz") + c.title(),
    "hyphen": lambda c, head: f"{c}-{'oben' if head else 'unten'}",
    "two pairs": lambda c, head: (
        f"{c} {(['tail', 'head'] if c < 's' else ['bottom', 'top'])[head]}"
    ),
}
LINES = {
    "spaces": lambda n, edges: " ".join(edges),
    "commas": lambda n, edges: ", ".join(edges),
    "quoted": lambda n, edges: ",".join(f'"{edge}"' for edge in edges),
    "semicolons": lambda n, edges: ";".join(edges) + ";;",
    "tabs and ids": lambda n, edges: "\t".join([f"K{n}", *edges]),
    "colon": lambda n, edges: f"Karte {n}: " + ", ".join(edges) + "  # checked",
    "full stop": lambda n, edges: f"{n}. " + " ".join(edges),
    "bracket": lambda n, edges: f"{n}) [{', '.join(edges)}]",
    "python": lambda n, edges: f"    {tuple(edges)},",
    "table": lambda n, edges: f"| {n} | {' | '.join(edges)} |",
}


@pytest.mark.parametrize("title", ["", "My little monkey puzzle\n\n"])
@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize("half", HALVES)
def test_every_mix_of_halves_and_separators(half, line, title):
    original = monkey.builtin()
    rows = [
        [HALVES[half](COLOURS[x.name[:-1]], x.name[-1] == "+") for x in c.edges]
        for c in original.cards
    ]
    puzzle = monkey.parse(title + "\n".join(LINES[line](n, row) for n, row in enumerate(rows, 1)))
    assert shape(puzzle) == shape(original)


def shape(puzzle):
    """The cards with labels numbered as they occur, and which number fits which."""
    numbers = {label: number for number, label in enumerate(puzzle.labels)}
    return [[(numbers[x], numbers.get(x.partner)) for x in card.edges] for card in puzzle.cards]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings(tmp_path, encoding, newline):
    path = tmp_path / "cards"
    path.write_bytes(f"name: Käfer{newline}grün+ GRÜN\u2013 weiß+ x{newline}".encode(encoding))
    puzzle = monkey.load(path)
    assert (puzzle.name, *map(str, puzzle.cards[0].edges)) == (
        "Käfer",
        "grün+",
        "GRÜN-",
        "weiß+",
        "x",
    )
    assert puzzle.cards[0].edges[0].fits(puzzle.cards[0].edges[1])


@pytest.mark.parametrize(
    ("text", "mates"),
    [
        ("a+ A- b c", ["A-", "a+", "b", "c"]),
        ("pair: kkm mkk\nkkm mkk RH RT", ["mkk", "kkm", "RH", "RT"]),
        ("halves: none\nRH RT a- A-", ["RH", "RT", "a-", "a-"]),
        (
            "halves: nose/foot\nred nose, Red Foot, blue nose, sky",
            ["Red Foot", "red nose", "blue foot", "sky"],
        ),
        ("1 -1 2 0", ["-1", "1", "-2", "0"]),
        ("+a -a b -c", ["-a", "+a", "b", "+c"]),
        ("Red red blue green", ["Red", "Red", "blue", "green"]),
        ('```json\n[["a", "A", "b", "B"]]\n```', ["A", "a", "B", "b"]),
        ("| N | E | S | W |\n|---|:-:|---|---|\n| a | b | c | d |", ["a", "b", "c", "d"]),
        ("a+b-a-b+", ["a-", "b+", "a+", "b-"]),
        ('"big cat+" [red] [/x] :monkey:', ["big cat-", "[red]", "[/x]", ":monkey:"]),
        ("order: NSWE\nn s w e", ["n", "e", "s", "w"]),
        ("Left,Note,Top,Bottom,Right\nl,torn,t,b,r1", ["t", "r1", "b", "l"]),
        ("#,N,O,S,W\n1,a,b,c,d", ["a", "b", "c", "d"]),
        ('{"halves": "case", "cards": {"x": "aAbc"}}', ["A", "a", "B", "C"]),
        ('[{"W": 4, "N": 1, "E": 2, "S": 3}]', ["1", "2", "3", "4"]),
    ],
)
def test_who_fits_whom(text, mates):
    assert [label.mate for label in monkey.parse(text).cards[0].edges] == mates


FRAMED = "0 1 2 0\n0 1 3 1\n0 0 4 1\n2 5 0 0\n3 6 0 5\n4 0 0 6\n"


@pytest.mark.parametrize(
    ("text", "options", "size", "border"),
    [
        (FRAMED, {}, "2x3", "0"),
        ("3 2\n" + FRAMED, {}, "3x2", "0"),
        ("6\n" + FRAMED, {}, "2x3", "0"),
        (FRAMED, {"border": "none", "size": "2x3"}, "2x3", None),
        (FRAMED.replace("6", "0"), {"size": "2x3"}, "2x3", None),
        ("abcd efgh ijkl mnop\nbcde fghi jklm nopq\ncdef ghij klmn opqr", {}, "3x4", None),
        ("blue pink gray teal\n" * 9, {}, "3x3", None),
        ("blue pink gray teal\n" * 4, {"size": "2x2"}, "2x2", None),
        ("a b c d | e f g h\n" * 2, {}, "2x2", None),
        ("[[1,2,3,4],[1,2,3,5],\n[1,2,3,6],[1,2,3,7],]", {}, "2x2", None),
    ],
)
def test_size_and_border(text, options, size, border):
    puzzle = monkey.parse(text, **options)
    assert (puzzle.size, puzzle.border and puzzle.border.name) == (size, border)


XML = """<?xml version="1.0"?>
<legespielConfiguration xmlns="urn:example"><name>Two</name><pictures>
<picture id="1" name="up" matchWithIds="2"/><picture id="2" name="down" matchWithIds="1"/>
<picture id="3" name="odd" matchWithIds=""/>
</pictures><cards><card north="1" west="3" east="2" south="2"/></cards></legespielConfiguration>"""


def test_xml():
    puzzle = monkey.parse(XML)
    up, down, _, odd = puzzle.cards[0].edges
    assert (puzzle.name, up.fits(down), odd.fits(odd), odd.name) == ("Two", True, False, "odd")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("three-edges", "line 5: card 5 has 3 edges, and a card needs 4"),
        ("card-missing", "3x3 needs 9 cards, and the file has 8"),
        ("size-unknown", "12 cards make no square.*3x4 or 2x6"),
        ("same-id-twice", "lines 8 and 9 both name card 8"),
        ("unknown-setting", 'line 2: there is no setting "rotat"; the nearest is "rotate"'),
        ("empty", "no cards"),
    ],
)
def test_refused_files(name, message):
    with pytest.raises(InputError, match=f"{name}.txt.*{message}"):
        monkey.load(DATA / "refused" / f"{name}.txt")


REFUSED = {
    "first card short": ("a+ b+ c+\n" + "a- b- c- d-\n" * 4, "line 1: card 1 has 3 edges"),
    "five edges": ("a b c d\n" * 3 + "a b c d e", "line 4: card 4 has 5 edges"),
    "empty field": ("a,b,c,d\n" * 3 + "a,,c,d", "line 4: card 4 has 3 edges"),
    "setting like a card": ("ordr: N S W E\n1: a b c d", 'nearest is "order"'),
    "unknown setting": ("turning: no\n1: a b c d", 'no setting "turning"'),
    "error value": ("id,N,E,S,W\n#N/A,a,b,c,d", "line 2: .*error value"),
    "only a header": ("Top,Right,Bottom,Left", "no cards"),
    "set twice": ("size: 1x1\nsize: 2x2\na b c d", "line 2: size is set twice"),
    "unknown words": ("red nose, red foot, blue nose, blue foot", "halves: nose/foot"),
    "numbered halves": ("a1 a2 b1 b2", "halves: 1/2"),
    "primes": ("a a' b b'", "pair: a a'"),
    "two schemes": ("top left, top right, bottom left, bottom right", "halves"),
    "two letter schemes": ("TH TT BH BT", "halves"),
    "three halves": ("cat head, cat tail, cat body, x", "halves"),
    "capitalised lines": ("A b c d\nB a c d\nC a b d\nD a b c", "halves"),
    "shouting": ("RED red BLUE blue", "halves"),
    "some plus signs": ("+1 -1 2 -2", "plus sign"),
    "words or cards": ("blue pink gray teal\n" * 4, "size"),
    "two mates": ("pair: a b\npair: a c\na b c d", "can fit only one"),
    "xml mates": (XML.replace('Ids="2"', 'Ids="2,3"'), "line 3: .*can fit only one"),
    "xml entity": (
        '<?xml version="1.0"?>\n<!DOCTYPE a [<!ENTITY b "c">]><a/>',
        "line 2: XML entities",
    ),
    "xml broken": (XML[:-5], "line 5: this XML is broken"),
    "json broken": ('{"cards": [\n[1, 2, 3, 4]', "line 2: this JSON is broken"),
    "json deep": ("[" * 100_000, "nested too deeply"),
    "json setting": ('{"rotat": false, "cards": [[1, 2, 3, 4]]}', 'nearest is "rotate"'),
    "json escape": ('[["\\u001b[2J", "b", "c", "d"]]', "cannot be a label"),
    "control": ("a b c d\n\x1b[2J", r"line 2: .*U\+001B"),
    "long label": ("a b c " + "x" * 65, "64 characters"),
    "many cards": ("a b c d\n" * 441, "400 cards"),
    "many words": (("ab " * 6000 + "\n") * 50, "line 11: .*400 cards"),
    "huge": ("#" * 1_000_001, "1 MB"),
    "huge size": ("size: 99999x99999", "400 cards"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refusals(case):
    text, message = REFUSED[case]
    with pytest.raises(InputError, match=message):
        monkey.parse(text)


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"PK\x03\x04...", "save the sheet as CSV"), (b"\x89PNG\0\0", "not a text")],
)
def test_binary_files(tmp_path, data, message):
    (tmp_path / "cards").write_bytes(data)
    with pytest.raises(InputError, match=message):
        monkey.load(tmp_path / "cards")


NAMES = st.text("aAbB0 1+-_/\"'#:,;|[]()=.é猴\\", min_size=1, max_size=4) | st.sampled_from(
    ["none", "red head", "red tail", "top", "right", "bottom", "left", "N", "E", "S", "W"]
)
IDS = st.text("aN01_-é", min_size=1, max_size=4) | st.sampled_from(["name", "sise", "card", "pair"])


@st.composite
def awkward_puzzles(draw):
    names = draw(
        st.lists(NAMES.map(lambda n: " ".join(n.split())).filter(bool), min_size=1, unique=True)
    )
    labels = []
    while names:
        name = names.pop()
        label = Label(name, names.pop() if names and draw(st.booleans()) else name)
        labels += [label, label.partner]
    edges = st.tuples(*[st.sampled_from(labels)] * 4)
    cards = tuple(
        Card(one, draw(edges)) for one in draw(st.lists(IDS, min_size=1, max_size=4, unique=True))
    )
    border = draw(st.none() | st.sampled_from(labels))
    return Puzzle(1, len(cards), cards, border, draw(st.booleans()), " ".join(draw(NAMES).split()))


@settings(max_examples=600)
@given(awkward_puzzles())
@example(Puzzle(1, 1, (Card("---", (Label("-", "-"),) * 4),)))
@example(Puzzle(1, 1, (Card("-", (Label(",", ","),) * 4),)))
@example(Puzzle(1, 1, (Card("0", (*[Label("a", "a")] * 3, Label("//", "//"))),)))
def test_what_is_written_is_read_back(puzzle):
    assert monkey.parse(monkey.dumps(puzzle)) == puzzle


@pytest.mark.parametrize("column", range(4))
def test_slashes_that_the_first_release_saved_unquoted_are_a_label(column):
    cards = [[*row[:column], "//", *row[column:]] for row in (["a", "b", "c"], ["b", "c", "a"])]
    lines = "".join(f"{number}: {' '.join(card)}\n" for number, card in enumerate(cards))
    puzzle = monkey.parse(f"name: x // y\nsize: 1x2\nborder: //\nhalves: none\n{lines}")
    assert [[label.name for label in card.edges] for card in puzzle.cards] == cards
    assert (puzzle.name, puzzle.border.name) == ("x // y", "//")


@pytest.mark.parametrize("path", TYPED, ids=lambda path: path.name)
def test_a_saved_file_leaves_nothing_to_infer(tmp_path, path):
    monkey.save(monkey.load(path), tmp_path / "saved")
    assert monkey.read(tmp_path / "saved") == monkey.Reading(monkey.load(path), (), "NESW")


@pytest.mark.parametrize("path", TYPED, ids=lambda path: path.name)
def test_the_json_of_show_is_a_puzzle_file(knobel, path):
    assert monkey.parse(knobel("monkey", "show", path, "--json").out) == monkey.load(path)


SEEDS = [path.read_bytes() for path in TYPED] + [XML.encode(), FRAMED.encode()]
SPLICES = st.binary(max_size=6) | st.text(':,;"[]{}<>#+-0 \n\t', max_size=4).map(str.encode)


@st.composite
def damaged_files(draw):
    data = draw(st.sampled_from(SEEDS))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        data = data[:at] + draw(SPLICES) + data[at + draw(st.integers(0, 30)) :]
    return data


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | NAMES,
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(
            st.sampled_from(["cards", "id", "edges", "size", "rows", "pair", "mates"]), inner
        )
    ),
)


@settings(max_examples=1000)
@given(st.binary() | damaged_files() | JSON.map(lambda value: json.dumps(value).encode()))
def test_any_bytes_give_a_puzzle_or_an_input_error(tmp_path, data):
    (tmp_path / "cards").write_bytes(data)
    try:
        puzzle = monkey.load(tmp_path / "cards")
    except InputError as error:
        outcome = error.source
    else:
        assert monkey.parse(monkey.dumps(puzzle)) == puzzle
        outcome = str(tmp_path / "cards")
    assert outcome == str(tmp_path / "cards")
