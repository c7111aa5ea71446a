"""Scraps that have landed. The floor is cut into strips, and each knows how deep its paper is."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from offcut.frame.scraps import Scraps, Shape
from offcut.sim.particles import Column, Particles

Rows = NDArray[np.intp]

STRIPS = 96
PACKING = 0.3
"""The area that a scrap adds to the heap, as a share of its width squared."""
TALLEST = 0.3
"""The share of the stage's height at which the heap stops growing."""
STEEPEST = 0.4
"""The slope on which a scrap can rest."""
SLIDE = 170
"""px/s."""
_REACH = 3
"""The strips to each side over which slope is measured."""
_SLUMP = np.array([1, 2, 3, 4, 3, 2, 1]) / 16
"""How a scrap's bulk is shared between strips."""


class Fallen(Particles):
    """`x` is a fraction of the stage and `y` is px above the floor, so both survive a resize."""

    angle = Column(np.float32)
    width = Column(np.float32)
    height = Column(np.float32)
    opacity = Column(np.float32)
    bulk = Column(np.float32)
    """px that the scrap adds to the depth of a strip."""
    color = Column(np.uint32)
    shape = Column(np.int32)


def _strip(across: NDArray[np.float32]) -> NDArray[np.intp]:
    return (across * STRIPS).clip(0, STRIPS - 1).astype(np.intp)


def _depths(across: NDArray[np.float32], bulk: NDArray[np.float32]) -> NDArray[np.float64]:
    """(STRIPS,): the depth that some scraps make."""
    dropped = np.bincount(_strip(across), bulk, STRIPS)
    margin = len(_SLUMP) // 2
    walled = np.concatenate([dropped[:margin][::-1], dropped, dropped[-margin:][::-1]])
    return np.convolve(walled, _SLUMP, "valid").astype(np.float64)


class Heap:
    def __init__(self) -> None:
        self.fallen = Fallen()
        self.limit = 0
        self.depth = np.zeros(STRIPS)
        """px."""

    def clear(self) -> None:
        self.fallen.clear()
        self.depth[:] = 0

    def catch(self, flying: Particles, able: NDArray[np.bool_], width: float, floor: float) -> Rows:
        """Return the rows of the `able` scraps that come to rest. On a steep side they slide."""
        near = able & (flying.y >= floor - self.depth.max()) & (flying.x >= 0) & (flying.x < width)
        rows = np.flatnonzero(near)
        strips = _strip(flying.x[rows] / width)
        touching = flying.y[rows] >= floor - self.depth[strips]
        rows, strips = rows[touching], strips[touching]
        left, right = (self.depth.take(strips + side, mode="clip") for side in (-_REACH, _REACH))
        steep = self.depth[strips] - np.minimum(left, right) > STEEPEST * _REACH * width / STRIPS
        sliding = rows[steep]
        flying.y[sliding] = floor - self.depth[strips[steep]]
        flying.vx[sliding] = np.where(left < right, -SLIDE, SLIDE)[steep]
        flying.vy[sliding] = SLIDE * STEEPEST
        return rows[~steep]

    def receive(self, scraps: Scraps, rows: Rows, width: float, floor: float) -> None:
        across, size, height = scraps.x[rows] / width, scraps.width[rows], scraps.height[rows]
        strips = _strip(across)
        bulk = size * size * (PACKING * STRIPS / width) * (self.depth[strips] < TALLEST * floor)
        before = self.depth
        self.depth = np.minimum(before + _depths(across, bulk), TALLEST * floor)
        # Scraps that land together fill the new layer from bottom to top.
        share = np.linspace(0, 1, len(rows), endpoint=False)
        self.fallen.add(
            len(rows),
            x=across,
            y=before[strips] + share * (self.depth - before)[strips] + size / 6,
            angle=scraps.angle[rows],
            width=size,
            height=np.copysign(np.maximum(np.abs(height), size / 3), height),  # none stays on edge
            opacity=scraps.opacity[rows],
            bulk=bulk,
            color=scraps.color[rows],
            shape=scraps.shape[rows],
        )
        self.trim(self.limit)

    def trim(self, limit: int) -> None:
        """Keep the newest `limit` scraps, from now on. The heap sinks onto the room left."""
        self.limit, fallen = limit, self.fallen
        excess = len(fallen) - limit
        if excess > 0:
            lost = _depths(fallen.x[:excess], fallen.bulk[:excess])
            fallen.trim(limit)
            fallen.y = np.maximum(fallen.y - lost[_strip(fallen.x)], 0)
            self.depth = np.maximum(self.depth - lost, 0)

    def draw(self, width: float, floor: float, shapes: Sequence[Shape]) -> Scraps:
        fallen = self.fallen
        return Scraps(
            x=fallen.x * np.float32(width),
            y=np.float32(floor) - fallen.y,
            angle=fallen.angle,
            width=fallen.width,
            height=fallen.height,
            color=fallen.color,
            opacity=fallen.opacity,
            shape=fallen.shape,
            shapes=shapes,
        )
