"""The desk as a picture: posed toys, their shadows, dust, and toys on their way out."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from offcut.art.toys import MARKER, MOTE
from offcut.chance import Chance
from offcut.frame.figures import Figure, Figures, Shadows
from offcut.sim.bodies import FOOTING, Bodies
from offcut.sim.contacts import Numbers, Vectors

SHADOW_FLATNESS, SHADOW_OPACITY, SHADOW_FADE, SHADOW_SHRINK = 0.28, 0.30, 0.78, 0.45
SHADOW_HEIGHT = 420.0
"""px above the desk at which a shadow is at its faintest and smallest."""
WOBBLE, BREATH = 0.035, 0.018
"""How far a resting toy rocks, in radians, and how much it swells."""
VANISH = 0.28
"""Seconds."""
MOTES = 14
CROWD = 120
"""More toys than this share their shadows, which would pile up into a black bar."""


def places(bodies: Bodies) -> Vectors:
    """Where the bodies are at this moment, which lies between their last two steps."""
    now: Vectors = bodies["place"] + (bodies["last_place"] - bodies["place"]) * bodies.ahead
    return now


def pose(bodies: Bodies, art: Sequence[Figure], idle_time: float | None) -> Figures:
    """The toys over their shadows. With an `idle_time`, the resting ones are alive."""
    place, size = places(bodies), bodies["size"]
    angle = bodies["angle"] + (bodies["last_angle"] - bodies["angle"]) * bodies.ahead
    # With this, z + squash × conj(z) is z scaled by s along the axis and 2 - s across it.
    squash = bodies["squash"] * bodies["axis"] ** 2
    if idle_time is not None:
        resting = np.maximum(1 - bodies["airborne"] / FOOTING, 0)
        beat = idle_time * (1.9 + bodies["lean"]) + 40 * bodies["lean"]  # each has its own
        angle += resting * WOBBLE * np.sin(beat)
        squash += resting * BREATH * np.sin(1.3 * beat)
    turn = size * np.exp(1j * angle)
    across, down = turn * bodies["facing"], 1j * turn * bodies["roll"]
    across += squash * across.conj()
    down += squash * down.conj()

    # A toy that squashes or rocks on the desk keeps its feet on it.
    hull = bodies["hull"].T  # (corners, toys)
    feet = (hull.real * across.imag + hull.imag * down.imag).max(axis=0)
    height = np.maximum(bodies.floor - place.imag - bodies.extents()[3], 0)
    grounded = np.maximum(1 - height / (0.3 * bodies.size + 1), 0)
    y = place.imag + grounded * (bodies.floor - height - feet - place.imag)

    order = bodies["depth"].argsort()
    matrix = np.array([across.real, across.imag, down.real, down.imag, place.real, y]).T[order]
    shadows = cast(place.real, height, size, bodies.floor)
    if len(bodies) > CROWD:
        shadows = merged(shadows, bodies.size)
    return Figures([art[row] for row in order.tolist()], matrix, np.ones(len(order)), shadows)


def cast(x: Numbers, height: Numbers, size: Numbers, floor: float) -> Shadows:
    lift = np.minimum(height / SHADOW_HEIGHT, 1)
    radius = 0.9 * size * (1 - SHADOW_SHRINK * lift)
    opacity = SHADOW_OPACITY * (1 - SHADOW_FADE * lift)
    return Shadows(x, np.full(len(x), floor), radius, SHADOW_FLATNESS * radius, opacity)


def merged(shadows: Shadows, size: float) -> Shadows:
    """A row of shadows `size` apart, each as dark as those near it make it, within reason."""
    spot = np.maximum(shadows.x / max(size, 1), 0)
    left = spot.astype(np.intp)
    shares = np.concatenate([1 - (spot - left), spot - left]) * np.tile(shadows.opacity, 2)
    darkness = np.bincount(np.concatenate([left, left + 1]), shares)
    each = np.ones(len(darkness))
    row = cast(
        np.arange(len(each), dtype=np.float64) * size, 0 * each, size * each, float(shadows.y[0])
    )
    return replace(row, opacity=np.minimum(darkness, SHADOW_OPACITY))


def marker(bodies: Bodies, row: int) -> Figures:
    place, size = places(bodies)[row], bodies["size"][row]
    scale = max(0.17 * size, 7)
    return Figures.posed(MARKER, place.real, max(place.imag - 1.1 * size, 2 * scale), scale=scale)


class Dust:
    """Motes whose places follow from the time alone."""

    def __init__(self, chance: Chance) -> None:
        self._rolls = chance.array(4, MOTES).astype(np.float64)

    def draw(self, time: float, width: float, floor: float, size: float) -> Figures:
        across, up, pace, phase = self._rolls
        risen = (up + time * (0.012 + 0.02 * pace)) % 1
        x = width * across + 0.5 * size * np.sin(0.4 * time + math.tau * phase)
        return Figures.posed(
            MOTE,
            x,
            floor * (1 - risen),
            angle=360 * phase + 50 * time * (pace - 0.5),
            scale=(0.03 + 0.035 * pace) * size,
            opacity=0.75 * np.sin(math.pi * risen),
        )


@dataclass
class Leaving:
    """Toys that have left the desk, and swell and vanish where they were."""

    figures: Figures
    age: float = 0.0

    @classmethod
    def of(cls, toys: Figures, bodies: Bodies, rows: Sequence[int]) -> Leaving:
        """Take some rows' toys out of what `pose` returned."""
        copies = bodies["depth"].argsort().argsort()[list(rows)]
        copies.sort()
        art = [toys.art[copy] for copy in copies.tolist()]
        return cls(Figures(art, toys.matrix[copies], toys.opacity[copies]))

    def draw(self) -> Figures:
        done = min(self.age / VANISH, 1)
        matrix = self.figures.matrix.copy()
        matrix[:, :4] *= (1 - done) * (1 + 2.4 * done)
        return Figures(self.figures.art, matrix, self.figures.opacity)
