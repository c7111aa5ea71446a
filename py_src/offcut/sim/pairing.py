"""Pairs two clouds of points so that the paths between them are short, in linear time."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]


def pair(old_x: Floats, old_y: Floats, new_x: Floats, new_y: Floats) -> tuple[Rows, Rows]:
    """Rows of the old and of the new points, one pair for each point of the larger cloud.

    Each cloud is cut into upright strips that hold equal shares of it, and points pair off by
    strip and by height. The smaller cloud's rows repeat, evenly and next to each other.
    """
    count = max(len(old_x), len(new_x))
    strips = max(1, math.isqrt(min(len(old_x), len(new_x))) // 2)
    ranks = np.arange(count, dtype=np.float64) + 0.5
    old, new = (
        _by_strip(x, y, strips).take((ranks * (len(x) / count)).astype(np.intp))
        for x, y in ((old_x, old_y), (new_x, new_y))
    )
    return old, new


def repeats(rows: Rows) -> NDArray[np.bool_]:
    """Which of the rows from `pair` have come up before."""
    return np.concatenate([[False], rows[1:] == rows[:-1]])


def _by_strip(x: Floats, y: Floats, strips: int) -> Rows:
    """Rows ordered by strip, then from the top down, however they were ordered before."""
    untied = _order(x)
    downwards = untied.take(_order(y.take(untied)))
    rightwards = _order(x.take(downwards))
    strip = np.empty(len(x), np.uint16)
    strip[rightwards] = (np.arange(len(x)) + 0.5) * (strips / len(x))
    return downwards.take(strip.argsort(kind="stable"))


def _order(values: Floats) -> Rows:
    """A stable argsort, on 16-bit keys because NumPy sorts those by radix."""
    quarters = np.nan_to_num(values).clip(-100_000, 200_000) * 4
    quarters -= quarters.min()
    quarters *= min(1, 65_000 / max(1, float(quarters.max())))
    return np.argsort(quarters.astype(np.uint16), kind="stable")
