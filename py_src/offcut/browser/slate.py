"""A canvas's size, and the wiping of its last frame."""

from __future__ import annotations

from typing import Any


class Slate:
    """The last frame is wiped as late as can be, as pixels that replace all of it save the work."""

    def __init__(self, canvas: Any, context: Any) -> None:
        self._canvas, self.context = canvas, context
        self._size, self._ratio, self._stale = (0, 0), 1.0, False
        # Looking a method up on a proxy costs more than calling it.
        self._transform, self._clear = context.setTransform, context.clearRect

    def begin(self, width: float, height: float, ratio: float) -> None:
        """Start a frame. The context measures in CSS pixels."""
        size = max(1, round(width * ratio)), max(1, round(height * ratio))
        if size != self._size:
            self._size = self._canvas.width, self._canvas.height = size
        self._transform(ratio, 0, 0, ratio, 0, 0)
        self._ratio, self._stale = ratio, True

    def wipe(self, covered: tuple[int, int] | None = None) -> None:
        """Call before painting. `covered` is the size of pixels that are about to be put."""
        if self._stale and covered != self._size:
            self._clear(0, 0, *((side + 1) / self._ratio for side in self._size))
        self._stale = False
