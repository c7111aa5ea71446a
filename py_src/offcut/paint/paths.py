"""Turns scraps into few canvas calls, as a call from Python costs more than a scrap's fill.

Scraps of one colour and tier become one SVG path, spelt by looking numbers up four bytes at a
time. Pictures, and outlines with too many corners for that to pay, are posed one by one.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from offcut.frame.scraps import Shape
from offcut.paint.placed import Placed
from offcut.paint.ragged import Floats
from offcut.paint.tiers import tiers

UNITS = 8
"""Path units to a device pixel."""
MARGIN = 128
"""Device pixels added to a path's places, so that none is negative."""
MOST_CORNERS = 24
SKETCH_REACH, SPELT_REACH = 22, 62
"""Device pixels from its centre up to which a scrap is sketched, and is spelt at all."""
SCRAPS_AT_ONCE = 8192

Matrix = list[float]
Step = tuple[str, str | int, Matrix | None]
"""A CSS colour; and either path data, or a shape's index and the matrix that poses it."""


class _Type(NamedTuple):
    """Four-byte pieces of path data."""

    step: NDArray[np.uint32]
    """-999 to +999. The sign parts it from the number before."""
    digits: NDArray[np.uint32]
    """000 to 999, after a NUL byte."""


@functools.cache
def _type() -> _Type:
    steps = "".join(f"{number:+}".ljust(4, "\0") for number in range(-999, 1000))
    digits = "".join(f"\0{number:03}" for number in range(1000))
    return _Type(*(np.frombuffer(text.encode(), np.uint32) for text in (steps, digits)))


def _spelt(scraps: Placed, matrix: Floats, outline: Floats) -> NDArray[np.uint32]:
    """(scraps, words): a move to the first corner, then a relative line to each of the others."""
    step, digits = _type()
    a, b, c, d = matrix[:4] * UNITS
    across, down = outline[:, :1], outline[:, 1:]
    x = np.rint(across * a + down * c + (scraps.x + MARGIN) * UNITS).astype(np.int32)
    y = np.rint(across * b + down * d + (scraps.y + MARGIN) * UNITS).astype(np.int32)
    words = np.empty((2 * len(outline) + 3, len(a)), np.uint32)
    for row, place, sign in ((0, x[0], "M"), (2, y[0], " ")):
        words[row] = digits.take(place // 1000, mode="clip") + ord(sign)
        words[row + 1] = digits.take(place % 1000)
    words[4] = ord("l")
    words[5::2] = step.take(x[1:] - x[:-1] + 999)
    words[6::2] = step.take(y[1:] - y[:-1] + 999)
    return words.T


def _matrices(scraps: Placed) -> Floats:
    """(6, scraps), in setTransform's order."""
    angle = scraps.turns * np.float32(math.tau)
    cos, sin, width, height = np.cos(angle), np.sin(angle), scraps.width, scraps.height
    return np.stack([cos * width, sin * width, -sin * height, cos * height, scraps.x, scraps.y])


def _outlines(shape: Shape) -> Iterator[tuple[int, Floats]]:
    """The outlines worth spelling, each with the reach that it serves, the smallest first."""
    if shape.picture is None:
        for reach, outline in ((SKETCH_REACH, shape.sketch), (SPELT_REACH, shape.outline)):
            if outline is not None and 0 < len(outline) <= MOST_CORNERS:
                yield reach, outline


def posed_share(scraps: Placed, shapes: Sequence[Shape]) -> float:
    """About what share of the scraps would be posed one by one."""
    some = slice(None, None, 1 + len(scraps.x) // 64)
    limits = np.array([max([0, *(reach for reach, _ in _outlines(shape))]) for shape in shapes])
    posed = scraps.reach[some] >= limits[scraps.shape[some]]
    return int(np.count_nonzero(posed)) / len(posed)


def steps(scraps: Placed, shapes: Sequence[Shape]) -> Iterator[Step]:
    """What to fill, from back to front."""
    for start in range(0, len(scraps.x), SCRAPS_AT_ONCE):
        yield from _steps(scraps.only(slice(start, start + SCRAPS_AT_ONCE)), shapes)


def _steps(scraps: Placed, shapes: Sequence[Shape]) -> Iterator[Step]:
    # With 32 steps of alpha, which look as smooth as 256, fading scraps can share a path.
    color = scraps.color & 0xF8FFFFFF | scraps.color >> 29 << 24
    tier = tiers(scraps)
    scramble = (color * np.uint32(0x9E3779B1) >> 16).astype(np.uint16)  # sorts equal ones together
    order = np.lexsort([scramble, tier.astype(np.uint16)])
    scraps, color, tier = scraps.only(order), color[order], tier[order]
    matrix = _matrices(scraps)

    posed = np.ones(len(color), bool)
    spelt = []
    for index in np.flatnonzero(np.bincount(scraps.shape)).tolist():
        for reach, outline in _outlines(shapes[index]):
            which = np.flatnonzero(posed & (scraps.shape == index) & (scraps.reach < reach))
            if len(which):
                spelt.append((which, _spelt(scraps.only(which), matrix[:, which], outline)))
                posed[which] = False

    # A line of text for each step. Its scraps' rows are padded with NUL bytes, which are dropped.
    ends = np.ones(len(color), bool)
    ends[:-1] = (color[1:] != color[:-1]) | (tier[1:] != tier[:-1]) | posed[1:] | posed[:-1]
    text = np.zeros((len(color), 1 + max([0, *(words.shape[1] for _, words in spelt)])), np.uint32)
    for which, words in spelt:
        text[which, : words.shape[1]] = words
    text[ends, -1] = ord("\n")
    lines = text.tobytes().translate(None, b"\0").decode().splitlines()
    colors = color[ends].tobytes().hex(" ", 4).split()
    poses = zip(scraps.shape[posed].tolist(), matrix.T[posed].tolist(), strict=True)
    for css, line in zip(colors, lines, strict=True):
        yield ("#" + css, line, None) if line else ("#" + css, *next(poses))
