"""The search as machine code, for large puzzles. Importing its modules loads numba."""
