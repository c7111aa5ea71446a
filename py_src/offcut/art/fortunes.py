"""The fortune teller's folds, and what is written under them."""

import math
from functools import lru_cache

from offcut.art.palette import PAPER, RAMPS, ramp_of
from offcut.color import Color
from offcut.frame.figures import Figure

FORTUNES = (
    "The thing you keep putting off will take eleven minutes.",
    "A pocket you have already checked holds what you are looking for.",
    "You will be right about something, with witnesses.",
    "Someone is saving you the corner piece.",
    "Your next wrong turn comes with a very good bakery.",
    "Even the crane was flat once. Keep folding.",
    "A dog you have never met will be thrilled to see you.",
    "The plan that you crumpled up deserves a second look.",
    "You will find the end of the tape on the first try.",
    "An old friend is hoping that you will write first.",
    "A meeting will be cancelled. Spend it well.",
    "Your wobbliest plane will fly the farthest.",
)

CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
"""Which way each flap points from the middle, clockwise from the top left."""
HINGE = 0.8
"""How far from the middle two flaps join. A flap's tip is 1 away on each axis."""
LINE = 0.02

Outline = list[tuple[float, float]]


def _star(points: int, inner: float) -> Outline:
    turns = [(math.pi * n / points, inner if n % 2 else 1) for n in range(2 * points)]
    return [(reach * math.sin(turn), -reach * math.cos(turn)) for turn, reach in turns]


def _heart() -> Outline:
    half = [(0, -0.42), (0.28, -0.8), (0.66, -0.8), (0.95, -0.45), (0.9, 0), (0, 0.92)]
    return [*half, *((-x, y) for x, y in half[-2:0:-1])]


def _moon() -> Outline:
    outer = [(math.cos(turn), math.sin(turn)) for turn in map(math.radians, range(20, 261, 24))]
    return [*outer, (-0.32, -0.5), (-0.24, -0.05), (0.05, 0.3), (0.48, 0.44)]


_BOLT: Outline = [(0.4, -1.1), (0.2, -0.22), (0.75, -0.2), (-0.4, 1.1), (-0.2, 0.22), (-0.75, 0.2)]
_STICKERS = (_star(5, 0.5), _moon(), _heart(), _BOLT)

STICKERS = tuple(
    Figure(
        [([(0.52 * sx + 0.19 * x, 0.52 * sy + 0.19 * y) for x, y in outline], PAPER)], line=0.011
    )
    for (sx, sy), outline in zip(CORNERS, _STICKERS, strict=True)
)
"""One for each flap, in the flap's own units."""


def _mouth() -> Figure:
    rim = [(0, -HINGE), (HINGE, 0), (0, HINGE), (-HINGE, 0)]
    paper = RAMPS["paper"]
    tones = (paper.shade, paper.base, paper.shade, paper.deep)
    return Figure([([(0, 0), rim[n - 1], rim[n]], tones[n]) for n in range(4)], line=LINE / 2)


MOUTH = _mouth()
"""The inside, which shows as the flaps part."""


@lru_cache(maxsize=32)
def flap(corner: tuple[int, int], color: Color) -> Figure:
    """Two triangles that meet on a ridge. The one that faces up is in the light."""
    sx, sy = corner
    beside = [(0, 0), (HINGE * sx, 0), (sx, sy)]
    upright = [(0, 0), (0, HINGE * sy), (sx, sy)]
    light, shade = (upright, beside) if sy < 0 else (beside, upright)
    return Figure([(light, color), (shade, ramp_of(color).shade)], line=LINE)
