"""Runs of differing lengths, laid end to end in one array."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Floats = NDArray[np.float32]


def starts(lengths: Ints) -> Ints:
    """Where each run begins."""
    ends: Ints = lengths.cumsum(dtype=np.int32)
    return ends - lengths


def counting(firsts: Ints, lengths: Ints) -> Ints:
    """Each run counts up from its own first number.

    >>> counting(np.array([10, 0]), np.array([2, 3])).tolist()
    [10, 11, 0, 1, 2]
    """
    numbers = (firsts - starts(lengths)).repeat(lengths)
    numbers += np.arange(len(numbers), dtype=np.int32)
    return numbers
