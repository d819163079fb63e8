"""The puzzles that the benchmark runs on."""

from itertools import product
from pathlib import Path

from knobel import monkey

HERE = Path(__file__).parent
LADDER = HERE / "ladder"
OUTSIDE = HERE.parents[1] / "shared" / "puzzles"  # Other people's card sets, where present.


def macmahon(size: str) -> monkey.Puzzle:
    """MacMahon's 24 squares: all ways to colour four edges in three colours, framed in one."""
    squares = {min(edges[n:] + edges[:n] for n in range(4)) for edges in product("012", repeat=4)}
    return monkey.parse("\n".join(map(" ".join, sorted(squares))), size=size, border="0")
