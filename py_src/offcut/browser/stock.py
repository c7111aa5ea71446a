"""Offcut in somebody's own Pyodide page: the same mount, with the page close at hand."""

from __future__ import annotations

import random
from collections.abc import Awaitable
from importlib import resources
from typing import Any
from urllib.parse import quote

import js
import pyodide_js
from pyodide.code import run_js
from pyodide.ffi import create_proxy, to_js

from offcut.browser.mount import Mount
from offcut.browser.plain import from_page, to_page
from offcut.events import Event
from offcut.scene import Scene
from offcut.stage import Stage

_attached: dict[int, Mount] = {}
"""By the canvas's `js_id`."""


async def attach(canvas: Any, scene: Scene, *, sound: Any = None, seed: int | None = None) -> Stage:
    """Play a scene on a <canvas>, at the canvas's CSS size, and return its stage.

    `sound` is a button that turns sound on and off. The stage's events fire on the canvas.
    """
    if getattr(canvas, "tagName", None) != "CANVAS":
        raise TypeError(f"attach() needs a <canvas> element, got {canvas!r}")
    surface, pictures, audio = [await _script(name) for name in ("surface", "pictures", "audio")]
    detach(canvas)
    _pin_size(canvas)

    speaker = audio.createSpeaker()
    mount = _attached[canvas.js_id] = Mount(_Page(canvas, pictures, speaker), canvas)
    mount.host.take_charge(js.getComputedStyle(canvas).getPropertyValue)
    mount.stage.seed = random.SystemRandom().getrandbits(32) if seed is None else seed
    life = js.AbortController.new()

    def toggle_sound(_: object) -> None:
        mount.listen(not mount.listening)
        sound.ariaPressed = "true" if mount.listening else "false"
        (speaker.enable if mount.listening else speaker.disable)()

    receive = create_proxy(lambda op, args: mount.operation(op)(**from_page(args)))
    toggle = create_proxy(toggle_sound)
    for undo in (receive.destroy, toggle.destroy, speaker.disable, life.abort):
        mount.cleanup.callback(undo)
    surface.watchSurface(canvas, receive, life.signal)
    if sound is not None:
        sound.addEventListener("click", toggle, to_js({"signal": life.signal}))
    mount.stage.show(scene)
    return mount.stage


def detach(canvas: Any) -> None:
    """Stop the scene on a canvas, and release its listeners."""
    if mount := _attached.pop(canvas.js_id, None):
        mount.close()


async def _script(name: str) -> Any:
    source = resources.files("offcut").joinpath(f"web/page/{name}.js").read_text("utf-8")
    return await run_js("(url) => import(url)")(f"data:text/javascript,{quote(source)}")


def _pin_size(canvas: Any) -> None:
    """Give a canvas that CSS does not size a CSS size, or it would grow with its own pixels."""
    width, height = canvas.clientWidth, canvas.clientHeight
    canvas.width += 16
    canvas.height += 16
    if canvas.clientWidth != width:
        canvas.style.width = f"{width}px"
    if canvas.clientHeight != height:
        canvas.style.height = f"{height}px"


class _Page:
    """The channel to a page that runs on Python's own thread."""

    def __init__(self, canvas: Any, pictures: Any, speaker: Any) -> None:
        self.bridge = pyodide_js
        self._canvas, self._pictures, self._speaker = canvas, pictures, speaker

    def send(self, topic: str, data: object) -> None:
        if topic == "sounds":
            self._speaker.play(to_page(data))
        elif isinstance(data, Event):
            if data.name == "error":
                js.console.warn(f"Offcut: {data.detail['message']}")
            event = js.CustomEvent.new(data.name, to_page({"detail": data.detail}))
            self._canvas.dispatchEvent(event)

    def ask(self, service: str, data: object, *transfer: object) -> Awaitable[Any]:
        if service != "picture":
            raise RuntimeError(f"{service} needs an <offcut-stage> element")
        return self._picture(data)

    async def _picture(self, request: object) -> Any:
        options = to_js({"element": self._canvas, "credentials": "same-origin"})
        try:
            return from_page(await self._pictures.picture(to_page(request), options))
        except Exception as error:
            raise RuntimeError(getattr(error, "message", str(error))) from None
