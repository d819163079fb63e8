"""Help for someone with real cards on the table.

hints      Whether a layout is right, what to lay next, and what to take back.
diagnosis  Why there is no solution. It asks
  shortage   whether counting the labels shows it, and
  mistakes   which changed edge or order of the sides would mend it.
"""
