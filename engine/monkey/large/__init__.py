"""Answers for puzzles that are too large to search. docs/large.md explains the methods.

closest     The layout with the fewest mismatches that the time allows, from ever wider runs of a
  beam        which keeps the most promising partial layouts, in one of some
  routes      across the board. What it cannot finish is left to an
  assignment  of the remaining cards.
estimate    The number of solutions, from runs that keep a random sample instead.
results     What these two report.

Both lay the cards cell by cell, in many partial layouts at once:

stock       The cards as tables.
sweep       The cells as tables, in the order of a route.
prospects   How promising a partial layout is.
population  The partial layouts, and their children, which come from the
kernel      inner loops, which numba compiles.

transfer/   Exact counts without any search. It shares nothing with the others.
"""
