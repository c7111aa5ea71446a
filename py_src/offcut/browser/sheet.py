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
