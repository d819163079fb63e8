"""The handwritten backtracker. `solver` has its entrances; a count goes from top to bottom here.

deck         The cards as numbers: identical ones are a *pile*, which can show several *looks*.
tray         The empty cells, and the labels that the rim and the *given* cards *demand*.
strategy     The ways to search, each made of
  orders       in which to fill the cells, and of
  symmetry     a *pin*, which keeps the search from finding a solution's turned copies.
tree         One strategy, unfolded into *steps* that each lay a card.
plain        Walks the tree in Python. A small search ends here, and never loads numba.

compiled/
  planner    Estimates the trees of many strategies, and *plans* to search the smallest.
  program    A tree as tables of numbers, made by `state`, `budgets` and `lookup`.
  walk       Runs a program below some *prefixes*, the first cards of a search, on the
  kernel     inner loop, which numba compiles.
  tail       Finishes the few states that outlast the *trunk* of a tree too large for tables.

jobs/
  counting   Cuts a count into *jobs*, each a run of prefixes, and books their results.
  pools      The threads or the Dask cluster on which they run.
  checkpoint The file that holds the strategy and the last finished prefix.
"""
