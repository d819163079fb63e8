"""One self-contained page to play a puzzle in."""

import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template

from knobel.models.monkey.equivalence import orientations
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Edges, Puzzle
from knobel.render.drawing import svg_elements
from knobel.render.monkey.artwork import Artwork


def play_page(puzzle: Puzzle, solutions: Sequence[Layout], *, complete: bool) -> str:
    """The page's hints come from `solutions`, which are all there are if `complete`."""
    artwork = Artwork(puzzle)
    numbers = {label: number for number, label in enumerate(artwork.halves)}
    looks: dict[Edges, int] = {}
    for card in puzzle.cards:
        for turns in puzzle.turns:
            looks.setdefault(card.turned(turns), len(looks))
    data = {
        "rows": puzzle.rows,
        "cols": puzzle.cols,
        "border": numbers.get(puzzle.border, -1) if puzzle.border else None,
        "labels": [{"name": artwork.names[x], "mate": numbers[x.partner]} for x in numbers],
        "looks": [[numbers[label] for label in edges] for edges in looks],
        "cards": [
            {"id": card.id, "looks": [looks[card.turned(turns)] for turns in puzzle.turns]}
            for card in puzzle.cards
        ],
        "solutions": [
            [looks[edges] for edges in picture]
            for solution in solutions
            for picture in orientations(puzzle, solution)
        ],
        "complete": complete,
    }
    halves = [f'<g id="half{n}">{svg_elements(artwork.halves[x])}</g>' for x, n in numbers.items()]
    return Template(_asset("page.html")).substitute(
        title=escape(puzzle.name or f"Monkey puzzle {puzzle.size}"),
        halves="\n".join(halves),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        style=_asset("page.css"),
        script="\n".join(map(_asset, ("game.js", "view.js", "controls.js"))),
    )


def _asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
