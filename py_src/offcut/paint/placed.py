"""The scraps of a layer that show, cleaned up and measured in device pixels."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from offcut.frame.scraps import Scraps, Shape
from offcut.paint.ragged import Floats, Ints

LARGEST = 1e6
"""Device pixels. A scrap that is larger than this is a mistake, and is left out."""


class Placed(NamedTuple):
    """Every value is finite, and every scrap may touch the canvas."""

    x: Floats
    y: Floats
    turns: Floats
    """The angle, 0 to 1."""
    width: Floats
    """Never negative."""
    height: Floats
    reach: Floats
    """From the centre to the farthest pixel that the scrap can touch."""
    color: NDArray[np.uint32]
    """Its alpha includes the scrap's opacity. A picture's red, green and blue are 0."""
    shape: Ints

    @property
    def ink(self) -> float:
        """About how many pixels the scraps touch, counting a pixel once for each."""
        some = slice(None, None, 1 + len(self.x) // 512)
        areas = (self.width[some] + 1.5) * (abs(self.height[some]) + 1.5)
        return float(areas.sum()) * len(self.x) / len(areas)

    def only(self, which: slice | NDArray[np.intp] | NDArray[np.bool_]) -> Placed:
        return Placed._make(column[which] for column in self)


def place(layer: Scraps, size: tuple[int, int], ratio: float) -> Placed:
    """What shows of a layer on a canvas of `size` device pixels."""
    with np.errstate(all="ignore"):
        lengths = layer.x, layer.y, layer.width, layer.height
        x, y, width, height = (np.asarray(column, np.float32) for column in lengths)
        if ratio != 1:
            x, y, width, height = x * ratio, y * ratio, width * ratio, height * ratio
        turns = np.multiply(layer.angle, 1 / 360, dtype=np.float32)
        backwards = width < 0
        if np.count_nonzero(backwards):  # the same as flipping it and turning it half round
            width, height = abs(width), np.where(backwards, -height, height)
            turns += backwards * np.float32(0.5)
        turns -= np.floor(turns)
        reach: Floats = np.sqrt(width * width + height * height, dtype=np.float32)
        reach *= 0.5
        reach += 2

        shape = np.asarray(layer.shape, np.int32)
        color = np.array(layer.color, np.uint32)
        if any(look.picture is not None for look in layer.shapes):
            color[is_picture(layer.shapes).take(shape, mode="clip")] = 0xFF000000
        alpha = color.view(np.uint8)[3::4]
        strength = alpha * np.minimum(layer.opacity, 1, dtype=np.float32) + 0.5
        alpha[:] = strength

        # NaN fails every one of these tests.
        shows = (strength >= 1) & (turns >= 0) & (reach < LARGEST)
        shows &= abs(x - size[0] / 2) - reach < size[0] / 2
        shows &= abs(y - size[1] / 2) - reach < size[1] / 2
    shows &= shape.view(np.uint32) < len(layer.shapes)
    placed = Placed(x, y, turns, width, height, reach, color, shape)
    return placed if np.count_nonzero(shows) == len(shows) else placed.only(shows)


def is_picture(shapes: Sequence[Shape]) -> NDArray[np.bool_]:
    return np.array([shape.picture is not None for shape in shapes])


def bounds(scraps: Placed, size: tuple[int, int]) -> tuple[int, int, int, int]:
    """The left, top, right and bottom of the part of the canvas that the scraps can touch."""
    reach = float(scraps.reach.max())
    left, top = (max(0, int(along.min() - reach)) for along in (scraps.x, scraps.y))
    right = min(size[0], int(scraps.x.max() + reach) + 1)
    bottom = min(size[1], int(scraps.y.max() + reach) + 1)
    # A browser has less to do when the whole canvas is replaced than when nearly all of it is.
    nearly_all = (right - left) * (bottom - top) > 0.85 * size[0] * size[1]
    return (0, 0, *size) if nearly_all else (left, top, right, bottom)
