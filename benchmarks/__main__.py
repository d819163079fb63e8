"""Print the rows of docs/performance.md as a Markdown table.

Run `make bench`, or `make bench ONLY="cp_sat workers"` for some of the sections.
"""

import multiprocessing
import sys

from benchmarks import (
    clued_rows,
    hanoi_rows,
    large_rows,
    monkey_rows,
    pair_rows,
    photo_rows,
    serve_rows,
)
from benchmarks.measuring import row

SECTIONS = {
    section.__name__: section
    for section in (
        monkey_rows.ladder,
        monkey_rows.triangles,
        clued_rows.clued,
        clued_rows.planted,
        clued_rows.planted_held_out,
        monkey_rows.exact_cover,
        monkey_rows.cp_sat,
        monkey_rows.cp_sat_workers,
        monkey_rows.workers,
        monkey_rows.start_up,
        monkey_rows.memory,
        monkey_rows.generate,
        pair_rows.pairs,
        large_rows.closest,
        large_rows.estimate,
        large_rows.coverage,
        large_rows.transfer,
        large_rows.open_boards,
        photo_rows.photos,
        serve_rows.classroom,
        hanoi_rows.hanoi_formula,
        hanoi_rows.hanoi_search,
    )
}


def _print_section(name: str) -> None:
    for line in SECTIONS[name]():
        print(line, flush=True)


if __name__ == "__main__":
    names = sys.argv[1:] or list(SECTIONS)
    if not set(names) <= set(SECTIONS):
        sys.exit(f"The sections are: {' '.join(SECTIONS)}")
    print(row("What", "Measured", "Figure"), "|---|---|---|", sep="\n", flush=True)
    for name in names:
        # A child process inherits its parent's peak memory. So each section runs in a process of
        # its own, and cannot distort the memory figures of the next.
        section = multiprocessing.get_context("fork").Process(target=_print_section, args=[name])
        section.start()
        section.join()
        if section.exitcode:
            sys.exit(f"The section {name} failed.")
