"""Paints scraps, as paths or as pixels, whichever is costing less."""

from __future__ import annotations

import asyncio
import functools
import time
from dataclasses import dataclass, field

from offcut.browser.paths import Repertoire
from offcut.browser.sheet import Overlay, Sheet
from offcut.browser.slate import Slate
from offcut.frame import Scraps
from offcut.paint import choice, raster, stamps
from offcut.paint.burial import unburied
from offcut.paint.choice import DROPPING, METHODS, Method
from offcut.paint.placed import Placed, bounds, is_picture, place

SLOWEST_DISPLAY = 1 / 30
"""Seconds. A longer wait between frames is the GPU falling behind, which no clock here sees."""
REHEARSAL, REHEARSED = 2e-3, 256
"""Seconds a frame that go on stamps before the raster starts, for this many scraps in all."""
TIMED_EVERY = 8
"""Frames, once a painter's cost is known. Timing one takes a task of its own, about 0.3 ms."""
SHOWING = 0.5e-9
"""Seconds for a browser to clear and hand over a pixel of the canvas, whoever painted it."""


@dataclass
class _Bill:
    """What one frame's scraps were expected to cost, and did."""

    estimates: dict[Method, float] = field(default_factory=dict)
    showing: float = 0.0
    seconds: float = 0.0
    ended: float | None = None
    """When Python was done, until the browser is too."""

    def settle(self) -> None:
        """A canvas records its calls, and only rasterises them once Python has returned."""
        if self.ended is not None:
            self.seconds += time.perf_counter() - self.ended
            self.ended = None


class ScrapPainter:
    def __init__(self, slate: Slate) -> None:
        self._slate, self.context = slate, slate.context
        self.used: Method = "paths"
        """How the latest layer was painted."""
        self._pinned: Method | None = None
        self._chooser = choice.Chooser()
        self._plans = dict.fromkeys((True, False), choice.Plan())
        """The latest for the bottom layer, and for those above it."""
        self._bill = _Bill()
        self._overlay = Overlay()
        self._repertoire: Repertoire | None = None
        self._overlaid = self._timing = False
        self._frames = self._rehearsed = 0

    def pin(self, method: Method | None) -> None:
        """Always paint with "paths" or "raster"; or, with None, choose again."""
        if method not in (*METHODS, None):
            raise ValueError(f"the painter must be 'paths', 'raster' or None, got {method!r}")
        self._pinned = method

    def begin(self, interval: float | None) -> None:
        """Start a frame, and learn from the last if this one follows it without a break."""
        bill, self._bill = self._bill, _Bill()
        bill.settle()
        self._frames += 1
        self._timing = self._frames % TIMED_EVERY == 0 or not self._chooser.knows(self.used)
        if interval is not None and bill.estimates:
            self._chooser.intervals.append(interval)
            method, most = max(bill.estimates.items(), key=lambda item: item[1])
            if most > 0.75 * (total := sum(bill.estimates.values())):
                seconds = max(bill.seconds, interval - SLOWEST_DISPLAY)
                self._chooser.learn(method, total + bill.showing, seconds)

    def end(self) -> None:
        if self._bill.estimates:
            self._bill.ended = time.perf_counter()
            asyncio.get_event_loop().call_soon(self._bill.settle)
        if not self._overlaid:
            self._overlay.release()
        self._overlaid = False

    def paint(self, layer: Scraps, width: float, height: float, ratio: float, blank: bool) -> None:
        began, bill = time.perf_counter(), self._bill
        size = round(width * ratio), round(height * ratio)
        scraps = showing = place(layer, size, ratio)
        if not len(scraps.x):
            return
        plan = last = self._plans[blank]
        stale = self._timing or last.method == "paths" or last.crowded or not last.suits(scraps)
        if stale:
            scraps = unburied(showing)
        pictures = any(shape.picture is not None for shape in layer.shapes) and bool(
            is_picture(layer.shapes)[scraps.shape].any()
        )
        box = bounds(scraps, size)
        if stale:
            plan = self._chooser.plan(scraps, box, last, pictures, blank)
        method = self._pinned or plan.method
        if method == "raster" and not stamps.can_stamp(scraps, ratio):
            method = "paths"
        if (last.method, method, self._pinned) == ("paths", "raster", None):
            began -= time.perf_counter()  # a rehearsal is not the cost of either painter
            urgent = self._chooser.expected("paths", plan.estimates["paths"]) > DROPPING
            if not urgent and not self._rehearse(scraps, layer, ratio, pictures=pictures):
                method = "paths"
            began += time.perf_counter()

        estimate = plan.estimates[method]
        if method == "raster":
            cache = stamps.shared(ratio, pictures=pictures)
            cut_before = cache.pixels_cut
            for patch in raster.rasterise(scraps, layer.shapes, box, cache, plan.sheets):
                self._show(patch, replace=blank and patch.lowest)
            if not cache.thrashing:
                estimate += choice.cutting_estimate(cache.pixels_cut - cut_before)
        else:
            if self._repertoire is None or self._repertoire.stale:
                self._repertoire = Repertoire(self.context)
            self._slate.wipe()
            self._repertoire.fill(scraps, layer.shapes)
        self.used = method
        self._plans[blank] = plan._replace(method=method, crowded=scraps is not showing)
        if self._timing:
            bill.estimates[method] = bill.estimates.get(method, 0) + estimate
            bill.showing = size[0] * size[1] * SHOWING
            bill.seconds += time.perf_counter() - began

    def _rehearse(self, scraps: Placed, layer: Scraps, ratio: float, *, pictures: bool) -> bool:
        """Cut a few stamps ahead, and tell whether the raster can now start without a hitch."""
        deadline, cache = time.perf_counter() + REHEARSAL, stamps.shared(ratio, pictures=pictures)
        while self._rehearsed < min(len(scraps.x), REHEARSED):
            if time.perf_counter() > deadline:
                return False
            cache.find(scraps.only(slice(self._rehearsed, self._rehearsed + 16)), layer.shapes)
            self._rehearsed += 16
        self._rehearsed = 0
        return True

    def _show(self, patch: raster.Patch, *, replace: bool) -> None:
        where = self.context, patch.left, patch.top, patch.row, patch.width, patch.height
        self._slate.wipe(covered=(patch.width, patch.height) if replace else None)
        if replace:
            _sheet().put(*where)
        else:
            self._overlay.draw(_sheet(), *where)
            self._overlaid = True


@functools.cache
def _sheet() -> Sheet:
    return Sheet(raster.sheet())
