"""The monkey puzzle for OR-Tools' CP-SAT.

matching      The constraints on the edges.
model         Adds the cards, in piles; and `symmetry` rules out the turned copies of a layout.
running       One solve on a thread of its own, which can be stopped and read as it goes.

Three questions to the model:

enumeration   All solutions.
optimisation  The layout with the fewest mismatches, and the solution nearest to a dead end.
gaps          The gaps that the other cards can leave for a lost one.
"""
