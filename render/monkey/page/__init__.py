"""The two pages of a puzzle: play/ to lay its cards, and watch/ to see the search.

The scripts in this folder serve both. They know no shape: puzzle.js gets the board as data.
"""

import json
from collections.abc import Mapping, Sequence
from itertools import islice
from random import Random

from knobel.models.monkey.equivalence import symmetric_copies
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Puzzle
from knobel.render.monkey.captions import title
from knobel.render.monkey.page.numbering import Numbering
from knobel.render.page import Language, assemble

_STORED_CELLS = 60_000  # Of the solutions in a page, which then stays under a megabyte.


def play_page(
    puzzle: Puzzle, solutions: Sequence[Layout], language: Language | None, *, complete: bool
) -> str:
    """Hints start from `solutions`, and search on unless these are `complete`."""
    numbering = Numbering(puzzle)
    room = _STORED_CELLS // len(puzzle.cells)
    every = (one for found in solutions for one in symmetric_copies(puzzle, found).values())
    stored = [numbering.layout(one) for one in islice(every, room)]
    data = {
        "solutions": stored,
        "complete": complete and next(every, None) is None,
        "deal": _deal(puzzle),
    }
    return _page("play", numbering, data, language)


def watch_page(puzzle: Puzzle, language: Language | None) -> str:
    return _page("watch", Numbering(puzzle), {}, language)


def _page(
    name: str, numbering: Numbering, data: Mapping[str, object], language: Language | None
) -> str:
    puzzle = numbering.puzzle
    return assemble(
        body=f"monkey/page/{name}/body.html",
        styles=["monkey/page/table.css", f"monkey/page/{name}/style.css"],
        script=f"monkey/page/{name}/main.js",
        title=title(puzzle),
        identity=f"monkey {name} {_identity(puzzle)}",
        data={"title": title(puzzle), "puzzle": numbering.data(), **data},
        language=language,
        drawings=numbering.drawings(),
    )


def _deal(puzzle: Puzzle) -> list[dict[str, int]]:
    """The tray, shuffled and turned, as the file's order may be the solution."""
    random = Random(_identity(puzzle))
    in_order = [puzzle.cards.index(card) for card in puzzle.free_cards]
    cards = list(in_order)
    while cards == in_order and len(cards) > 1:
        random.shuffle(cards)
    return [{"card": card, "way": random.choice(puzzle.turns)} for card in cards]


def _identity(puzzle: Puzzle) -> str:
    """Browsers keep games under this text, so it must stay the same for each puzzle."""
    clues = [(cell, str(placement)) for cell, placement in puzzle.clues]
    rules = (puzzle.border, puzzle.frame, clues, puzzle.rotate, puzzle.flip)
    return json.dumps((puzzle.board.outline, puzzle.cards, rules))
