"""Solves a visitor's cards, or diagnoses why they have no solution, and gives the answer as JSON.

An answer describes the board and the cards, and has a `verdict` with the `layouts` to show:

    solved      solutions; `complete` tells whether there are no others
    unsolved    proven to have no solution; the layout is the closest one found
    lost        one card is missing; each layout leaves a gap for it
    undecided   the time ran out
"""

import threading
from collections.abc import Iterable

from knobel import monkey
from knobel.render.monkey.page import text_drawings
from knobel.web.entries import EnteredCards
from knobel.web.errors import JsonObject
from knobel.web.jobs import Job


def answer(entered: EnteredCards, job: Job) -> JsonObject:
    if isinstance(entered.cards, monkey.ShortSet):
        return _puzzle_json(entered) | _find_gaps(entered, entered.cards, job)
    solutions, search_finished = _find_solutions(entered.puzzle, job)
    if solutions:
        shown = solutions[: job.limits.layouts_per_answer]
        findings = _solved(entered, shown, complete=search_finished and shown == solutions)
    elif search_finished:
        findings = _warnings_about_guesses(entered, job) | _diagnose(entered, job)
    else:
        findings = {"verdict": "undecided", "layouts": []}
    return _puzzle_json(entered) | findings


def answer_from_solution(entered: EnteredCards, solution: monkey.Layout) -> JsonObject:
    """An answer without a search. The page offers to look for other solutions."""
    findings = _solved(entered, [solution], complete=False)
    return _puzzle_json(entered) | findings | {"unsearched": True}


def _find_solutions(puzzle: monkey.Puzzle, job: Job) -> tuple[list[monkey.Layout], bool]:
    """Up to one solution more than an answer shows, and whether the search finished."""
    with monkey.stream(
        puzzle,
        solver="backtrack",
        limit=job.limits.layouts_per_answer + 1,
        time_limit=job.limits.search_seconds,
        cancel=job.cancel,
        on_progress=job.report,
    ) as stream:
        first = next(stream, None)
        if first is None:
            return [], stream.count.complete
        # The visitor can have a solution now, so do not keep them waiting long for more.
        timer = threading.Timer(job.limits.more_solutions_seconds, job.cancel.set)
        timer.daemon = True
        timer.start()
        try:
            return [first, *stream], stream.count.complete
        finally:
            timer.cancel()


def _solved(entered: EnteredCards, solutions: list[monkey.Layout], *, complete: bool) -> JsonObject:
    layouts = [_layout_json(entered, solution) for solution in solutions]
    return {"verdict": "solved", "layouts": layouts, "complete": complete}


def _warnings_about_guesses(entered: EnteredCards, job: Job) -> JsonObject:
    """A text without a solution may only have been misread, so name what the reader guessed."""
    if entered.reading is None:
        return {}
    rechecked = monkey.recheck_reading(
        entered.reading, time_limit=job.limits.more_solutions_seconds, cancel=job.cancel
    )
    return {"warnings": rechecked.warnings}


def _diagnose(entered: EnteredCards, job: Job) -> JsonObject:
    job.begin_stage("diagnosing", job.limits.diagnosis_seconds)
    diagnosis = monkey.diagnose(
        entered.puzzle,
        order=entered.reading.order if entered.reading else "NESW",
        time_limit=job.limits.diagnosis_seconds,
        cancel=job.cancel,
    )
    layouts = []
    if diagnosis.closest:
        layouts.append(_layout_json(entered, diagnosis.closest, diagnosis.mismatches))
    return {
        "verdict": "unsolved",
        "layouts": layouts,
        "argument": diagnosis.argument,
        "orders": diagnosis.orders,
        "repairs": [
            [entered.card_indexes[card], side, entered.label_numbers[label]]
            for card, side, label in diagnosis.repairs
        ],
        "complete": diagnosis.stopped is None,
    }


def _find_gaps(entered: EnteredCards, short_set: monkey.ShortSet, job: Job) -> JsonObject:
    job.begin_stage("gaps", job.limits.diagnosis_seconds)
    diagnosis = monkey.diagnose(
        short_set, time_limit=job.limits.diagnosis_seconds, cancel=job.cancel
    )
    layouts = []
    for gap in diagnosis.missing[: job.limits.layouts_per_answer]:
        layout = _layout_json(entered, gap.layout)
        layout["needs"] = entered.label_numbers.of(gap.needs)
        layout["file"] = monkey.dumps(short_set.completed(gap))
        layouts.append(layout)
    return {
        "verdict": "lost",
        "layouts": layouts,
        "newCard": short_set.blank.id,
        "gaps": len(diagnosis.missing),
        "otherCardsFit": _other_cards_fit(short_set, diagnosis),
        "complete": diagnosis.stopped is None,
    }


def _other_cards_fit(short_set: monkey.ShortSet, diagnosis: monkey.Diagnosis) -> bool | None:
    """Whether several different cards could be the lost one, or None if that is unknown."""
    if not diagnosis.missing:
        return None
    if short_set.has_several_replacements(diagnosis.missing):
        return True
    return None if diagnosis.stopped else False


def _puzzle_json(entered: EnteredCards) -> JsonObject:
    is_complete_set = isinstance(entered.cards, monkey.Puzzle)
    return {
        "board": _board_json(entered),
        "pictures": entered.label_numbers.pictures,
        "cards": [
            {"id": card.id, "halves": entered.label_numbers.of(card.edges)}
            for card in entered.card_indexes
        ],
        "texts": _texts_json(entered.puzzle),
        "warnings": entered.warnings,
        "inferred": entered.inferred,
        "file": monkey.dumps(entered.puzzle) if is_complete_set else None,
    }


def _texts_json(puzzle: monkey.Puzzle) -> JsonObject | None:
    if not puzzle.texts:
        return None
    return {
        "cards": [puzzle.texts.cards[card.id] for card in puzzle.cards],
        "drawings": text_drawings(puzzle),
    }


def _board_json(entered: EnteredCards) -> JsonObject:
    puzzle = entered.puzzle
    board = puzzle.board
    indexes = {cell: index for index, cell in enumerate(board.cells)}
    frame = []
    if puzzle.frame:
        for (cell, side), label in zip(board.rim, puzzle.frame, strict=True):
            frame.append([indexes[cell], side, entered.label_numbers[label]])
    return {
        "extent": board.extent,
        "middle": indexes[board.middle],
        "cells": [{"at": cell, "corners": board.corners(cell)} for cell in board.cells],
        "seams": [[(indexes[cell], side) for cell, side in seam] for seam in board.seams],
        "frame": frame,
    }


def _layout_json(
    entered: EnteredCards, layout: monkey.Layout, mismatches: Iterable[monkey.Mismatch] = ()
) -> JsonObject:
    cells = entered.puzzle.cells
    placed = layout.placed
    return {
        "placed": [_placement_json(entered, placed.get(cell)) for cell in cells],
        "mismatches": [[cells.index(cell), side] for cell, side in mismatches],
    }


def _placement_json(entered: EnteredCards, placement: monkey.Placement | None) -> JsonObject | None:
    if placement is None:
        return None
    card_index = entered.card_indexes[placement.card.front]
    return {"card": card_index, "turns": placement.turns, "flipped": placement.flipped}
