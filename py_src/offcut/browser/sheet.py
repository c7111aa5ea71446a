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


class Sheet:
    """Pixels that last as long as the worker, which saves lending them anew in every frame."""

    def __init__(self, pixels: NDArray[np.uint32]) -> None:
        self._shape, self._proxy = pixels.shape, create_proxy(pixels)
        self._lend()

    def put(self, context: Any, x: int, y: int, row: int, width: int, height: int) -> None:
        """Replace the canvas at (x, y) with the start of each row from `row` down."""
        if not self._data.length:  # the memory has grown, and so detached the view
            self._view.release()
            self._lend()
        context.putImageData(self._image, x, y - row, 0, row, width, height)

    def _lend(self) -> None:
        self._view = self._proxy.getBuffer("u8clamped")
        self._data = self._view.data
        self._image = js.ImageData.new(self._data, *self._shape[::-1])


class Overlay:
    """Blends pixels over a canvas. Putting them there would wipe out what lies below."""

    def __init__(self) -> None:
        self._canvas = js.OffscreenCanvas.new(1, 1)
        self._context = self._canvas.getContext("2d")
        self._size = (1, 1)

    def draw(self, sheet: Sheet, context: Any, x: int, y: int, row: int, *size: int) -> None:
        """Like `Sheet.put`, in device pixels whatever the context's transform."""
        width, height = size
        if width > self._size[0] or height > self._size[1]:
            self._resize(max(width, self._size[0]), max(height, self._size[1]))
        if size != self._size:
            self._context.clearRect(0, 0, *self._size)  # or the browser copies the old pixels
        sheet.put(self._context, 0, 0, row, width, height)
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
