"""canvas-confetti's options, mapped onto Offcut's integrator.

Its pieces move by a launch speed that decays, plus a constant fall and drift. That is linear drag
toward a terminal velocity, which is a rule that `Air` can state exactly.
"""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from offcut.art import svg
from offcut.art.shapes import MOST_SHAPES, PICTURE_SIZE, Pattern, Shapes
from offcut.color import pack
from offcut.frame import Layer
from offcut.frame.scraps import Shape
from offcut.kinds import Colors, Flag, Number, Several
from offcut.params import Params
from offcut.scene import ParticleScene
from offcut.scenes.confetti_launch import aimed, pick, within
from offcut.scenes.confetti_thrower import Launcher
from offcut.sim.flight import TICKS, Air, drag_of
from offcut.sim.flurry import Burst
from offcut.sim.particles import MOST

UNIT = 10
"""px: the size of a piece at a `scalar` of 1."""
FALL = 3
"""px a tick at a `gravity` of 1."""
TUMBLING = math.sqrt(0.5)
"""Its pieces narrow on both axes and ours on one, so ours ink as much at this share of the size."""
LEAST_DECAY = 1e-3

_BARE_HEX = re.compile(r"\s*([0-9a-f]{3}|[0-9a-f]{6})\s*", re.IGNORECASE)


class Cut(NamedTuple):
    pattern: Pattern
    size: float | None
    """px along the longer side; None for text, which is measured once it is set."""
    tumbles: bool = True


_BUILT_IN = {
    "square": Cut(Pattern("name", "square"), UNIT),
    "circle": Cut(Pattern("name", "dot"), 1.2 * UNIT),
    "star": Cut(Pattern("name", "star"), 1.52 * UNIT, tumbles=False),
}


class _HexColors(Colors):
    """Any CSS colour, and also hex digits without their #."""

    def items(self, value: object) -> list[object]:
        return [
            f"#{str(item).strip()}" if _BARE_HEX.fullmatch(str(item)) else item
            for item in super().items(value)
        ]


class _Drawn(Params):
    shapes = Shapes(["dot"])
    matrix = Several(Number(0, -1e6, 1e6), [1, 0, 0, 1, 0, 0], fewest=6, most=6)
    size = Number(UNIT, 0, 10_000, unit="px")


class Call(Params):
    """One call's options, under canvas-confetti's names and in its units."""

    particleCount = Number(50, -math.inf, MOST)
    angle = Number(90, -1e6, 1e6, unit="°")
    spread = Number(45, -1e6, 1e6, unit="°")
    startVelocity = Number(45, -10_000, 10_000, unit="px a tick")
    decay = Number(0.9, 0, 2)
    gravity = Number(1, -10_000, 10_000)
    drift = Number(0, -10_000, 10_000, unit="px a tick")
    flat = Flag(False)
    ticks = Number(200, -1e6, 1e6)
    x = Number(0.5, -1000, 1000)
    y = Number(0.5, -1000, 1000)
    colors = _HexColors(["26ccff", "a25afd", "ff5e7e", "88ff5a", "fcff42", "ffa62d", "ff36ff"])
    scalar = Number(1, 0, 100)
    age = Number(0, 0, 600, "How long ago the call was made.", unit="s")

    cuts: tuple[Cut, ...] = (_BUILT_IN["square"], _BUILT_IN["circle"])

    @classmethod
    def read(cls, options: Mapping[str, Any], age: float = 0) -> Call:
        """Like canvas-confetti, this ignores unknown options and takes null for the default."""
        origin = options.get("origin")
        place = origin if isinstance(origin, Mapping) else {}
        given = {**options, "x": place.get("x"), "y": place.get("y"), "age": age}
        call = cls(**{name: given[name] for name in cls.declared if given.get(name) is not None})
        shapes = options.get("shapes")
        if shapes is not None:
            if not isinstance(shapes, list | tuple) or not 1 <= len(shapes) <= MOST_SHAPES:
                raise ValueError(f"shapes must be a list of 1 to {MOST_SHAPES} shapes")
            call.cuts = tuple(map(_cut, shapes))
        return call

    @property
    def count(self) -> int:
        return int(max(self.particleCount, 0))

    @property
    def kept(self) -> float:
        return max(self.decay, LEAST_DECAY)

    @property
    def air(self) -> Air:
        # The acceleration that drag balances at a terminal velocity of 1 px a tick.
        balance = (1 - self.kept) * TICKS**2
        drag = drag_of(self.kept)
        return Air(FALL * self.gravity * balance, self.drift * balance, drag, drag, fade=1)


def _cut(shape: object) -> Cut:
    if not isinstance(shape, Mapping):
        return _BUILT_IN.get(str(shape), _BUILT_IN["square"])
    if "text" in shape:
        color, font = shape.get("color") or "#000000", shape.get("fontFamily") or ""
        text = {"text": shape["text"], "color": color, "font": font}
        return Cut(_Drawn(shapes=text).shapes[0], None)
    if "image" in shape:
        drawn = _Drawn(shapes={"image": shape["image"]}, size=shape.get("size", UNIT))
        return Cut(drawn.shapes[0], drawn.size)
    pattern = _Drawn(shapes={"path": shape.get("path")}).shapes[0]
    if shape.get("matrix") is None:
        return Cut(pattern, UNIT)
    return _transformed(pattern, _Drawn(matrix=shape["matrix"]).matrix)


@functools.lru_cache(maxsize=64)
def _transformed(path: Pattern, matrix: tuple[float, ...]) -> Cut:
    """A path as its matrix scales, turns or mirrors it."""
    across, down = complex(*matrix[0:2]), complex(*matrix[2:4])
    rings = [[z.real * across + z.imag * down for z in ring] for ring in svg.rings(path.source)]
    data = "".join("M" + " ".join(f"{z.real:.5g} {z.imag:.5g}" for z in r) + "Z" for r in rings)
    corners = np.concatenate(rings)
    size = max(np.ptp(corners.real), np.ptp(corners.imag))
    return Cut(_Drawn(shapes={"path": data}).shapes[0], float(size))


def _size(cut: Cut, shape: Shape) -> float:
    if cut.size is not None or shape.picture is None:
        return cut.size or UNIT
    # Long text is set smaller to fit its picture, so its height is the better guide.
    return max(UNIT * max(shape.picture.shape[:2]) / PICTURE_SIZE, 0.7 * UNIT * shape.aspect)


class DropIn(ParticleScene):
    """The scene behind `canvas-confetti.js`."""

    def start(self) -> None:
        self.launcher = Launcher(self.stage)
        self.particles = self.launcher.flurry.paper

    def stop(self) -> None:
        self.launcher.clear()

    @property
    def awake(self) -> bool:
        return self.launcher.awake

    def fire(self, calls: Sequence[Call]) -> list[Burst]:
        """Launch calls. Those that fly alike become one burst, so many small ones stay cheap."""
        groups: dict[tuple[Air, tuple[Cut, ...]], list[Call]] = {}
        room = MOST
        for call in reversed(calls):  # the newest are the ones that the limit would keep
            if 0 < call.count <= room:
                room -= call.count
                groups.setdefault((call.air, call.cuts), []).insert(0, call)
        bursts = []
        for (air, cuts), alike in reversed(groups.items()):
            bursts.append(burst := Burst(air))
            emit = functools.partial(self._emit, burst, alike)
            self.launcher.prepare(burst, [cut.pattern for cut in cuts], emit)
        return bursts

    def resized(self, old_width: float, old_height: float) -> None:
        self.launcher.resized()

    def step(self, dt: float) -> None:
        self.launcher.step(dt)

    def draw(self) -> list[Layer]:
        return [*self.launcher.draw()]

    def _emit(self, burst: Burst, calls: list[Call], shapes: list[Shape]) -> None:
        counts = [call.count for call in calls]

        def each(name: str) -> NDArray[np.float32]:
            return np.array([getattr(call, name) for call in calls], np.float32).repeat(counts)

        turn, push, kind, wobble, pace = self.stage.chance.array(sum(counts), 5).T
        heading = each("angle") + each("spread") * (turn - np.float32(0.5))
        # Its pieces move before they slow down and ours after, so ours start one decay faster.
        speed = each("startVelocity") * within((0.5, 1.5), push, TICKS / calls[0].kept)
        launch = aimed(heading, speed)

        cuts = calls[0].cuts
        shape = pick(kind, len(shapes))
        sizes = [np.multiply(s.extent, _size(cut, s)) for cut, s in zip(cuts, shapes, strict=True)]
        tumbles = np.array([cut.tumbles for cut in cuts])[shape] & (each("flat") == 0)
        scale = each("scalar") * np.where(tumbles, TUMBLING, 1)
        width, height = np.array(sizes)[shape].T * scale
        phase = 10 * wobble * tumbles
        flutter = np.minimum(within((0.05, 0.15), pace), 0.11) * TICKS * tumbles
        # Colours take turns, so that even two pieces show two colours.
        color = np.concatenate([np.resize(pack(call.colors), call.count) for call in calls])
        born = {
            "x": each("x") * self.stage.width,
            "y": each("y") * self.stage.height,
            "vx": launch["vx"] + each("drift") * TICKS,
            "vy": launch["vy"] + each("gravity") * (FALL * TICKS),
            "age": each("age"),
            "life": np.maximum(each("ticks"), 1) / TICKS,
            "angle": 18 * phase,  # degrees to a radian of wobble
            "spin": 18 * flutter,
            "phase": phase,
            "flutter": flutter,
            "sway": 0.0,
            "width": width,
            "height": height,
            "front": color,
            "back": color,
            "shape": shape,
        }
        self.launcher.add(burst, shapes, born)
