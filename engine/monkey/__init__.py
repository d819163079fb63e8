"""Solvers for the monkey puzzle, and what is built on them."""
