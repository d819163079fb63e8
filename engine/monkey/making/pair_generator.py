"""Generates a puzzle from a list of pairs, by hill climbing towards a single solution.

An arrangement puts each pair on a seam and each distractor on an outer side, so it always has one
solution. If texts repeat, it may have more. A move exchanges two pairs or turns one round, and is
kept unless it makes the arrangement worse. Most lists need no move at all.
"""

import math
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice, zip_longest
from random import Random
from typing import NamedTuple

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack import solver as backtrack
from knobel.engine.monkey.making.generator import seeded_random, shuffled
from knobel.engine.monkey.results import Tally
from knobel.models.errors import StopReason, UndecidedError
from knobel.models.monkey.pair_list import PairList
from knobel.models.monkey.puzzle import Board, Card, CellSide, Puzzle
from knobel.models.monkey.text_labels import OUTER_LABEL, labels_for_pairs
from knobel.models.monkey.texts import EdgeTexts, Texts, on_one_line, partners_in
from knobel.models.words import listed, plural, quoted

_MAX_MOVES = 3000
_MAX_SEARCHES = 400
_MAX_SOLUTIONS_COMPARED = 50  # Arrangements with more solutions than this count as equally bad.
_FINAL_COUNT_SECONDS = 3
_MAX_TEXTS_LISTED = 8


class NotUniqueError(UndecidedError):
    """No puzzle was proven to have one solution. `puzzle` is the best that was found.

    It has `solutions` distinct ones, or at least as many unless that count is `complete`.
    `repeated` are the texts that occur more than once in the list, the commonest first.
    """

    def __init__(
        self, puzzle: Puzzle, solutions: int, complete: bool, repeated: tuple[str, ...]
    ) -> None:
        super().__init__(StopReason.TIME)
        self.args = (puzzle, solutions, complete, repeated)  # For pickle and copy.
        self.puzzle = puzzle
        self.solutions = solutions
        self.complete = complete
        self.repeated = repeated

    def __str__(self) -> str:
        count = ("" if self.complete else "at least ") + plural(self.solutions, "distinct solution")
        message = f"no puzzle was proven to have one solution; the best one found has {count}."
        if not self.repeated:
            return f"{message} Allow more time."
        names = [quoted(on_one_line(text)) for text in self.repeated[:_MAX_TEXTS_LISTED]]
        if others := self.repeated[_MAX_TEXTS_LISTED:]:
            names.append(f"{len(others)} more")
        return f"{message} Use these repeated texts less often: {listed(names)}."


class _Arrangement(NamedTuple):
    """The pair on each of `board.seams`, and the text on each of `board.outer`."""

    seams: tuple[tuple[str, str], ...]
    outer: EdgeTexts

    def cards(self, board: Board) -> list[EdgeTexts]:
        """The texts of each cell's card in the solution."""
        texts: dict[CellSide, str | None] = dict(zip(board.outer, self.outer, strict=True))
        for sides, pair in zip(board.seams, self.seams, strict=True):
            texts.update(zip(sides, pair, strict=True))
        return [tuple(texts[cell, side] for side in board.sides(cell)) for cell in board.cells]


def generate(
    pair_list: PairList,
    board: Board,
    images: Mapping[str, bytes],
    name: str,
    seed: int,
    deadline: Deadline,
) -> Puzzle:
    """Return a puzzle with one distinct solution, or raise NotUniqueError with the best one."""
    random = seeded_random(seed)
    maker = _PuzzleMaker(pair_list, board, images, name, random)
    best = _random_arrangement(pair_list, board, random)
    # The cost is the number of exchangeable cards, and then that of solutions (inf if uncounted).
    best_cost = (maker.exchangeable_cards(best), math.inf)
    # A fifth of the time is kept for counting the solutions of the best arrangement.
    climb_deadline = deadline.within(max(0.8 * deadline.seconds_left, 0))
    candidate = best
    searches = 0
    with suppress(UndecidedError):
        for _ in range(_MAX_MOVES):
            exchangeable = maker.exchangeable_cards(candidate)
            solutions = math.inf
            if not exchangeable:
                puzzle = maker.puzzle(candidate)
                limit = min(best_cost[1], _MAX_SOLUTIONS_COMPARED) + 1
                found = backtrack.find_solutions(puzzle, climb_deadline, Tally())
                solutions = len(list(islice(found, int(limit))))
                searches += 1
                if solutions == 1:
                    return puzzle
            if (exchangeable, solutions) <= best_cost:
                best, best_cost = candidate, (exchangeable, solutions)
            if searches == _MAX_SEARCHES:
                break
            climb_deadline.check()
            candidate = _after_a_move(best, random)
    return _unique_or_raise(maker.puzzle(best), pair_list, deadline)


def _unique_or_raise(puzzle: Puzzle, pair_list: PairList, deadline: Deadline) -> Puzzle:
    tally = Tally()
    complete = False
    with suppress(UndecidedError):
        backtrack.count_solutions(puzzle, deadline.within(_FINAL_COUNT_SECONDS), tally)
        complete = True
    if deadline.interruption:
        raise UndecidedError(deadline.interruption)
    if complete and tally.distinct == 1:
        return puzzle
    uses = Counter(text for pair in pair_list.pairs for text in pair)
    repeated = tuple(text for text, count in uses.most_common() if count > 1)
    raise NotUniqueError(puzzle, max(tally.distinct, 1), complete, repeated)


def _random_arrangement(pair_list: PairList, board: Board, random: Random) -> _Arrangement:
    seams = [pair if random.random() < 0.5 else pair[::-1] for pair in pair_list.pairs]
    outer = [text for text, _ in zip_longest(pair_list.distractors, board.outer)]
    return _Arrangement(tuple(shuffled(seams, random)), tuple(shuffled(outer, random)))


def _after_a_move(arrangement: _Arrangement, random: Random) -> _Arrangement:
    """Exchange two pairs, or a pair with itself, and turn it round half of the time."""
    seams = list(arrangement.seams)
    first, second = (int(len(seams) * random.random()) for _ in range(2))
    seams[first], seams[second] = seams[second], seams[first]
    if random.random() < 0.5:
        seams[first] = seams[first][::-1]
    return arrangement._replace(seams=tuple(seams))


class _PuzzleMaker:
    """Turns arrangements into puzzles. Each cell's card gets a random number and turn."""

    def __init__(
        self,
        pair_list: PairList,
        board: Board,
        images: Mapping[str, bytes],
        name: str,
        random: Random,
    ) -> None:
        self.board = board
        self.images = images
        self.name = name
        self.pairs = tuple(dict.fromkeys(pair_list.pairs))
        self.labels = labels_for_pairs(self.pairs)
        self.cell_of_card = shuffled(range(len(board.cells)), random)
        self.turns = [int(board.edges * random.random()) for _ in board.cells]
        # Texts with the same partners are interchangeable, and get the same number.
        partners = partners_in(self.pairs)
        partner_sets = dict.fromkeys(partners.values())
        numbers = {partner_set: number for number, partner_set in enumerate(partner_sets, 1)}
        self.kind_of_text = {text: numbers[partners[text]] for text in partners}

    def exchangeable_cards(self, arrangement: _Arrangement) -> int:
        """Count the ways to exchange or turn cards so that all seams still match.

        Each gives another solution, or identical cards. This takes no search.
        """
        orientations: Counter[tuple[int, ...]] = Counter()
        for texts in arrangement.cards(self.board):
            # Blank edges and distractors fit nothing, and are all of kind 0.
            kinds = tuple(self.kind_of_text.get(text or "", 0) for text in texts)
            orientations.update(kinds[turn:] + kinds[:turn] for turn in range(len(kinds)))
        return sum(count * (count - 1) for count in orientations.values())

    def puzzle(self, arrangement: _Arrangement) -> Puzzle:
        solved = arrangement.cards(self.board)
        texts = {}
        for index, (cell, turn) in enumerate(zip(self.cell_of_card, self.turns, strict=True)):
            texts[str(index + 1)] = solved[cell][turn:] + solved[cell][:turn]
        cards = [
            Card(card_id, tuple(self.labels.get(text or "", OUTER_LABEL) for text in edges))
            for card_id, edges in texts.items()
        ]
        puzzle = Puzzle.on(self.board, cards, border=OUTER_LABEL, name=self.name)
        return replace(puzzle, texts=Texts(texts, self.pairs, self.images))
