"""Finds users' image files by name, and states the limits on them. Nothing here decodes one."""

import os
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path

from knobel.models.errors import InputError
from knobel.models.files import PathLike, opened
from knobel.models.words import quoted

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg")
MAX_IMAGE_BYTES = 20_000_000
MAX_IMAGE_PIXELS = 50_000_000

# A folder, or the contents of image files by their names.
Images = PathLike | Mapping[str, bytes]


def image_files(images: Images | None) -> Mapping[str, bytes]:
    """Return the images by file name. A folder's files are read only when they are looked up."""
    if images is None:
        return {}
    return images if isinstance(images, Mapping) else _ImageFolder(images)


def is_image_name(name: str) -> bool:
    return Path(name).suffix.lower() in IMAGE_SUFFIXES


def comparable(name: str) -> str:
    """Return a file name in a form that ignores case, spacing, and how accents are encoded."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def check_image_bytes(name: str, size: int) -> None:
    if size > MAX_IMAGE_BYTES:
        raise InputError(
            f"the image {quoted(name)} is past the limit of {MAX_IMAGE_BYTES // 10**6} MB; "
            "save a smaller copy."
        )


class _ImageFolder(Mapping[str, bytes]):
    """The PNG and JPEG files directly in a folder. No name can lead to a file outside it."""

    def __init__(self, folder: PathLike) -> None:
        try:
            paths = sorted(Path(folder).iterdir())
        except OSError as error:
            problem = f"cannot read this folder of images ({error.strerror}); check its name."
            raise InputError(problem, source=os.fspath(folder)) from None
        self._paths = {
            path.name: path for path in paths if is_image_name(path.name) and path.is_file()
        }

    def __getitem__(self, name: str) -> bytes:
        with opened(self._paths[name]) as file:
            return file.read(MAX_IMAGE_BYTES + 1)

    def __contains__(self, name: object) -> bool:
        return name in self._paths

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)
