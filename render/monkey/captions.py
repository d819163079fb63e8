"""Composes the title and the instructions of a sheet, in the chosen language."""

import re

from knobel.models.monkey.puzzle import Card, Puzzle
from knobel.render.monkey.blocks import needs_board, needs_dots
from knobel.render.monkey.sheet_words import WORDS
from knobel.render.page import Language

# The English name that the generator gives to a puzzle.
_GENERATED_NAME = re.compile(r"Knobel .*?(?:, (?P<level>easy|medium|hard))?, seed (?P<seed>-?\d+)")


def title(puzzle: Puzzle, language: Language = Language.ENGLISH) -> str:
    """Return the puzzle's name. Only names that Knobel gave are translated."""
    words = WORDS[language]
    if not puzzle.name:
        return words["title"] if puzzle.outline else f"{words['title']} {puzzle.size}"
    generated = _GENERATED_NAME.fullmatch(puzzle.name)
    if not generated:
        return puzzle.name
    level = generated["level"]
    return words["generated title"].format(
        name=puzzle.name,
        cards=len(puzzle.cards),
        details=f"{words[level]}, " if level else "",
        seed=generated["seed"],
    )


class Captions:
    def __init__(self, puzzle: Puzzle, language: Language) -> None:
        self.puzzle = puzzle
        self.words = WORDS[language]

    def rules(self) -> list[str]:
        """Return the sentences above the cards to cut out."""
        puzzle, words = self.puzzle, self.words
        sentences = [words["cut out"]]
        if puzzle.flip:
            sentences.append(words["glue"])
        matching = words["match texts" if puzzle.texts else "match pictures"]
        sentences.append(matching.format(where=self._where()))
        if puzzle.texts:
            if any(text not in puzzle.texts.partners for text in puzzle.texts.on_cards):
                sentences.append(words["distractors"])
        elif puzzle.border:
            sentences.append(words["border"].format(label=puzzle.border))
        if puzzle.frame:
            sentences.append(words["frame"])
        if puzzle.clues:
            sentences.append(words["clues"])
        if not puzzle.rotate:
            sentences.append(words["match dots" if needs_dots(puzzle) else "keep upright"])
        return sentences

    def legend(self) -> list[str]:
        """Return the sentences above the solution."""
        sentences = [self.words["numbers"]]
        if self.puzzle.flip:
            sentences.append(self.words["face down"])
        if self.puzzle.clues:
            sentences.append(self.words["ring"])
        return sentences

    def one_card(self, card: Card) -> list[str]:
        """Return the sentences above a single card."""
        sentences = [self.words["one card"].format(card=card.id)]
        if self.puzzle.flip:
            sentences.append(self.words["glue one"])
        if self.puzzle.texts:
            return sentences
        edges = []
        sides = self.puzzle.board.sides(self.puzzle.cells[0])
        for side, label in zip(sides, card.edges, strict=True):
            side_name = " ".join(self.words[word] for word in str(side).split("-"))
            edges.append(f"{label} ({side_name})")
        sentences.append(self.words["shows"].format(edges=", ".join(edges)))
        return sentences

    def new_card(self, card: Card, other_cards_fit: bool | None) -> list[str]:
        """Return the sentences about the replacement for a lost card."""
        certainty = {True: "others fit", False: "no other fits", None: "others may fit"}
        return [self.words["new card"].format(card=card.id), self.words[certainty[other_cards_fit]]]

    def _where(self) -> str:
        puzzle = self.puzzle
        if needs_board(puzzle):
            return self.words["on the board"]
        if puzzle.outline:
            return self.words["as in the plan"]
        key = "in one row" if puzzle.rows == 1 else "in rows"
        return self.words[key].format(rows=puzzle.rows, cols=puzzle.cols)
