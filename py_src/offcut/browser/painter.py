"""Paints frames on a canvas."""

from __future__ import annotations

import importlib
from typing import Any

from offcut.frame import Dots, Figures, Frame, Scraps

_PAINTERS = {
    Scraps: ("scraps", "ScrapPainter"),
    Dots: ("dots", "DotPainter"),
    Figures: ("figures", "FigurePainter"),
}


class Painter:
    def __init__(self, canvas: Any) -> None:
        self.canvas = canvas
        self.context = canvas.getContext("2d")
        self._painters: dict[type, Any] = {}
        self._size = (0, 0)

    def paint(self, frame: Frame, ratio: float, interval: float | None = None) -> None:
        """Size the canvas to the frame and draw it.

        `interval` is the seconds since the last frame began, if the two ran back to back.
        """
        size = max(1, round(frame.width * ratio)), max(1, round(frame.height * ratio))
        if size != self._size:
            self._size = self.canvas.width, self.canvas.height = size
        self.context.setTransform(ratio, 0, 0, ratio, 0, 0)
        self.context.clearRect(0, 0, frame.width + 1, frame.height + 1)
        for depth, layer in enumerate(frame.layers):
            kind = type(layer)
            if kind not in self._painters:
                module, name = _PAINTERS[kind]
                painter = getattr(importlib.import_module(f"offcut.browser.{module}"), name)
                self._painters[kind] = painter(self.context)
            self._painters[kind].paint(layer, frame.width, frame.height, ratio, depth == 0)
