"""The commands on a puzzle that was made from a list of pairs."""

from pathlib import Path

from knobel import monkey

LIST = "Question,Answer\n7 * 8,56\n4 * 14,56\n=A1,-3\n<b>,\n"


def test_every_command_shows_the_texts(knobel):
    made = knobel("monkey", "generate", "--pairs", "-", "--seed", 1, "-o", "a.txt", stdin=LIST)
    assert made.code == 0
    assert 'row 1 ("Question" and "Answer") is a header; row 5 ("<b>") is a distractor' in made.err
    texts = ["7 * 8", "4 * 14", "56", "56", "=A1", "-3", "<b>"]

    shown = knobel("monkey", "show", "a.txt", "--json", "--strict")
    on_cards = [text for card in shown.json["cards"] for text in card["texts"]]
    assert sorted(filter(None, on_cards)) == sorted(texts)
    assert monkey.parse(shown.out, strict=True) == monkey.load("a.txt")

    solve = ["monkey", "solve", "a.txt", "--solver", "backtrack"]
    solved = knobel(*solve).out
    layout = solved.split("Layout: ")[1].splitlines()[0]
    verified = knobel("monkey", "verify", "a.txt", layout).out
    for output in (knobel("monkey", "show", "a.txt").out, solved, verified):
        assert all(text in output for text in texts)
    assert "Solved" in verified
    assert len(knobel(*solve, "--json").json["solutions"][0][0][0]["texts"]) == 3
    advice = knobel("monkey", "hint", "a.txt").out.splitlines()[0]
    assert any(f'"{text}" at the' in advice for text in texts)


def test_other_puzzles_have_no_texts_in_json(knobel):
    assert "texts" not in knobel("monkey", "show", "--json").out


def test_without_a_unique_puzzle_the_best_is_written_and_the_exit_is_3(knobel):
    rows = "".join(f"{number},yes\n" for number in range(5))
    made = knobel("monkey", "generate", "--pairs", "-", "--size", "1x6", "-o", "a.txt", stdin=rows)
    count = knobel("monkey", "count", "a.txt", "--json").json["distinct"]
    assert made.code == 3
    assert (
        f'has {count:,} distinct solutions. Use these repeated texts less often: "yes"' in made.err
    )


def test_a_fault_names_its_file_and_row_and_writes_nothing(knobel):
    Path("list.csv").write_text("a,b\nc,d\n$\\frac{1}$,e\n")
    made = knobel("monkey", "generate", "--pairs", "list.csv", "-o", "a.txt")
    assert made.code == 2
    assert "list.csv, row 3: the formula" in made.err
    assert not Path("a.txt").exists()


def test_a_puzzle_in_which_every_move_is_forced_is_easy(knobel):
    puzzle = "size: 2x2\nborder: x\nx a b x\nx x c -a\n-b d x x\n-c x x -d\n"
    shown = knobel("monkey", "show", "-", stdin=puzzle)
    assert "Difficulty: easy" in shown.out
    assert "-x" not in shown.out + shown.err
    assert "-x" not in knobel("monkey", "show", "-", "--json", stdin=puzzle).out
