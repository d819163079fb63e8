"""For those who design puzzles.

generator   Plants a solution, and keeps the cards if there is no other. It is given a
  request     which knows how many pictures its rules need, on one of the `boards`.
difficulty  The work of a fixed reference search.
sameness    Whether two sets are one puzzle under other pictures.
"""
