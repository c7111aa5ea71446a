"""Particles on springs, which pointers push away.

The motion is defined a tick (1/60 s) at a time: velocity gains the spring's and the pointers'
acceleration and loses a share to friction, and position follows. That rule is linear, so a
fractional power of its matrix covers any other length of frame exactly. The pointers' push is
worked out once a tick and held, so it too is the same at every refresh rate.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from offcut.sim.flight import TICKS
from offcut.sim.particles import Column, Particles

SLIVER = 0.04
"""Ticks. A display's timestamps wander by about this much, which is not worth another pass."""
BLOCK = 1 << 14
"""Particles moved at a time; this many stay in the processor's cache."""

Floats = NDArray[np.float32]


class Sprung(Particles):
    """Particles that each have a place to return to."""

    target_x = Column(np.float32)
    target_y = Column(np.float32)


class Feel(NamedTuple):
    spring: float
    """px/s² for each px from the target."""
    friction: float
    """1/s: speed falls by e^(-friction × time)."""
    radius: float
    push: float
    """px/s² at the pointer, falling to nothing at `radius`."""


class Shove(NamedTuple):
    """One pointer's acceleration of the particles near it."""

    rows: slice
    x: Floats
    y: Floats


def flow(feel: Feel, ticks: float) -> tuple[float, float, float, float]:
    """The matrix, row by row, that takes (offset in px, velocity in px/s) on by some ticks."""
    pull, kept = feel.spring / TICKS**2, math.exp(-feel.friction / TICKS)
    a, b, c, d = 1 - kept * pull, kept / TICKS, -kept * pull * TICKS, kept
    # Any power of a 2×2 matrix M is scale × M + shift × I, and the eigenvalues give both.
    half = (a + d) / 2
    spread = cmath.sqrt(half * half - kept) or 1e-8
    high, low = half + spread, half - spread
    ratio = (high**ticks - low**ticks) / (high - low)
    scale, shift = ratio.real, (high**ticks - ratio * high).real
    return scale * a + shift, scale * b, scale * c, scale * d + shift


class Springs:
    def __init__(self) -> None:
        self._shoves: list[Shove] = []
        self._count = 0
        self._due = 0.0
        """Ticks until the push is worked out again."""

    @property
    def pushing(self) -> bool:
        return bool(self._shoves)

    def forget(self) -> None:
        """The particles have been reordered, so the held push no longer fits them."""
        self._shoves, self._due = [], 0.0

    def step(
        self, particles: Sprung, dt: float, feel: Feel, pointers: Sequence[tuple[float, float]]
    ) -> None:
        left = dt * TICKS
        in_step = round(left) > 0 and abs(left - round(left)) < SLIVER
        if in_step or len(particles) != self._count:
            self._count = len(particles)
            self.forget()
        while left > 0:
            if self._due < SLIVER:
                shoves = (_shove(particles, feel, *pointer) for pointer in pointers)
                self._shoves = [shove for shove in shoves if shove]
                self._due = 1.0 if pointers else 0.0
            span = self._due if 0 < self._due < left - SLIVER else left
            self._move(particles, feel, span)
            left -= span
            self._due -= span

    def _move(self, particles: Sprung, feel: Feel, ticks: float) -> None:
        a, b, c, d = flow(feel, ticks)
        axes = (
            (particles.x, particles.vx, particles.target_x, [(s.rows, s.x) for s in self._shoves]),
            (particles.y, particles.vy, particles.target_y, [(s.rows, s.y) for s in self._shoves]),
        )
        for places, speeds, targets, pushes in axes:
            for start in range(0, len(places), BLOCK):
                block = slice(start, start + BLOCK)
                place, speed, target = places[block], speeds[block], targets[block]
                place -= target
                gained = place * c
                place *= a
                place += speed * b
                place += target
                speed *= d
                speed += gained
            # A steady push acts as if the target had moved by push / spring.
            for rows, push in pushes:
                places[rows] += push * ((1 - a) / feel.spring)
                speeds[rows] += push * (-c / feel.spring)


def _shove(particles: Sprung, feel: Feel, x: float, y: float) -> Shove | None:
    # A word's particles are in order from left to right, so those in reach are one short run.
    level = (particles.x > x - feel.radius) & (particles.x < x + feel.radius)
    marks = level.tobytes()
    rows = slice(marks.find(1), marks.rfind(1) + 1)
    across, down = particles.x[rows] - np.float32(x), particles.y[rows] - np.float32(y)
    squared = across * across
    squared += down * down
    inside = squared < feel.radius**2
    if not inside.any():
        return None
    squared += 1e-12  # keeps a particle that is exactly under the pointer finite
    strength = feel.push / np.sqrt(squared, out=squared)
    strength -= feel.push / feel.radius
    strength *= inside
    across *= strength
    down *= strength
    return Shove(rows, across, down)
