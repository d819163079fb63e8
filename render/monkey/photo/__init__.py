"""Builds the offline HTML page that shows a solution with the photographed cards.

The board is drawn by the scripts in render/monkey/solution/, which `knobel serve` uses too.
"""

from base64 import b64encode

from knobel.engine.vision.results import PhotoReading
from knobel.models.monkey.writing import format_puzzle
from knobel.render.page import Language, assemble


def photo_page(reading: PhotoReading, language: Language | None) -> str:
    return assemble(
        body="monkey/photo/body.html",
        styles=["monkey/solution/cards.css", "monkey/photo/photo.css"],
        script="monkey/photo/main.js",
        title="Your puzzle",
        identity=f"photo\n{format_puzzle(reading.puzzle)}",
        data=_page_data(reading),
        language=language,
    )


def _page_data(reading: PhotoReading) -> dict[str, object]:
    """`board` and `placed` have the types that solution/board.js documents."""
    photo = reading.photo
    board = reading.puzzle.board
    card_ids = [card.id for card in reading.cards]
    cards = [
        {
            "id": card.id,
            "edges": [label.name for label in card.edges],
            "corners": card.corners,
            "image": _as_url(photo.card_jpeg(card.corners)),
        }
        for card in reading.cards
    ]
    placed = None
    if reading.solution:
        placed = [
            {"card": card_ids.index(placement.card.id), "turns": placement.turns, "flipped": False}
            for placement in reading.solution.placed.values()
        ]
    return {
        "photo": {"href": _as_url(photo.jpeg()), "width": photo.width, "height": photo.height},
        "cards": cards,
        "board": {
            "extent": board.extent,
            "cells": [{"at": cell, "corners": board.corners(cell)} for cell in board.cells],
        },
        "placed": placed,
        "doubts": [doubt.kind for doubt in reading.doubts],
        "unsure": [[card_ids.index(card_id), int(side)] for card_id, side in reading.unsure],
    }


def _as_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"
