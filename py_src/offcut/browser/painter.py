"""Paints frames on a canvas."""

from __future__ import annotations

from typing import Any

from offcut.browser.dots import DotPainter
from offcut.browser.figures import FigurePainter
from offcut.browser.scraps import ScrapPainter
from offcut.browser.slate import Slate
from offcut.frame import Dots, Frame, Scraps


class Painter:
    def __init__(self, canvas: Any) -> None:
        self.canvas = canvas
        self.context = canvas.getContext("2d")
        self._slate = Slate(canvas, self.context)
        self.scraps = ScrapPainter(self._slate)
        self._dots = DotPainter(self.context)
        self._figures = FigurePainter(self.context)

    def paint(self, frame: Frame, ratio: float, interval: float | None = None) -> None:
        """Size the canvas to the frame and draw it.

        `interval` is the seconds since the last frame began, if the two ran back to back.
        """
        self.scraps.begin(interval)
        self._slate.begin(frame.width, frame.height, ratio)
        blank = True
        for layer in frame.layers:
            surface = frame.width, frame.height, ratio, blank
            if isinstance(layer, Scraps):
                self.scraps.paint(layer, *surface)
            else:
                self._slate.wipe()
                if isinstance(layer, Dots):
                    self._dots.paint(layer, *surface)
                else:
                    self._figures.paint(layer, *surface)
            blank = blank and isinstance(layer, Scraps | Dots) and not len(layer.x)
        self._slate.wipe()
        self.scraps.end()
