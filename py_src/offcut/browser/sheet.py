"""Hands NumPy's pixels to a canvas."""

from __future__ import annotations

from typing import Any

import js
import numpy as np
from numpy.typing import NDArray
from pyodide.ffi import create_proxy


def put_pixels(context: Any, pixels: NDArray[np.uint32], x: int, y: int, *dirty: int) -> None:
    """Replace a rectangle of the canvas with contiguous (height, width) pixels, uncopied.

    `dirty` is putImageData's optional left, top, width and height within `pixels`.
    """
    height, width = pixels.shape
    proxy = create_proxy(pixels)
    # The view has no finaliser and detaches when memory grows, so it never outlives this call.
    view = proxy.getBuffer("u8clamped")
    try:
        context.putImageData(js.ImageData.new(view.data, width, height), x, y, *dirty)
    finally:
        view.release()
        proxy.destroy()


class Overlay:
    """Blends pixels over a canvas. Putting them there would wipe out what lies below."""

    def __init__(self) -> None:
        self._canvas = js.OffscreenCanvas.new(1, 1)
        self._context = self._canvas.getContext("2d")
        self._size = (1, 1)

    def draw(self, context: Any, pixels: NDArray[np.uint32], x: int, y: int, width: int) -> None:
        """Blend the first `width` columns at (x, y), in device pixels whatever the transform."""
        height = len(pixels)
        if width > self._size[0] or height > self._size[1]:
            self._resize(max(width, self._size[0]), max(height, self._size[1]))
        self._context.clearRect(0, 0, *self._size)  # or the browser keeps a copy of the old ones
        put_pixels(self._context, pixels, 0, 0, 0, 0, width, height)
        context.save()
        context.resetTransform()
        context.drawImage(self._canvas, 0, 0, width, height, x, y, width, height)
        context.restore()

    def release(self) -> None:
        """Give back the memory, until the next `draw`."""
        if self._size != (1, 1):
            self._resize(1, 1)

    def _resize(self, width: int, height: int) -> None:
        self._size = self._canvas.width, self._canvas.height = width, height
