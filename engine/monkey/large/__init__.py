"""Answers for puzzles that are too large to search completely. docs/large.md explains the methods.

closest        The layout with the fewest mismatches that can be found in the time.
beam           The beam search that `closest` repeats with growing widths.
assignment     Completes a partial layout by bipartite matching.
estimate       The number of solutions, by sequential importance sampling.
results        What `closest` and `estimate` return.

Both methods fill the cells in a fixed order, in many partial layouts at once:

cell_order     Chooses that order.
card_tables    The cards, as arrays for the kernel.
fill_schedule  What the kernel must do at each cell.
heuristic      Scores a partial layout.
population     Holds the partial layouts, and extends them by one card.
kernel         The inner loops of that, compiled by numba.

transfer/      Exact counts by the transfer-matrix method. It shares no code with the rest.
"""
