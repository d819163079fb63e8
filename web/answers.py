"""Solving cards, or finding out why they have no solution."""

from collections.abc import Iterable

from knobel import monkey
from knobel.web import limits
from knobel.web.entries import EnteredCards
from knobel.web.errors import JsonObject
from knobel.web.jobs import Job


def answer(entry: EnteredCards, job: Job) -> JsonObject:
    """The board and the cards, a `verdict`, and the `layouts` that go with it."""
    if isinstance(entry.cards, monkey.ShortSet):
        findings = _gaps(entry, entry.cards, job)
    else:
        findings = _solutions(entry, job) or _diagnosis(entry, job)
        findings["file"] = monkey.dumps(entry.puzzle)
    return {
        "board": _board(entry.puzzle.board),
        "pictures": entry.halves.pictures,
        "cards": [{"id": card.id, "halves": entry.halves.of(card.edges)} for card in entry.numbers],
        "warnings": entry.warnings,
        "inferred": entry.inferred,
        **findings,
    }


def _solutions(entry: EnteredCards, job: Job) -> JsonObject | None:
    """None if there is proven to be none."""
    with monkey.stream(
        entry.puzzle,
        solver="backtrack",
        time_limit=limits.SEARCH_SECONDS,
        cancel=job.cancel,
        on_progress=job.report,
    ) as stream:
        first = next(stream, None)
    if not first:
        return None if stream.count.complete else {"verdict": "undecided", "layouts": []}
    found = monkey.solve(
        entry.puzzle,
        solver="backtrack",
        limit=limits.LAYOUTS + 1,
        time_limit=limits.EXTRA_SECONDS,
        cancel=job.cancel,
    )
    layouts = found.solutions[: limits.LAYOUTS] or [first]
    return {
        "verdict": "solved",
        "layouts": [_layout(entry, layout) for layout in layouts],
        "complete": found.complete and found.distinct == len(layouts),
    }


def _diagnosis(entry: EnteredCards, job: Job) -> JsonObject:
    job.begin("diagnosing", limits.DIAGNOSIS_SECONDS)
    found = monkey.diagnose(
        entry.puzzle, order=entry.order, time_limit=limits.DIAGNOSIS_SECONDS, cancel=job.cancel
    )
    return {
        "verdict": "unsolved",
        "layouts": [_layout(entry, found.closest, found.mismatches)] if found.closest else [],
        "argument": found.argument,
        "orders": found.orders,
        "repairs": [
            [entry.numbers[card], side, entry.halves[label]] for card, side, label in found.repairs
        ],
        "complete": found.stopped is None,
    }


def _gaps(entry: EnteredCards, short_set: monkey.ShortSet, job: Job) -> JsonObject:
    job.begin("gaps", limits.DIAGNOSIS_SECONDS)
    found = monkey.diagnose(short_set, time_limit=limits.DIAGNOSIS_SECONDS, cancel=job.cancel)
    return {
        "verdict": "lost",
        "layouts": [
            _layout(entry, gap.layout)
            | {"needs": entry.halves.of(gap.needs), "file": monkey.dumps(short_set.completed(gap))}
            for gap in found.missing[: limits.LAYOUTS]
        ],
        "gaps": len(found.missing),
        "complete": found.stopped is None,
    }


def _layout(
    entry: EnteredCards, layout: monkey.Layout, mismatches: Iterable[monkey.Mismatch] = ()
) -> JsonObject:
    cards, cells = entry.numbers, entry.puzzle.cells
    return {
        "placed": [
            one and {"card": cards[one.card.front], "turns": one.turns, "flipped": one.flipped}
            for row in layout.rows
            for one in row
        ],
        "mismatches": [[cells.index(cell), side] for cell, side in mismatches],
    }


def _board(board: monkey.Board) -> JsonObject:
    numbers = {cell: number for number, cell in enumerate(board.cells)}
    return {
        "extent": board.extent,
        "middle": numbers[board.middle],
        "cells": [{"at": cell, "corners": board.corners(cell)} for cell in board.cells],
        "seams": [[(numbers[cell], side) for cell, side in seam] for seam in board.seams],
    }
