"""Outlines: the built-in ones, and how any rings of corners become one."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from offcut.art import svg
from offcut.frame.scraps import Shape

TOLERANCE = 0.004
"""How far a simplified outline may stray, as a share of its size: 0.4 px on a 100 px scrap."""
SKETCH_TOLERANCE = 0.015
MOST_CORNERS = 1024

BUILT_IN = {
    "rectangle": "M0 0H10V7H0Z",
    "square": "M0 0H1V1H0Z",
    "dot": "M1 0A1 1 0 0 1 -1 0A1 1 0 0 1 1 0Z",
    "ribbon": "M0 0H6V1H0Z",
    "star": "M0 -100L28 -39 95 -31 46 15 59 81 0 48 -59 81 -46 15 -95 -31 -28 -39Z",
    "heart": "M0 -5C-3 -12 -11 -10 -11 -3C-11 3 -4 7 0 11C4 7 11 3 11 -3C11 -10 3 -12 0 -5Z",
}


def _simplified(ring: NDArray[np.complex128], tolerance: float) -> NDArray[np.complex128]:
    """A closed ring without the corners that do not show (Ramer-Douglas-Peucker)."""
    kept, spans = [0, len(ring) - 1], [(0, len(ring) - 1)]
    while spans:
        first, last = spans.pop()
        if last - first < 2:
            continue
        offsets, chord = ring[first:last] - ring[first], ring[last] - ring[first]
        strays = abs((offsets / chord).imag * abs(chord) if abs(chord) > 1e-9 else offsets)
        if strays.max() > tolerance:
            kept.append(corner := first + int(strays.argmax()))
            spans += [(first, corner), (corner, last)]
    return ring[sorted(kept)]


def _joined(closed: list[NDArray[np.complex128]], tolerance: float) -> NDArray[np.float32]:
    """One polygon that visits every ring and goes back the way it came, enclosing nothing more."""
    there = [_simplified(ring, tolerance) for ring in closed]
    corners = np.concatenate(there + [ring[:1] for ring in there[-2::-1]])[:-1]
    return np.stack([corners.real, corners.imag], axis=1).astype(np.float32)


def from_rings(rings: Sequence[Sequence[complex]]) -> Shape:
    """The shape that rings enclose, scaled to its bounds."""
    everything = np.array([corner for ring in rings for corner in ring] or [0j])
    low = complex(everything.real.min(), everything.imag.min())
    size = complex(everything.real.max(), everything.imag.max()) - low
    if min(size.real, size.imag) <= 1e-4 * abs(size):
        raise ValueError("it encloses no area")
    closed = []
    for ring in rings:
        centred = np.array([*ring, ring[0]]) - low - size / 2
        closed.append(centred.real / size.real + 1j * centred.imag / size.imag)
    outline = _joined(closed, TOLERANCE)
    if len(outline) < 3:
        raise ValueError("it encloses no area")
    if len(outline) > MOST_CORNERS:
        raise ValueError(f"it needs more than {MOST_CORNERS:,} corners")
    sketch = _joined(closed, SKETCH_TOLERANCE)
    return Shape(outline, aspect=size.real / size.imag, keeps_aspect=True, sketch=sketch)


@functools.lru_cache(maxsize=256)
def from_path(data: str) -> Shape:
    return from_rings(svg.rings(data))


@functools.cache
def built_in(name: str) -> Shape:
    return dataclasses.replace(from_path(BUILT_IN[name]), keeps_aspect=name != "rectangle")
