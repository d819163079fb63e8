"""Shortest solutions of the Towers of Hanoi.

Start with `graph`, the networkx model. `formula` and `bidirectional_bfs` reach larger puzzles,
and `solving` chooses among the three. `hints`, `review` and `scrambling` build on that.
"""
