"""Help for someone with real cards on the table.

hints              Whether a layout is right, which card to lay next, and which to take back.
diagnosis          Explains why a puzzle has no solution, with the help of the next two modules.
counting_argument  Proves that there is no solution by counting the labels.
mistakes           Finds a changed edge, or another order of the sides, that makes it solvable.
"""
