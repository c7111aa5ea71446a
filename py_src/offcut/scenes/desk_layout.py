"""How big things are on a desk, and where a new toy goes."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from offcut.art.toys import Pattern
from offcut.chance import Chance
from offcut.frame.figures import Figure
from offcut.sim.bodies import CORE, Bodies

if TYPE_CHECKING:
    from offcut.stage import Stage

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


def drop(
    bodies: Bodies, stage: Stage, pattern: Pattern, figure: Figure, at: Sequence[float] | None
) -> None:
    """Add a toy's body: at a place, or falling in from the top, or with reduced motion landed."""
    chance = stage.chance
    place, velocity = drop_spot(bodies, chance), 0j
    side = 1 if place.real < bodies.width / 2 else -1  # it faces the middle
    if at:
        place = _point(stage, at)
    elif not stage.calm:
        place = complex(place.real, 0.6 * bodies.size)
        velocity = side * (520 + 120j * side if pattern.glides else chance.uniform(-30, 60))
    upright = side if pattern.glides else 1
    tilt = 0 if velocity else math.radians(pattern.tilt)
    bodies.add(
        place=place,
        velocity=velocity,
        angle=(1 - upright) * math.pi / 2 + upright * tilt,
        spin=chance.uniform(-2.5, 2.5) if velocity else 0,
        size=bodies.size * (1 if stage.calm else 0.15),
        upright=upright,
        roll=upright,
        facing=1 if pattern.glides else side,
        tilt=math.radians(pattern.tilt),
        lean=chance.uniform(-0.4, 0.4),
        period=math.tau / max(pattern.sides, 1),
        hull=figure.hull,
        depth=bodies["depth"].max(initial=0) + 1,
        glides=pattern.glides,
        rolls=not pattern.sides,
    )


def place_late(bodies: Bodies, stage: Stage, places: Mapping[int, Sequence[float] | None]) -> None:
    """Put the bodies that were added before the stage had a size where they belong, by row."""
    spread = stage.chance.array(len(places), high=stage.width).tolist()
    for x, (row, at) in zip(spread, places.items(), strict=True):
        anywhere = complex(x, bodies.floor if stage.calm else 0)
        bodies["place"][row] = _point(stage, at) if at else anywhere
    bodies.confine()


def _point(stage: Stage, at: Sequence[float]) -> complex:
    return complex(at[0] * stage.width, at[1] * stage.height)
