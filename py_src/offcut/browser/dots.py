"""Puts a layer of dots on a canvas."""

from __future__ import annotations

from typing import Any

import js

from offcut.browser.sheet import put_pixels
from offcut.frame import Dots
from offcut.paint.dots import DotRaster


class DotPainter:
    def __init__(self, context: Any) -> None:
        self.context = context
        self._raster = DotRaster()
        self._spare = js.OffscreenCanvas.new(1, 1)

    def paint(self, layer: Dots, width: float, height: float, ratio: float, blank: bool) -> None:
        patch = self._raster.draw(layer, round(width * ratio), round(height * ratio), ratio)
        if patch is None:
            return
        if blank:
            put_pixels(self.context, patch.pixels, patch.left, patch.top)
            return
        # Putting pixels would wipe out the layers below, whereas drawing an image blends.
        rows, columns = self._spare.height, self._spare.width = patch.pixels.shape
        put_pixels(self._spare.getContext("2d"), patch.pixels, 0, 0)
        box = patch.left, patch.top, columns, rows
        self.context.drawImage(self._spare, *(edge / ratio for edge in box))
