"""Making a puzzle. The page draws the seed, so that a reload gives the same one."""

from pydantic import BaseModel

from knobel import monkey
from knobel.web import limits
from knobel.web.errors import JsonObject
from knobel.web.jobs import Job


class GenerateRequest(BaseModel):
    size: str | None = None
    board: str | None = None
    difficulty: str | None = None
    seed: int


def make(request: GenerateRequest, job: Job) -> JsonObject:
    puzzle = monkey.generate(
        request.size,
        board=request.board,
        difficulty=request.difficulty,
        seed=request.seed,
        time_limit=limits.SEARCH_SECONDS,
        cancel=job.cancel,
    )
    return {"file": monkey.dumps(puzzle)}
