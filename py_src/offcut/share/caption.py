"""The fortune teller's slip, for films. On the page it is real text, which a canvas lacks."""

from __future__ import annotations

import math
import textwrap
from concurrent.futures import Future

import numpy as np

from offcut.art.palette import INK, PAPER, RAMPS
from offcut.frame import Figures, Layer, Scraps
from offcut.frame.figures import Figure
from offcut.frame.scraps import Shape
from offcut.pictures import Lettering, Picture
from offcut.scenes import Fortune
from offcut.stage import Stage

FONT = "Nunito, system-ui, sans-serif"
COLUMNS = 30
TILT = -2.0
"""Degrees."""
RISE = 0.5
"""Seconds that the slip takes to come out."""


class Caption:
    def __init__(self, stage: Stage, *, still: bool) -> None:
        self._stage, self._still = stage, still
        self._text: str | None = None
        self._picture: Future[Picture] | None = None
        self._art: tuple[Figure, Shape] | None = None
        self._since = 0.0

    def follow(self) -> None:
        """Ask for the lettering of a new slip."""
        stage = self._stage
        text = stage.scene.slip if isinstance(stage.scene, Fortune) else None
        if text == self._text:
            return
        self._text, self._picture, self._art, self._since = text, None, None, stage.time
        if text:
            lines = textwrap.fill(text, max(COLUMNS, len(text) // 4))
            size, width = self._em * stage.ratio, 0.74 * stage.width * stage.ratio
            self._picture = stage.host.picture(Lettering(lines, FONT, 800, size, width, INK))

    def layers(self) -> list[Layer]:
        if not self._picture or not self._picture.done() or self._picture.exception():
            return []
        stage, picture = self._stage, self._picture.result()
        height, width = (side / stage.ratio for side in picture.shape[:2])
        self._art = self._art or (self._paper(width, height), Shape(None, picture, width / height))
        age = math.inf if self._still else (stage.time - self._since) / RISE
        out = 1 - (1 - age) ** 3 * math.cos(4 * age) if age < 1 else 1.0  # overshoots a little
        middle = stage.height / 2
        rest = middle - 0.25 * min(stage.width, stage.height) - self._em - height / 2
        x, y = stage.width / 2, middle + (max(rest, height / 2 + self._em) - middle) * out
        zoom = 0.25 + 0.75 * out
        pose = np.array([[x], [y], [TILT], [width * zoom], [height * zoom], [1]], np.float32)
        across, down, angle, wide, high, opacity = pose
        color, shape = np.full(1, 0xFFFFFFFF, np.uint32), np.zeros(1, np.int32)
        return [
            Figures.posed(self._art[0], x, y, angle=TILT, scale=zoom),
            Scraps(across, down, angle, wide, high, color, opacity, shape, [self._art[1]]),
        ]

    @property
    def _em(self) -> float:
        return 0.05 * min(self._stage.width, self._stage.height)

    def _paper(self, width: float, height: float) -> Figure:
        em = self._em
        right, bottom = width / 2 + 0.8 * em, height / 2 + 0.55 * em

        def strip(left: float, right: float, shift: float = 0) -> list[tuple[float, float]]:
            corners = (left, -bottom), (right, -bottom), (right, bottom), (left, bottom)
            return [(x + shift, y + shift) for x, y in corners]

        edge = -right - 0.5 * em
        facets = [
            (strip(edge, right, 0.15 * em), INK),
            (strip(edge, -right), RAMPS["coral"].base),
            (strip(-right, right), PAPER),
        ]
        return Figure(facets, line=0.08 * em)
