"""For those who design puzzles: a `generator`, their `difficulty`, and their `sameness`."""
