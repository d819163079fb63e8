"""Errors for a file that is not one list of cards, where blaming a single card would mislead."""

import re

from knobel.models.errors import InputError

SOURCE_CODE = re.compile(r"\w\(|= *[\[{(]|^\s*(?:def|class|import|export|return|var|let|const) ")
KEEP_ONE_PUZZLE = "if the file holds several puzzles, give each a file of its own"
SEVERAL_BLOCKS = (
    f"the cards are in separate blocks; {KEEP_ONE_PUZZLE}, and otherwise add a size: line."
)
CARD_EXAMPLE = """write one card a line, with only its edges, clockwise from the top:
  red+ blue- green+ red-
  blue+ green- red+ blue-
  green+ red- blue+ green-"""


def unknown_notation(first_line: int | None = None) -> InputError:
    problem = "this is not a list of cards in a notation that Knobel knows"
    return InputError(f"{problem}; {CARD_EXAMPLE}", line=first_line)


def not_a_card(line: int | None) -> InputError:
    remedy = f"{KEEP_ONE_PUZZLE}, and otherwise put # before this line"
    return InputError(f"this line stands among cards, but is not a card; {remedy}.", line=line)


def extra_column(line: int) -> InputError:
    return InputError(
        "the lines have a column too many, and it is not a first column of ids, as that repeats "
        f"here; {KEEP_ONE_PUZZLE}, and otherwise {CARD_EXAMPLE}",
        line=line,
    )
