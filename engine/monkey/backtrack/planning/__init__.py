"""Choosing the strategy for a large search. Importing these modules loads numba."""
