"""Paints facet art and its shadows.

Filling and inking a dozen facets is slow, so a figure is drawn once into a sprite that is finer
than the screen, and each copy is then one transformed image.
"""

from __future__ import annotations

import math
from typing import Any
from weakref import WeakKeyDictionary

import js
import numpy as np

from offcut.color import css, pack
from offcut.frame.figures import Figure, Figures, Shadows

FINER = 1.25
"""A sprite has at least this many pixels to each on screen, so that turning it leaves it crisp."""
LEVELS = 3
"""Sprites to each doubling of size."""
SMALLEST, LARGEST = 24, 640
"""Pixels along a sprite. A figure that needs more is traced afresh each frame."""


class Stencil:
    """One figure, ready to draw."""

    def __init__(self, figure: Figure) -> None:
        self.box, self.ink = figure.box, css(pack([figure.ink])[0])
        self.strokes = [(js.Path2D.new(path), *style) for path, *style in figure.strokes()]
        self.sprites: dict[int, tuple[Any, ...] | None] = {}
        """The arguments of drawImage, by level."""

    def trace(self, context: Any, opacity: float) -> None:
        context.lineJoin = context.lineCap = "round"
        context.strokeStyle = self.ink
        for path, fill, width, strength in self.strokes:
            context.globalAlpha = opacity * strength
            if fill:
                context.fillStyle = fill
                context.fill(path)
            if width:
                context.lineWidth = width
                context.stroke(path)
        context.globalAlpha = opacity

    def sprite(self, level: int) -> tuple[Any, ...] | None:
        if level not in self.sprites:
            self.sprites[level] = self._cut(level)
        return self.sprites[level]

    def _cut(self, level: int) -> tuple[Any, ...] | None:
        left, top, width, height = self.box
        scale = 2 ** (level / LEVELS)
        if scale * max(width, height) > LARGEST:
            return None
        if scale * max(width, height) < SMALLEST:
            return self.sprite(math.ceil(LEVELS * math.log2(SMALLEST / max(width, height)) + 0.01))
        # A clear pixel all round lets the silhouette fade out smoothly.
        left, top = left - 1 / scale, top - 1 / scale
        columns, rows = math.ceil(width * scale) + 2, math.ceil(height * scale) + 2
        canvas = js.OffscreenCanvas.new(columns, rows)
        context = canvas.getContext("2d")
        context.setTransform(scale, 0, 0, scale, -left * scale, -top * scale)
        self.trace(context, 1)
        return canvas.transferToImageBitmap(), left, top, columns / scale, rows / scale


class FigurePainter:
    def __init__(self, context: Any) -> None:
        self.context = context
        self._stencils: WeakKeyDictionary[Figure, Stencil] = WeakKeyDictionary()

    def paint(self, layer: Figures, width: float, height: float, ratio: float, blank: bool) -> None:
        self.context.save()
        try:
            if layer.shadows is not None:
                self._shade(layer.shadows)
            self._place(layer, ratio)
        finally:
            self.context.restore()

    def _shade(self, shadows: Shadows) -> None:
        context = self.context
        begin, ellipse, fill = context.beginPath, context.ellipse, context.fill
        context.fillStyle = shadows.color
        columns = (shadows.x, shadows.y, abs(shadows.rx), abs(shadows.ry), shadows.opacity)
        for x, y, rx, ry, opacity in zip(*(column.tolist() for column in columns), strict=True):
            context.globalAlpha = opacity
            begin()
            ellipse(x, y, rx, ry, 0, 0, math.tau)
            fill()

    def _place(self, layer: Figures, ratio: float) -> None:
        context, stencils = self.context, self._stencils
        transform, draw = context.setTransform, context.drawImage
        matrix = layer.matrix * ratio
        scale = np.sqrt((matrix[:, 0:4:2] ** 2 + matrix[:, 1:4:2] ** 2).max(axis=1))
        shown = (layer.opacity > 0) & (scale > 0) & np.isfinite(matrix).all(axis=1)
        levels = np.ceil(LEVELS * np.log2(np.where(shown, scale * FINER, 1))).astype(int)
        opacities = np.where(shown, np.minimum(layer.opacity, 1), 0)
        current = None
        copies = zip(layer.art, matrix.tolist(), levels.tolist(), opacities.tolist(), strict=True)
        for figure, pose, level, opacity in copies:
            if not opacity:
                continue
            if opacity != current:
                current = context.globalAlpha = opacity
            transform(*pose)
            if (stencil := stencils.get(figure)) is None:
                stencil = stencils[figure] = Stencil(figure)
            if sprite := stencil.sprite(level):
                draw(*sprite)
            else:
                stencil.trace(context, opacity)
