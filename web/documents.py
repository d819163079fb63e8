"""Makes the pages and sheets that the app links to.

A document's URL holds all that is needed to make it, so it can be reloaded.
"""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from pydantic import BaseModel, Json

from knobel import InputError, hanoi, monkey
from knobel.web.jobs import Job
from knobel.web.photos import Corners

_HANOI_DISKS = 4
_EDGE_PIXELS = 600

Warnings = tuple[str, ...]


class Document(NamedTuple):
    content: bytes
    warnings: Warnings  # What did not come out as asked, such as a character without a font.


class DocumentRequest(BaseModel):
    """`text` is the content of a puzzle file. Without it, the built-in puzzle is used."""

    text: str | None = None
    lang: str | None = None
    paper: Literal["a4", "letter"] = "a4"

    # For a sheet of cards. These three are passed on to `monkey.save_sheet`.
    only: str | None = None
    new_card: str | None = None
    other_cards_fit: bool | None = None

    # Decodes the stored photo that the URL names by its id.
    open_photo: Callable[[], monkey.Photo] | None = None
    # For each label's name, the half of a card on that photo that shows the label.
    edges: Json[dict[str, Corners]] | None = None

    @property
    def puzzle(self) -> monkey.Puzzle:
        return monkey.builtin() if self.text is None else monkey.parse(self.text)

    def edge_images(self) -> dict[str, bytes]:
        if self.open_photo is None or self.edges is None:
            return {}
        photo = self.open_photo()
        return {
            label.name: photo.card_jpeg(self.edges[label.name], _EDGE_PIXELS)
            for label in self.puzzle.labels
            if label.name in self.edges
        }


def _save_game_page(request: DocumentRequest, path: Path, job: Job) -> None:
    monkey.save_page(
        request.puzzle,
        path,
        lang=request.lang,
        time_limit=job.limits.more_solutions_seconds,
        cancel=job.cancel,
    )


def _save_search_page(request: DocumentRequest, path: Path, _job: Job) -> None:
    monkey.save_search_page(request.puzzle, path, lang=request.lang)


def _save_hanoi_page(request: DocumentRequest, path: Path, _job: Job) -> None:
    hanoi.save_page(hanoi.puzzle(_HANOI_DISKS), path, lang=request.lang)


def _save_card_sheet(request: DocumentRequest, path: Path, _job: Job) -> Warnings:
    return monkey.save_sheet(
        request.puzzle,
        path,
        paper=request.paper,
        lang=request.lang,
        only=request.only,
        new_card=request.new_card,
        other_cards_fit=request.other_cards_fit,
        edge_images=request.edge_images(),
    )


def _save_answer_sheet(request: DocumentRequest, path: Path, job: Job) -> Warnings:
    puzzle = request.puzzle
    found = monkey.solve(
        puzzle, solver="backtrack", limit=1, time_limit=job.limits.search_seconds, cancel=job.cancel
    )
    if not found.solutions:
        raise InputError("no solution was found, so there is no answer sheet.")
    solution = found.solutions[0]
    return monkey.save_sheet(
        puzzle, path, solution=solution, paper=request.paper, lang=request.lang
    )


DOCUMENTS: dict[str, Callable[[DocumentRequest, Path, Job], Warnings | None]] = {
    "play.html": _save_game_page,
    "watch.html": _save_search_page,
    "hanoi.html": _save_hanoi_page,
    "cards.svg": _save_card_sheet,
    "cards.pdf": _save_card_sheet,
    "answer.pdf": _save_answer_sheet,
}


def make(name: str, request: DocumentRequest, job: Job) -> Document:
    """The public API only writes documents as files, so they pass through a temporary folder."""
    with TemporaryDirectory(prefix="knobel-") as folder:
        path = Path(folder, name)
        warnings = DOCUMENTS[name](request, path, job)
        return Document(path.read_bytes(), warnings or ())
