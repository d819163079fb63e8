"""The handwritten backtracker.

`deck` turns the cards into numbers. `planner` picks a `strategy`, with cell `orders`, and `tree`
unfolds it into a tree of steps. `plain` walks that tree in Python; for large searches `tables`
packs it for the compiled `kernel`, which `walk` drives. `solver` lists solutions, and `counting`
shares a count among threads or a `cluster`, with a `checkpoint`.
"""
