"""Seeded randomness, without the download that numpy.random would cost."""

from __future__ import annotations

import math
import random

import numpy as np
from numpy.typing import NDArray


class Chance(random.Random):
    """The standard generator, which can also fill arrays."""

    def array(self, *shape: int, low: float = 0.0, high: float = 1.0) -> NDArray[np.float32]:
        """Uniform values from `low` up to `high`.

        They fill row by row, so drawing (n, k) at once or in several parts gives the same rows.
        """
        words = np.frombuffer(self.randbytes(4 * math.prod(shape)), np.int32).reshape(shape)
        values = (words & 0xFFFFFF).astype(np.float32)  # 24 bits are exact in a float32
        values *= (high - low) / (1 << 24)
        values += low
        return values
