"""Finds the last move list in a text that also holds prose, such as a language model's answer.

A damaged line stays in its list, which is then refused: leaving it out would repair the list, and
taking an earlier list instead would grade an attempt that the author has given up.
"""

from knobel.models.errors import InputError
from knobel.models.hanoi.move_lists import grammar
from knobel.models.hanoi.move_lists.choosing import CONVINCING_MOVES, Replay, replay
from knobel.models.hanoi.move_lists.context import Context
from knobel.models.hanoi.move_lists.lines import LINES_PER_POLL, Line, split_lines
from knobel.models.hanoi.move_lists.reading import moves_in
from knobel.models.hanoi.move_lists.scanning import FoundList, Scanner

MAX_TEXT = 2_000_000  # Characters.
_MAX_PARTS = 64  # How many parts of one list are tried.

ListWithMoves = tuple[FoundList, list[str]]  # A list, and the result of its `moves()`.


def last_list(text: str, context: Context) -> list[Line]:
    """The lines of the list to grade. Warns of other lists that might have been meant."""
    found = [(one, one.moves()) for one in _scan(text, context)]
    lists = _candidates(found)
    _drop_closing_prose(lists, context)
    if joined := _list_in_parts(found, lists[-1][0], context):
        return joined

    chosen, moves = lists.pop()
    while lists and _is_excerpt(chosen, moves, *lists[-1]):
        context.warn(
            f"The moves on {chosen.span()} only quote a part of the list, and were left out."
        )
        chosen, moves = lists.pop()
    chosen_text = "".join(moves)
    if rivals := [one for one, others in lists if "".join(others) not in chosen_text]:
        context.warn(
            f"Another list, on {rivals[-1].span()}, was left out. Check which one is meant."
        )
    return chosen.lines


def _scan(text: str, context: Context) -> list[FoundList]:
    if len(text) > MAX_TEXT:
        raise InputError(
            f"this is past the limit of {MAX_TEXT:,} characters for --extract; give the list alone."
        )
    scanner = Scanner()
    for number, line in enumerate(split_lines(text), 1):
        if not number % LINES_PER_POLL:
            context.poll()
        scanner.take(number, line)
    return scanner.finish()


def _candidates(found: list[ListWithMoves]) -> list[ListWithMoves]:
    """A single move is a list only if there is no other: prose quotes moves all the time."""
    if longer := [(one, moves) for one, moves in found if len(moves) > 1 or _is_damaged(one)]:
        return longer
    single = [(one, moves) for one, moves in found if moves]
    if not single:
        raise InputError("there is no move list in this text; write moves like 1AB or [1,0,2].")
    first, first_moves = single[0]
    if any(moves != first_moves for _, moves in single):
        raise InputError(
            "the moves stand one by one between other text; number them, or put them together.",
            line=first.lines[0][0],
        )
    return single


def _drop_closing_prose(lists: list[ListWithMoves], context: Context) -> None:
    """An answer may end with a summary or a legend that merely looks like a list of moves."""
    if all(one.could_be_prose() for one, _ in lists):
        return
    while lists[-1][0].could_be_prose():
        last, moves = lists[-1]
        if _replay_lines(last.lines, context).legal == len(moves):
            return
        context.warn(f"The text on {last.span()} was left out. Check that it is no move list.")
        lists.pop()


def _list_in_parts(
    found: list[ListWithMoves], last: FoundList, context: Context
) -> list[Line] | None:
    """The lines of a list that headings divide into parts, if `last` is one of its parts.

    Parts are joined only if `last` fails on its own, and the moves go on legally from part to part.
    """
    all_parts = [(one, len(moves)) for one, moves in found if moves or one is last]
    parts = all_parts[-_MAX_PARTS:]
    lists = [one for one, _ in parts]
    if not context.start or len(parts) < 2 or last not in lists:
        return None
    alone = _replay_lines(last.lines, context)
    if alone.solved:
        return None

    last_index = lists.index(last)
    best, best_legal = None, alone.legal
    # The joined list may start with any part, and ends with `last` or with the final part.
    for start in range(last_index + 1):
        for end in sorted({last_index + 1, len(parts)}):
            context.poll()
            joined = _replay_lines(_lines_of(lists[start:end]), context)
            move_count = sum(count for _, count in parts[start:end])
            solves = joined.solved and joined.legal == move_count
            _, moves_in_first_part = parts[start]
            continues = joined.legal > moves_in_first_part and alone.legal < CONVINCING_MOVES
            if end - start > 1 and joined.legal > best_legal and (solves or continues):
                best, best_legal = lists[start:end], joined.legal
    if not best:
        return None
    context.warn(
        f"The {len(best)} lists from line {best[0].lines[0][0]} on were read as one, because "
        "their moves follow on from each other. If that is wrong, give the list alone."
    )
    return _lines_of(best)


def _lines_of(lists: list[FoundList]) -> list[Line]:
    return [line for one in lists for line in one.lines]


def _replay_lines(lines: list[Line], context: Context) -> Replay:
    try:
        return replay(moves_in(lines, context.for_trial()), context)
    except InputError:
        return Replay(0, False, None)


def _is_excerpt(later: FoundList, part: list[str], earlier: FoundList, whole: list[str]) -> bool:
    """Whether prose repeats some moves of the code block, table or brackets before it."""
    is_part = 0 < len(part) < len(whole) and "".join(part) in "".join(whole)
    return earlier.is_block and not later.is_block and is_part


def _is_damaged(one: FoundList) -> bool:
    """Whether it is certainly a list, however little of it can be read."""
    if one.header:
        return any(one.header.reworded(text) for _, text in one.lines[1:])
    return len(grammar.BRACKETS.findall(" ".join(text for _, text in one.lines))) > 1
