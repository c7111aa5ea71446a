"""Finds where a word's dots belong in a picture of its text or image."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from offcut.color import pack, spread
from offcut.pictures import Picture

SOLID = 140
"""A pixel is part of the word if its alpha is above this."""
KEY = "#ff00ff"
"""Text is set in this colour. Any other in its picture belongs to an emoji, and is kept."""
OPAQUE = np.uint32(0xFF000000)
MOST_CELLS = 6_000_000
"""Bounds the grid of a thin word on a vast stage."""

PLAIN_SHARE = 0.7
"""This much of a picture's rim must be one colour for that to count as its background."""
NOISE, UNEVEN = 20, 48
"""How far a channel may stray from the background: in any file, and in a photo of paper."""
FRINGE = 4
"""Pixels over which a subject's edge blends into its background."""

Bytes = NDArray[np.uint8]


class Targets(NamedTuple):
    x: NDArray[np.float32]
    y: NDArray[np.float32]
    color: NDArray[np.uint32]
    """The picture's own colour, or 0 where the gradient applies."""
    gap: float


@dataclass(frozen=True, eq=False)
class Stencil:
    """A picture with its subject marked. Both arrays are (height, width)."""

    inked: NDArray[np.bool_]
    colors: NDArray[np.uint32]
    lettered: bool

    @classmethod
    def of_text(cls, picture: Picture) -> Stencil:
        return cls(picture[..., 3] > SOLID, _words(picture), lettered=True)

    @classmethod
    def of_image(cls, picture: Picture) -> Stencil:
        """The image's subject, cropped to its bounds."""
        inked, colors = _subject(picture)
        if not inked.any():
            raise ValueError("the image has nothing to draw: all of it is transparent")
        rows, columns = (np.flatnonzero(inked.any(axis=axis)) for axis in (1, 0))
        crop = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        return cls(inked[crop].copy(), colors[crop].copy(), lettered=False)

    @cached_property
    def area(self) -> int:
        return int(np.count_nonzero(self.inked))

    @cached_property
    def stroke(self) -> float:
        """The typical thickness of a line in pixels: twice the area over the outline."""
        inked = np.pad(self.inked, 1)
        crossings = (inked[1:] != inked[:-1], inked[:, 1:] != inked[:, :-1])
        return 2 * self.area / max(1, sum(int(np.count_nonzero(edges)) for edges in crossings))

    def fit(self, width: float, height: float) -> float:
        """The px to a pixel at which the whole picture just fits a box."""
        rows, columns = self.inked.shape
        return float(min(width / columns, height / rows))

    def sample(
        self, centre: tuple[float, float], scale: float, gap: float, limit: int, ratio: float
    ) -> Targets:
        """One target every `gap` px, or as much wider as keeps them within `limit`.

        The picture lies around `centre`, at `scale` px to a pixel.
        """
        if not (self.area and scale):
            nowhere = np.zeros(0, np.float32)
            return Targets(nowhere, nowhere, np.zeros(0, np.uint32), gap)
        finest = scale * math.sqrt(max(self.area / limit, self.inked.size / MOST_CELLS))
        wanted, gap = gap, max(gap, finest)
        while True:
            if gap > wanted and gap * ratio > 3:  # whole device pixels leave no moiré
                gap = math.ceil(gap * ratio - 1e-6) / ratio
            xs, columns = _grid(centre[0], self.inked.shape[1], scale, gap)
            ys, rows = _grid(centre[1], self.inked.shape[0], scale, gap)
            hits = self.inked.take(rows, axis=0).take(columns, axis=1)
            if np.count_nonzero(hits) <= limit:
                break
            gap *= 1.005
        column, row = np.nonzero(hits.T)  # from left to right, which pushing relies on for speed
        pixel = rows.take(row) * self.inked.shape[1] + columns.take(column)
        color = self.colors.take(pixel) | OPAQUE
        if self.lettered:
            color[color == pack([KEY])[0]] = 0
        return Targets(xs.take(column), ys.take(row), color, gap)


def gradient(colors: Sequence[str], x: NDArray[np.float32]) -> NDArray[np.uint32]:
    """The colours spread evenly from the leftmost x to the rightmost."""
    if not len(x):
        return np.zeros(0, np.uint32)
    ramp = spread(pack(colors), 1024)
    left, right = float(x.min()), float(x.max())
    return ramp.take(((x - left) * (1023 / max(right - left, 1e-3)) + 0.5).astype(np.intp))


def _words(picture: Picture) -> NDArray[np.uint32]:
    return np.ascontiguousarray(picture).view(np.uint32)[..., 0]


def _grid(
    centre: float, pixels: int, scale: float, gap: float
) -> tuple[NDArray[np.float32], NDArray[np.intp]]:
    """Along one axis: the middles of the stage's cells that the picture covers, and its pixels
    there. Cells count from the stage's edge, so that they line up with the screen's pixels."""
    start = centre - pixels * scale / 2
    first, last = (math.ceil(edge / gap - 0.5) for edge in (start, start + pixels * scale))
    places = (np.arange(first, last) + 0.5) * gap
    return places.astype(np.float32), ((places - start) / scale).astype(np.intp).clip(0, pixels - 1)


def _subject(picture: Picture) -> tuple[NDArray[np.bool_], NDArray[np.uint32]]:
    """What is opaque or, if the rim is, what is not plain background; and its colours."""
    alpha = picture[..., 3]
    solid, colors = alpha > SOLID * int(alpha.max()) // 255, _words(picture)
    if min(solid.shape) < 8:
        return solid, colors
    # One pixel in, because scaling can leave the outermost ones translucent.
    rim = np.concatenate([picture[1, 1:-1], picture[-2, 1:-1], picture[1:-1, 1], picture[1:-1, -2]])
    if rim[:, 3].min() <= SOLID:
        return solid, colors
    background = np.sort(rim, axis=0)[len(rim) // 2]
    stray = int(np.sort(_contrast(rim, background))[int(len(rim) * PLAIN_SHARE)])
    if stray > UNEVEN / 2:
        return solid, colors
    tolerance = min(NOISE + 2 * stray, UNEVEN)
    contrast = _contrast(picture, background)
    # Where the subject blends into the background, cut half way and take the purest colour near.
    fringe = _nearby(contrast, np.minimum) <= tolerance
    purest = _nearby(contrast.astype(np.uint32) << 24 | colors & ~OPAQUE, np.maximum)
    blended = fringe & (contrast < purest >> 25)
    # A JPEG leaves faint, narrow ripples some way out from a strong edge.
    ripple = _nearby(fringe, np.maximum) & (contrast < contrast.max() // 4)
    subject = solid & (contrast > tolerance) & ~blended & ~ripple
    return (subject, np.where(fringe, purest, colors)) if subject.any() else (solid, colors)


def _contrast(pixels: Bytes, background: Bytes) -> Bytes:
    """Each pixel's largest difference from the background in red, green or blue."""
    contrast = np.zeros(pixels.shape[:-1], np.uint8)
    for channel in range(3):
        values, plain = pixels[..., channel].copy(), background[channel]
        np.maximum(contrast, np.maximum(values, plain) - np.minimum(values, plain), out=contrast)
    return contrast


def _nearby(values: NDArray[Any], choose: Callable[..., object]) -> NDArray[Any]:
    """The least or the greatest of each pixel and the four that are FRINGE away."""
    result = values.copy()
    for seen, source in ((result, values), (result.T, values.T)):
        choose(seen[FRINGE:], source[:-FRINGE], out=seen[FRINGE:])
        choose(seen[:-FRINGE], source[FRINGE:], out=seen[:-FRINGE])
    return result
