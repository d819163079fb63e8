"""Reading lists of moves as people and programs write them, in constant memory.

`extraction`   finds the last list in a text that also holds prose
`lines`        drops comments, and puts each move of JSON or of a table (`tables`) on one line
`grammar`      reads the moves of a line as they are written
`convention`   decides, once for the list, what its numbers mean
`reading`      takes a list through these steps
"""

from knobel.models.hanoi.move_lists.lines import lines_in
from knobel.models.hanoi.move_lists.reading import MoveList

__all__ = ["MoveList", "lines_in"]
