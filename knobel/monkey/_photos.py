"""Reading the cards from a photo, and showing the solution in them."""

from collections.abc import Sequence
from threading import Event

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.results import OnProgress, Progress
from knobel.engine.vision.photo import MAX_BYTES, Photo
from knobel.engine.vision.results import Corners, PhotoCorrection, PhotoReading
from knobel.models.files import PathLike, errors_in, opened, source_name, write_file
from knobel.models.monkey.reading.settings import parse_size


def open_photo(source: PathLike | bytes) -> Photo:
    """Decode a JPEG, PNG, WebP or HEIC, from a file or from its bytes. `-` is stdin.

    >>> open_photo(b"some text")
    Traceback (most recent call last):
    knobel.engine.vision.errors.PhotoError: this is not a JPEG, PNG, WebP or HEIC image; \
choose a photo of the cards.
    """
    if isinstance(source, bytes):
        return Photo(source)
    with opened(source) as file:
        return Photo(file.read(MAX_BYTES + 1))


def read_photo(
    source: Photo | PhotoReading | PathLike | bytes,
    *,
    size: str | None = None,
    pictures: int | None = None,
    corners: Sequence[Corners] | None = None,
    corrections: Sequence[PhotoCorrection] = (),
    time_limit: float | None = None,
    cancel: Event | None = None,
    on_progress: OnProgress | None = None,
) -> PhotoReading:
    """Find the square cards on a photo, read their edges, and solve them.

    `size`, such as "3x4", and the number of `pictures` are detected unless given.
    `corners`, four (x, y) for each card, replace the search for the cards and number them.
    A photo that cannot be read raises `PhotoError`, with the corners that were found.

    `corrections` are applied in order, and similar edges are regrouped after each. If `source` is
    an earlier reading, they are added to its own, and the cards are not searched for again.
    """
    board = None if size is None else parse_size(size.strip())
    deadline = Deadline(time_limit, cancel)

    def report(fraction: float) -> None:
        deadline.check()
        if on_progress:
            on_progress(Progress(0, deadline.seconds, fraction))

    opened_source = source if isinstance(source, Photo | PhotoReading) else open_photo(source)
    name = None if isinstance(source, Photo | PhotoReading | bytes) else source_name(source)
    with deadline.untimed():
        from knobel.engine.vision.reading import read
    with errors_in(name):
        return read(opened_source, board, pictures, corners, corrections, deadline, report)


def save_photo_page(
    reading: PhotoReading, path: PathLike, *, lang: str | None = None, force: bool = False
) -> None:
    """Write an `.html` page with the solution in the photographed cards. It works offline."""
    from knobel.render.monkey.photo import photo_page
    from knobel.render.page import check_page

    language = check_page(path, lang, force=force)
    write_file(path, photo_page(reading, language), force=force)
