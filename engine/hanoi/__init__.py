"""Shortest paths through the Towers of Hanoi."""
