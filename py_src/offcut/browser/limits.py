"""Time limits on Python code. While one is in force, SIGINT arrives as a tick to check it on."""

from __future__ import annotations

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import FrameType
from typing import Any, Self

from offcut.host import Overrun

TICK = 0.05
"""Seconds between checks."""
EXHAUSTED = 1 << 30
"""Bytes. WebAssembly never gives memory back, so a heap that ran out above this starts again."""

_bridge: Any = None
_in_force = 0
# Not a global: a call that waits is suspended whole, and other code runs in the meantime.
_innermost: ContextVar[Limit | None] = ContextVar("limit", default=None)


class Limit:
    """Raises Overrun in a block once it has run for `seconds`, and again if that is caught."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.began = 0.0
        self.outer: Limit | None = None
        self._active = False

    def __enter__(self) -> Self:
        self.outer = innermost()
        self._token = _innermost.set(self)
        self._activate(True)
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self._activate(False)
        _innermost.reset(self._token)
        if isinstance(error, MemoryError) and _bridge and _bridge.heapBytes() > EXHAUSTED:
            _bridge.crash("it ran out of memory")

    @property
    def overdue(self) -> bool:
        return time.monotonic() - self.began > self.seconds

    def check(self, frame: FrameType) -> None:
        """Called at each tick with the frame that is running, to raise in it if time is up."""
        if self.overdue:
            raise Overrun(f"it ran for more than {self.seconds:g} s without a break")

    @contextmanager
    def lifted(self) -> Iterator[None]:
        """Let other code run. Afterwards the time starts again."""
        self._activate(False)
        try:
            yield
        finally:
            self._activate(True)

    def _activate(self, active: bool) -> None:
        global _in_force
        self._active, self.began = active, time.monotonic()
        _in_force += 1 if active else -1
        if _in_force == int(active):
            tick_in(TICK if active else 0)


def install(bridge: Any) -> None:
    """Start enforcing limits. Without a worker's bridge they do nothing."""
    global _bridge
    _bridge = bridge
    signal.signal(signal.SIGINT, _tick)


def time_limit(seconds: float) -> Limit:
    return Limit(seconds)


def innermost() -> Limit | None:
    """The limit on the code that is running."""
    limit = _innermost.get()
    return limit if limit is not None and limit._active else None


def tick_in(seconds: float) -> None:
    """Set the time of the next check; 0 is never."""
    if _bridge is not None:
        _bridge.setDeadline(1000 * seconds)


def _tick(_: int, frame: FrameType | None) -> None:
    limit = innermost()
    # An exception in the middle of a limit's own bookkeeping would leave it in force.
    if limit is None or frame is None or frame.f_globals is globals():
        return
    tick_in(TICK)
    while limit is not None:
        limit.check(frame)
        limit = limit.outer
