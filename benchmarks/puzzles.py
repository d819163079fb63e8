"""The puzzles that the benchmark runs on."""

from itertools import product
from pathlib import Path

from knobel import monkey

HERE = Path(__file__).parent
LADDER = HERE / "ladder"
OUTSIDE = HERE.parents[1] / "shared" / "puzzles"  # Other people's card sets, where present.


def macmahon(size: str) -> monkey.Puzzle:
    """MacMahon's 24 squares: all ways to colour four edges in three colours, framed in one."""
    return monkey.parse(_colourings("012", edges=4), size=size, border="0")


def macmahon_triangles() -> monkey.Puzzle:
    """MacMahon's 24 triangles in four colours, on a hexagon framed in one."""
    return monkey.parse("board: hexagon\n" + _colourings("0123", edges=3), border="0")


def _colourings(colours: str, edges: int) -> str:
    """A card for each way to colour the edges that no turn makes of another."""
    ways = product(colours, repeat=edges)
    cards = {min(way[turns:] + way[:turns] for turns in range(edges)) for way in ways}
    return "\n".join(map(" ".join, sorted(cards)))
