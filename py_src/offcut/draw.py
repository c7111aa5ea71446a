"""Layers for a scene's `draw`, made from plain numbers, lists, arrays and CSS colours.

Places and sizes are CSS pixels from the stage's top left, and angles are degrees clockwise.
Where many pieces are drawn at once, give an argument once for all of them or once for each. A
list of colours that is shorter than the pieces repeats.

>>> from offcut import Scene, Stage, draw
>>> class Sunrise(Scene):
...     def draw(self):
...         yield draw.background("#5aa9d6")
...         yield draw.circle(400, 600 - 40 * self.stage.time, 80, "#ffc93c")
>>> stage = Stage()
>>> _ = stage.show(Sunrise())
>>> len(stage.draw().layers)
2
"""

from __future__ import annotations

import functools
import reprlib
import weakref
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from offcut import host
from offcut.art import outlines
from offcut.art.palette import BRIGHTS, INK
from offcut.art.shapes import Cutter, Pattern, Shapes
from offcut.color import Color, pack, spread
from offcut.frame import Dots, Figures, Scraps
from offcut.frame.figures import Figure, Sketch
from offcut.frame.scraps import Shape
from offcut.kinds import Number, Paint
from offcut.params import Params
from offcut.sim.particles import MOST

__all__ = [
    "Figure",
    "background",
    "blend",
    "circle",
    "dots",
    "figures",
    "line",
    "polygon",
    "rectangle",
    "scraps",
    "segments",
]

P = ParamSpec("P")
L = TypeVar("L")

Colors = str | Sequence[str] | NDArray[np.uint32]
Column = NDArray[np.float32]

MOST_POINTS = 20_000
FAR = 100_000
"""Pixels: the side of the largest stage."""


def _noted(make: Callable[P, L]) -> Callable[P, L]:
    """Let the stage tell a `draw` that forgot its `yield` from one with nothing to show."""

    @functools.wraps(make)
    def noting(*args: P.args, **options: P.kwargs) -> L:
        host.layer_made.set(True)
        return make(*args, **options)

    return noting


figures = _noted(Figures.posed)


class _Style(Params):
    """The arguments that are one value for a whole layer, checked like parameters."""

    x = Number(0, -100 * FAR, 100 * FAR, unit="px")
    y = Number(0, -100 * FAR, 100 * FAR, unit="px")
    width = Number(0, 0, 100 * FAR, unit="px")
    height = Number(0, 0, 100 * FAR, unit="px")
    radius = Number(0, 0, FAR, unit="px")
    size = Number(0, 0, 64, unit="px")
    opacity = Number(1, 0, 1)
    color = Paint(INK)
    shape = Shapes(["rectangle"])


@_noted
def dots(
    x: ArrayLike, y: ArrayLike, color: Colors = BRIGHTS, *, size: float = 4, opacity: ArrayLike = 1
) -> Dots:
    """Round specks of one size, up to 64 px. The fastest way to draw thousands of things."""
    across, down, opaque = _columns(x=x, y=y, opacity=opacity)
    words = _packed(color, len(across))
    if (opaque < 1).any():
        alpha = ((words >> 24) * opaque.clip(0, 1)).astype(np.uint32)
        words = words & 0xFFFFFF | alpha << 24
    return Dots(across, down, words, _Style.size.convert(size))


@_noted
def scraps(
    x: ArrayLike,
    y: ArrayLike,
    color: Colors = BRIGHTS,
    *,
    size: ArrayLike = 12,
    shape: object = "rectangle",
    angle: ArrayLike = 0,
    flip: ArrayLike = 0,
    opacity: ArrayLike = 1,
) -> Scraps:
    """Pieces of paper, `size` along their longer side and turned over by `flip` degrees.

    `shape` is one, or a repeating list, of whatever `Confetti.shapes` takes: a name, an emoji,
    SVG path data, an image's URL, or a label such as {"text": "Hi", "color": "teal"}.
    """
    across, down, side, turn, over, opaque = _columns(
        x=x, y=y, size=size, angle=angle, flip=flip, opacity=opacity
    )
    shapes = _shapes(shape)
    which = np.arange(len(across), dtype=np.int32) % len(shapes)
    wide, high = np.array([cut.extent if cut else (0, 0) for cut in shapes], np.float32)[which].T
    side = side.clip(0)
    return Scraps(
        x=across,
        y=down,
        angle=turn,
        width=side * wide,
        height=side * high * np.cos(np.radians(over)),
        color=_packed(color, len(across)),
        opacity=opaque.clip(0, 1),
        shape=which,
        shapes=[cut or outlines.built_in("rectangle") for cut in shapes],
    )


@_noted
def segments(
    x1: ArrayLike,
    y1: ArrayLike,
    x2: ArrayLike,
    y2: ArrayLike,
    color: Colors = INK,
    *,
    width: ArrayLike = 2,
    opacity: ArrayLike = 1,
) -> Scraps:
    """Many separate straight lines, each from (x1, y1) to (x2, y2)."""
    left, top, right, bottom, thick, opaque = _columns(
        x1=x1, y1=y1, x2=x2, y2=y2, width=width, opacity=opacity
    )
    across, down = right - left, bottom - top
    return Scraps(
        x=left + across / 2,
        y=top + down / 2,
        angle=np.degrees(np.arctan2(down, across)),
        width=np.sqrt(across * across + down * down),
        height=thick.clip(0),
        color=_packed(color, len(left)),
        opacity=opaque.clip(0, 1),
        shape=np.zeros(len(left), np.int32),
        shapes=[outlines.built_in("rectangle")],
    )


def line(points: ArrayLike, color: str = INK, *, width: float = 2, opacity: float = 1) -> Figures:
    """One line through a list of (x, y) points."""
    return _layer(_through(points), None, color, width, opacity)


def polygon(
    points: ArrayLike,
    color: str | None = BRIGHTS[0],
    *,
    edge: str | None = None,
    opacity: float = 1,
) -> Figures:
    """A shape with these (x, y) corners, filled with `color` and outlined in `edge`."""
    path = _through(points)
    return _layer(path and f"{path}Z", color, edge, 2, opacity)


def circle(
    x: float,
    y: float,
    radius: float,
    color: str | None = BRIGHTS[0],
    *,
    edge: str | None = None,
    opacity: float = 1,
) -> Figures:
    """One disc, centred on (x, y). For many, use `dots` or `scraps`."""
    x, y, radius = _Style.check({"x": x, "y": y, "radius": radius}, "circle()").values()
    half = f"a{radius} {radius} 0 1 0"
    path = f"M{x - radius} {y}{half} {2 * radius} 0{half} {-2 * radius} 0Z"
    return _layer(path, color, edge, 2, opacity)


def rectangle(
    x: float,
    y: float,
    width: float,
    height: float,
    color: str | None = BRIGHTS[0],
    *,
    edge: str | None = None,
    opacity: float = 1,
) -> Figures:
    """One rectangle, with its top left corner at (x, y)."""
    box = {"x": x, "y": y, "width": width, "height": height}
    x, y, width, height = _Style.check(box, "rectangle()").values()
    return _layer(f"M{x} {y}h{width}v{height}h{-width}Z", color, edge, 2, opacity)


def background(color: str) -> Figures:
    """The whole stage in one colour. Draw it first."""
    return rectangle(0, 0, FAR, FAR, color)


def blend(colors: Sequence[str], amount: ArrayLike) -> NDArray[np.uint32]:
    """A colour for each amount, from the first of `colors` at 0 to the last at 1."""
    (share,) = _columns(amount=amount)
    words = spread(_packed(colors), 256)
    return np.asarray(words.take((share.clip(0, 1) * 255 + 0.5).astype(np.intp)))


@_noted
def _layer(path: str, fill: str | None, ink: str | None, width: float, opacity: float) -> Figures:
    inside, edge = (_color(color) if color else None for color in (fill, ink))
    art = Sketch(path, inside, edge, _Style.width.convert(width))
    unmoved = np.array([[1.0, 0, 0, 1, 0, 0]])
    return Figures([art], unmoved, np.array([_Style.opacity.convert(opacity)]))


def _through(points: ArrayLike) -> str:
    pairs = _numbers("points", points)
    if not pairs.size:
        return ""
    if pairs.shape[1:] != (2,) or len(pairs) > MOST_POINTS:
        raise ValueError(
            f"points must be a list of at most {MOST_POINTS:,} (x, y) pairs, got "
            f"{reprlib.repr(points)}. To pair two arrays, use np.column_stack([x, y])"
        )
    return "M" + "%.1f " * pairs.size % tuple(pairs.ravel().tolist())


def _numbers(name: str, given: Any) -> Column:
    try:
        if given is None or isinstance(given, str) or np.iscomplexobj(given):
            raise TypeError
        with np.errstate(over="ignore"):
            values = np.asarray(given, np.float32)
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be made of numbers, got {reprlib.repr(given)}") from None
    if not np.isfinite(values).all():
        raise ValueError(f"{name} must be finite, but it holds NaN or infinity")
    return values


def _columns(**given: ArrayLike) -> list[Column]:
    """The arguments as arrays of one length. A grid counts as its cells, row by row."""
    arrays = {name: _numbers(name, value) for name, value in given.items()}
    try:
        shape = np.broadcast_shapes(*(array.shape for array in arrays.values()))
    except ValueError:
        sizes = ", ".join(f"{name} has {one.size}" for name, one in arrays.items() if one.ndim)
        raise ValueError(
            f"give one value for all the pieces or one for each, but {sizes}"
        ) from None
    if (count := np.prod(shape, dtype=np.int64)) > MOST:
        raise ValueError(f"a layer has at most {MOST:,} pieces, got {count:,}")
    return [
        (array if array.shape == shape else np.full(shape, array)).ravel()
        for array in arrays.values()
    ]


def _color(given: object) -> Color:
    # A CSS variable follows the page's theme, so it is looked up every time.
    plain = type(given) is str and "var(" not in given
    return (_known_color if plain else _Style.color.convert)(given)


_known_color = functools.lru_cache(maxsize=1024)(_Style.color.convert)


def _packed(color: Any, count: int | None = None) -> NDArray[np.uint32]:
    """Colours as words, repeated until there are `count`."""
    if isinstance(color, np.ndarray) and color.dtype == np.uint32:
        words = color.ravel()
    else:
        several = isinstance(color, Sequence | np.ndarray) and not isinstance(color, str)
        words = pack(map(_color, color if several else [color]))
    if count == len(words):
        return words
    if not len(words):
        raise ValueError("color must be a CSS colour or a list of them, got an empty list")
    return words if count is None else np.tile(words, -(-count // len(words)))[:count]


class _Cuts:
    """The shapes of one host. Those still being made are kept, so that a failure is seen."""

    def __init__(self, maker: host.Host) -> None:
        self._cutter = Cutter(weakref.proxy(maker))
        self._awaited: dict[Pattern, Future[Shape]] = {}

    def get(self, pattern: Pattern) -> Shape | None:
        cut = self._awaited.pop(pattern, None) or self._cutter.cut(pattern)
        if cut.done():
            return cut.result()
        self._awaited[pattern] = cut
        return None


_headless = host.Host()
_cuts: weakref.WeakKeyDictionary[host.Host, _Cuts] = weakref.WeakKeyDictionary()


def _shapes(given: object) -> list[Shape | None]:
    """The shapes asked for; None stands for a picture that has not arrived yet."""
    maker = host.drawing.get(_headless)
    if maker not in _cuts:
        _cuts[maker] = _Cuts(maker)
    return [_cuts[maker].get(pattern) for pattern in _Style.shape.convert(given)]
