"""The pages' search and hints, held against the library's."""

from random import Random

import pytest

from knobel import monkey
from knobel.models.monkey.equivalence import symmetric_copies
from knobel.monkey import Label, Layout
from knobel.render.monkey.page.numbering import Numbering
from support import BOARDS, FROGS, LARGER_BOARDS, SHARED, planted, random_puzzle

COUNT = """async ([data, orderName]) => {
  const { Puzzle } = await import("monkey/page/puzzle.js");
  const { Search } = await import("monkey/page/search.js");
  const { ORDERS } = await import("monkey/page/watch/lesson.js");
  const { layoutsAfter, settled } = await import("monkey/page/watch/counting.js");
  const puzzle = new Puzzle(data);
  const order = ORDERS[orderName](puzzle);
  let search = new Search(puzzle, order);
  for (let steps = 1; !search.isFinished; steps += 3) {
    search.run(steps);
    const saved = JSON.stringify(search.state);
    search = new Search(puzzle, order);
    search.resume(JSON.parse(saved));
  }
  const all = String(settled(search, layoutsAfter(puzzle, order)));
  return { tests: search.tests, solutions: search.solutions, all };
}"""
ADVISE = """async ([data, placed, known, steps]) => {
  const { Puzzle } = await import("monkey/page/puzzle.js");
  const { advise } = await import("monkey/page/play/advice.js");
  const puzzle = new Puzzle(data);
  const work = advise(puzzle, puzzle.layout(placed, [...placed.keys()]), known, steps ?? undefined);
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}"""


def test_counts_are_those_of_naive(visit, tmp_path):
    """The search is also stored and resumed all along the way."""
    monkey.save_search_page(monkey.load(FROGS), tmp_path / "a.html")
    page, random = visit(tmp_path / "a.html"), Random(1)
    for boards in [BOARDS] * 80 + [LARGER_BOARDS] * 10:
        puzzle = random_puzzle(random, boards, most_layouts=300)
        naive, data = monkey.count(puzzle, solver="naive"), Numbering(puzzle).data()
        wanted = {"solutions": naive.total, "all": str(puzzle.raw_space)}
        assert page.evaluate(COUNT, [data, "rows"]) == wanted | {"tests": naive.stats.tests}
        assert page.evaluate(COUNT, [data, "tight"]).items() >= wanted.items()


@pytest.fixture
def advise(visit, tmp_path):
    monkey.save_page(monkey.load(FROGS), tmp_path / "a.html")
    page = visit(tmp_path / "a.html")

    def call(puzzle, placed, known=(), complete=False, steps=None):
        numbering = Numbering(puzzle)
        every = [one for card in puzzle.cards for one in puzzle.placements(card)]
        laid = [every.index(placed[cell]) if cell in placed else None for cell in puzzle.cells]
        stored = {"solutions": [numbering.layout(one) for one in known], "complete": complete}
        return page.evaluate(ADVISE, [numbering.data(), laid, stored, steps])

    return call


def after(puzzle, placed, advice):
    """The cards as they lie once the advice is followed."""
    placed = dict(placed)
    for step in advice["takeBack"]:
        del placed[puzzle.cells[step["cell"]]]
    for step in filter(None, [*advice["turn"], advice.get("lay")]):
        placed[puzzle.cells[step["cell"]]] = puzzle.placements(puzzle.cards[step["card"]])[
            step["way"]
        ]
    return placed


def changes(puzzle, placed, solution):
    """How many cards must be taken back, and how many turned, to reach a solution."""
    wanted = solution.placed
    wrong = [cell for cell, one in placed.items() if one.edges != wanted[cell].edges]
    turned = sum(
        wanted[cell].edges in {way.edges for way in puzzle.placements(placed[cell].card.front)}
        for cell in wrong
    )
    return len(wrong) - turned, turned


def some_cards(random, puzzle, solutions):
    """A part of a solution with a few slips, or cards laid at random."""
    clues = dict(puzzle.clues)
    cells = [cell for cell in puzzle.cells if cell not in clues]
    if solutions and random.random() < 0.7:
        cards = [solutions[0].placed[cell] for cell in cells]
    else:
        cards = [
            puzzle.placements(card)[0] for card in random.sample(puzzle.free_cards, len(cells))
        ]
    laid = random.sample(list(zip(cells, cards, strict=True)), random.randrange(len(cells) + 1))
    return clues | {
        cell: random.choice(puzzle.placements(one.card.front)) if random.random() < 0.2 else one
        for cell, one in laid
    }


def test_hints_are_the_library_s_and_take_back_the_fewest(advise):
    random, kinds = Random(2), set()
    for boards in [BOARDS] * 100 + [LARGER_BOARDS] * 15:
        puzzle = random_puzzle(random, boards, most_layouts=300)
        found = monkey.solve(puzzle, solver="naive").solutions
        solutions = [one for each in found for one in symmetric_copies(puzzle, each).values()]
        random.shuffle(solutions)
        placed = some_cards(random, puzzle, solutions)
        hint = monkey.hint(puzzle, Layout.of(puzzle, placed))
        if hint.completable and not hint.cell:
            continue
        for known, complete in (([], False), (solutions[-1:], False), (solutions, True)):
            advice = advise(puzzle, placed, known, complete)
            kinds.add((advice["kind"], bool(advice["takeBack"])))
            if not solutions:
                assert advice["kind"] == "unsolvable"
                continue
            assert advice["kind"] == ("lay" if hint.completable else "mend")
            fewest = min(changes(puzzle, placed, one) for one in solutions)
            assert (len(advice["takeBack"]), len(advice["turn"])) == fewest
            assert fewest[0] <= len(hint.remove) <= sum(fewest)
            mended = after(puzzle, placed, advice)
            assert len({one.card.id for one in mended.values()}) == len(mended)
            assert min(changes(puzzle, mended, one) for one in solutions) == (0, 0)
    assert kinds == {("lay", False), ("mend", False), ("mend", True), ("unsolvable", False)}


def many_solutions():
    return planted(Random(1), 4, 4, [Label("a+", "a-"), Label("b+", "b-")])


def published():
    files = list(SHARED.glob("puzzles/*/monkey-ilp-4x4.txt"))
    return monkey.load(files[0]) if files else pytest.skip("../shared is absent")


@pytest.mark.parametrize("make", [many_solutions, published])
def test_one_move_from_a_solution_that_is_not_stored(advise, make):
    puzzle = make()
    first, *others = monkey.solve(puzzle, solver="backtrack", limit=500).solutions
    for solution in others[::50]:
        placed = solution.placed
        del placed[puzzle.cells[5]]
        assert advise(puzzle, placed, [first])["lay"]["cell"] == 5


def test_where_the_fewest_are_too_hard_to_find_no_card_goes_that_could_stay(advise):
    puzzle = many_solutions()
    placed = {
        c: monkey.Placement(card, 0) for c, card in zip(puzzle.cells, puzzle.cards, strict=True)
    }
    known = monkey.solve(puzzle, solver="backtrack", limit=1).solutions
    advice = advise(puzzle, placed, known, steps=2_000_000)
    mended = after(puzzle, placed, advice)
    assert advice["kind"] == "mend"
    assert len(advise(puzzle, placed, known)["takeBack"]) < len(advice["takeBack"])
    assert monkey.verify(puzzle, Layout.of(puzzle, mended)).completable
    for cell in placed.keys() - mended.keys():
        for way in puzzle.placements(placed[cell].card):
            assert not monkey.verify(puzzle, Layout.of(puzzle, mended | {cell: way})).completable


def test_a_search_that_is_cut_short_leads_to_a_known_solution(advise):
    puzzle = many_solutions()
    first, *_, last = monkey.solve(puzzle, solver="backtrack", limit=500).solutions
    placed = dict(list(last.placed.items())[:15])
    advice = advise(puzzle, placed, [first], steps=0)
    assert advice["kind"] == "mendToKnown"
    assert (len(advice["takeBack"]), len(advice["turn"])) == changes(puzzle, placed, first)
    assert changes(puzzle, after(puzzle, placed, advice), first) == (0, 0)
    assert advise(puzzle, placed, [], steps=0) == {"kind": "unsure", "takeBack": [], "turn": []}
