"""Chooses between paths and the raster, by what each has been costing on this machine.

An estimate says how a painter's cost grows with the work, and measured frames scale it. A
painter is tried only when it is expected to be the quicker, so trying it drops no frame.
"""

from __future__ import annotations

from collections import deque
from typing import Literal

Method = Literal["paths", "raster"]
METHODS: tuple[Method, ...] = ("paths", "raster")

MARGIN = 0.85
"""The other painter takes over when it should cost this share of the present one, or less."""
SAMPLES = 9
FEWEST_SAMPLES = 4
FORGETTING = 0.002
"""The share of a bad record that an unused painter loses each frame; it may have been unlucky."""


def paths_estimate(count: int, posed: float, pieces: float) -> float:
    """Seconds, for `count` scraps of which the share `posed` are drawn one by one."""
    return 0.5e-3 + count * (7e-6 + 5e-6 * posed) + pieces * 0.03e-6


def raster_estimate(pieces: float, pixels: int, *, pictures: bool, blank: bool) -> float:
    """Seconds, for `pieces` of stamps within a box of `pixels`."""
    return 1e-3 + pieces * (0.5e-6 if pictures else 0.13e-6) + pixels * (1e-9 if blank else 2e-9)


def cutting_estimate(pixels: float) -> float:
    """Seconds spent on new stamps. They last, so this is no reason to choose paths."""
    return pixels * 20e-9


class Chooser:
    def __init__(self) -> None:
        self._scale: dict[Method, float] = {}
        """Measured cost over estimated cost."""
        self._samples: dict[Method, deque[float]] = {way: deque(maxlen=SAMPLES) for way in METHODS}

    def choose(self, estimates: dict[Method, float], present: Method) -> Method:
        """The painter for a layer that `present` painted last time."""
        # An untried painter is given the benefit of the doubt.
        untried = min([1.0, *self._scale.values()])
        cost = {way: estimates[way] * self._scale.get(way, untried) for way in METHODS}
        other = _other(present)
        return other if cost[other] <= MARGIN * cost[present] else present

    def learn(self, method: Method, estimate: float, seconds: float) -> None:
        """Note what a frame cost."""
        samples = self._samples[method]
        samples.append(seconds / estimate)
        if len(samples) < FEWEST_SAMPLES:
            return
        # Interruptions only ever add time, so a low quantile is nearest the truth.
        scale = self._scale[method] = sorted(samples)[len(samples) // 3]
        other = _other(method)
        if self._scale.get(other, 0) > scale:
            self._scale[other] += FORGETTING * (scale - self._scale[other])


def _other(method: Method) -> Method:
    return "raster" if method == "paths" else "paths"
