"""Turns scraps into a list of canvas calls: a colour, an opacity, a pose and a shape to fill."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import numpy as np

from offcut.frame.scraps import Shape
from offcut.paint.placed import Placed, is_picture
from offcut.paint.ragged import Floats, Ints

SKETCH_REACH = 22
"""Device pixels from its centre up to which a scrap's sketch will do for its outline."""
DETAILS = 256
"""Ways to draw one shape; see `details`."""


def matrices(scraps: Placed) -> list[Floats]:
    """The arguments of setTransform that put a unit square where each scrap is."""
    angle = scraps.turns * np.float32(math.tau)
    cos, sin, width, height = np.cos(angle), np.sin(angle), scraps.width, scraps.height
    return [cos * width, sin * width, -sin * height, cos * height, scraps.x, scraps.y]


def details(scraps: Placed, shapes: Sequence[Shape]) -> Ints:
    """How finely to draw each: 0 for a sketch, 1 for an outline, or a code for `picture_size`."""
    detail = (scraps.reach >= SKETCH_REACH).astype(np.int32)
    if any(shape.picture is not None for shape in shapes):
        across, down = (np.frexp(side)[1].clip(0, 15) for side in (scraps.width, scraps.height))
        np.copyto(detail, across << 4 | down, where=is_picture(shapes).take(scraps.shape))
    return detail


def picture_size(detail: int) -> tuple[int, int]:
    """The next powers of two above a scrap's width and height."""
    return 1 << (detail >> 4), 1 << (detail & 15)


def in_order(color: Ints, opacity: Ints, pose: Ints, fill: Ints) -> Ints:
    """Each scrap's calls in turn, less those that would set what is already set.

    >>> in_order(*np.array([[1, 1, 2], [5, 6, 6], [7, 8, 9], [0, 0, 0]])).tolist()
    [1, 5, 7, 0, 6, 8, 0, 2, 9, 0]
    """
    calls = np.array([color, opacity, pose, fill])
    needed = np.ones(calls.shape, bool)
    np.not_equal(calls[:2, 1:], calls[:2, :-1], out=needed[:2, 1:])
    return calls.T.compress(needed.T.ravel())


class Numbering:
    """A cache of numbers that is asked for a whole array of keys at once."""

    def __init__(self) -> None:
        self._keys = np.array([2**31 - 1], np.int32)  # so that every search lands on a key
        self._numbers = np.zeros(1, np.int32)

    def __len__(self) -> int:
        return len(self._keys) - 1

    def find(self, keys: Ints, make: Callable[[list[int]], Ints]) -> Ints:
        """`make` gives the numbers for keys that are new."""
        at = self._keys.searchsorted(keys)
        unknown = self._keys.take(at) != keys
        if np.count_nonzero(unknown):
            fresh = list(set(keys[unknown].tolist()))
            every = np.concatenate([self._keys, fresh], dtype=np.int32)
            order = every.argsort()
            self._numbers = np.concatenate([self._numbers, make(fresh)]).take(order)
            self._keys = every.take(order)
            at = self._keys.searchsorted(keys)
        return self._numbers.take(at)
