"""Puts a layer of dots on a canvas."""

from __future__ import annotations

from typing import Any

import numpy as np
from js import ImageData, OffscreenCanvas
from pyodide.ffi import create_proxy

from offcut.frame import Dots
from offcut.paint.dots import DotRaster


class DotPainter:
    def __init__(self, context: Any) -> None:
        self.context = context
        self._raster = DotRaster()
        self._spare: Any = None

    def paint(self, layer: Dots, width: float, height: float, ratio: float, blank: bool) -> None:
        patch = self._raster.draw(layer, round(width * ratio), round(height * ratio), ratio)
        if patch is None:
            return
        rows, columns = patch.pixels.shape
        proxy = create_proxy(patch.pixels.reshape(-1).view(np.uint8))
        view = proxy.getBuffer("u8clamped")
        try:
            image = ImageData.new(view.data, columns, rows)
            if blank:
                self.context.putImageData(image, patch.left, patch.top)
                return
            # putImageData would wipe out the layers below, and drawImage blends with them.
            self._spare = self._spare or OffscreenCanvas.new(1, 1)
            self._spare.width, self._spare.height = columns, rows
            self._spare.getContext("2d").putImageData(image, 0, 0)
            box = patch.left, patch.top, columns, rows
            self.context.drawImage(self._spare, *(edge / ratio for edge in box))
        finally:
            view.release()
            proxy.destroy()
