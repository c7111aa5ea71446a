"""Paints scraps."""

from __future__ import annotations

from typing import Any

import js
import numpy as np

from offcut.color import css
from offcut.frame import Scraps


class ScrapPainter:
    def __init__(self, context: Any) -> None:
        self.context = context

    def paint(self, layer: Scraps, width: float, height: float, ratio: float, blank: bool) -> None:
        turn = np.exp(1j * np.radians(layer.angle))
        for i, index in enumerate(layer.shape):
            outline = layer.shapes[index].outline
            if outline is not None:
                corners = outline[:, 0] * layer.width[i] + 1j * outline[:, 1] * layer.height[i]
                corners = corners * turn[i] + complex(layer.x[i], layer.y[i])
                self.context.fillStyle = css(layer.color[i])
                self.context.globalAlpha = float(layer.opacity[i])
                data = " ".join(f"{c.real:.1f} {c.imag:.1f}" for c in corners.tolist())
                self.context.fill(js.Path2D.new(f"M{data}"))
        self.context.globalAlpha = 1
