"""The rules of the Towers of Hanoi, and readers for positions and move lists."""
