"""Count solutions exactly without a search, by the transfer-matrix method.

Give each card class a variable, and allow any number of cards of each class. Each matching board
then contributes the product of its cards' variables, and the sum over all boards is a polynomial
(a generating function). The number of edge patterns is the coefficient of the term in which each
class occurs as often as it does in the puzzle.

counting           Plans the work, refuses or runs it, and gets `distinct` from Burnside's lemma.
contraction        Builds the polynomial, by joining the cells' tables along the seams.
contraction_order  The orders in which the tables may be joined.
circuit            Stores the polynomial as an arithmetic circuit.
coefficient        Extracts the coefficient from the values at roots of unity, modulo some primes.
kernel             The compiled loop that computes those values.
simd               The vector type that the kernel uses.
"""
