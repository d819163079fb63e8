"""Reads a puzzle from text in any notation that Knobel knows, in four steps.

1. Split the text into a `Draft` of settings and cards: `from_json`, `from_xml`, `from_address`,
   or the package `text` for what people type. `ignored_content` checks whatever is left over.
2. Choose the board: `boards`.
3. Build the puzzle: `assembly`, with `pairing` to decide which labels fit.
4. Warn of signs that the file was misread: `label_doubts` and `structure_doubts`.
"""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from json import JSONDecodeError

from knobel.models.errors import InputError, refuse_warnings
from knobel.models.files import check_length, refuse_formatted
from knobel.models.monkey.address import is_address
from knobel.models.monkey.label_statistics import can_form_border, matching_pairs
from knobel.models.monkey.lost import CardMissingError, ShortSet
from knobel.models.monkey.puzzle import SIDES, Puzzle
from knobel.models.monkey.reading.assembly import assemble
from knobel.models.monkey.reading.boards import choose_board
from knobel.models.monkey.reading.draft import Draft, Topic, normalize
from knobel.models.monkey.reading.from_address import read_address
from knobel.models.monkey.reading.from_json import looks_like_json, read_json
from knobel.models.monkey.reading.from_xml import looks_like_xml, read_xml
from knobel.models.monkey.reading.label_doubts import note_doubts
from knobel.models.monkey.reading.pairing import PLAIN_MINUS
from knobel.models.monkey.reading.refusals import CARD_EXAMPLE, SEVERAL_BLOCKS
from knobel.models.monkey.reading.settings import Settings
from knobel.models.monkey.reading.structure_doubts import holds_several_puzzles
from knobel.models.monkey.reading.text import read_text
from knobel.models.monkey.side_names import format_order
from knobel.models.monkey.text_file import split_off_texts, with_texts
from knobel.models.words import UNPRINTABLE

_TYPOGRAPHY = PLAIN_MINUS | str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e", '"')
    | {"\u00a0": " ", "\uff0c": ",", "\u200b": "", "\ufeff": ""}
)
_CLOCKWISE = "the edges run clockwise"


@dataclass(frozen=True)
class Reading:
    """A puzzle, what had to be inferred to read it, and the order of the sides in its file.

    `warnings` are the doubts that it is the puzzle which was meant; a clean file has none.
    `guesses` are those inferences that `recheck_reading` questions after a negative answer.
    """

    puzzle: Puzzle
    inferred: tuple[str, ...]
    order: str
    warnings: tuple[str, ...] = ()
    guesses: Mapping[Topic, str] = field(default_factory=dict, compare=False, repr=False)


def parse_options(options: Mapping[str, object]) -> Settings:
    """Settings that override a file's."""
    settings = Settings()
    for key, value in options.items():
        if value is not None:
            settings.read(key, normalize(str(value)).translate(_TYPOGRAPHY))
    return settings


def read_puzzle(text: str, options: Settings, *, strict: bool = False) -> Reading:
    """Read a puzzle in any notation. With `strict`, a file that gets a warning is refused."""
    check_length(len(text))
    refuse_formatted(text[:8].encode(errors="replace"))  # Such as PDF or RTF, by its signature.
    text, texts = split_off_texts(text)
    draft = _split(_clean(text), options)
    settings = draft.settings
    has_settings = bool(settings.lines or settings.halves or settings.pairs)
    settings.override(options)
    if not draft.cards:
        raise InputError(f"there are no cards; {CARD_EXAMPLE}")

    try:
        board = choose_board(draft, len(draft.cards))
    except InputError as error:
        if holds_several_puzzles(draft):
            raise InputError(SEVERAL_BLOCKS) from None
        card_missing = None if texts else _one_card_short(draft, error)
        if strict and card_missing:
            refuse_warnings(card_missing.warnings)
        raise card_missing or error from None
    puzzle = assemble(draft, board)
    # In Knobel's own notation, the edges run clockwise by definition.
    is_own_notation = has_settings and not draft.guesses
    if not (is_own_notation or settings.order or draft.sides_are_named):
        draft.guesses[Topic.ORDER] = _CLOCKWISE
        if draft.inferred:
            draft.inferred.append(_CLOCKWISE)
    if can_form_border(puzzle) and matching_pairs(puzzle) == len(board.seams):
        draft.guesses.clear()  # With a wrong guess, the labels would hardly fill every seam.
    if texts:
        puzzle = with_texts(puzzle, texts)  # Its labels are Knobel's own, so none is in doubt.
    else:
        note_doubts(draft, puzzle)
    if strict:
        refuse_warnings(draft.doubts)
    order = format_order(settings.order or SIDES)
    return Reading(puzzle, tuple(draft.inferred), order, tuple(draft.doubts), draft.guesses)


def _one_card_short(draft: Draft, error: InputError) -> CardMissingError | None:
    """The error with the cards that are left, if one more card would fill the board."""
    try:
        padded = assemble(draft, choose_board(draft, len(draft.cards) + 1))
    except InputError:
        return None
    note_doubts(draft, padded)
    advice = "If one card is lost, `knobel monkey diagnose` shows what it must have been."
    missing = CardMissingError(f"{error.problem} {advice}", ShortSet(padded), line=error.line)
    missing.inferred, missing.warnings = tuple(draft.inferred), tuple(draft.doubts)
    return missing


def _clean(text: str) -> str:
    """Unify line ends, quotes and dashes, and remove the fences of a Markdown code block."""
    text = unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text)).translate(_TYPOGRAPHY)
    if found := UNPRINTABLE.search(text.replace("\n", " ").replace("\t", " ")):
        raise InputError(
            f"there is a control character (U+{ord(found[0]):04X}); remove it.",
            line=text.count("\n", 0, found.start()) + 1,
        )
    return re.sub(r"(?m)^(```|~~~)[\w+]*$", "", text)


def _split(text: str, options: Settings) -> Draft:
    """Recognise the format, and call its reader."""
    if looks_like_xml(text):
        return read_xml(text)
    if is_address(text):
        return read_address(text)
    uncommented = re.sub(r"(?m)^[ \t]*+(//|#).*", "", text)
    if not looks_like_json(uncommented):
        return read_text(text, options)
    try:
        return read_json(uncommented)
    except JSONDecodeError as error:
        # Python lists, lists without quotes and one object per line are read as typed text.
        is_list = ("{" not in uncommented and "]" in uncommented) or ":" not in uncommented
        if is_list or _is_line_by_line(text):
            return read_text(text, options)
        problem = f"this JSON is broken ({error.msg}); correct it."
        raise InputError(problem, line=error.lineno) from None


def _is_line_by_line(text: str) -> bool:
    """Whether several lines each hold one whole object, as in JSON Lines."""
    return len(re.findall(r"(?m)^[ \t\[]*+\{.*\}[,\]]*$", text)) > 1 and '"cards"' not in text
