"""Folded paper: figures made of flat facets."""

from __future__ import annotations

import itertools
import reprlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from offcut.color import Color
from offcut.kinds import Number, Paint

INK = "#33261a"
SHADOW = "#4a3010"

MOST_PARTS = 256
"""Facets in a figure, creases in a figure, and points in either."""
FARTHEST = 1e6
HULL = 16
_LINE = Number(0, 0, FARTHEST).named("line")
_COMPASS = np.exp(-2j * np.pi * np.arange(HULL) / HULL)

Points = NDArray[np.float64]
"""(count, 2), with y growing downwards."""


class Facet(NamedTuple):
    points: Points
    color: Color


class Art(ABC):
    """All that the painter needs to know of something drawn with paths."""

    ink: Color
    hull: NDArray[np.complex128]
    """As x + iy, the corner that reaches farthest in each of `HULL` directions."""

    @property
    @abstractmethod
    def box(self) -> tuple[float, float, float, float]:
        """Left, top, width and height of all that is drawn, edges included."""

    @property
    @abstractmethod
    def overhang(self) -> float:
        """How far the ink, or a corner between two of the hull's, reaches beyond the hull."""

    @abstractmethod
    def strokes(self) -> list[Stroke]:
        """How to draw it, in order. The canvas and the page's SVG both follow this."""


class Sketch(Art):
    """One SVG path that lasts a frame, free of facet art's edges and limits."""

    # Its bounds are not worked out. Art this large is traced afresh, and never made a sprite.
    box = (0.0, 0.0, FARTHEST, FARTHEST)
    hull = np.zeros(HULL, np.complex128)
    overhang = 0.0

    def __init__(self, path: str, fill: Color | None, ink: Color | None, width: float) -> None:
        self.ink = ink or Color(INK)
        self._stroke = Stroke(path, fill and fill.hex, width if ink else 0, 1)

    def __repr__(self) -> str:
        return f"<path {reprlib.repr(self._stroke.path)}>"

    def strokes(self) -> list[Stroke]:
        return [self._stroke]


class Figure(Art):
    """Facet art in units of your choice, about the origin on which it turns.

    Each facet is `(points, colour)` and gets an ink edge; later facets lie on top. Each crease
    is a line of points, drawn last and lighter. `line` is the edges' width in the art's units:
    by default 2% of its longer side, and 0 for none. Make a figure once and pose it each frame.

    >>> Figure([([(0, -1), (1, 1), (-1, 1)], "#ef5b3f")], creases=[[(0, -1), (0, 1)]])
    <Figure of 1 facets, 2 by 2>
    """

    def __init__(
        self,
        facets: Iterable[Any],
        creases: Iterable[Any] = (),
        *,
        ink: str = INK,
        line: float | None = None,
    ) -> None:
        facets = listed(facets, "facets", "(points, colour) pairs", fewest=1)
        creases = listed(creases, "creases", "lines of points", fewest=0)
        self.facets = tuple(_facet(facet, f"facet {n}") for n, facet in enumerate(facets))
        self.creases = tuple(_points(line, f"crease {n}", 2) for n, line in enumerate(creases))
        self.corners: Points = np.concatenate([*(f.points for f in self.facets), *self.creases])
        spots = self.corners @ np.array([1, 1j])
        self.hull = spots[np.outer(_COMPASS, spots).real.argmax(axis=1)]
        self.ink = _color(ink, "ink")
        longer = np.ptp(self.corners, axis=0).max()
        self.line = _LINE.convert(0.02 * longer if line is None else line)

    def __repr__(self) -> str:
        width, height = np.ptp(self.corners, axis=0)
        return f"<Figure of {len(self.facets)} facets, {width:.3g} by {height:.3g}>"

    @property
    def box(self) -> tuple[float, float, float, float]:
        left, top = (self.corners.min(axis=0) - self.line).tolist()
        width, height = (np.ptp(self.corners, axis=0) + 2 * self.line).tolist()
        return left, top, width, height

    @property
    def overhang(self) -> float:
        turns = np.exp(2j * np.pi * np.arange(8 * HULL) / (8 * HULL))
        art, hull = (
            np.outer(turns, spots).real.max(axis=1)
            for spots in (self.corners @ np.array([1, 1j]), self.hull)
        )
        return float((art - hull).max()) + self.line

    def strokes(self) -> list[Stroke]:
        outlines = [_path(facet.points) + "Z" for facet in self.facets]
        # Stroked twice as wide underneath, the edges show only around the silhouette.
        strokes = [Stroke("".join(outlines), None, 2 * self.line, 1)]
        strokes += [
            Stroke(outline, facet.color.hex, 0.6 * self.line, 1)
            for outline, facet in zip(outlines, self.facets, strict=True)
        ]
        if self.creases:
            strokes.append(Stroke("".join(map(_path, self.creases)), None, 0.5 * self.line, 0.45))
        return strokes

    def plain(self) -> dict[str, object]:
        """JSON data from which a page can draw it."""
        strokes = [stroke._asdict() for stroke in self.strokes()]
        return {"box": list(self.box), "ink": self.ink.hex, "strokes": strokes}


class Stroke(NamedTuple):
    """An SVG path, filled if it has a `fill` and then inked `width` wide at `strength` opacity."""

    path: str
    fill: str | None
    width: float
    strength: float


@dataclass(frozen=True)
class Shadows:
    """Flat ellipses centred on (x, y), one entry each. `rx` and `ry` are their radii."""

    x: NDArray[np.floating]
    y: NDArray[np.floating]
    rx: NDArray[np.floating]
    ry: NDArray[np.floating]
    opacity: NDArray[np.floating]
    color: str = SHADOW


@dataclass(frozen=True)
class Figures:
    """Posed copies of facet art over their shadows. Later copies lie on top."""

    art: Sequence[Art]
    """One figure a copy."""
    matrix: NDArray[np.float64]
    """(copies, 6): the canvas transform a, b, c, d, e, f from the art's units to CSS pixels."""
    opacity: NDArray[np.floating]
    shadows: Shadows | None = None

    def __post_init__(self) -> None:
        if not all(isinstance(figure, Art) for figure in self.art):
            raise TypeError(f"art must be a list of Figure objects, got {reprlib.repr(self.art)}")
        count = len(self.art)
        if np.shape(self.matrix) != (count, 6) or np.shape(self.opacity) != (count,):
            raise ValueError(f"{count} figures need a ({count}, 6) matrix and {count} opacities")

    @classmethod
    def posed(
        cls,
        art: Figure | Sequence[Figure],
        x: ArrayLike,
        y: ArrayLike,
        *,
        angle: ArrayLike = 0,
        scale: ArrayLike = 1,
        scale_y: ArrayLike | None = None,
        opacity: ArrayLike = 1,
        shadows: Shadows | None = None,
    ) -> Self:
        """Copies scaled, turned `angle` degrees and placed at (x, y).

        Give each argument once for all the copies, or once for each.
        """
        art = [art] if isinstance(art, Figure) else list(art)
        values = (x, y, angle, scale, scale if scale_y is None else scale_y, opacity)
        which, x, y, angle, wide, high, opacity = np.broadcast_arrays(
            np.arange(len(art)), *(np.asarray(value, np.float64) for value in values)
        )
        cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
        matrix = np.stack([cos * wide, sin * wide, -sin * high, cos * high, x, y], axis=-1)
        return cls([art[index] for index in which.tolist()], matrix, opacity, shadows)


def _path(points: Points) -> str:
    return "M" + "L".join(f"{x:.5g} {y:.5g}" for x, y in points.tolist())


def listed(items: object, name: str, of: str, fewest: int) -> list[Any]:
    rule = f"{name} must be a list of {fewest} to {MOST_PARTS} {of}, got {reprlib.repr(items)}"
    if isinstance(items, str | Mapping) or not isinstance(items, Iterable):
        raise TypeError(rule)
    taken = list(itertools.islice(items, MOST_PARTS + 1))
    if not fewest <= len(taken) <= MOST_PARTS:
        raise ValueError(rule)
    return taken


def _points(given: object, name: str, fewest: int) -> Points:
    points = listed(given, name, "(x, y) points", fewest)
    for point in points:
        try:
            x, y = point
            fine = -FARTHEST <= x <= FARTHEST and -FARTHEST <= y <= FARTHEST
        except (TypeError, ValueError):
            fine = False
        if not fine:
            rule = f"a point is (x, y), two finite numbers within ±{FARTHEST:,.0f}"
            raise ValueError(f"{name} has the point {reprlib.repr(point)}, but {rule}")
    return np.array([list(point) for point in points], np.float64)


def _color(given: object, name: str) -> Color:
    return Paint(INK).named(name).convert(given)


def _facet(given: object, name: str) -> Facet:
    if not isinstance(given, list | tuple) or len(given) != 2:
        raise TypeError(f"{name} must be a (points, colour) pair, got {reprlib.repr(given)}")
    points = _points(given[0], name, 3)
    spokes = points - points[0]
    if not (np.outer(spokes[:, 0], spokes[:, 1]) - np.outer(spokes[:, 1], spokes[:, 0])).any():
        raise ValueError(f"{name} has no area: its points all lie on one line")
    return Facet(points, _color(given[1], f"the colour of {name}"))
