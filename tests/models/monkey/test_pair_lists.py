"""Reading lists of pairs, and the files of puzzles with texts."""

import json
import re

import pytest

from knobel import InputError, monkey
from support import DATA

ANIMALS = (("Hund", "dog"), ("Käfer", "beetle"))


@pytest.mark.parametrize(
    "data",
    [
        "Hund,dog\nKäfer,beetle".encode(),
        "Deutsch;Englisch\r\nHund;dog\r\nKäfer;beetle\r\n;\r\n".encode("cp1252"),
        "Hund\tdog\rKäfer\tbeetle\r".encode("utf-16"),
        '"Hund", "dog"\n\n Ka\u0308fer , beetle,,\n'.encode("utf-8-sig"),
        ",Hund,,dog\n,Käfer,,beetle\n".encode(),
        "```csv\nHund,dog\nKäfer,beetle\n```".encode(),
        "Nr.;Deutsch;Englisch;Notiz\n1;Hund;dog;\n2;Käfer;beetle;neu".encode(),
        "sep=;\nHund;dog\nKäfer;beetle".encode(),
        "Tiere;\n;\nFrage;Antwort\nHund;dog\nKäfer;beetle".encode(),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(data):
    pair_list = monkey.read_pairs(data)
    assert (pair_list.pairs, pair_list.distractors, pair_list.warnings) == (ANIMALS, (), ())


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("1/2;0,5\n1/4;0,25\n0,1;", [("1/2", "0,5"), ("1/4", "0,25")]),
        ("a;b,c\nd,e\nf,g", [("a;b", "c"), ("d", "e"), ("f", "g")]),
        ('"a, b",c\n"d\r\ne","say ""f"""', [("a, b", "c"), ("d\ne", 'say "f"')]),
        ('"Hi" he said\tx\n"a\tb\n5"\ty', [('"Hi" he said', "x"), ("a b\n5", "y")]),
        ("007,=A1\n#1,1.50", [("007", "=A1"), ("#1", "1.50")]),
        ("a,1 000\nb,1\u00a0000", [("a", "1 000"), ("b", "1 000")]),
    ],
)
def test_cells_stay_as_written(text, pairs):
    assert list(monkey.parse_pairs(text).pairs) == pairs


def test_the_reader_says_whether_it_took_the_first_row_for_a_header():
    sums = "1+1,2\n1+2,3\n2+2,4"
    assert monkey.parse_pairs(f"Sum up,Gives\n{sums}").inferred == (
        'row 1 ("Sum up" and "Gives") is a header',
    )
    assert "is a pair, not a header" in monkey.parse_pairs(sums).inferred[0]
    assert len(monkey.parse_pairs(sums, header=True).pairs) == 2
    assert len(monkey.parse_pairs(f"Frage,Antwort\n{sums}", header=False).pairs) == 4


def test_a_row_with_another_separator_is_in_doubt():
    assert "row 3 has a comma" in monkey.parse_pairs("a;b\nc;d\ne,f").warnings[0]
    assert monkey.parse_pairs("a;b,c\nd;e,f", separator="comma").pairs[0] == ("a;b", "c")


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Animals\na,b\nc,d", "row 1 .* if it is a title"),
        ("Unit 3,Animals\nGerman,English\na,b", "row 2 .* if it is a header"),
        ("a,1\nb,2\nTotal,3", "row 3 .* if it is a total"),
    ],
)
def test_a_row_that_may_not_belong_on_the_cards_is_in_doubt(text, doubt):
    (warning,) = monkey.parse_pairs(text).warnings
    assert re.match(doubt, warning)


def test_a_header_of_one_cell_takes_no_pair_with_it():
    assert monkey.parse_pairs("Tiere\nHund,dog\nKäfer,beetle", header=True).pairs == ANIMALS


def test_only_filled_rows_count_towards_the_limit():
    assert len(monkey.parse_pairs("a;b\nc;d,\n" + ";\n" * 5000).pairs) == 2
    with pytest.raises(InputError, match="limit of 60 pairs"):
        monkey.parse_pairs('"a\n' * 5000)


def test_a_third_cell_is_refused_with_its_row():
    with pytest.raises(InputError, match="row 3: there are 3 cells") as raised:
        monkey.parse_pairs('"a\nb",c\n\nd,e,f')
    assert raised.value.line == 3


def test_a_file_of_version_1_opens_whole():
    puzzle = monkey.load(DATA / "texts.v1.json", strict=True)
    assert puzzle.texts.pairs == monkey.read_pairs(DATA / "pairs" / "vokabeln.csv").pairs
    assert monkey.count(puzzle).distinct == 1


def test_a_file_keeps_the_typography_of_its_texts():
    pairs = [("„a“ \u22123", "# b\n// c"), ("1\u00a0m", "```")]
    puzzle = monkey.generate(pairs=pairs, seed=1)
    assert list(monkey.parse(monkey.dumps(puzzle)).texts.pairs) == pairs


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda file: file.update(texts_version=2), "newer Knobel"),
        (lambda file: file.update(text_pairs=[["a"]]), "damaged"),
        (lambda file: file.update(text_images={"a.png": "?"}), "damaged"),
        (lambda file: file["cards"][0].pop("texts"), "damaged"),
        (lambda file: file["cards"][0].update(texts=[1, 2, 3]), "damaged"),
        (lambda file: file["cards"][0].update(texts=["\x1b[2J"] * 3), "control character"),
        (lambda file: file["cards"][0]["texts"].pop(), "one text for each edge"),
        (lambda file: file["text_pairs"].append(["dog", "food"]), "do not fit"),
        (lambda file: file["text_pairs"].append(["dog", "cat"]), "on no card"),
    ],
)
def test_a_file_that_was_changed_wrongly_is_refused(change, message):
    file = json.loads((DATA / "texts.v1.json").read_bytes())
    change(file)
    with pytest.raises(InputError, match=message):
        monkey.parse(json.dumps(file))


@pytest.mark.parametrize(
    ("row", "kind"),
    [
        ("a", "alone"),
        ("e,f,g", "cells"),
        ("e,\x07", "control"),
        ("e," + "f" * 301, "too-long"),
        ("e," + "f" * 200, "too-long"),
        ("e,$x^$", "formula"),
        ("e,\U0002ebe0", "glyph"),
        ("e,cat.png", "no-image"),
        ("e,bad.png", "bad-image"),
    ],
    ids=lambda value: value[:12],
)
def test_a_faulty_list_can_be_opened_unchecked_and_its_fault_has_a_kind(row, kind):
    pair_list = monkey.read_pairs(f"a,b\nc,d\n{row}".encode(), check=False)
    with pytest.raises(monkey.RowError) as raised:
        monkey.generate(pairs=pair_list, images={"bad.png": b""})
    assert (raised.value.line, raised.value.kind) == (3, kind)
