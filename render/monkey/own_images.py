"""Draws the user's own images on edges, in place of the stock figures.

Each drawing lies on the top edge of an upright card, and stays inside the triangle between that
edge and the card's centre. Points are complex numbers with y downwards, from the card's centre, so
the top edge is at y = -APOTHEM. A picture's head is the label that shows its upper half.
"""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from knobel.models.errors import InputError
from knobel.models.images import comparable
from knobel.models.monkey.card import Label
from knobel.models.words import quoted
from knobel.render.drawing import Bitmap, Group
from knobel.render.monkey.geometry import APOTHEM, Geometry

_MAX_HALF_HEIGHT = 36  # Leaves room for the card's number.


def picture_halves(
    files: Mapping[str, bytes], heads: Iterable[Label], geometry: Geometry
) -> dict[Label, Group]:
    """Cut each picture that has a file in two: the head gets the upper half, its partner the lower.

    `cat.png` is the picture for `cat+` and `cat-`, and also for `cat head` and `cat tail`.
    """
    from knobel.engine.images import prepare_image

    by_stem = {comparable(Path(name).stem): name for name in files}
    heads = list(heads)
    halves = {}
    for head in heads:
        name = next((by_stem[stem] for stem in _picture_names(head) if stem in by_stem), None)
        if name is None:
            continue
        image = prepare_image(name, files[name])
        # The largest box whose corners stay within the triangles on both sides of the seam.
        half_height = 0.95 / (image.aspect / (geometry.side / 2) + 1 / APOTHEM)
        size = 2 * min(half_height, _MAX_HALF_HEIGHT) * complex(image.aspect, 1)
        # The image is centred on the edge. The factor -1 turns its upper half onto the card.
        for label, factor in ((head.partner, 1), (head, -1)):
            clip = tuple(factor * (corner + APOTHEM * 1j) for corner in geometry.top_triangle)
            bitmap = Bitmap(image.data, image.media_type, -size / 2, size, clip)
            halves[label] = Group((bitmap,), -APOTHEM * 1j, factor)
    if heads and not halves:
        example = quoted(f"{_picture_names(heads[0])[0]}.png")
        raise InputError(f"no image is named after a picture of this puzzle, such as {example}.")
    return halves


def photographed_edges(
    photos: Mapping[str, bytes], labels: Iterable[Label], geometry: Geometry
) -> dict[Label, Group]:
    """Show each label as a photo of the upper half of a card that has this label on top."""
    from knobel.engine.images import prepare_image

    edges = {}
    for label in labels:
        if label.name in photos:
            image = prepare_image(label.name, photos[label.name])
            corner = geometry.corners[0]
            size = complex(geometry.side, APOTHEM)
            bitmap = Bitmap(image.data, image.media_type, corner, size, geometry.top_triangle)
            edges[label] = Group((bitmap,))
    return edges


def _picture_names(label: Label) -> list[str]:
    """Return what the picture may be called: what the names of its two halves have in common."""
    first, second = comparable(label.name), comparable(label.mate)
    shared_words = [word for word in re.findall(r"[^\W_]+", first) if _has_word(second, word)]
    # The labels RH and RT, for a red head and tail, give the name R.
    without_last_letter = first[:-1] if first[:-1] == second[:-1] else ""
    names = [" ".join(shared_words), without_last_letter.strip(), first]
    return [name for name in names if name]


def _has_word(text: str, word: str) -> bool:
    return word in re.findall(r"[^\W_]+", text)
