"""The public functions that read a list of pairs, and the steps from a list to a puzzle."""

from collections.abc import Iterable, Sequence

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.making import pair_generator
from knobel.engine.monkey.making.pair_boards import board_for_pairs
from knobel.models.errors import InputError
from knobel.models.files import PathLike, decode, errors_in, read_text, source_name
from knobel.models.images import Images, comparable, image_files, is_image_name
from knobel.models.monkey.pair_list import PairList, filled_rows, in_row
from knobel.models.monkey.pair_table import parse_pair_list
from knobel.models.monkey.puzzle import Board, Puzzle
from knobel.models.monkey.texts import RowError
from knobel.models.words import plural, quoted

MAX_IMAGES = 60
_BYTES_FOR_ALL_IMAGES = 600_000  # A puzzle file holds its images, and may take 1 MB.


def read_pairs(
    path: PathLike | bytes,
    *,
    header: bool | None = None,
    separator: str | None = None,
    check: bool = True,
) -> PairList:
    """Read a list for `generate`, as a spreadsheet saves it. Bytes are a file's content.

    `header` says whether the first row is one, and `separator` is "comma", "semicolon" or "tab".
    Both are inferred if left out. A fault in one row raises RowError. Without `check`, a faulty or
    unfinished list is returned as it is, for an editor to show; `generate` still refuses it.

    >>> read_pairs(b"Frage;Antwort\\n1/2;0,5\\n1/4;0,25").pairs
    (('1/2', '0,5'), ('1/4', '0,25'))
    """
    with errors_in(None if isinstance(path, bytes) else source_name(path)):
        text = decode(path) if isinstance(path, bytes) else read_text(path)
        return parse_pairs(text, header=header, separator=separator, check=check)


def parse_pairs(
    text: str, *, header: bool | None = None, separator: str | None = None, check: bool = True
) -> PairList:
    """Like `read_pairs`, for text that was pasted or typed.

    >>> parse_pairs("Hund\\tdog\\nKatze\\tcat\\nbird").distractors
    ('bird',)
    """
    pair_list = parse_pair_list(text, header, separator)
    if check:
        pair_list.check()
    return pair_list


def generate_from_pairs(
    pairs: PairList | Iterable[Sequence[object] | str],
    wanted_board: Board | str | None,
    images: Images | None,
    name: str | None,
    seed: int,
    deadline: Deadline,
) -> Puzzle:
    if isinstance(pairs, str | bytes):
        raise InputError("pairs are rows of two texts; get them with read_pairs or parse_pairs.")
    if not isinstance(pairs, PairList):
        pairs = PairList(filled_rows(pairs))
    pairs.check()
    board = board_for_pairs(wanted_board, len(pairs.pairs), len(pairs.distractors))
    with deadline.untimed():
        used_images = {} if images is None else _prepare_images(pairs, images)
        _check_printable(pairs, used_images, board)
    if name is None:
        name = f"Knobel {plural(len(pairs.pairs), 'pair')}, seed {seed}"
    return pair_generator.generate(pairs, board, used_images, name, seed, deadline)


def _prepare_images(pairs: PairList, images: Images) -> dict[str, bytes]:
    """Return the images that the list names, shrunk so that they fit into a puzzle file."""
    files = image_files(images)
    rows = {text: row for text, row in pairs.row_of_text.items() if is_image_name(text)}
    if not rows:
        return {}
    if len(rows) > MAX_IMAGES:
        raise InputError(f"{len(rows)} images are past the limit of {MAX_IMAGES}; use fewer.")
    from knobel.engine.images import DEFAULT_MAX_BYTES, prepare_image

    max_bytes = min(DEFAULT_MAX_BYTES, _BYTES_FOR_ALL_IMAGES // len(rows))
    file_names = {comparable(name): name for name in files}
    prepared = {}
    for text, row in rows.items():
        with in_row(row, "bad-image"):
            name = text if text in files else file_names.get(comparable(text))
            if name is None:
                raise RowError(
                    f"there is no image {quoted(text)}; add it, or correct its name.", "no-image"
                )
            prepared[text] = prepare_image(name, files[name], max_bytes).data
    return prepared


def _check_printable(pairs: PairList, images: dict[str, bytes], board: Board) -> None:
    """Typeset each text once, so that a faulty formula is reported now, with its row."""
    from knobel.render.monkey.edge_texts import EdgeTypesetter
    from knobel.render.monkey.geometry import Geometry

    rows = {text: row for text, row in pairs.row_of_text.items() if text not in images}
    typesetter = EdgeTypesetter(rows, {}, Geometry(board))
    for text, row in rows.items():
        with in_row(row, "formula"):
            typesetter.draw(text)
