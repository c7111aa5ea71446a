"""Paints facet art and its shadows."""

from __future__ import annotations

import math
from typing import Any
from weakref import WeakKeyDictionary

import js

from offcut.frame.figures import Figure, Figures, Shadows


class FigurePainter:
    def __init__(self, context: Any) -> None:
        self.context = context
        self.paths: WeakKeyDictionary[Figure, list[Any]] = WeakKeyDictionary()

    def paint(self, layer: Figures, width: float, height: float, ratio: float, blank: bool) -> None:
        context = self.context
        context.save()
        try:
            if layer.shadows is not None:
                self._shade(layer.shadows)
            context.lineJoin = context.lineCap = "round"
            poses = zip(layer.art, (layer.matrix * ratio).tolist(), layer.opacity.tolist(), strict=True)
            for figure, matrix, opacity in poses:
                if opacity > 0:
                    context.setTransform(*matrix)
                    self._trace(context, figure, min(opacity, 1))
        finally:
            context.restore()

    def _shade(self, shadows: Shadows) -> None:
        context = self.context
        context.fillStyle = shadows.color
        columns = (shadows.x, shadows.y, abs(shadows.rx), abs(shadows.ry), shadows.opacity)
        for x, y, rx, ry, opacity in zip(*(column.tolist() for column in columns), strict=True):
            context.globalAlpha = opacity
            context.beginPath()
            context.ellipse(x, y, rx, ry, 0, 0, math.tau)
            context.fill()

    def _trace(self, context: Any, figure: Figure, opacity: float) -> None:
        if figure not in self.paths:
            self.paths[figure] = [(js.Path2D.new(path), *rest) for path, *rest in figure.strokes()]
        context.strokeStyle = str(figure.ink)
        for path, fill, width, strength in self.paths[figure]:
            context.globalAlpha = opacity * strength
            if fill:
                context.fillStyle = fill
                context.fill(path)
            if width:
                context.lineWidth = width
                context.stroke(path)
