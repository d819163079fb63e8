"""The handwritten backtracking solver. A count visits its modules from top to bottom.

solver               Entry points: count the solutions, list them, or predict the time.
card_encoding        The cards as integers, with identical cards merged into one class.
problem              The empty cells, and the orientations that each may hold.
  propagation          Removes the orientations that no neighbour can match.
cost_model           A formula for the number of partial layouts along an order of the cells.
strategy             The candidate strategies. Each combines
  orders               an order in which to fill the cells, and
  symmetry_breaking    a card that keeps the search from finding rotated copies of a solution.
step_tree            One strategy as a tree of steps, each of which fills one cell.
quick_guesses        Whether the search looks small, or the solutions very many.
depth_first_search   The search itself. A small puzzle ends here, and never loads numba.
prefixes             Splits the search into parts, and resumes it after a given part.
early_solutions      Keeps a solution that a quick attempt has found from being listed again.
text_search          A search of its own, for puzzles whose texts the labels cannot stand for.

planning/            Before a large search.
  planner              Compares many strategies, and picks the one with the smallest tree.
  order_annealing      Proposes orders for a board with clues or a frame.
  estimator            Measures the size of a tree with a random sample. It reads `tree_arrays`.

compiled/            The same search as machine code, for large puzzles.
  program              A step tree as the arrays that the kernel reads. They are built by
                       `state_format`, `candidate_tables` and `border_constraints`.
  kernel_search        Calls the kernel again and again, and collects its results.
  kernel               The inner loop, which numba compiles.
  python_continuation  Finishes the search on open boards that are too large for the arrays.
  local_search         Finds a first solution by swapping cards, where there are very many.

jobs/                Long counts.
  scheduler            Groups prefixes into jobs, and adds up their results.
  pools                The threads or the Dask cluster on which the jobs run.
  checkpoint           The file that holds the strategy and the last finished prefix.
"""
