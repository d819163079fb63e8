"""`closest`, `estimate` and `count --solver transfer`, as commands."""

import re
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

from knobel import monkey
from knobel.cli.monkey.watching import SearchBar
from knobel.monkey import Label
from support import DATA, FROGS, hopeless, planted, unsolvable_frogs

CROWDED = planted(Random(1), 6, 6, [Label("s", "s"), Label("t", "t")])
GUESSED = DATA / "ambiguous" / "sum-to-nine.txt"  # Its halves pair in a way that it does not state.


def test_closest_uses_its_budget_and_says_what_is_unproven(knobel):
    monkey.save(hopeless(), "big.txt")
    code, out, _ = knobel("monkey", "closest", "big.txt", "--time-limit", 0.2)
    assert (code, "A closer layout may exist" in " ".join(out.split())) == (0, True)
    (address,) = re.findall("Address: (.*)", out)
    checked = knobel("monkey", "verify", "big.txt", address, "--json").json
    assert f"{480 - len(checked['mismatches'])} of 480 seams match" in out

    again = knobel("monkey", "closest", "big.txt", "--from", address, "--time-limit", 0, "--json")
    assert len(again.json["mismatches"]) <= len(checked["mismatches"])


def test_closest_as_json_and_as_a_picture(knobel):
    monkey.save(unsolvable_frogs(), "frogs.txt")
    found = knobel("monkey", "closest", "frogs.txt", "-o", "best.svg", "--json").json
    assert (found["matched"], found["seams"], found["proven"]) == (11, 12, True)
    checked = knobel("monkey", "verify", "frogs.txt", found["layout"], "--json").json
    assert (checked["mismatches"], found["address"]) == (found["mismatches"], None)
    assert "mismatches: 1" in "".join(ElementTree.parse("best.svg").getroot().itertext())


@pytest.mark.parametrize("name", ["taken.svg", "best.png", "nowhere/best.svg"])
def test_closest_refuses_an_output_before_it_works(knobel, monkeypatch, name):
    Path("taken.svg").write_text("mine")
    monkeypatch.setattr(monkey, "closest", None)
    assert knobel("monkey", "closest", FROGS, "-o", name)[:2] == (2, "")
    assert Path("taken.svg").read_text() == "mine"


def test_closest_says_no_if_the_border_cannot_be_kept(knobel):
    code, out, _ = knobel("monkey", "closest", FROGS, "--border", "red head")
    assert (code, "No layout keeps the border" in out) == (1, True)


def test_estimate_gives_an_interval_a_count_or_says_that_it_saw_nothing(knobel):
    monkey.save(CROWDED, "crowded.txt")
    monkey.save(hopeless(), "big.txt")
    found = knobel("monkey", "estimate", "crowded.txt", "--time-limit", 1, "--json").json
    assert found["log10_low"] < found["log10_total"] < found["log10_high"]
    out = knobel("monkey", "estimate", "crowded.txt", "--time-limit", 1).out
    assert re.search(r"about \d\.\d\de\d\d total \(95% interval: ", out)
    assert "exactly 28 total" in knobel("monkey", "estimate", FROGS).out
    code, out, _ = knobel("monkey", "estimate", "big.txt", "--time-limit", 0.1)
    assert (code, "does not mean that there is none" in " ".join(out.split())) == (0, True)


@pytest.mark.parametrize("command", ["closest", "estimate"])
def test_a_negative_answer_names_the_guesses(knobel, command):
    arguments = ["monkey", command, GUESSED, "--rotate", "--time-limit", 0.5]
    *remedies, assumptions = knobel(*arguments, "--json").json["warnings"]
    assert "`pair: 1 8`" in remedies[0]
    assert "assumes that each label fits itself" in assumptions
    _, out, err = knobel(*arguments)
    assert ("Doubtful" in out, err.count(assumptions)) == (True, 1)
    refused = knobel(*arguments, "--strict")
    assert (refused.code, refused.out, assumptions in refused.err) == (2, "", True)


def test_an_estimate_without_any_sample_names_the_guesses(knobel):
    found = knobel("monkey", "estimate", GUESSED, "--rotate", "--time-limit", 0, "--json").json
    assert (found["exact_total"], found["log10_total"]) == (None, None)
    assert found["warnings"][-1].startswith("this answer assumes")


def test_strict_closest_refuses_before_it_searches(knobel, monkeypatch):
    monkeypatch.setattr(monkey, "closest", None)
    assert knobel("monkey", "closest", GUESSED, "--rotate", "--strict").code == 2


@pytest.mark.parametrize("command", ["closest", "estimate"])
def test_a_solution_needs_no_warning(knobel, command):
    file = DATA / "typed" / "letter-case.txt"
    assert knobel("monkey", command, file, "--json", "--strict").json["warnings"] == []


def test_transfer_counts_stops_or_refuses(knobel):
    command = ("monkey", "count", "--solver", "transfer")
    found = knobel(*command, FROGS, "--json").json
    assert (found["solver"], found["total"], found["distinct"]) == ("transfer", 28, 7)
    assert knobel(*command, FROGS, "--time-limit", 0).code == 3
    monkey.save(hopeless(), "big.txt")
    code, out, err = knobel(*command, "big.txt")
    assert (code, out, "knobel monkey estimate" in err) == (2, "", True)


@pytest.mark.parametrize(
    ("puzzle", "found", "named"),
    [(CROWDED, 1000, ["count --solver transfer", "estimate"]), (hopeless(), 0, ["closest"])],
    ids=["crowded", "sparse"],
)
def test_a_hopeless_search_names_what_would_help(capsys, puzzle, found, named):
    SearchBar(puzzle, "backtrack").report(monkey.Progress(found, 2, 1e-12, 1e12))
    assert re.findall("`knobel monkey (.*?)`", capsys.readouterr().err) == named
