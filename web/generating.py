"""Generates a new puzzle. The page chooses the seed, so that a reload gives the same puzzle."""

from pydantic import BaseModel

from knobel import monkey
from knobel.web.errors import JsonObject
from knobel.web.jobs import Job


class GenerateRequest(BaseModel):
    size: str | None = None
    board: str | None = None
    difficulty: str | None = None
    seed: int


def generate(request: GenerateRequest, job: Job) -> JsonObject:
    puzzle = monkey.generate(
        request.size,
        board=request.board,
        difficulty=request.difficulty,
        seed=request.seed,
        time_limit=job.limits.search_seconds,
        cancel=job.cancel,
    )
    return {"file": monkey.dumps(puzzle)}
