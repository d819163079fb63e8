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


def by_miniexact(options: list[Option]) -> int:
    from miniexact import miniexacts_c

    solver = miniexacts_c()
    items = {name: solver.primary(name) for name in sorted({n for o in options for n in o[0]})}
    items |= {name: solver.secondary(name) for name in sorted({n for o in options for n in o[1]})}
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
    secondary = sorted({name for _, seams in options for name in seams})
    required = sorted({name for primary, _ in options for name in primary})
    return sum(1 for _ in covers(rows, required, secondary, colored=True))


if __name__ == "__main__":
    solve = {"miniexact": by_miniexact, "xcover": by_xcover}[sys.argv[1]]
    solve([(["a"], {"s": "x"}), (["b"], {"s": "x"})])  # Imports and compiles, off the clock.
    problem = options_for(monkey.load(sys.argv[2]))
    start = time.perf_counter()
    total = 4 * solve(problem)  # Each solution stands for four turns of the board.
    print(json.dumps({"total": total, "seconds": time.perf_counter() - start}))
