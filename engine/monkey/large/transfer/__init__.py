"""Exact counts without a search.

Give each pile of identical cards a variable, and let any number of each be laid. Summed over all
matching boards, the products of their cards' variables make a polynomial. The number of pictures
is its coefficient at the term that has each pile as often as the puzzle does.

counting     Plans the work, refuses it or runs it, and tells `distinct` from the symmetric counts.
network      The polynomial, as the cells' tables joined along the seams, and recorded in a
circuit      of sums of products.
coefficient  Picks the coefficient out, from the values at roots of unity modulo some primes.
kernel       The compiled loop that finds those values, in the processor's vector
lanes        which numba has no type for.
"""
