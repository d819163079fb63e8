"""Serves the editor for lists of pairs: reads a pasted or opened list, and makes its puzzle.

The browser keeps the list and its images, and sends them with each request. An image's name is only
a key among those, and never a path.
"""

from base64 import b64encode
from contextlib import suppress
from typing import Literal, cast

from pydantic import Base64Bytes, BaseModel

from knobel import InputError, StopReason, UndecidedError, monkey
from knobel.web.answers import answer_from_solution
from knobel.web.entries import EnteredCards
from knobel.web.errors import JsonObject
from knobel.web.jobs import Job

_MAX_FAULTS = 20  # Each costs a new check of the whole list.


class ReadRequest(BaseModel):
    """Pasted cells, a spreadsheet's file, or the file of a puzzle that was made from pairs."""

    content: Base64Bytes
    separator: Literal["tab"] | None = None


class PreviewRequest(BaseModel):
    title: str
    rows: list[list[str]]
    images: dict[str, Base64Bytes]
    seed: int
    search_longer: bool = False


def read(request: ReadRequest, _job: Job) -> JsonObject:
    """Return the rows, faulty ones included, so that the user can correct them in the editor."""
    if request.content.lstrip().startswith(b"{"):
        with suppress(InputError):  # A list may begin with a brace too.
            return _list_in_puzzle(monkey.read(request.content).puzzle)
    pair_list = monkey.read_pairs(request.content, separator=request.separator, check=False)
    # Empty rows are kept, so that a pasted column stays level with the one beside it.
    texts = dict(pair_list.rows)
    first_number = pair_list.header.number + 1 if pair_list.header else 1
    numbers = range(first_number, max(texts, default=0) + 1)
    return {
        "rows": [texts.get(number, ()) for number in numbers],
        "header": pair_list.header.texts if pair_list.header else None,
        "warnings": pair_list.warnings,
    }


def _list_in_puzzle(puzzle: monkey.Puzzle) -> JsonObject:
    texts = puzzle.texts
    if not texts:
        return {"rows": []}
    distractors = [(text,) for text in texts.on_cards if text not in texts.partners]
    images = {name: b64encode(image).decode() for name, image in texts.images.items()}
    return {"rows": [*texts.pairs, *distractors], "images": images}


def preview(request: PreviewRequest, job: Job) -> JsonObject:
    """Return the `faults` of single rows, and the puzzle of the other rows if they make one.

    The generator stops at the first faulty row, so that row is emptied and it is run again.
    """
    rows = list(request.rows)
    faults: list[JsonObject] = []
    while len(faults) < _MAX_FAULTS and not job.cancel.is_set():
        try:
            return {"faults": faults} | _make_puzzle(request, rows, job)
        except monkey.RowError as error:
            row = cast(int, error.line) - 1
            faults.append({"row": row, "kind": error.kind, "text": error.problem})
            rows[row] = []
        except InputError:
            if not faults:
                raise
            break  # Too few pairs are left.
    return {"faults": faults}


def _make_puzzle(request: PreviewRequest, rows: list[list[str]], job: Job) -> JsonObject:
    limits = job.limits
    ambiguity = None
    try:
        puzzle = monkey.generate(
            pairs=rows,
            images=request.images,
            name=" ".join(request.title.split()) or None,
            seed=request.seed,
            time_limit=limits.search_seconds if request.search_longer else limits.preview_seconds,
            cancel=job.cancel,
        )
    except monkey.NotUniqueError as error:
        puzzle = error.puzzle
        ambiguity = {
            "solutions": error.solutions,
            "complete": error.complete,
            "repeated": error.repeated,
        }
    found = monkey.solve(
        puzzle, solver="backtrack", limit=1, time_limit=limits.search_seconds, cancel=job.cancel
    )
    if not found.solutions:
        raise UndecidedError(found.stopped or StopReason.TIME)
    answer = answer_from_solution(EnteredCards(puzzle), found.solutions[0])
    return {"answer": answer, "ambiguity": ambiguity}
