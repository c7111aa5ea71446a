"""Tumbling pieces of paper."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from offcut.pictures import Picture


@dataclass(frozen=True, eq=False)
class Shape:
    """A scrap's look, within the unit square centred on the origin."""

    outline: NDArray[np.float32] | None = None
    """(corners, 2), filled with the scrap's colour by the nonzero rule."""
    picture: Picture | None = None
    """Shown in its own colours."""
    aspect: float = 1.0
    """Its natural width over its height."""
    keeps_aspect: bool = False
    """Whether it would look wrong at any other aspect."""
    sketch: NDArray[np.float32] | None = None
    """The outline with fewer corners, for scraps too small to show the difference."""

    @property
    def extent(self) -> tuple[float, float]:
        """Its natural width and height, as shares of the longer of the two."""
        return min(1.0, self.aspect), min(1.0, 1 / self.aspect)


@dataclass(frozen=True)
class Scraps:
    """Each scrap is its shape scaled to `width` by `height`, turned, and centred on (x, y).

    Every array has one entry a scrap. Later scraps lie on top.
    """

    x: NDArray[np.float32]
    y: NDArray[np.float32]
    angle: NDArray[np.float32]
    width: NDArray[np.float32]
    height: NDArray[np.float32]
    """Foreshortened as the scrap flips, and negative while it shows its back."""
    color: NDArray[np.uint32]
    opacity: NDArray[np.float32]
    shape: NDArray[np.int32]
    """Indexes `shapes`."""
    shapes: Sequence[Shape]
