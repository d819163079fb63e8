"""The page that shows a solution in the photographed cards."""

from base64 import b64encode

from knobel.engine.vision.results import PhotoReading
from knobel.models.monkey.writing import format_puzzle
from knobel.render.page import Language, assemble


def photo_page(reading: PhotoReading, language: Language | None) -> str:
    photo, solution = reading.photo, reading.solution
    cards = [
        {
            "id": card.id,
            "edges": [label.name for label in card.edges],
            "corners": card.corners,
            "picture": _as_url(photo.card_jpeg(card.corners)),
        }
        for card in reading.cards
    ]
    return assemble(
        body="monkey/photo/body.html",
        styles=["monkey/photo/photo.css"],
        script="monkey/photo/main.js",
        title="Your puzzle",
        identity=f"photo\n{format_puzzle(reading.puzzle)}",
        data={
            "photo": {
                "picture": _as_url(photo.jpeg()),
                "width": photo.width,
                "height": photo.height,
            },
            "cards": cards,
            "rows": reading.puzzle.rows,
            "cols": reading.puzzle.cols,
            "solution": solution and [[one.card.id, one.turns] for one in solution.placed.values()],
            "doubts": [doubt.kind for doubt in reading.doubts],
            "unsure": [[card, int(side)] for card, side in reading.unsure],
        },
        language=language,
    )


def _as_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"
