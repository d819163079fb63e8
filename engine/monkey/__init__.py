"""The solvers for edge-matching puzzles, and the features built on them.

solving     Calls the chosen solver, to list solutions or to count them.
stream      Yields solutions as they are found, and chooses a solver if the user names none.
comparison  Checks CP-SAT and the backtracker against each other.
results     What the solvers return.
progress    Reports how far a search has come.

The three solvers share no search, pruning or symmetry breaking:

naive       Plain backtracking. The tests use it as the reference for the others.
cpsat/      A model for OR-Tools' CP-SAT.
backtrack/  The handwritten search, which is compiled for large puzzles.

Built on them:

rereading   After "no solution", tries other ways to read the puzzle file.
coaching/   Hints, and explanations of why a puzzle has no solution.
making/     Generating, grading and comparing puzzles.
large/      For puzzles too large to search: the closest layout, estimates, and transfer matrices.
"""
