"""The JSON shapes of the monkey commands. Scripts rely on them: add keys, and change none."""

from collections.abc import Iterable

from knobel.monkey import Cell, Count, Layout, Mismatch

Document = dict[str, object]


def layout_json(layout: Layout) -> list[list[Document]]:
    return [
        [
            {"card": one.card.id, "turns": one.turns, "edges": [label.name for label in one.edges]}
            for one in row
            if one
        ]
        for row in layout.rows
    ]


def cell_json(cell: Cell) -> Document:
    return {"row": cell.row + 1, "col": cell.col + 1}


def mismatches_json(mismatches: Iterable[Mismatch]) -> list[Document]:
    return [cell_json(cell) | {"side": str(side)} for cell, side in mismatches]


def count_json(count: Count) -> Document:
    return {
        "solver": count.solver,
        "complete": count.complete,
        "stopped": count.stopped,
        "total": count.total,
        "distinct": count.distinct,
        "stats": {key: value for key, value in vars(count.stats).items() if value is not None},
    }
