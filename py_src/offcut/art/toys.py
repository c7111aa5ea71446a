"""How each toy is folded. A toy faces right and reaches about one unit from its centre."""

from __future__ import annotations

import cmath
import math
import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from offcut.art.palette import INK, PAPER, RAMPS, Ramp
from offcut.frame.figures import Figure, listed

LINE = 0.032
"""The width of every toy's ink edges."""

Outline = list[tuple[float, float]]


@dataclass(frozen=True)
class Pattern:
    """A kind of toy: how to fold one, and how it behaves."""

    fold: Callable[[Ramp, random.Random], Figure]
    unique: bool = False
    """Whether no two are alike. These are all made of the last colour, plain paper."""
    glides: bool = False
    sides: int = 1
    """How many evenly spaced ways up it can rest. With none, it rolls."""
    tilt: float = 0.0
    """Degrees clockwise at which it rests."""


def plane(ramp: Ramp, _: random.Random) -> Figure:
    nose, keel = (1.1, -0.06), (-0.78, 0.3)
    far, near = (-0.62, -0.16), (-0.56, 0.1)  # where each wing leaves the keel
    facets = [
        ([nose, (-0.98, -0.62), far], ramp.base),
        ([nose, far, keel], ramp.deep),
        ([near, keel, (-0.2, 0.34)], ramp.shade),
        ([nose, near, (-0.42, 0.66)], ramp.base),
        ([nose, (-0.47, 0.46), (-0.42, 0.66)], PAPER),  # winglets show the sheet's other side
        ([nose, (-0.98, -0.62), (-0.86, -0.47)], PAPER),
    ]
    return Figure(facets, line=LINE)


def crane(ramp: Ramp, _: random.Random) -> Figure:
    left, right, back = (-0.32, 0.66), (0.32, 0.66), (-0.02, 0.44)
    wingtip, crown = (-0.66, -0.9), (0.72, -0.54)
    facets = [
        ([(-0.2, 0.2), (-0.04, -0.36), (0.3, -0.94), (0.38, -0.1), (0.2, 0.4)], ramp.deep),
        ([left, (-1.06, -0.22), (-0.1, 0.3)], ramp.deep),  # tail
        ([right, (0.14, 0.3), crown, (0.8, -0.4)], ramp.base),  # neck
        ([crown, (0.86, -0.54), (1.1, -0.16), (0.77, -0.35)], ramp.shade),  # head
        ([left, (-0.36, 0.3), (0.22, 0.19), right], ramp.shade),  # body
        ([left, back, right], ramp.base),
        ([(-0.36, 0.3), (-0.56, -0.12), wingtip, back], PAPER),
        ([back, wingtip, (0.04, -0.32), (0.22, 0.19)], ramp.base),
    ]
    return Figure(facets, line=LINE)


def frog(ramp: Ramp, _: random.Random) -> Figure:
    def both(right: Outline, color: str) -> list[tuple[Outline, str]]:
        return [([(-x, y) for x, y in right], color), (right, color)]

    def whole(right: Outline, color: str) -> tuple[Outline, str]:
        return [*right, *[(-x, y) for x, y in reversed(right) if x]], color

    brow = [(0.08, -0.52), (0.22, -0.78), (0.5, -0.78), (0.64, -0.54), (0.6, -0.42)]
    facets = [
        *both([(0.36, 0.22), (0.86, -0.02), (0.92, 0.3), (0.62, 0.66), (0.3, 0.6)], ramp.deep),
        *both([(0.52, 0.68), (0.74, 0.48), (1.02, 0.68)], ramp.base),  # hind feet
        whole([(0.54, 0.0), (0.46, 0.5), (0.54, 0.68), (0.2, 0.68), (0.2, 0.6)], ramp.shade),
        whole([(0.3, 0.1), (0.2, 0.6)], PAPER),  # belly
        whole([*brow, (0.74, -0.2), (0.44, 0.16), (0.0, 0.22)], ramp.base),  # head
        whole([(0.0, -0.11), (0.46, -0.2), (0.24, 0.03), (0.0, 0.08)], INK),  # grin
        whole([(0.0, -0.04), (0.16, -0.05), (0.2, 0.03), (0.0, 0.08)], RAMPS["coral"].base),
        *both(_ring(0.36, -0.53, 0.18, 8), PAPER),
        *both(_ring(0.34, -0.52, 0.075, 8), INK),
    ]
    return Figure(facets, line=LINE)


def star(ramp: Ramp, _: random.Random) -> Figure:
    tip, notch = 0.74 - 0.74j, -0.12 - 0.42j
    facets = []
    for quarter in range(4):
        turn = 1j**quarter
        # A shuriken is two sheets, and each shows as a pair of opposite blades.
        light, dark = (ramp.shade, ramp.deep) if quarter % 2 else (ramp.base, ramp.shade)
        facets.append((_outline(turn * z for z in (notch, tip, 1j * notch)), light))
        facets.append(
            (_outline(turn * z for z in (0, notch, 1j * notch)), PAPER if quarter % 2 else dark)
        )
    return Figure(
        facets, [_outline([t * tip, t * notch * (1 + 1j) / 2]) for t in (1, 1j, -1, -1j)], line=LINE
    )


def wad(ramp: Ramp, chance: random.Random) -> Figure:
    def spoke(step: float, near: float, far: float) -> complex:
        turn = (step + chance.uniform(-0.22, 0.22)) / 9
        return cmath.rect(chance.uniform(near, far), math.tau * turn)

    hull = [spoke(step, 0.68, 0.84) for step in range(9)]
    hub = spoke(chance.uniform(0, 9), 0.08, 0.2)
    # Each fold kinks on its way out, and the rim caves in between folds.
    kinks = [spoke(step + 0.45 * (-1) ** step, 0.3, 0.48) for step in range(9)]
    facets, creases = [], []
    for step in range(9):
        rim = (hull[step - 1] + hull[step]) / 2 * chance.uniform(0.8, 1.0)
        outer = [kinks[step - 1], hull[step - 1], rim, hull[step], kinks[step]]
        facets.append((_outline(outer), ramp[(0, 1, 0, 2, 0, 1, 0, 1, 2)[step]]))
        creases.append(_outline([rim, 0.6 * rim + 0.4 * kinks[step]]))
    facets.append((_outline([hub, *kinks[:5]]), ramp.shade))
    facets.append((_outline([hub, *kinks[4:], kinks[0]]), ramp.base))
    creases += [_outline([hub, kinks[step]]) for step in (2, 6)]
    return Figure(facets, creases, line=LINE)


PATTERNS = {
    "plane": Pattern(plane, glides=True, tilt=11),
    "crane": Pattern(crane),
    "frog": Pattern(frog),
    "star": Pattern(star, sides=4),
    "wad": Pattern(wad, unique=True, sides=0),
}

MARKER = Figure([([(-1, -1.3), (1, -1.3), (0, 0)], RAMPS["sun"].base)], line=0.16)
"""Points down at the chosen toy."""
MOTE = Figure([([(-1, -0.5), (0.6, -0.9), (1, 0.6), (-0.5, 0.8)], RAMPS["paper"].shade)], line=0)


def fitted(
    facets: Iterable[Any], creases: Iterable[Any]
) -> Callable[[Ramp, random.Random], Figure]:
    """A fold from a user's art, in any units. A colour may be "base", "shade" or "deep"."""
    given = listed(facets, "facets", "(points, colour) pairs", fewest=1)
    tones = [_tone(facet) for facet in given]
    checked = Figure(
        [(facet[0], PAPER) if tone else facet for facet, tone in zip(given, tones, strict=True)],
        creases,
    )
    centre = (checked.corners.min(axis=0) + checked.corners.max(axis=0)) / 2
    reach = np.hypot(*(checked.corners - centre).T).max()

    def fold(ramp: Ramp, _: random.Random) -> Figure:
        painted = [
            ((points - centre) / reach, getattr(ramp, tone) if tone else color)
            for (points, color), tone in zip(checked.facets, tones, strict=True)
        ]
        return Figure(painted, [(line - centre) / reach for line in checked.creases], line=LINE)

    return fold


def _tone(facet: object) -> str | None:
    match facet:
        case [_, str(color)] if color.strip().lower() in Ramp._fields:
            return color.strip().lower()
    return None


def _outline(points: Iterable[complex]) -> Outline:
    return [(point.real, point.imag) for point in points]


def _ring(x: float, y: float, radius: float, corners: int) -> Outline:
    return _outline(
        complex(x, y) + cmath.rect(radius, math.tau * n / corners) for n in range(corners)
    )
