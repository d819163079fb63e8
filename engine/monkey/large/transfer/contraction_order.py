"""The orders in which the transfer-matrix count may join cells into ever larger regions.

Each region needs a table whose size is exponential in the length of its boundary with the other
cells. So the board is built from quarters or halves, and each is filled from the outside inwards.
"""

from collections.abc import Iterator

from knobel.models.monkey.board import Board, Cell

# A cell, or a list of regions that are joined from the first to the last.
Region = Cell | list["Region"]

# For each cell, its line and its position in that line, measured from the centre of the board.
_Offsets = dict[Cell, tuple[float, float]]


def contraction_orders(board: Board) -> Iterator[Region]:
    for by_columns in (False, True):
        offsets = _offsets_from_centre(board, by_columns)
        centre: list[Region] = [cell for cell in board.cells if offsets[cell] == (0, 0)]
        first, second, third, fourth = _quarters(offsets)
        yield [[first, second], centre, [third, fourth]]
        first_half, second_half = _halves(offsets)
        yield [first_half, centre, second_half]


def cells_of(region: Region) -> list[Cell]:
    if isinstance(region, Cell):
        return [region]
    return [cell for part in region for cell in cells_of(part)]


def _offsets_from_centre(board: Board, by_columns: bool) -> _Offsets:
    width, height = board.extent
    offsets = {}
    for cell in board.cells:
        x, y = board.centre(cell)
        right = round(x - width / 2, 6)
        down = round(y - height / 2, 6)
        offsets[cell] = (right, down) if by_columns else (down, right)
    return offsets


def _quarters(offsets: _Offsets) -> list[list[Region]]:
    """The board's four quarters without the centre cell, each listed from the outside inwards.

    Each quarter includes one half-axis, so a quarter turn maps it onto the next.
    """
    inwards = sorted(offsets, key=lambda cell: [-abs(distance) for distance in offsets[cell]])
    quarters: list[list[Region]] = [[], [], [], []]
    for cell in inwards:
        line, position = offsets[cell]
        for quarter in quarters:
            if line < 0 and position <= 0:
                quarter.append(cell)
            line, position = -position, line  # A quarter turn, to test the next quarter.
    return quarters


def _halves(offsets: _Offsets) -> tuple[list[Region], list[Region]]:
    by_lines = sorted(offsets, key=lambda cell: offsets[cell])
    first: list[Region] = [cell for cell in by_lines if offsets[cell] < (0, 0)]
    second: list[Region] = [cell for cell in reversed(by_lines) if offsets[cell] > (0, 0)]
    return first, second
