"""Sorts scraps into tiers, within which none touches another and so order cannot show."""

from __future__ import annotations

import numpy as np

from offcut.paint.placed import Placed
from offcut.paint.ragged import Ints, counting

ROUNDS = 5
"""Scraps piled deeper than this get a tier each."""
MOST_NEIGHBOURS = 24
"""On average. In a denser crowd every scrap gets a tier of its own."""
_SIDE = 254
"""Cells along a side of the grid at most, which keeps their numbers within 16 bits."""


def _touching(scraps: Placed) -> tuple[Ints, Ints] | None:
    """The lower and upper scrap of each pair whose circles meet, or None if there are too many."""
    x, y, radius = scraps.x - scraps.x.min(), scraps.y - scraps.y.min(), scraps.reach - 1.5
    side = max(2 * radius.max(), x.max() / _SIDE, y.max() / _SIDE)
    cell = (y / side).astype(np.int32) * (_SIDE + 2) + (x / side).astype(np.int32)
    order = cell.astype(np.uint16).argsort(kind="stable").astype(np.int32)
    cell = cell.take(order)
    # Each looks at the rest of its own cell and the next, and at the three cells below.
    own = np.arange(len(cell), dtype=np.int32)
    first = np.concatenate([own + 1, cell.searchsorted(cell + _SIDE + 1)]).astype(np.int32)
    end = cell.searchsorted(np.concatenate([cell + 2, cell + _SIDE + 4])).astype(np.int32)
    count = end - first
    if count.sum(dtype=np.int64) > MOST_NEIGHBOURS * len(cell):
        return None
    one, other = np.concatenate([order, order]).repeat(count), order.take(counting(first, count))
    across, down = x[one] - x[other], y[one] - y[other]
    meet = across * across + down * down < (radius[one] + radius[other]) ** 2
    return np.minimum(one, other)[meet], np.maximum(one, other)[meet]


def tiers(scraps: Placed) -> Ints:
    """Each scrap's tier, which is higher than that of any scrap that it lies on."""
    alone = np.arange(ROUNDS, ROUNDS + len(scraps.x), dtype=np.int32)
    pairs = _touching(scraps)
    if pairs is None:
        return alone
    lower, upper = pairs
    tier = np.zeros_like(alone)
    for level in range(1, ROUNDS):
        tier[upper] = level
        raised = tier[lower] == level
        lower, upper = lower[raised], upper[raised]
    tier[upper] = alone[upper]
    return tier
