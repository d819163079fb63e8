"""The monkey puzzle for OR-Tools' CP-SAT.

matching      The constraints on the edges.
model         Adds the cards, in piles; and `symmetry` rules out the turned copies of a layout.
numbered      Adds the cards one by one instead: the model that is handed out.
tuning        The solver's parameters, and what it decides first.
running       Solves on threads of their own, which can be stopped and read as they go.

Three questions to the model:

enumeration   All solutions. A long run goes on in parts, by `splitting`.
optimisation  The layout with the fewest mismatches, and the solution nearest to a dead end.
gaps          The gaps that the other cards can leave for a lost one.
"""
