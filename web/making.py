"""Making a puzzle. The page draws the seed, so that a reload gives the same one."""

from pydantic import BaseModel

from knobel import monkey
from knobel.web import limits
from knobel.web.jobs import Job
from knobel.web.refusals import Document


class Recipe(BaseModel):
    size: str | None = None
    board: str | None = None
    difficulty: str | None = None
    seed: int


def make(recipe: Recipe, job: Job) -> Document:
    puzzle = monkey.generate(
        recipe.size,
        board=recipe.board,
        difficulty=recipe.difficulty,
        seed=recipe.seed,
        time_limit=limits.SEARCH_SECONDS,
        cancel=job.cancel,
    )
    return {"file": monkey.dumps(puzzle)}
