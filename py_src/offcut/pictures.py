"""Requests for the pictures that only a host can make: set text and decoded images."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
"""(height, width, 4): RGBA with straight alpha."""


@dataclass(frozen=True)
class Lettering:
    """Centred lines of text, one font size apart, shrunk until the widest fits `width`.

    The picture's centre is the centre of the block, and it is large enough to clip no glyph.
    """

    text: str
    font: str
    """A CSS font-family list."""
    weight: int
    size: float
    width: float
    color: str


@dataclass(frozen=True)
class Photo:
    """A PNG, JPEG, WebP or SVG image, upright and scaled to fit a box of pixels."""

    source: str
    width: int
    height: int
