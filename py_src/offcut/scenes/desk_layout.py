"""How big things are on a desk, and where a new toy goes."""

from __future__ import annotations

import math

import numpy as np

from offcut.chance import Chance
from offcut.sim.bodies import CORE, Bodies

FULLEST = 0.2
"""The share of the desk that toys' cores may fill before the toys shrink."""


def natural_size(width: float, height: float) -> float:
    """The toy size in px that suits a stage."""
    return min(max(0.062 * math.sqrt(width * height), 38), 140, height / 5, width / 5)


def shelf_height(width: float, height: float) -> int:
    """Whole px, and always enough for a fingertip."""
    return round(max(1.3 * natural_size(width, height), 62))


def fit(bodies: Bodies, width: float, height: float, shelf: int, size: float | None) -> None:
    """Give the bodies their box and size. They keep their places along and above the desk."""
    natural = natural_size(width, height)
    # The margin leaves room for the near half of a shadow.
    floor = max(height - shelf - 0.28 * (size or natural), height / 2)
    if (width, floor) != (bodies.width, bodies.floor):
        bodies["place"].real *= width / (bodies.width or width)
        bodies["place"].imag += floor - bodies.floor if bodies.floor else 0
        bodies.width, bodies.floor = width, floor
    roomy = math.sqrt(FULLEST * width * floor / (math.pi * max(len(bodies), 1))) / CORE
    bodies.size = min(size or natural, roomy, width / 2.5, floor / 2.5)
    bodies.confine()


def drop_spot(bodies: Bodies, chance: Chance) -> complex:
    """Where a toy let fall would stop, at the lowest and roomiest of a few tries."""
    size = bodies.size
    x = chance.array(16, 1, low=1.2 * size, high=bodies.width - 1.2 * size).astype(np.float64)
    apart = np.abs(x - bodies["place"].real)  # (tries, toys)
    rise = np.sqrt(np.maximum((2 * CORE * size) ** 2 - apart**2, 0))
    y = np.where(rise > 0, bodies["place"].imag - rise, bodies.floor).min(1, initial=bodies.floor)
    best = (y + apart.min(axis=1, initial=4 * size)).argmax()
    return complex(x[best, 0], y[best])
