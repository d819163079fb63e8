"""Generating, grading and comparing puzzles.

generator.py       Generates a puzzle with exactly one solution.
request.py         Checks the generator's options, and chooses the number of pictures.
boards.py          Finds the board that the user asked for.
pair_generator.py  Generates a puzzle with texts from a list of pairs.
pair_boards.py     Finds a board for such a list.
difficulty.py      Grades a puzzle by the work of a fixed reference search.
address_layout.py  Reads a layout from the URL of an Eternity II board viewer.
sameness.py        Decides whether two puzzles differ only in the names of their labels.
"""
