"""Recognising cards that are not square, so that the user is not told to take another photo.

Triangles and hexagons show in the angles between the segments of a line segment detector (LSD).
Tabs and sockets show as breaks in the middle of the sides of squares that were detected.
"""

import cv2
import numpy as np

from knobel.engine.vision.edge_distances import edge_views, to_lab
from knobel.engine.vision.geometry import Array, as_complex, rectified, resized

_IMAGE_SIDE = 480  # The photo is scaled to the area of a square of this many pixels.
_MIN_SEGMENT = 16  # Pixels.
_MAX_SEGMENTS = 600  # Only the longest are compared.
_MAX_LENGTH_RATIO = 3  # Between the pieces of two sides, which the artwork may interrupt.
_MAX_CORNER_GAP = 0.25  # Between the ends of two segments, as a share of the shorter one.
_ANGLE_TOLERANCE = 10  # Degrees.
_MIN_CORNERS = 15  # Of 60 or 120 degrees, on the whole photo.
_MIN_OBLIQUE_PER_RIGHT_ANGLE = 2

# A card is cut out with a margin, and colours are compared across its sides.
_SIDE, _MARGIN = 48, 8  # Pixels.
_OUTSIDE, _INSIDE = _MARGIN - 3, _MARGIN + 2  # The rows just above and below the card's top side.
_MIDDLE = _MARGIN + np.r_[20:28]  # The columns where a tab or socket would be.
_ENDS = _MARGIN + np.r_[4:12, 36:44]  # The columns near both corners, where the side is straight.
_MIN_CONTRAST = 10  # In CIELAB. With less, a side may simply touch the next card.
_MIN_SHARE_FACING_TABLE = 0.7
_MIN_TAB_SHARE = 0.25  # Of all sides, and likewise for sockets.


def shows_triangles_or_hexagons(image: Array) -> bool:
    """Whether straight lines meet at 60 or 120 degrees much more often than at 90."""
    angles = _corner_angles(_line_segments(image))
    oblique = np.count_nonzero(abs(angles - 60) < _ANGLE_TOLERANCE)
    right = np.count_nonzero(angles > 90 - _ANGLE_TOLERANCE)
    return bool(oblique >= _MIN_CORNERS and oblique >= _MIN_OBLIQUE_PER_RIGHT_ANGLE * right)


def have_tabs(image: Array, quads: Array) -> bool:
    """Whether, in the middle of their sides, these squares stick out or let the table in."""
    centres = quads.mean(axis=1, keepdims=True)
    view_side = _SIDE + 2 * _MARGIN
    widened = centres + (quads - centres) * view_side / _SIDE
    views = np.array(edge_views([to_lab(rectified(image, quad, view_side)) for quad in widened]))
    # `views` is indexed by edge, row, column and colour channel, with each edge turned to the top.
    outside, inside = views[:, _OUTSIDE], views[:, _INSIDE]
    table = np.median(outside[:, _ENDS], axis=(0, 1))
    card_contrast = _colour_distance(inside[:, _ENDS], outside[:, _ENDS])
    faces_table = _colour_distance(outside[:, _ENDS], table) < card_contrast
    faces_table &= card_contrast > _MIN_CONTRAST

    # Artwork in the table's colour looks like a socket too, but it never sticks out like a tab.
    beside = np.median(outside[:, _ENDS], axis=1, keepdims=True)
    is_socket = _colour_distance(inside[:, _MIDDLE], beside) < card_contrast / 2
    is_tab = _colour_distance(outside[:, _MIDDLE], beside) > card_contrast / 2
    rarer_share = min(np.mean(faces_table & is_socket), np.mean(faces_table & is_tab))
    return bool(faces_table.mean() > _MIN_SHARE_FACING_TABLE and rarer_share > _MIN_TAB_SHARE)


def _colour_distance(strips: Array, others: Array) -> Array:
    """The median distance along each strip of pixels."""
    return np.asarray(np.median(np.linalg.norm(strips - others, axis=-1), axis=1))


def _line_segments(image: Array) -> Array:
    """Both ends of each long segment, as complex numbers."""
    small, _ = resized(image, _IMAGE_SIDE / np.sqrt(image[..., 0].size))
    detector = cv2.createLineSegmentDetector()
    # A card may differ from the table in only one of the colours.
    found = [detector.detect(channel)[0] for channel in cv2.split(small)]
    ends = [as_complex(np.reshape(lines, (-1, 2, 2))) for lines in found if lines is not None]
    segments = np.concatenate([np.zeros((0, 2)), *ends])
    lengths = abs(segments[:, 1] - segments[:, 0])
    longest = np.argsort(-lengths)[:_MAX_SEGMENTS]
    return np.asarray(segments[longest[lengths[longest] > _MIN_SEGMENT]])


def _corner_angles(segments: Array) -> Array:
    """The angle, from 0 to 90 degrees, wherever two segments of similar length end together."""
    vectors = segments[:, 1] - segments[:, 0]
    first, second = np.triu_indices(len(segments), 1)
    shorter, longer = np.sort(abs(vectors[np.array([first, second])]), axis=0)
    gaps = abs(segments[first, :, None] - segments[second, None, :]).min(axis=(1, 2))
    is_corner = (gaps < _MAX_CORNER_GAP * shorter) & (longer < _MAX_LENGTH_RATIO * shorter)
    angles = abs(np.angle(vectors[first] / vectors[second], deg=True))[is_corner]
    return np.asarray(np.minimum(angles, 180 - angles))
