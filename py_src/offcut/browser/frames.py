"""The one requestAnimationFrame loop, and its bookkeeping."""

from __future__ import annotations

import functools
from collections import deque
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import create_proxy

_due: dict[Callable[[float], None], None] = {}
_requested = False


def request(play: Callable[[float], None]) -> None:
    """Call `play(seconds)` at the next frame, once however often it is asked for."""
    global _requested
    _due[play] = None
    if not _requested:
        _requested = True
        js.requestAnimationFrame(_callback())


@functools.cache
def _callback() -> Any:
    return create_proxy(_frame)


def _frame(milliseconds: float) -> None:
    global _due, _requested
    players, _due, _requested = _due, {}, False
    for play in players:
        play(milliseconds / 1000)


class Meter:
    """Counts a stage's frames and times them."""

    PERIOD = 0.5
    """Seconds between read-outs."""

    def __init__(self) -> None:
        self.frames = 0
        self._costs: deque[float] = deque(maxlen=60)
        self._intervals, self._span = 0, 0.0

    @property
    def frame_ms(self) -> float:
        """The median time that Python spent on recent frames."""
        return 1000 * sorted(self._costs)[len(self._costs) // 2] if self._costs else 0.0

    def count(self, cost: float, interval: float | None) -> float | None:
        """Add a frame. Returns the frame rate when a read-out is due."""
        self.frames += 1
        self._costs.append(cost)
        if interval is None:
            self._intervals, self._span = 0, 0.0
            return None
        self._intervals += 1
        self._span += interval
        if self._span < self.PERIOD:
            return None
        fps = self._intervals / self._span
        self._intervals, self._span = 0, 0.0
        return fps
