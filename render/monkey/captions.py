"""What a sheet says."""

from knobel.models.monkey.puzzle import Card, Puzzle
from knobel.models.words import listed, plural
from knobel.render.monkey.blocks import needs_board, needs_dots


def title(puzzle: Puzzle) -> str:
    return puzzle.name or ("Monkey puzzle" if puzzle.outline else f"Monkey puzzle {puzzle.size}")


def rules(puzzle: Puzzle) -> str:
    if needs_board(puzzle):
        where = "on the board"
    elif puzzle.outline:
        where = "as the plan shows"
    else:
        where = f"in {plural(puzzle.rows, 'row')} of {puzzle.cols}"
    unturned = (
        "each dot goes where its cell has one"
        if needs_dots(puzzle)
        else "keep their numbers upright"
    )
    return _those_that_hold(
        (True, "Cut out the cards."),
        (puzzle.flip, "Glue each to its back, which has an f after its number; either may lie up."),
        (True, f"Lay them {where}, so that every two touching edges make one whole picture."),
        (puzzle.border, f"Every outer edge must show the border, {puzzle.border}."),
        (puzzle.frame, "The outer edges must fit the frame."),
        (puzzle.clues, "A card that is printed on the board must lie just so."),
        (not puzzle.rotate, f"Do not turn the cards: {unturned}."),
    )


def legend(puzzle: Puzzle) -> str:
    return _those_that_hold(
        (True, "Each card's number is in its middle."),
        (puzzle.flip, "An f marks a card that lies face down."),
        (puzzle.clues, "A ring marks a clue."),
    )


def one_card(puzzle: Puzzle, card: Card) -> str:
    sides = zip(puzzle.board.sides(puzzle.cells[0]), card.edges, strict=True)
    shown = listed(f"{label} ({side})" for side, label in sides)
    return f"Cut out card {card.id}{', and glue it to its back' * puzzle.flip}. It shows {shown}."


def board(*, to_scale: bool) -> str:
    if to_scale:
        return "Lay the cards on this board."
    return "The board is too large for one page, so this plan is smaller than the cards."


def _those_that_hold(*sentences: tuple[object, str]) -> str:
    return " ".join(sentence for holds, sentence in sentences if holds)
