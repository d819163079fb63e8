"""Speed baseline: the puzzle as an exact cover with colours, for Knuth's algorithm C.

    python exact_cover.py miniexact|xcover PUZZLE.txt

Each card and each cell is a primary item, which must be covered once. Each seam is a secondary
item, whose colour is the label on it. An option is one placement in one cell.

Reads square puzzles without a border. As in rowscan.c, the first card is never turned,
which breaks the board's symmetry.
"""

import json
import sys
import time

from knobel import monkey

Option = tuple[list[str], dict[str, str]]  # Its card and cell; the colour of each of its seams.


def options_for(puzzle: monkey.Puzzle) -> list[Option]:
    options = []
    for cell in puzzle.cells:
        for card in puzzle.cards:
            for turns in range(1 if card is puzzle.cards[0] else 4):
                seams = {}
                for side, label in zip(monkey.Side, card.turned(turns), strict=True):
                    if not puzzle.is_outer(cell, side):
                        first, second = sorted([cell, cell.neighbour(side)])
                        seam = "seam{}_{}_{}_{}".format(*first, *second)
                        seams[seam] = label.name if cell == first else label.mate
                options.append(([f"card{card.id}", "cell{}_{}".format(*cell)], seams))
    return options


def item_names(options: list[Option]) -> tuple[list[str], list[str]]:
    """The names of the primary items, and of the secondary ones."""
    primary = {name for card_and_cell, _ in options for name in card_and_cell}
    secondary = {name for _, seams in options for name in seams}
    return sorted(primary), sorted(secondary)


def by_miniexact(options: list[Option]) -> int:
    from miniexact import miniexacts_c

    solver = miniexacts_c()
    primary_names, secondary_names = item_names(options)
    items = {name: solver.primary(name) for name in primary_names}
    items |= {name: solver.secondary(name) for name in secondary_names}
    for primary, seams in options:
        for name in primary:
            solver.add(items[name])
        for name, colour in seams.items():
            solver.add(items[name], solver.color(colour))
        solver.add(0)  # Ends the option.
    found = 0
    while solver.solve() == 10:  # As in SAT solvers, 10 means that it has found a solution.
        found += 1
    return found


def by_xcover(options: list[Option]) -> int:
    from xcover import covers

    rows = [
        primary + [f"{n}:{colour}" for n, colour in seams.items()] for primary, seams in options
    ]
    primary_names, secondary_names = item_names(options)
    return sum(1 for _ in covers(rows, primary_names, secondary_names, colored=True))


if __name__ == "__main__":
    solve = {"miniexact": by_miniexact, "xcover": by_xcover}[sys.argv[1]]
    solve([(["a"], {"s": "x"}), (["b"], {"s": "x"})])  # Imports and compiles, off the clock.
    problem = options_for(monkey.load(sys.argv[2]))
    start = time.perf_counter()
    total = 4 * solve(problem)  # Each solution stands for four turns of the board.
    print(json.dumps({"total": total, "seconds": time.perf_counter() - start}))
