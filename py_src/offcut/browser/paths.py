"""Has the canvas itself fill scraps."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

import js
import numpy as np

from offcut.browser.sheet import put_pixels
from offcut.frame.scraps import Shape
from offcut.paint import paths, swatches
from offcut.paint.placed import Placed

_PATH_SPACE = (1 / paths.UNITS, 0, 0, 1 / paths.UNITS, -paths.MARGIN, -paths.MARGIN)


@functools.lru_cache(maxsize=128)
def _outline(shape: Shape) -> Any:
    corners = [] if shape.outline is None else shape.outline.ravel().tolist()
    return js.Path2D.new("M" + " ".join(f"{number:.5f}" for number in corners))


@functools.lru_cache(maxsize=1024)
def _picture(shape: Shape, width: int, height: int) -> Any:
    """A picture shrunk ahead of time, as a canvas would skip pixels to do it, and sparkle."""
    pixels = swatches.shrunk(shape, width, height).view(np.uint32)[..., 0]
    canvas = js.OffscreenCanvas.new(*pixels.shape[::-1])
    put_pixels(canvas.getContext("2d"), pixels, 0, 0)
    return canvas.transferToImageBitmap()


def fill(context: Any, scraps: Placed, shapes: Sequence[Shape]) -> None:
    # Looking a method up on a proxy costs more than calling it.
    path, fill_path = js.Path2D.new, context.fill
    transform, draw_image = context.setTransform, context.drawImage
    in_path_space, color_set, alpha_set = False, "", "ff"
    context.save()
    try:
        for color, what, matrix in paths.steps(scraps, shapes):
            is_picture = not isinstance(what, str) and shapes[what].picture is not None
            alpha = color[-2:] if is_picture else "ff"
            if alpha != alpha_set:
                alpha_set, context.globalAlpha = alpha, int(alpha, 16) / 255
            if color != color_set and not is_picture:
                color_set = context.fillStyle = color
            if isinstance(what, str):
                if not in_path_space:
                    transform(*_PATH_SPACE)
                fill_path(path(what))
            elif matrix:
                transform(*matrix)
                if is_picture:
                    draw_image(_picture(shapes[what], *_powers_of_two(matrix)), -0.5, -0.5, 1, 1)
                else:
                    fill_path(_outline(shapes[what]))
            in_path_space = matrix is None
    finally:
        context.restore()


def _powers_of_two(matrix: paths.Matrix) -> tuple[int, int]:
    """The next ones above a posed scrap's width and height."""
    a, b, c, d, _, _ = matrix
    width, height = (a * a + b * b) ** 0.5, (c * c + d * d) ** 0.5
    return 1 << int(width).bit_length(), 1 << int(height).bit_length()
