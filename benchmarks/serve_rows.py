"""Benchmarks one `knobel serve` while a school class all send it a photo at the same moment.

Each photo shows the example's cards in other places and turns, so each has its own solution.
"""

import io
import json
import os
import subprocess
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from random import Random
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from benchmarks.measuring import KNOBEL, amount, as_long, peak_megabytes, row
from benchmarks.photo_truth import LabelledCard, true_labels
from benchmarks.puzzles import HERE
from knobel import monkey

VISITORS = 40
_EXAMPLE = HERE.parent / "examples" / "photo.jpg"
_CAMERA_SIZE = (3700, 3250)  # 12 megapixels.
_SENSOR_NOISE = 16  # In grey levels. It makes the files as large as a phone's.


class _Photo(NamedTuple):
    jpeg: bytes
    cards: list[LabelledCard]  # With their corners as fractions of the photo's width.


class _Visit(NamedTuple):
    seconds: float
    has_own_solution: bool


def classroom() -> Iterator[str]:
    command = [str(KNOBEL), "serve", "--port", "0", "--no-browser"]
    # Start the server first, because it inherits this process's peak memory.
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            visit = partial(_visit, server.stdout.readline().decode().strip())
            example = monkey.read_photo(_EXAMPLE)
            first, second, *photos = (_shuffled(example, seed) for seed in range(2 + VISITORS))
            visit(first)  # This makes the server load its libraries.
            alone = visit(second)
            with ThreadPoolExecutor(VISITORS) as visitors:
                visits = list(visitors.map(visit, photos))
        finally:
            server.terminate()
        _, _, usage = os.wait4(server.pid, 0)

    served = sum(one.has_own_solution for one in visits)
    slowest = max(one.seconds for one in visits)
    size = f"12 megapixels, {len(first.jpeg) / 1e6:.1f} MB each"
    yield row("Simultaneous visitors who get their own solution", size, f"{served} of {VISITORS}")
    yield as_long("The slowest visitor's wait, against one visitor alone", slowest, alone.seconds)
    yield amount("The server's memory", "", peak_megabytes(usage), "MB")


def _shuffled(example: monkey.PhotoReading, seed: int) -> _Photo:
    """Paste each card of the example, turned at random, over another one."""
    random = Random(seed)
    with Image.open(_EXAMPLE) as file:
        original = np.asarray(file)
    height, width, _ = original.shape
    pixels = original.copy()
    cards = []
    shuffled = random.sample(example.cards, len(example.cards))
    for place, card in zip(example.cards, shuffled, strict=True):
        turns = random.randrange(4)
        source = np.roll(np.array(card.corners, np.float32), turns, axis=0)
        target = np.array(place.corners, np.float32)
        homography = cv2.getPerspectiveTransform(source, target)
        moved = cv2.warpPerspective(original, homography, (width, height))
        mask = np.zeros((height, width), np.uint8)
        cv2.fillConvexPoly(mask, target.round().astype(np.int32), 1)
        pixels[mask > 0] = moved[mask > 0]
        labels = np.roll([label.name for label in card.edges], turns)
        cards.append(LabelledCard((target / width).tolist(), labels.tolist()))
    return _Photo(_as_from_a_camera(pixels, seed), cards)


def _as_from_a_camera(pixels: NDArray[np.uint8], seed: int) -> bytes:
    large = cv2.resize(pixels, _CAMERA_SIZE)
    noise = np.random.default_rng(seed).integers(0, _SENSOR_NOISE, large.shape, np.uint8)
    file = io.BytesIO()
    Image.fromarray(cv2.add(large, np.asarray(noise))).save(file, "JPEG", quality=95)
    return file.getvalue()


def _visit(url: str, photo: _Photo) -> _Visit:
    """Make the requests that the page makes, from the first screen to the solution."""
    start = time.perf_counter()
    _request(url, "")
    stored = _result(url, "photos", photo.jpeg)
    path = f"photos/{stored['id']}"
    reading = _result(url, f"{path}/read", b"{}")
    _request(url, path)
    for corners in reading["corners"]:
        _request(url, f"{path}/card?{urlencode({'corners': json.dumps(corners)})}")
    seconds = time.perf_counter() - start

    outlines = np.array(reading["corners"]) / stored["width"]
    labels = true_labels(outlines.tolist(), photo.cards)
    return _Visit(seconds, bool(labels and reading["answer"] and _fits(reading["answer"], labels)))


def _fits(answer: Any, labels: Sequence[str]) -> bool:
    """Whether the answer's layout matches at every seam, given what the edges really show."""
    placed = answer["layouts"][0]["placed"]

    def label_at(cell: int, side: int) -> str:
        card: int = placed[cell]["card"]
        turns: int = placed[cell]["turns"]
        return labels[4 * card + (side - turns) % 4]

    for one_side, other_side in answer["board"]["seams"]:
        one, other = label_at(*one_side), label_at(*other_side)
        # Labels fit if they have the same letter and different signs, as in a+ and a-.
        if one == other or one[:-1] != other[:-1]:
            return False
    return True


def _request(url: str, path: str, body: bytes | None = None) -> bytes:
    address = urlsplit(url)
    with closing(HTTPConnection(address.netloc)) as connection:
        connection.request("GET" if body is None else "POST", address.path + path, body)
        response = connection.getresponse()
        content = response.read()
    if response.status != 200:
        raise RuntimeError(f"{path} was answered with {response.status}: {content[:200]!r}")
    return content


def _result(url: str, path: str, body: bytes) -> Any:
    """The result is on the last line, after those that report progress."""
    last = json.loads(_request(url, path, body).splitlines()[-1])
    if "error" in last:
        raise RuntimeError(f"{path} failed: {last['error']}")
    return last["result"]
