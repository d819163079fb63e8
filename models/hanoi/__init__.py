"""Positions, moves and how they are written."""
