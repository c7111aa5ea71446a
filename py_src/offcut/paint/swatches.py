"""Shapes blurred by one pixel, so that a single look-up gives an anti-aliased pixel."""

from __future__ import annotations

import functools

import numpy as np
from numpy.typing import NDArray

from offcut.frame.scraps import Shape
from offcut.paint.ragged import Floats

FINENESS = 256
"""Samples along each side of a filled outline."""


def _filled(outline: Floats) -> Floats:
    """(FINENESS, FINENESS): 1 inside the outline by the nonzero rule, and 0 outside."""
    x, y = ((outline + 0.5) * FINENESS - 0.5).T
    next_x, next_y = np.roll(x, -1), np.roll(y, -1)
    lines = np.arange(FINENESS)[:, None]
    row, edge = np.nonzero((y <= lines) != (next_y <= lines))
    rise = (next_y - y)[edge]
    crossing = x[edge] + (row - y[edge]) / rise * (next_x - x)[edge]
    winding = np.zeros((FINENESS, FINENESS + 1), np.int32)
    column = np.ceil(crossing).clip(0, FINENESS).astype(np.intp)
    np.add.at(winding, (row, column), np.sign(rise).astype(np.int32))
    return np.asarray(winding.cumsum(axis=1, dtype=np.int32)[:, :-1] != 0, np.float32)


@functools.lru_cache(maxsize=16)
def _master(shape: Shape) -> Floats:
    """(height, width, planes): coverage 0 to 1, then a picture's premultiplied colour."""
    if shape.picture is not None:
        alpha = shape.picture[..., 3:] / np.float32(255)
        return np.concatenate([alpha, shape.picture[..., :3] * alpha], axis=2, dtype=np.float32)
    if shape.outline is None:
        return np.zeros((1, 1, 1), np.float32)
    return _filled(shape.outline)[..., None]


def symmetries(shape: Shape) -> tuple[bool, bool]:
    """Whether a shape looks the same mirrored top to bottom, and mirrored left to right."""
    if shape.picture is not None:
        return False, False
    ink = _master(shape) > 0
    slack = 0.01 * np.count_nonzero(ink)
    down, across = (np.count_nonzero(ink != np.flip(ink, axis)) <= slack for axis in (0, 1))
    return bool(down), bool(across)


def _running(image: Floats) -> Floats:
    """The sum of the rows above each boundary between rows."""
    sums = np.zeros((len(image) + 1, *image.shape[1:]), np.float32)
    image.cumsum(axis=0, out=sums[1:])
    return sums


def _upto(sums: Floats, places: NDArray[np.float64]) -> Floats:
    """Running sums at places between their rows."""
    above = np.minimum(places.astype(np.intp), len(sums) - 2)
    part = (places - above).astype(np.float32)[:, None, None]
    between: Floats = sums[above] + (sums[above + 1] - sums[above]) * part
    return between


def _straight(image: Floats) -> NDArray[np.uint8]:
    """Bytes: coverage, then colour that is no longer premultiplied."""
    coverage = image[..., :1]
    planes = np.concatenate([coverage * 255, image[..., 1:] / np.maximum(coverage, 1e-3)], axis=2)
    return np.asarray((planes + 0.5).clip(0, 255), np.uint8)


def _blurred(sums: Floats, pixels: float, density: int) -> Floats:
    """Shrink running sums to `pixels` tall, and average a pixel around `density` places in each.

    The first and last rows lie outside the blur, and so are clear.
    """
    rows = len(sums) - 1
    count = int((pixels + 1) * density) + 3
    places = (np.arange(count + density) - (count + density - 1) / 2) / density / pixels + 0.5
    upto = _upto(sums, (places * rows).clip(0, rows))
    return (upto[density:] - upto[:-density]) * np.float32(pixels / rows)


def density(shape: Shape, pixels: float) -> int:
    """Samples to a pixel. Hard edges need more than pictures do, and small shapes can afford it."""
    return 3 if shape.picture is not None else 8 if pixels < 40 else 4


@functools.lru_cache(maxsize=16)
def _narrowed(shape: Shape, width: float) -> Floats:
    """Running sums down a shape that is blurred across. Every height of a flip shares them."""
    across = _blurred(_running(_master(shape).swapaxes(0, 1)), width, density(shape, width))
    return _running(across.swapaxes(0, 1))


def swatch(shape: Shape, width: float, height: float) -> NDArray[np.uint8]:
    """(rows, columns, planes): coverage, then a picture's straight colour."""
    return _straight(_blurred(_narrowed(shape, width), height, density(shape, height)))


def shrunk(shape: Shape, width: int, height: int) -> NDArray[np.uint8]:
    """A picture averaged down to at most this many pixels: (rows, columns, 4), RGBA."""
    image = _master(shape)
    for pixels in (height, width):
        if pixels < len(image):
            places = np.linspace(0, len(image), pixels + 1)
            image = np.diff(_upto(_running(image), places), axis=0) * (pixels / len(image))
        image = image.swapaxes(0, 1)
    return np.ascontiguousarray(np.roll(_straight(image), -1, axis=2))
