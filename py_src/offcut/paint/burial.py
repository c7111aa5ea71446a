"""Leaves out the scraps that lie too deep in a fresh burst to be seen."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from offcut.paint.placed import Placed

FEWEST = 3000
"""Among fewer scraps than this, looking for buried ones costs more than painting them."""
LAYERS = 9
"""Scattered paper this many sheets deep lets through under 1% of the light, stars included."""
_SIDE = 255
"""Cells along a side of the grid at most, which keeps their numbers within 16 bits."""


def unburied(scraps: Placed) -> Placed:
    """The scraps, less those under the topmost few in their cell of a grid."""
    count = len(scraps.x)
    if count < FEWEST:
        return scraps
    sample = scraps.only(slice(None, None, count // 300))
    left, top = scraps.x.min(), scraps.y.min()
    usual = float(sample.reach.mean())
    side = max(usual, (scraps.x.max() - left) / _SIDE, (scraps.y.max() - top) / _SIDE)
    cover = float((sample.width * abs(sample.height) * (sample.color >> 24)).mean()) / 255
    enough = LAYERS * side * side / (cover + 1e-6)

    def cells(some: Placed) -> NDArray[np.uint16]:
        column, row = ((some.x - left) / side), ((some.y - top) / side)
        return np.asarray(row.astype(np.uint16) << 8 | column.astype(np.uint16), np.uint16)

    # How many others the average scrap shares its cell with, judged from the sample.
    seen = cells(sample)
    seen.sort(kind="stable")
    others = (seen.searchsorted(seen, "right") - seen.searchsorted(seen) - 1).mean()
    if others * count / len(seen) < enough:
        return scraps

    cell, kept = cells(scraps), int(enough) + 1
    order = cell.argsort(kind="stable")
    cell = cell.take(order)
    shows = np.ones(count, bool)
    shows[order[:-kept][cell[:-kept] == cell[kept:]]] = False
    shows |= scraps.reach > 2 * usual  # a large one sticks out from under the rest
    return scraps.only(shows)
