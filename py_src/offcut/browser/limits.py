"""Time limits on Python code, by way of SIGINT."""

from __future__ import annotations

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from offcut.host import Overrun

_bridge: Any = None
_limits: list[tuple[float, float]] = []
"""The deadline and the length of each limit in force."""


def install(bridge: Any) -> None:
    """Start enforcing limits. Without a worker's bridge they do nothing."""
    global _bridge
    _bridge = bridge
    signal.signal(signal.SIGINT, _interrupt)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise Overrun in the block once it has run for `seconds`."""
    _limits.append((time.monotonic() + seconds, seconds))
    try:
        _arm()
        yield
    finally:
        _limits.pop()
        _arm()


def _arm() -> None:
    if _bridge is not None:
        _bridge.setDeadline(max(1, 1000 * (min(_limits)[0] - time.monotonic())) if _limits else 0)


def _interrupt(*_: object) -> None:
    if _limits:
        raise Overrun(f"it ran for more than {min(_limits)[1]:g} s without a break")
