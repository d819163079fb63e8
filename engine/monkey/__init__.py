"""Solvers for the monkey puzzle, and what is built on them.

solving     The one way in to the solvers, to search or to count.
stream      Solutions as they are found; lets the backtracker take over from a slow CP-SAT.
comparison  Holds CP-SAT, the backtracker and its jobs against each other.
results     What they all report, and `progress` how far they have come.

Three solvers, which share no search, pruning or symmetry breaking:

naive       The classroom algorithm, and the judge of the others in the tests.
cpsat/      A model for OR-Tools' CP-SAT.
backtrack/  The handwritten search, compiled for large puzzles.

Built on them:

coaching/   For someone with real cards: hints, and why there is no solution.
making/     For those who design puzzles: generating, grading and comparing them.
large/      For puzzles too large to search: the closest layout, estimates, and counts by algebra.
"""
