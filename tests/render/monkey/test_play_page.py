"""Laying the cards, in a real browser."""

from dataclasses import replace
from itertools import count, permutations
from random import Random

import pytest
from playwright.sync_api import expect

from knobel import monkey
from knobel.monkey import Board, Label
from knobel.render.monkey.page import play_page
from support import FROGS, planted_on, unsolvable_frogs

PICTURES = [Label(f"{name}+", f"{name}-") for name in "abcdef"]
SQUARES = monkey.load(FROGS)
(SOLUTION,) = monkey.solve(SQUARES, solver="naive", limit=1).solutions
GAMES = {
    "squares": (SQUARES, SOLUTION),
    "framed triangles with a clue": planted_on(
        Random(1), Board.named("triangle", 3, 9), PICTURES, frame=True, clues=1
    ),
    "hexagons that flip": planted_on(Random(1), Board.named("hexagon", 6, 7), PICTURES, flip=True),
    "an unturned ring with a border": planted_on(
        Random(1), Board.parse("xxx/x.x/xxx", 4), PICTURES, border=Label("0", "0"), rotate=False
    ),
}
every_game = pytest.mark.parametrize(("puzzle", "solution"), GAMES.values(), ids=GAMES)


class Table:
    """A page, read as a player reads it."""

    def __init__(self, page, puzzle):
        self.page, self.puzzle = page, puzzle

    def cell(self, number):
        return self.page.locator(f'[data-cell="{number}"]')

    def home(self, card):
        return self.page.locator(f'[data-home="{self.puzzle.cards.index(card.front)}"]')

    @property
    def status(self):
        return self.page.inner_text("#status")

    @property
    def laid(self):
        """The number on each cell's card, or nothing."""
        return self.page.locator("[data-cell]").all_text_contents()

    def way(self, card):
        """Which of its placements a card is in, from the stored game."""
        return self.page.evaluate(
            """async (card) => {
              const { data, pageKey } = await import("page/data.js");
              const game = JSON.parse(localStorage.getItem(`knobel:${pageKey}:layouts`));
              const dealt = data.deal.find((one) => one.card === card);
              return game?.value.at(-1).ways[card] ?? dealt.way;
            }""",
            self.puzzle.cards.index(card.front),
        )

    def moves(self, solution):
        for number, (cell, placement) in enumerate(solution.placed.items()):
            if cell not in dict(self.puzzle.clues):
                yield number, placement

    def adjust(self, placement, turn, flip=None):
        if placement.flipped:
            flip()
        for _ in range((placement.turns - self.way(placement.card)) % len(self.puzzle.turns)):
            if "Solved" not in self.status:  # A card may look the same in two turns.
                turn()

    def lay(self, number, placement):
        self.home(placement.card).click()
        self.cell(number).click()
        self.adjust(placement, self.cell(number).click)


@pytest.fixture
def play(visit, tmp_path):
    numbers = count()

    def call(puzzle=SQUARES, **options):
        path = tmp_path / f"{next(numbers)}.html"
        monkey.save_page(puzzle, path)
        return Table(visit(path, **options), puzzle)

    return call


def middle(place):
    box = place.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@every_game
def test_by_touch_with_a_reload(play, puzzle, solution):
    table = play(puzzle, phone=True)
    for number, placement in table.moves(solution):
        assert "Solved" not in table.status
        table.home(placement.card).tap()
        table.cell(number).tap()
        table.adjust(placement, table.cell(number).tap, table.page.locator("#flip").tap)
        if number == 4:
            table.page.reload()
    assert "Solved" in table.status


ARROW_TOWARDS = """(to) => {
  const from = document.activeElement;
  const [a, b] = [from, to].map((place) => place.querySelector(".ring").getBoundingClientRect());
  const isSameArea = "cell" in from.dataset === "cell" in to.dataset;
  if (isSameArea && Math.abs(b.y - a.y) > a.height / 2) return b.y > a.y ? "ArrowDown" : "ArrowUp";
  return from === to ? null : b.x > a.x ? "ArrowRight" : "ArrowLeft";
}"""


def walk(page, place):
    """Reach a place by the arrows alone, and give the number of keys."""
    target = place.element_handle()
    for keys in range(12):
        if not (arrow := target.evaluate(ARROW_TOWARDS)):
            return keys
        page.keyboard.press(arrow)
    pytest.fail("the arrows do not lead there")


@every_game
def test_by_keyboard_with_a_reload(play, puzzle, solution):
    table = play(puzzle)
    page, press, arrows = table.page, table.page.keyboard.press, 0
    press("ArrowRight")
    for number, placement in table.moves(solution):
        for place in (table.home(placement.card), table.cell(number)):
            arrows += walk(page, place)
            press("Enter")
        table.adjust(placement, lambda: press("r"), lambda: press("f"))
        if number == 4:
            page.reload()
            press("ArrowRight")
    assert "Solved" in table.status
    assert arrows < 9 * len(puzzle.cards)


@every_game
def test_hints_alone_mend_and_finish_a_game(play, puzzle, solution):
    table = play(puzzle)
    moves = list(table.moves(solution))
    for (number, _), (_, placement) in zip(moves, moves[::-1], strict=True):
        table.home(placement.card).drag_to(table.cell(number))
    assert all(table.laid)
    assert table.page.locator(".mismatch").count()
    for _ in range(len(moves) + 2):
        table.page.keyboard.press("h")
    assert "Solved" in table.status


@every_game
def test_all_is_on_the_first_screen(play, puzzle, solution):
    page = play(puzzle, locale="de").page
    too_wide = "(all) => all.filter((one) => one.scrollWidth > one.clientWidth + 1).length"
    for width, height in [(360, 640), (640, 360), (1920, 1080)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
        assert page.locator("html, .toolbar, .toolbar button").evaluate_all(too_wide) == 0
        assert page.evaluate("document.documentElement.scrollHeight") == height
        assert page.locator(".scrolls").count() == 0


def test_each_puzzle_states_its_own_rules(play):
    rules = {name: play(game[0]).page.locator("#rules") for name, game in GAMES.items()}
    squares, triangles, hexagons, ring = (one.inner_text() for one in rules.values())
    assert squares == "Tap a card and then a space, or drag it. Tap it again to turn it."
    assert "fit the frame" in triangles
    assert "is fixed" in triangles
    assert "may be flipped" in hexagons
    assert "not turned" in ring
    assert "again" not in ring
    assert rules["an unturned ring with a border"].get_by_role("img", name="border").is_visible()
    assert "no solution" in play(unsolvable_frogs(), phone=True).status


def test_a_tap_replaces_and_swaps_but_not_straight_after_laying(play):
    table = play()
    one, two, three = (table.home(card) for card in SQUARES.cards[:3])
    for place in (one, table.cell(0), two, table.cell(1), table.cell(0)):
        place.click()
    assert table.laid[:2] == ["1", "2"]
    table.cell(1).click()
    assert table.laid[:2] == ["2", "1"]
    three.press("Enter")
    table.cell(0).press("Enter")
    assert (table.laid[:2], two.text_content()) == (["3", "1"], "2")


def test_keys_act_on_the_focused_card(play):
    table = play()
    one, two = SQUARES.cards[:2]
    table.home(one).drag_to(table.cell(0))
    table.home(two).drag_to(table.cell(1))
    before = table.way(one), table.way(two)
    table.cell(0).press("r")
    assert (table.way(one), table.way(two)) == ((before[0] + 1) % 4, before[1])
    table.cell(1).press("Delete")
    assert table.laid[:2] == ["1", ""]
    table.page.keyboard.press("u")
    assert table.laid[:2] == ["1", "2"]


def test_tab_goes_between_board_and_tray(play):
    table = play()
    table.cell(4).press("Tab")
    table.page.locator("#tray :focus").press("Shift+Tab")
    expect(table.cell(4)).to_be_focused()


def test_a_clue_stays(play):
    puzzle, _ = GAMES["framed triangles with a clue"]
    table = play(puzzle)
    before, clue = table.laid, table.cell(puzzle.cells.index(puzzle.clues[0].cell))
    card = table.home(puzzle.free_cards[0])
    card.drag_to(clue)
    clue.drag_to(card)
    for place in (card, clue, clue):
        place.click()
    clue.press("Delete")
    assert table.laid == before


def test_a_quick_drag_and_a_tap_that_slips_both_count(play, swipe):
    table = play(phone=True)
    home, cell = middle(table.home(SQUARES.cards[0])), middle(table.cell(4))
    swipe(table.page, home, cell, seconds=0.15)
    assert table.laid[4] == "1"
    swipe(table.page, cell, middle(table.page.locator("#status")))
    assert table.laid[4] == "1"
    for place in (table.home(SQUARES.cards[1]), table.cell(0)):
        x, y = middle(place)
        swipe(table.page, (x, y), (x + 10, y), steps=2, seconds=0.1)
    expect(table.cell(0)).to_have_text("2")


def test_a_game_that_the_hints_played_is_not_praised(play):
    table = play(reduced_motion="no-preference")
    table.page.evaluate("for (let n = 0; n < 9; n++) document.getElementById('hint').click()")
    assert table.status.startswith("Solved by the hints.")
    assert table.page.locator(".confetti").count() == 0


def test_a_long_hint_is_not_cut_off(play):
    page = play(phone=True).page
    overflow = page.locator("#status").evaluate("""(status) => {
      status.textContent = "A long hint. ".repeat(20);
      return status.scrollHeight - status.clientHeight;
    }""")
    assert overflow == 0


def test_a_large_puzzle_scrolls_and_a_hint_comes_into_view(visit, swipe, tmp_path):
    puzzle, solution = planted_on(Random(1), Board.rectangle(20, 20), PICTURES, rotate=False)
    (tmp_path / "a.html").write_text(play_page(puzzle, [solution], None, complete=False), "utf-8")
    table = Table(visit(tmp_path / "a.html", phone=True), puzzle)
    start = middle(table.page.locator("[data-home]").nth(9))
    swipe(table.page, start, middle(table.cell(45)))
    table.page.wait_for_function("document.getElementById('tray').scrollTop > 0")
    assert not any(table.laid)
    table.page.keyboard.press("h")
    expect(table.page.locator(".hinted")).to_be_in_viewport(ratio=0.9)


def test_a_card_that_only_needs_turning_is_told_so(play):
    table = play()
    for number, placement in table.moves(SOLUTION):
        table.lay(number, placement._replace(turns=placement.turns + (number == 4)))
    table.page.click("#hint")
    assert table.status == f"Card {table.laid[4]} only needs turning."
    for _ in range(3):
        assert "only needs turning" in table.status
        table.page.click("#turn")
    assert "Solved" in table.status

    assert table.page.locator(".marked, .advised").count() == 0
    table.cell(4).click()
    table.cell(4).click()
    table.cell(4).drag_to(table.cell(0))
    table.page.reload()
    assert "Solved" in table.status


def test_advice_to_take_back_stays_until_it_is_followed(play):
    table = play()
    for number, card in enumerate(SQUARES.cards):
        table.home(card).drag_to(table.cell(number))
    table.page.click("#hint")
    assert "Take back cards" in table.status
    advised = table.page.locator(".advised").count()
    table.page.locator(".advised").first.click()
    assert "Take back cards" in table.status
    table.page.keyboard.press("Escape")
    table.page.click("#take-back")
    assert "Take back" not in table.status
    assert table.laid.count("") == advised


def test_advice_ends_when_another_card_moves(play):
    table = play()
    for number, card in enumerate(SQUARES.cards):
        table.home(card).drag_to(table.cell(number))
    table.page.click("#hint")
    table.page.locator("[data-cell]:not(.advised)").first.press("Delete")
    assert table.page.locator(".advised").count() == 0


def test_the_tray_does_not_give_the_solution_away(play):
    cards = tuple(monkey.Card(one.card.id, one.edges) for one in SOLUTION.placed.values())
    table = play(replace(SQUARES, cards=cards))
    assert table.page.locator("[data-home]").all_text_contents() != [card.id for card in cards]
    assert any(map(table.way, cards))


def test_a_page_stays_under_a_megabyte():
    pictures = [Label(f"{n}+", f"{n}-") for n in range(2000)]
    largest, solution = planted_on(Random(1), Board.named("hexagon", 6, 397), pictures, flip=True)
    assert len(play_page(largest, [solution], None, complete=True).encode()) < 1_000_000
    crowded, solution = planted_on(Random(1), Board.rectangle(20, 20), PICTURES, flip=True)
    page = play_page(crowded, [solution] * 125, None, complete=True)
    assert len(page.encode()) < 1_000_000
    assert '"complete":false' in page


CHAIN = [("Bank", "bench"), ("Bank", "bank"), ("Ufer", "bank"), ("</script><b>", "$x^2$")]


def test_texts_are_laid_on_a_phone(play):
    puzzle = monkey.generate(pairs=CHAIN, seed=1)
    table = play(puzzle, phone=True)
    assert "belong together" in table.status
    assert "</script><b>" in table.page.locator("defs text").all_text_contents()
    (solution,) = monkey.solve(puzzle, solver="backtrack").solutions
    for number, placement in table.moves(solution):
        table.lay(number, placement)
    assert "Every pair is together" in table.status


@pytest.mark.parametrize(("text", "fits"), [("Bank", True), ("Ufer", False), (None, False)])
def test_a_seam_needs_a_pair_and_not_a_chain_of_pairs(play, text, fits):
    puzzle = monkey.generate(pairs=CHAIN, seed=1)
    placements = [one for card in puzzle.cards for one in puzzle.placements(card)]
    (cell, side), (other_cell, other_side) = puzzle.board.seams[0]
    first, second = next(
        (first, second)
        for first, second in permutations(placements, 2)
        if first.card != second.card
        and puzzle.texts.shown(first)[side] == "bench"
        and puzzle.texts.shown(second)[other_side] == text
    )
    table = play(puzzle)
    table.lay(puzzle.cells.index(cell), first)
    table.lay(puzzle.cells.index(other_cell), second)
    assert ("do not match" not in table.status) == fits
