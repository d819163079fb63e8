"""Builds the two HTML pages of a card puzzle: the game (play/) and the search lesson (watch/).

Both pages use the scripts in this folder. The scripts work for any shape of card and board,
because puzzle.js gets the cells and their neighbours as data.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from random import Random

from knobel.models.monkey.equivalence import symmetric_copies
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Puzzle
from knobel.models.monkey.text_labels import with_cards_of
from knobel.render.drawing import FONTS, svg_elements
from knobel.render.monkey.captions import title
from knobel.render.monkey.geometry import APOTHEM
from knobel.render.monkey.page.numbering import Numbering
from knobel.render.page import Language, assemble

# The total number of cells in the solutions that a page stores. This keeps it under a megabyte.
_MAX_STORED_CELLS = 60_000


def play_page(
    puzzle: Puzzle,
    solutions: Sequence[Layout],
    language: Language | None,
    *,
    complete: bool,
    images: Mapping[str, bytes] | None = None,
) -> str:
    """The game. Its hints use `solutions`, and search for more unless the list is `complete`."""
    numbering = Numbering(puzzle, images)
    max_solutions = _MAX_STORED_CELLS // len(puzzle.cells)
    solutions = [with_cards_of(numbering.puzzle, solution) for solution in solutions]
    layouts = _with_symmetric_copies(numbering.puzzle, solutions)
    stored = [numbering.layout(layout) for layout in islice(layouts, max_solutions)]
    all_are_stored = next(layouts, None) is None
    data = {
        "solutions": stored,
        "complete": complete and all_are_stored,
        "deal": _shuffled_tray(puzzle),
    }
    return _page("play", numbering, data, language)


def watch_page(puzzle: Puzzle, language: Language | None) -> str:
    return _page("watch", Numbering(puzzle), {}, language)


def text_drawings(puzzle: Puzzle) -> dict[str, str]:
    """A transparent SVG image of each of the puzzle's texts, on the top edge of an upright card."""
    artwork = Numbering(puzzle).artwork
    side = artwork.geometry.side
    start = (
        f'<svg xmlns="http://www.w3.org/2000/svg" font-family="{", ".join(FONTS)}" '
        f'viewBox="{-side / 2:g} {-APOTHEM} {side:g} {APOTHEM}">'
    )
    drawings = artwork.text_drawings
    return {text: f"{start}{svg_elements([drawings[text]])}</svg>" for text in drawings}


def _page(
    name: str, numbering: Numbering, data: Mapping[str, object], language: Language | None
) -> str:
    puzzle = numbering.puzzle
    titles = {one: title(puzzle, one) for one in Language}
    return assemble(
        body=f"monkey/page/{name}/body.html",
        styles=["monkey/page/table.css", f"monkey/page/{name}/style.css"],
        script=f"monkey/page/{name}/main.js",
        title=titles[language or Language.ENGLISH],
        identity=f"monkey {name} {_identity(puzzle)}",
        data={"titles": titles, "puzzle": numbering.data(), **data},
        language=language,
        drawings=numbering.drawings(),
    )


def _with_symmetric_copies(puzzle: Puzzle, solutions: Sequence[Layout]) -> Iterator[Layout]:
    for solution in solutions:
        yield from symmetric_copies(puzzle, solution).values()


def _shuffled_tray(puzzle: Puzzle) -> list[dict[str, int]]:
    """The unplaced cards in random order and turns, because the file's order may be a solution."""
    random = Random(_identity(puzzle))
    in_order = [puzzle.cards.index(card) for card in puzzle.free_cards]
    cards = list(in_order)
    while cards == in_order and len(cards) > 1:
        random.shuffle(cards)
    # The scripts call a card's number of turns its `way`.
    return [{"card": card, "way": random.choice(puzzle.turns)} for card in cards]


def _identity(puzzle: Puzzle) -> str:
    """Browsers store a game under a hash of this text, so it must not change between releases."""
    clues = [(cell, str(placement)) for cell, placement in puzzle.clues]
    rules = (puzzle.border, puzzle.frame, clues, puzzle.rotate, puzzle.flip)
    texts = [dict(puzzle.texts.cards)] if puzzle.texts else []
    return json.dumps((puzzle.board.outline, puzzle.cards, rules, *texts))
