"""The example photo, and helpers for the tests of photos in `knobel serve`."""

from functools import cache

from knobel import monkey
from support import ROOT

PHOTO = ROOT / "examples" / "photo.jpg"
READ_PHOTO = monkey.read_photo


@cache
def truth():
    return READ_PHOTO(PHOTO)


@cache
def read_example(corrections=()):
    return READ_PHOTO(truth(), corrections=corrections) if corrections else truth()


def misread(monkeypatch, *mistakes):
    """Make the reader take any photo for the example, and begin with these wrong corrections."""
    first = tuple(monkey.PhotoCorrection(*mistake) for mistake in mistakes)
    monkeypatch.setattr(
        monkey, "read_photo", lambda *_, corrections, **__: read_example((*first, *corrections))
    )


def upload(page, file=PHOTO):
    with page.expect_file_chooser() as chooser:
        page.click("#do-choosePhoto")
    chooser.value.set_files(file)
    return page


def status(page):
    return page.locator(".status").first
