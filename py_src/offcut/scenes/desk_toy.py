"""One toy, as a script sees it."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Self, overload

from offcut.color import Color
from offcut.frame.figures import Figure
from offcut.kinds import Number
from offcut.sim.bodies import HARDEST_KICK, SQUASH_PER_SPEED

if TYPE_CHECKING:
    from offcut.scenes.desk import Desk

HOP = 620.0
"""px/s, for a toy of `HOP_SIZE`; a bigger one hops higher in proportion."""
HOP_SIZE = 56.0


class Quantity:
    """A number in a toy's row, checked when it is set."""

    def __init__(self, field: str, part: str, unit: str, scale: float = 1) -> None:
        self.field, self.part, self.scale = field, part, scale
        self.range = Number(0, -1e6, 1e6, unit=unit)

    def __set_name__(self, owner: type, name: str) -> None:
        self.range.named(name)

    @overload
    def __get__(self, toy: None, owner: type) -> Self: ...
    @overload
    def __get__(self, toy: Toy, owner: type) -> float: ...
    def __get__(self, toy: Toy | None, owner: type) -> Self | float:
        if toy is None:
            return self
        return float(getattr(toy.read(self.field), self.part)) * self.scale

    def __set__(self, toy: Toy, value: object) -> None:
        number, desk = self.range.convert(value), toy.desk
        getattr(desk.bodies[self.field], self.part)[toy.row] = number / self.scale
        if self.field in ("place", "angle"):
            desk.bodies.confine()
        desk.stir()


class Toy:
    """A toy on a desk. Once it has left the desk it keeps its last values, and cannot be moved."""

    __slots__ = ("_desk", "_last", "figure", "kind", "paper", "row", "seed")

    x = Quantity("place", "real", "px")
    y = Quantity("place", "imag", "px")
    vx = Quantity("velocity", "real", "px/s")
    vy = Quantity("velocity", "imag", "px/s")
    angle = Quantity("angle", "real", "°", math.degrees(1))
    spin = Quantity("spin", "real", "°/s", math.degrees(1))

    def __init__(
        self, desk: Desk, kind: str, paper: int | Color, seed: int, figure: Figure
    ) -> None:
        self._desk, self.kind, self.seed, self.figure = desk, kind, seed, figure
        self.paper = paper
        """Its own colour, or its turn among the desk's `colors`."""
        self.row = len(desk.bodies)
        self._last: Any = None

    def __repr__(self) -> str:
        where = f"at ({self.x:.0f}, {self.y:.0f})" if self.on_desk else "off the desk"
        return f"<{self.kind} {where}>"

    @property
    def on_desk(self) -> bool:
        return self._last is None

    @property
    def desk(self) -> Desk:
        if not self.on_desk:
            raise RuntimeError(f"this {self.kind} has left the desk: add() another")
        return self._desk

    @property
    def size(self) -> float:
        """px from its centre to its tips."""
        return float(self.read("size"))

    @property
    def squash(self) -> float:
        """Its scale along the last impact: 1 at rest."""
        return 1 + float(self.read("squash"))

    @property
    def held(self) -> bool:
        return self.on_desk and bool(self.read("held"))

    def fling(self, vx: float, vy: float) -> None:
        """Throw it, in px/s, no faster than the desk's `fling_limit`. This counts as a flick."""
        velocity = complex(Toy.vx.range.convert(vx), Toy.vy.range.convert(vy))
        desk, speed = self.desk, abs(velocity)
        if speed > desk.fling_limit:
            velocity *= desk.fling_limit / speed
        desk.hands.let_go(self)
        # A star is thrown to spin; the rest tumble.
        twirl = 0.014 if desk.toybox.patterns[self.kind].sides > 2 else 0.004
        self._launch(velocity, math.copysign(twirl * abs(velocity), velocity.real))
        if velocity:
            desk.flicked(self, abs(velocity))

    def hop(self) -> None:
        """Jump with a big squash and a boing, as a tap makes it."""
        desk = self.desk
        desk.hands.let_go(self)
        sway, speed = desk.stage.chance.uniform(-1, 1), HOP * math.sqrt(desk.bodies.size / HOP_SIZE)
        self._launch(complex(0.1 * sway, -1) * speed, 1.5 * sway)
        desk.bodies.kick(self.row, 1j, HARDEST_KICK / SQUASH_PER_SPEED)
        desk.stage.play("boing")

    def remove(self) -> None:
        """Take it off the desk."""
        if self.on_desk:
            self._desk.remove(self)

    def plain(self) -> dict[str, object]:
        """JSON data, which is what JavaScript gets for a toy."""
        names = "kind", "x", "y", "vx", "vy", "angle", "spin", "size", "held"
        return {name: getattr(self, name) for name in names}

    def read(self, field: str) -> Any:
        """One field of its body."""
        return self._desk.bodies[field][self.row] if self.on_desk else self._last[field]

    def retire(self) -> None:
        """Keep a copy of its row, which is about to go."""
        self._last = self._desk.bodies.rows[self.row].copy()

    def _launch(self, velocity: complex, spin: float) -> None:
        bodies = self.desk.bodies
        bodies["velocity"][self.row], bodies["spin"][self.row] = velocity, spin
        bodies["airborne"][self.row] = math.inf
        self.desk.stir()
