"""The rule that every scrap of confetti flies by.

Sixty times a second, on each axis: velocity = velocity × d + acceleration / 60, and then
position += velocity / 60, where d = exp(-drag / 60). That rule has a closed form for any number
of repeats, whole or not, so one pass covers a frame of any length exactly.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

TICKS = 60
"""Repeats of the rule a second."""

Amount = float | NDArray[Any]
"""One value for all, or one each."""


class Air(NamedTuple):
    """What the scraps of one burst have in common."""

    gravity: float = 0.0
    """px/s² downward."""
    wind: float = 0.0
    """px/s² to the right."""
    drag: float = 0.0
    """1/s, on sideways motion."""
    fall_drag: float = 0.0
    """1/s, on vertical motion."""
    fade: float = 0.0
    """The last share of a life, over which opacity falls to 0."""
    flip: float = 1.0
    """How far a scrap turns over: not at all at 0, edge on at 0.5, right over at 1."""
    tumble: float = 1.0
    """Flips to each sway."""
    below: float = math.inf
    """px under the floor at which a falling scrap ends."""
    beside: float = math.inf
    """px past a side at which a departing scrap ends."""
    lands: bool = False
    """Whether a scrap that meets the heap stays on it."""


class Glide(NamedTuple):
    """The rule over some time. Afterwards, for velocity v and acceleration a:

    position has gained `coast` × v + `fall` × a, and velocity is `keep` × v + `gain` × a.
    """

    coast: Amount
    fall: Amount
    keep: Amount
    gain: Amount


def glide(drag: Amount, seconds: Amount) -> Glide:
    # NumPy takes far longer over plain numbers than math does.
    plain = not (isinstance(drag, np.ndarray) or isinstance(seconds, np.ndarray))
    expm1: Callable[[Any], Any] = math.expm1 if plain else np.expm1
    # No drag is 0/0 below. This much gives the same float32 results and keeps enough digits.
    rate = (drag + 2e-6 * ((drag > -1e-6) & (drag < 1e-6))) / TICKS
    ticks = seconds * TICKS if plain else np.multiply(seconds, TICKS, dtype=np.float64)
    lost_in_one, lost_in_all = -expm1(-rate), -expm1(-rate * ticks)
    series = lost_in_all / lost_in_one  # 1 + d + d² + ..., one term a tick
    coasted = series * (1 - lost_in_one)
    return Glide(
        coast=coasted / TICKS,
        fall=(ticks - coasted) / lost_in_one / TICKS**2,
        keep=1 - lost_in_all,
        gain=series / TICKS,
    )


def drag_of(decay: float) -> float:
    """The drag, in 1/s, that multiplies velocity by `decay` each tick."""
    return -TICKS * math.log(decay)


def swing(phase: NDArray[Any], flutter: NDArray[Any], age: Amount) -> NDArray[np.float32]:
    """How far along its sway each scrap is, -1 to 1.

    Each tick adds a cosine of the wobble to x. Those cosines sum to this sine, times `reach`.
    """
    angle: NDArray[np.float32] = np.add(age, 0.5 / TICKS, dtype=np.float32) * flutter
    angle += phase
    return np.sin(angle, out=angle)


def reach(sway: Amount, flutter: NDArray[Any]) -> NDArray[np.float32]:
    """The px to each side that a top sideways speed of `sway` px/s adds up to."""
    chord = 2 * TICKS * np.sin(flutter / (2 * TICKS))
    return np.where(chord > 0.01, sway / np.maximum(chord, 0.01), 0).astype(np.float32)
