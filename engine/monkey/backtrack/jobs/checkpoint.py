"""The file from which a count resumes. docs/formats.md describes it.

It holds the whole strategy and names cards rather than internal numbers, so that it stays valid
when the planner, the pruning or the kernel change.
"""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from knobel.engine.monkey.backtrack.prefixes import Prefix
from knobel.engine.monkey.backtrack.problem import SearchProblem
from knobel.engine.monkey.backtrack.strategy import Strategy
from knobel.engine.monkey.results import Tally
from knobel.models.errors import InputError
from knobel.models.files import PathLike, check_writable, opened, write_file
from knobel.models.monkey.layout import Placement
from knobel.models.monkey.puzzle import Cell

FORMAT = "knobel-checkpoint"
NEWEST_VERSION = 2
_MAX_BYTES = 10_000_000
_LEFT_UNCHANGED = "it was left as it is; name another file to start afresh."


@dataclass(frozen=True)
class Checkpoint:
    """`tally` holds all that lies below the prefixes up to and including `after`."""

    strategy: Strategy
    after: Prefix
    tally: Tally
    complete: bool


class CheckpointFile:
    """Without a path, nothing is loaded or saved."""

    def __init__(self, path: PathLike | None, problem: SearchProblem) -> None:
        if path is not None and os.fspath(path) == "-":
            raise InputError("a checkpoint must be a file; give it a name.")
        self._path = path
        self._cards = problem.cards
        self._puzzle = puzzle = problem.puzzle
        # Format 1 is kept for all that it can describe, so that older releases can resume it.
        self._version = 2 if puzzle.outline or puzzle.frame or puzzle.clues or puzzle.flip else 1

    def load(self) -> Checkpoint | None:
        if self._path is None:
            return None
        check_writable(self._path, force=True)
        if not Path(self._path).exists():
            return None
        with opened(self._path) as file:
            try:
                return self._decode(json.loads(file.read(_MAX_BYTES)))
            except InputError:
                raise
            except (ValueError, LookupError, TypeError, RecursionError):
                raise InputError(
                    f"this is no checkpoint, or a damaged one; {_LEFT_UNCHANGED}"
                ) from None

    def save(self, checkpoint: Checkpoint) -> None:
        if self._path is None:
            return
        content = {
            "format": FORMAT,
            "version": self._version,
            "puzzle": self._fingerprint(),
            "complete": checkpoint.complete,
            "total": checkpoint.tally.total,
            "distinct": checkpoint.tally.distinct,
            "nodes": checkpoint.tally.work,
            # The keys "pin" and "anchored" are fixed by the file format.
            "pin": checkpoint.strategy.symmetry_card,
            "anchored": checkpoint.strategy.card_is_first,
            "after": [self._encode_choice(*choice) for choice in checkpoint.after],
            "orders": checkpoint.strategy.orders,
        }
        content["sha256"] = _digest(content)
        write_file(self._path, json.dumps(content) + "\n", force=True)

    def _decode(self, content: Any) -> Checkpoint:
        if content["format"] != FORMAT:
            raise ValueError
        if content["version"] > NEWEST_VERSION:
            raise InputError("a newer Knobel wrote this checkpoint; upgrade to resume it.")
        if content.pop("sha256") != _digest(content):
            raise ValueError
        if content["puzzle"] != self._fingerprint():
            raise InputError(f"this checkpoint belongs to another puzzle; {_LEFT_UNCHANGED}")
        orders = tuple(tuple(Cell(*cell) for cell in order) for order in content["orders"])
        after = tuple(self._decode_choice(*choice) for choice in content["after"])
        return Checkpoint(
            Strategy(orders, content["pin"], content["anchored"]),
            after,
            Tally(content["total"], content["distinct"], content["nodes"]),
            content["complete"],
        )

    def _encode_choice(self, order_index: int, orientation: int) -> list[int]:
        card_class, _, placement = self._cards.orientations[orientation]
        first_card = self._cards.classes[card_class][0]
        choice = [order_index, first_card, placement.turns]
        return choice if self._version == 1 else [*choice, placement.flipped]

    def _decode_choice(
        self, order_index: int, card_index: int, turns: int, flipped: bool = False
    ) -> tuple[int, int]:
        card = self._puzzle.cards[card_index]
        placement = Placement(card.flipped() if flipped else card, turns)
        return order_index, self._cards.orientation_of(placement)

    def _fingerprint(self) -> str:
        puzzle = self._puzzle
        edges = [card.edges for card in puzzle.cards]
        facts: list[object] = [puzzle.rows, puzzle.cols, puzzle.rotate, puzzle.border, edges]
        if self._version == 2:
            clues = [
                [cell, puzzle.cards.index(clue.card.front), clue.turns, clue.flipped]
                for cell, clue in puzzle.clues
            ]
            facts += [puzzle.board.outline, puzzle.frame, clues, puzzle.flip]
        return _digest(facts)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
