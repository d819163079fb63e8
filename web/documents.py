"""Pages and sheets. Each is made anew from its address, so it can be reloaded."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from pydantic import BaseModel

from knobel import InputError, hanoi, monkey
from knobel.web import limits
from knobel.web.jobs import Job

_HANOI_DISKS = 4


class DocumentRequest(BaseModel):
    """`text` is a puzzle file's; without it, the puzzle is the built-in one."""

    text: str | None = None
    lang: str | None = None
    paper: Literal["a4", "letter"] = "a4"

    @property
    def puzzle(self) -> monkey.Puzzle:
        return monkey.builtin() if self.text is None else monkey.parse(self.text)


def _play(request: DocumentRequest, path: Path, job: Job) -> None:
    monkey.save_page(
        request.puzzle, path, lang=request.lang, time_limit=limits.EXTRA_SECONDS, cancel=job.cancel
    )


def _watch(request: DocumentRequest, path: Path, _job: Job) -> None:
    monkey.save_search_page(request.puzzle, path, lang=request.lang)


def _hanoi(request: DocumentRequest, path: Path, _job: Job) -> None:
    hanoi.save_page(hanoi.puzzle(_HANOI_DISKS), path, lang=request.lang)


def _cards(request: DocumentRequest, path: Path, _job: Job) -> None:
    monkey.save_sheet(request.puzzle, path, paper=request.paper)


def _answer(request: DocumentRequest, path: Path, job: Job) -> None:
    puzzle = request.puzzle
    found = monkey.solve(
        puzzle, solver="backtrack", limit=1, time_limit=limits.SEARCH_SECONDS, cancel=job.cancel
    )
    if not found.solutions:
        raise InputError("no solution was found, so there is no answer sheet.")
    monkey.save_sheet(puzzle, path, solution=found.solutions[0], paper=request.paper)


DOCUMENTS: dict[str, Callable[[DocumentRequest, Path, Job], None]] = {
    "play.html": _play,
    "watch.html": _watch,
    "hanoi.html": _hanoi,
    "cards.svg": _cards,
    "cards.pdf": _cards,
    "answer.pdf": _answer,
}


def make(name: str, request: DocumentRequest, job: Job) -> bytes:
    """The public API writes these as files, so they pass through a private folder."""
    with TemporaryDirectory(prefix="knobel-") as folder:
        path = Path(folder, name)
        DOCUMENTS[name](request, path, job)
        return path.read_bytes()
