"""How large a word is on its stage, and how fine its dots are."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from offcut.pictures import Lettering, Photo
from offcut.scenes.word_stencil import KEY, Stencil

if TYPE_CHECKING:
    from offcut.stage import Stage

WIDTH, TEXT_HEIGHT, IMAGE_HEIGHT = 0.86, 0.62, 0.8
"""The shares of the stage that a word may fill."""
MOST_PIXELS, LONGEST_SIDE = 4_000_000, 4096
"""The most that a whole stage is given in a picture of text."""
IMAGE_BOX = 1440, 960
"""An image is decoded once at this size, so resizing fetches nothing."""
DOTS_ACROSS = 6.5
"""Dots to the thickness of a letter's stroke, when the gap is left to suit."""
WIDEST_TEXT_GAP, WIDEST_IMAGE_GAP = 6, 4
"""px."""
FINEST_ROUND = 3
"""Device pixels between dots, below which a round dot has no room to be round."""


def photo(source: str) -> Photo:
    return Photo(source.strip(), *IMAGE_BOX)


def lettering(
    stage: Stage, text: str, font: str, weight: int, gap: float | None
) -> Lettering | None:
    """The request for a text that fits the stage, or None if there would be nothing to see."""
    lines = [line.strip() for line in text.strip().splitlines()]
    if not (lines and stage.width and stage.height):
        return None
    # Pixels to each px: the screen's own, or more for a gap that is finer than those.
    detail = min(
        max(stage.ratio, 2 if gap and gap < 1 else 1),
        math.sqrt(MOST_PIXELS / (stage.width * stage.height)),
        LONGEST_SIDE / max(stage.width, stage.height),
    )
    size = TEXT_HEIGHT * stage.height / len(lines)
    width = WIDTH * stage.width
    return Lettering("\n".join(lines), font, weight, size * detail, width * detail, KEY)


def scale(stage: Stage, request: Lettering | Photo | None, stencil: Stencil) -> float:
    """The px to each of a stencil's pixels on this stage."""
    if isinstance(request, Lettering):
        # Stacked accents can reach past the stage, and then the text shrinks until they do not.
        return min(WIDTH * stage.width / request.width, stencil.fit(stage.width, stage.height))
    return stencil.fit(WIDTH * stage.width, IMAGE_HEIGHT * stage.height)


def suited_gap(stage: Stage, stencil: Stencil, scale: float) -> float:
    """Whole device pixels, which leave no moiré. Thin letters get finer dots to stay legible."""
    stroke = stencil.stroke * scale * stage.ratio
    if stroke < 3 * FINEST_ROUND:
        return (2 if stroke >= 7 else 1) / stage.ratio
    widest = (WIDEST_TEXT_GAP if stencil.lettered else WIDEST_IMAGE_GAP) * stage.ratio
    return max(FINEST_ROUND, round(min(stroke / DOTS_ACROSS, widest))) / stage.ratio


def dot_size(stage: Stage, gap: float) -> float:
    """Round dots that just touch; or, if too fine for that, squares that leave no seams."""
    pitch = gap * stage.ratio
    if pitch >= FINEST_ROUND:
        return round(min(gap * (1.08 if pitch < 4 else 0.98), 64), 2)
    return math.ceil(pitch - 1e-6) / stage.ratio


def largest_dot(gap: float) -> float:
    """Past this, dots only hide each other, at a cost that grows with their area."""
    return max(3 * gap, 2)
