"""Has the canvas itself fill scraps."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

import js
import numpy as np

from offcut.browser.replay import Call, Replay, Slots, call
from offcut.browser.sheet import put_pixels
from offcut.frame.scraps import Shape
from offcut.paint import paths, swatches
from offcut.paint.placed import Placed
from offcut.paint.ragged import Ints

BATCH = 1024
MOST_COLORS, MOST_SHAPES = 4096, 256
"""Kept beyond those that the latest scraps could use."""


class Repertoire:
    """The calls that a context has needed for scraps so far."""

    def __init__(self, context: Any) -> None:
        self._replay = replay = Replay(context)
        self._poses = Slots(replay, [("setTransform", 6)], BATCH)
        self._opacities = replay.keep_each("globalAlpha=", [[step / 255] for step in range(256)])
        self._save, self._restore = context.save, context.restore
        self._colors, self._fills = paths.Numbering(), paths.Numbering()
        self._shapes: dict[Shape, int] = {}
        self._shapes_given = self._scraps_given = 0

    @property
    def stale(self) -> bool:
        """Whether it has gathered so much that it should make way for a new one."""
        spare_shapes = len(self._shapes) - self._shapes_given
        spare_colors = len(self._colors) - 2 * self._scraps_given  # each has two sides
        return spare_colors > MOST_COLORS or spare_shapes > MOST_SHAPES

    def fill(self, scraps: Placed, shapes: Sequence[Shape]) -> None:
        self._shapes_given, self._scraps_given = len(shapes), len(scraps.x)
        numbers = [self._shapes.setdefault(shape, len(self._shapes)) for shape in shapes]
        keys = (np.array(numbers, np.int32) * paths.DETAILS).take(scraps.shape)
        fills = self._fills.find(keys + paths.details(scraps, shapes), self._keep_fills)
        opacities = self._opacities.take(scraps.color.view(np.uint8)[3::4])
        rgb, matrices = scraps.color.view(np.int32) & 0xFFFFFF, paths.matrices(scraps)
        self._save()
        try:
            for start in range(0, len(fills), BATCH):
                some = slice(start, start + BATCH)
                colors = self._colors.find(rgb[some], self._keep_colors)
                poses = self._poses.fill([column[some] for column in matrices])[:, 0]
                self._replay.run(paths.in_order(colors, opacities[some], poses, fills[some]))
        finally:
            self._restore()

    def _keep_colors(self, colors: list[int]) -> Ints:
        css = [["#" + color.to_bytes(3, "little").hex()] for color in colors]
        return self._replay.keep_each("fillStyle=", css)

    def _keep_fills(self, keys: list[int]) -> Ints:
        shapes = list(self._shapes)
        looks = (divmod(key, paths.DETAILS) for key in keys)
        return self._replay.keep([self._fill(shapes[number], detail) for number, detail in looks])

    def _fill(self, shape: Shape, detail: int) -> Call:
        context = self._replay.context
        if shape.picture is not None:
            bitmap = _picture(shape, *paths.picture_size(detail))
            return call(context, "drawImage", bitmap, -0.5, -0.5, 1, 1)
        outline = shape.outline if detail or shape.sketch is None else shape.sketch
        corners = [] if outline is None else outline.ravel().tolist()
        return call(context, "fill", js.Path2D.new("M" + " ".join(f"{n:.5f}" for n in corners)))


@functools.lru_cache(maxsize=1024)
def _picture(shape: Shape, width: int, height: int) -> Any:
    """A picture shrunk ahead of time, as a canvas would skip pixels to do it, and sparkle."""
    pixels = swatches.shrunk(shape, width, height).view(np.uint32)[..., 0]
    canvas = js.OffscreenCanvas.new(*pixels.shape[::-1])
    put_pixels(canvas.getContext("2d"), pixels, 0, 0)
    return canvas.transferToImageBitmap()
