"""Paints frames on a canvas."""

from __future__ import annotations

from typing import Any

from offcut.frame import Frame


class Painter:
    def __init__(self, canvas: Any) -> None:
        self.canvas = canvas
        self.context = canvas.getContext("2d")

    def paint(self, frame: Frame, ratio: float, interval: float | None = None) -> None:
        """Size the canvas to the frame and draw it.

        `interval` is the seconds since the last frame began, if the two ran back to back.
        """
        self.canvas.width = max(1, round(frame.width * ratio))
        self.canvas.height = max(1, round(frame.height * ratio))
