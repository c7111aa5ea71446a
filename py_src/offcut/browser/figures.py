"""Paints facet art and its shadows.

Filling and inking a dozen facets is slow, so a figure is drawn once into a sprite that is finer
than the screen, and each copy is then one transformed image.
"""

from __future__ import annotations

import functools
import math
from typing import Any
from weakref import WeakKeyDictionary

import js
import numpy as np
from numpy.typing import NDArray

from offcut.browser.replay import Call, Replay, Slots, call
from offcut.frame.figures import Art, Figures, Shadows

FINER = 1.1
"""A sprite has at least this many pixels to each on screen, so that turning it leaves it crisp."""
LEVELS = 3
"""Sprites to each doubling of size."""
SMALLEST, LARGEST_PADDED, LARGEST = 24, 160, 1024
"""Pixels along a figure. One that needs more than the largest is traced afresh each frame."""
KEPT = 6
"""Sprites for each figure."""
BATCH = 1024

# A software canvas spends most of its time smoothing a turned image's edges, clear as they are.
# A padded sprite, clipped to whole pixels around its art, has no such edges and takes half as long.
_COPY = [
    ("save", 0),
    ("beginPath", 0),
    ("rect", 4),
    ("clip", 0),
    ("globalAlpha=", 1),
    ("setTransform", 6),
    ("drawImage", 0),
    ("restore", 0),
]
_DRAW = _COPY.index(("drawImage", 0))
_SHADOW = [("globalAlpha=", 1), ("beginPath", 0), ("ellipse", 7), ("fill", 0)]


class Stencil:
    """One figure, ready to draw on a context."""

    def __init__(self, figure: Art, context: Any) -> None:
        self.box, self.hull, self.overhang = figure.box, figure.hull, figure.overhang
        self._context, self._ink = context, figure.ink.hex
        self._strokes = [(js.Path2D.new(stroke.path), stroke) for stroke in figure.strokes()]
        self._sprites: dict[int, Call] = {}
        self.side = max(self.box[2:])

    def trace(self, context: Any, opacity: float) -> None:
        context.lineJoin = context.lineCap = "round"
        context.strokeStyle = self._ink
        for path, (_, fill, width, strength) in self._strokes:
            context.globalAlpha = opacity * strength
            if fill:
                context.fillStyle = fill
                context.fill(path)
            if width:
                context.lineWidth = width
                context.stroke(path)

    def sprite(self, level: int) -> Call:
        """A call that draws the figure, at 2 ** (level / LEVELS) pixels to a unit or more."""
        level = max(level, math.ceil(LEVELS * math.log2(SMALLEST / self.side)))
        self._sprites[level] = self._sprites.pop(level, None) or self._cut(2 ** (level / LEVELS))
        if len(self._sprites) > KEPT:
            del self._sprites[next(iter(self._sprites))]
        return self._sprites[level]

    def _cut(self, scale: float) -> Call:
        left, top, width, height = self.box
        padded = scale * self.side <= LARGEST_PADDED
        columns, rows = (
            math.ceil(scale * (1.6 * self.side if padded else length)) + 4
            for length in (width, height)
        )
        left, top = left + (width - columns / scale) / 2, top + (height - rows / scale) / 2
        canvas = js.OffscreenCanvas.new(columns, rows)
        context = canvas.getContext("2d")
        context.setTransform(scale, 0, 0, scale, -left * scale, -top * scale)
        self.trace(context, 1)
        placed = canvas.transferToImageBitmap(), left, top, columns / scale, rows / scale
        return call(self._context, "drawImage", *placed)


class Troupe:
    """The copies in a layer, and the sprite that each had last time."""

    def __init__(self, context: Any, capacity: int) -> None:
        self._replay = Replay(context)
        self._slots = Slots(self._replay, _COPY, capacity)
        self.art: list[Art] = []

    def recast(self, art: list[Art], stencils: list[Stencil]) -> None:
        self.art, self.stencils = art, stencils
        hulls = np.array([stencil.hull for stencil in stencils]).T  # (corners, copies)
        self._x, self._y = hulls.real.copy(), hulls.imag.copy()
        self._overhang, self.side = np.array([(each.overhang, each.side) for each in stencils]).T
        self._levels = np.full(len(art), np.nan)

    def draw(self, matrix: NDArray[Any], scale: NDArray[Any], opacity: NDArray[Any]) -> None:
        """`matrix` is (6, copies), to device pixels."""
        levels = np.ceil(LEVELS * np.log2(scale * FINER))
        for copy in (levels != self._levels).nonzero()[0].tolist():
            sprite = self.stencils[copy].sprite(int(levels[copy]))
            self._replay.replace(int(self._slots.calls[copy, _DRAW]), sprite)
        self._levels = levels
        a, b, c, d, e, f = matrix
        x, y = self._x * a + self._y * c, self._x * b + self._y * d
        # No axis is stretched more than √2 times `scale`, and smoothing spreads half a pixel.
        margin = math.sqrt(2) * self._overhang * scale + 0.5
        left, top = np.floor(x.min(axis=0) + e - margin), np.floor(y.min(axis=0) + f - margin)
        right, bottom = np.ceil(x.max(axis=0) + e + margin), np.ceil(y.max(axis=0) + f + margin)
        clip = left, top, right - left, bottom - top
        self._replay.run(self._slots.fill([*clip, opacity, *matrix]))


class FigurePainter:
    def __init__(self, context: Any) -> None:
        self.context = context
        self._stencils: WeakKeyDictionary[Art, Stencil] = WeakKeyDictionary()
        self._troupes: dict[int, Troupe] = {}
        """By capacity, so that a frame's big layer and its small ones each keep their own."""

    def paint(self, layer: Figures, width: float, height: float, ratio: float, blank: bool) -> None:
        context = self.context
        context.save()
        try:
            if layer.shadows is not None:
                self._shade(layer.shadows)
            context.resetTransform()
            for start in range(0, len(layer.art), BATCH):
                part = slice(start, start + BATCH)
                self._place(
                    list(layer.art[part]), layer.matrix[part].T * ratio, layer.opacity[part]
                )
        finally:
            context.restore()

    @functools.cached_property
    def _shadows(self) -> tuple[Replay, Slots]:
        replay = Replay(self.context)
        return replay, Slots(replay, _SHADOW, BATCH)

    def _shade(self, shadows: Shadows) -> None:
        self.context.fillStyle = shadows.color
        zero = np.zeros(len(shadows.x))
        ellipses = [shadows.x, shadows.y, abs(shadows.rx), abs(shadows.ry), zero, zero]
        columns = [np.clip(shadows.opacity, 0, 1), *ellipses, zero + math.tau]
        replay, slots = self._shadows
        for start in range(0, len(zero), BATCH):
            replay.run(slots.fill([column[start : start + BATCH] for column in columns]))

    def _place(self, art: list[Art], matrix: NDArray[Any], opacity: NDArray[Any]) -> None:
        capacity = 1 << (len(art) - 1).bit_length()
        if capacity not in self._troupes:
            self._troupes[capacity] = Troupe(self.context, capacity)
        troupe = self._troupes[capacity]
        if art != troupe.art:
            troupe.recast(art, [self._stencil(figure) for figure in art])
        # This mean of the two axes' scales hardly changes as a figure squashes.
        scale = np.sqrt((matrix[:4] ** 2).sum(axis=0) / 2)
        shown = (scale > 0) & np.isfinite(matrix.sum(axis=0) + opacity)
        scale, opacity = np.where(shown, scale, 1e-9), np.where(shown, opacity, 0).clip(0, 1)
        if (scale * troupe.side).max() * FINER <= LARGEST:
            troupe.draw(matrix, scale, opacity)
            return
        for stencil, pose, alpha in zip(troupe.stencils, matrix.T, opacity.tolist(), strict=True):
            self.context.setTransform(*pose.tolist())
            stencil.trace(self.context, alpha)
        self.context.resetTransform()

    def _stencil(self, figure: Art) -> Stencil:
        if figure not in self._stencils:
            self._stencils[figure] = Stencil(figure, self.context)
        return self._stencils[figure]
