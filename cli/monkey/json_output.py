"""The JSON shapes of the monkey commands. Scripts rely on them: add keys, and change none."""

from collections.abc import Iterable

from knobel.monkey import Cell, Count, Label, Layout, Mismatch, Placement, Stats, Texts

Document = dict[str, object]


def layout_json(layout: Layout, texts: Texts | None = None) -> list[list[Document | None]]:
    """Each row's cells, with null for an empty one."""
    return [[_cell_content_json(one, texts) for one in row] for row in layout.rows]


def _cell_content_json(placement: Placement | None, texts: Texts | None) -> Document | None:
    if placement is None:
        return None
    document = placement_json(placement) | {"edges": names(placement.edges)}
    return document | {"texts": texts.shown(placement)} if texts else document


def placement_json(placement: Placement) -> Document:
    document: Document = {"card": placement.card.id, "turns": placement.turns}
    return document | {"flipped": True} if placement.flipped else document


def names(labels: Iterable[Label | None]) -> list[str | None]:
    return [label and label.name for label in labels]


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
        "stats": stats_json(count.stats),
    }


def stats_json(stats: Stats) -> Document:
    return {key: value for key, value in vars(stats).items() if value is not None}
