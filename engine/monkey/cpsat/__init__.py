"""The edge-matching puzzle as a constraint program for OR-Tools' CP-SAT. Start with `model`.

model           The variables and one constraint for each rule. `monkey.cp_model` returns it.
counting_model  A faster refinement of that model, which Knobel itself solves.
symmetry        Symmetry breaking, which rules out turned and mirrored copies of a solution.
search_order    Which variables CP-SAT branches on first.
parameters      CP-SAT's settings.
background      Runs CP-SAT on threads, so that it can be stopped and its solutions streamed.

These modules use the counting model:

enumeration     Lists all solutions. `splitting` divides a long enumeration among the cores.
optimisation    Finds the fewest mismatches, or the solution nearest to a given layout.
lost_card       Finds the gaps that the other cards can leave when one card is lost.
"""
