"""Chooses between paths and the raster, by what each has been costing on this machine.

An estimate says how a painter's cost grows with the work, and measured frames scale it. A
painter is tried only when it is expected to be the quicker, so trying it drops no frame.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from typing import Literal, NamedTuple

from offcut.paint.placed import Placed

Method = Literal["paths", "raster"]
METHODS: tuple[Method, ...] = ("paths", "raster")

MARGIN = 0.85
"""The other painter takes over when it should cost this share of the present one, or less."""
CHEAP = 2.5e-3
"""Seconds. Paths that cost no more than this are kept, as they blend every overlap."""
COMFORT = 0.7
"""Nor do they give way while they take under this share of a frame, and frames come on time."""
DROPPING = 1 / 50
"""Seconds. Frames this long are late."""
MOST_SHEETS = 16
SAMPLES = 9
FEWEST_SAMPLES = 4
FORGETTING = 0.002
"""The share of a bad record that an unused painter loses each frame; it may have been unlucky."""


def paths_estimate(count: int, ink: float, *, pictures: bool) -> float:
    """Seconds, for `count` scraps that touch `ink` pixels."""
    return 0.5e-3 + count * (7e-6 if pictures else 2.8e-6) + ink * (12e-9 if pictures else 4e-9)


def stamping_estimate(ink: float, *, pictures: bool) -> float:
    """Seconds to stamp this many pixels."""
    return 0.7e-3 + ink * (13e-9 if pictures else 11e-9)


def sheet_estimate(pixels: int, *, blended: bool) -> float:
    """Seconds to clear a sheet and hand it over, to replace the canvas's pixels or be blended."""
    return 0.15e-3 + pixels * (2e-9 if blended else 1e-9)


def sheets_for(stamping: float, pixels: int, present: int) -> int:
    """How many sheets to spread a layer over, when it had `present` in the last frame.

    More sheets blend more overlaps. A fresh burst has the most overlaps and the smallest sheets.
    """
    affordable = 1 + (0.6e-3 + 0.2 * stamping) / sheet_estimate(pixels, blended=True)
    if 0.95 * present <= affordable < 2.3 * present:
        return present
    return min(MOST_SHEETS, 1 << int(affordable).bit_length() - 1)


def cutting_estimate(pixels: float) -> float:
    """Seconds spent on new stamps. If they last, this is no reason to choose paths."""
    return pixels * 30e-9


class Plan(NamedTuple):
    """How to paint a layer of `scraps` scraps."""

    method: Method = "paths"
    sheets: int = 1
    scraps: int = 0
    estimates: Mapping[Method, float] = {}
    crowded: bool = False
    """Whether some were buried."""

    def suits(self, scraps: Placed) -> bool:
        return 0.8 * self.scraps < len(scraps.x) < 1.2 * self.scraps


class Chooser:
    def __init__(self) -> None:
        self._scale: dict[Method, float] = {}
        """Measured cost over estimated cost."""
        self._samples: dict[Method, deque[float]] = {way: deque(maxlen=SAMPLES) for way in METHODS}
        self.intervals = deque([1 / 60] * SAMPLES, SAMPLES)
        """Seconds between the latest frames."""

    def expected(self, method: Method, estimate: float) -> float:
        """Seconds on this machine."""
        untried = min([1.0, *self._scale.values()])  # it gets the benefit of the doubt
        return estimate * self._scale.get(method, untried)

    def plan(
        self,
        scraps: Placed,
        box: tuple[int, int, int, int],
        last: Plan,
        pictures: bool,
        blank: bool,
    ) -> Plan:
        count, ink, area = len(scraps.x), scraps.ink, (box[2] - box[0]) * (box[3] - box[1])
        stamping = stamping_estimate(ink, pictures=pictures)
        sheets = sheets_for(stamping, area, last.sheets)
        handing_over = sheet_estimate(area, blended=not blank)
        handing_over += (sheets - 1) * sheet_estimate(area, blended=True)
        estimates: dict[Method, float] = {
            "paths": paths_estimate(count, ink, pictures=pictures),
            "raster": stamping + handing_over,
        }
        return Plan(self.choose(estimates, last.method), sheets, count, estimates)

    def choose(self, estimates: dict[Method, float], present: Method) -> Method:
        """The painter for a layer that `present` painted last time."""
        cost = {way: self.expected(way, estimates[way]) for way in METHODS}
        usual = sorted(self.intervals)[SAMPLES // 2]
        # The raster's first frames are slow, as it has stamps to cut.
        if present == "paths" and usual < DROPPING and cost["paths"] < COMFORT * usual:
            return present
        cost["raster"] = max(cost["raster"], MARGIN * CHEAP)
        other = _other(present)
        return other if cost[other] <= MARGIN * cost[present] else present

    def knows(self, method: Method) -> bool:
        return len(self._samples[method]) == SAMPLES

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
