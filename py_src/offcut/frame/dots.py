"""Specks too small to have a shape or an angle."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Dots:
    """Dots of one size, centred on (x, y). A colour's alpha is that dot's opacity."""

    x: NDArray[np.float32]
    y: NDArray[np.float32]
    color: NDArray[np.uint32]
    size: float
