"""Paints frames on a canvas."""

from __future__ import annotations

from typing import Any

from offcut.browser.dots import DotPainter
from offcut.browser.figures import FigurePainter
from offcut.browser.scraps import ScrapPainter
from offcut.frame import Dots, Frame, Scraps


class Painter:
    def __init__(self, canvas: Any) -> None:
        self.canvas = canvas
        self.context = canvas.getContext("2d")
        self.scraps = ScrapPainter(self.context)
        self._dots = DotPainter(self.context)
        self._figures = FigurePainter(self.context)
        self._size = (0, 0)
        # Looking a method up on a proxy costs more than calling it.
        self._transform, self._clear = self.context.setTransform, self.context.clearRect

    def paint(self, frame: Frame, ratio: float, interval: float | None = None) -> None:
        """Size the canvas to the frame and draw it.

        `interval` is the seconds since the last frame began, if the two ran back to back.
        """
        self.scraps.begin(interval)
        size = max(1, round(frame.width * ratio)), max(1, round(frame.height * ratio))
        if size != self._size:
            self._size = self.canvas.width, self.canvas.height = size
        self._transform(ratio, 0, 0, ratio, 0, 0)
        self._clear(0, 0, (size[0] + 1) / ratio, (size[1] + 1) / ratio)
        blank = True
        for layer in frame.layers:
            surface = frame.width, frame.height, ratio, blank
            if isinstance(layer, Scraps):
                self.scraps.paint(layer, *surface)
            elif isinstance(layer, Dots):
                self._dots.paint(layer, *surface)
            else:
                self._figures.paint(layer, *surface)
            blank = blank and isinstance(layer, Scraps | Dots) and not len(layer.x)
        self.scraps.end()
