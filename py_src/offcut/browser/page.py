"""The browser as a stage's host: its colours, its pictures and its frames."""

from __future__ import annotations

import asyncio
import dataclasses
import functools
import re
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

import js
import numpy as np
from pyodide.ffi import to_js

from offcut import color, host
from offcut.browser import limits
from offcut.host import Host
from offcut.pictures import Lettering, Photo, Picture

if TYPE_CHECKING:
    from offcut.browser.mount import Mount

_variable: Callable[[str], str | None] = dict[str, str]().get
"""Reads one of the stage's CSS variables, or its "color"."""

_VARIABLE = re.compile(
    r"currentcolor|var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\((?:[^()]|\([^()]*\))*\))*))?\)",
    re.IGNORECASE,
)


def resolve_color(css: str) -> color.Rgba:
    """Read a colour with the browser's own parser."""
    return _paint(_substitute(css))


def _substitute(css: str) -> str:
    def value(match: re.Match[str]) -> str:
        return _variable(match[1] or "color") or _substitute(match[2] or "")

    return _VARIABLE.sub(value, css)


@functools.cache
def _swatch() -> Any:
    return js.OffscreenCanvas.new(1, 1).getContext("2d", to_js({"willReadFrequently": True}))


@functools.lru_cache(maxsize=1024)
def _paint(css: str) -> color.Rgba:
    context = _swatch()
    readings = set()
    for before in ("#000", "#fff"):  # a canvas ignores a colour that it cannot read
        context.fillStyle = before
        context.fillStyle = css
        readings.add(context.fillStyle)
    if len(readings) > 1:
        raise ValueError(f"{css!r} is not a CSS colour")
    context.clearRect(0, 0, 1, 1)
    context.fillRect(0, 0, 1, 1)
    red, green, blue, alpha = context.getImageData(0, 0, 1, 1).data.to_bytes()
    return red, green, blue, alpha


class PageHost(Host):
    def __init__(self, mount: Mount) -> None:
        self.mount = mount
        self.held: set[Future[Any]] = set()
        self._released = asyncio.Event()

    @property
    def paused(self) -> bool:
        return self.mount.standing

    def take_charge(self, variable: Callable[[str], str | None]) -> None:
        """Answer for the CSS variables and pictures that are asked for with no stage at hand."""
        global _variable
        _variable, host.make_picture = variable, self.picture

    def wake(self) -> None:
        self.mount.wake()

    def later(self, seconds: float, callback: Callable[[], None]) -> None:
        async def wait() -> None:
            await asyncio.sleep(seconds)
            callback()

        self.mount.spawn(wait())

    def hold(self, future: Future[Any]) -> None:
        self.held.add(future)
        future.add_done_callback(self.held.discard)
        future.add_done_callback(lambda _: self._released.set())

    async def settled(self) -> None:
        """Wait until all held work has ended, well or badly."""
        while self.held:
            self._released.clear()
            await self._released.wait()

    def time_limit(self, seconds: float) -> AbstractContextManager[object]:
        return limits.time_limit(seconds)

    def clock(self) -> float:
        return time.monotonic()

    def complain(self, message: str, traceback: str) -> None:
        """The element's `error` event says it all."""

    def picture(self, request: Lettering | Photo) -> Future[Picture]:
        future: Future[Picture] = Future()
        self.hold(future)

        async def fetch() -> None:
            fields = dataclasses.asdict(request) | {"kind": type(request).__name__.lower()}
            try:
                made = await self.mount.ask("picture", fields)
            except RuntimeError as error:
                if not future.cancelled():
                    future.set_exception(ValueError(str(error)))
                return
            if not future.cancelled():
                pixels = np.frombuffer(made["data"], np.uint8)
                future.set_result(pixels.reshape(made["height"], made["width"], 4))
                self.wake()

        self.mount.spawn(fetch())
        return future

    def record(self, **options: object) -> Awaitable[object]:
        task: Awaitable[object] = self.mount.operation("record.begin")(**options)
        return task
