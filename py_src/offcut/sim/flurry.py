"""Scraps in the air, thrown in bursts that each have their own gravity, wind and drag."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from offcut.frame.scraps import Scraps, Shape
from offcut.sim.flight import Air, Amount, glide, reach, swing
from offcut.sim.heap import Heap
from offcut.sim.particles import MOST, Column, Particles

FARTHEST = 1e7
"""px. A burst with negative drag speeds up without end, and is cut off before it overflows."""


class Paper(Particles):
    """Confetti's columns."""

    age = Column(np.float32)
    life = Column(np.float32)
    """Seconds."""
    angle = Column(np.float32)
    spin = Column(np.float32)
    """Degrees a second."""
    phase = Column(np.float32)
    flutter = Column(np.float32)
    """The wobble is `phase` + `flutter` × `age`, in radians."""
    swing = Column(np.float32)
    reach = Column(np.float32)
    """Sway has added `swing` × `reach` px to x."""
    width = Column(np.float32)
    height = Column(np.float32)
    front = Column(np.uint32)
    back = Column(np.uint32)
    """Packed colours."""
    shape = Column(np.int32)
    burst = Column(np.int32)
    """The row of the scrap's burst in its flurry's table."""


class Burst:
    """Scraps thrown together. It is done once it is no longer `feeding` and they are all gone."""

    def __init__(self, air: Air, *, feeding: bool = False) -> None:
        self.air, self.feeding = air, feeding
        self.paused = False
        self.done = False
        self.on_done: Callable[[], object] | None = None
        self.mishaps: list[str] = []
        """What went wrong without stopping it."""
        self.row = -1

    def finish(self) -> None:
        if not self.done:
            self.done = True
            if self.on_done:
                self.on_done()


_FIELDS = (*Air._fields, "pace")


def _some(amount: Amount) -> bool:
    """Like np.any, which takes many times as long over a plain number."""
    return bool(amount.any() if isinstance(amount, np.ndarray) else amount)


class Flurry:
    """The one confetti integrator.

    What a burst's scraps share is a row in a table. A value on which all rows agree stays a
    plain number, so the usual frame looks nothing up and skips the terms that are zero.
    """

    def __init__(self) -> None:
        self.paper = Paper()
        self.heap = Heap()
        self.bursts: dict[int, Burst] = {}
        """By row."""
        self._table = np.zeros((len(_FIELDS), 1))  # (fields, rows)
        self._open = np.zeros(1, np.bool_)
        self._fields: dict[str, Amount] | None = None
        self._counted = 0
        """How many scraps there were when the bursts were last checked for survivors."""

    @property
    def awake(self) -> bool:
        return any(not burst.paused for burst in self.bursts.values())

    def open(self, burst: Burst) -> None:
        """Give a burst its row, ready for `add`."""
        if self._open.all():
            self._table = np.hstack([self._table, self._table])
            self._open = np.concatenate([self._open, ~self._open])
        burst.row = int(self._open.argmin())
        self._open[burst.row] = True
        self.bursts[burst.row] = burst
        self.retune(burst)

    def retune(self, burst: Burst) -> None:
        """Take note of a change to a burst's `air`, `paused` or `feeding`."""
        if self.bursts.get(burst.row) is burst:
            self._table[:, burst.row] = (*burst.air, not burst.paused)
            self._fields, self._counted = None, -1

    def add(
        self, burst: Burst, count: int, *, limit: int = MOST, age: Amount = 0.0, **born: Any
    ) -> None:
        """Throw scraps, given as columns at birth with `sway` in px/s for `swing` and `reach`.

        Scraps with an `age` were born that long ago, and have moved since.
        """
        born["reach"] = reach(born.pop("sway"), born["flutter"])
        born["swing"] = swing(born["phase"], born["flutter"], age)
        if _some(age):
            air = burst.air
            swayed = born["swing"] - swing(born["phase"], born["flutter"], 0.0)
            born["x"] = born["x"] + swayed * born["reach"]
            born["angle"] = born["angle"] + born["spin"] * age
            for axis, drag, pull in ("x", air.drag, air.wind), ("y", air.fall_drag, air.gravity):
                rule, velocity = glide(drag, age), born[f"v{axis}"]
                born[axis] = born[axis] + rule.coast * velocity + rule.fall * pull
                born[f"v{axis}"] = rule.keep * velocity + rule.gain * pull
        self.paper.add(count, limit=limit, age=age, burst=burst.row, **born)
        self._counted = -1

    def stop(self, burst: Burst) -> None:
        """Remove a burst's scraps."""
        if self.bursts.get(burst.row) is burst:
            self.paper.keep(self.paper.burst != burst.row)
            self._close(burst)
        burst.finish()

    def clear(self) -> None:
        self.paper.clear()
        self.heap.clear()
        for burst in list(self.bursts.values()):
            self._close(burst)

    def step(self, dt: float) -> None:
        paper, air = self.paper, self._air()
        if not len(paper):
            return
        seconds = air["pace"] * dt
        self._move(paper.x, paper.vx, air["drag"], air["wind"], seconds)
        self._move(paper.y, paper.vy, air["fall_drag"], air["gravity"], seconds)
        own_seconds = self._each(seconds)
        paper.age += own_seconds
        paper.angle += paper.spin * own_seconds
        if paper.reach.max() > 0:
            swung = swing(paper.phase, paper.flutter, paper.age)
            paper.x += (swung - paper.swing) * paper.reach
            paper.swing = swung

    def sweep(self, width: float, floor: float) -> None:
        """Remove the scraps that have ended or landed, and finish the bursts left empty."""
        paper, air = self.paper, self._air()
        if len(paper):
            stays = paper.age < paper.life
            if _some(air["lands"]):
                able = (paper.vy > 0) & np.not_equal(self._each(air["lands"]), 0)
                landed = self.heap.catch(paper, able, width, floor)
                if len(landed):
                    self.heap.receive(self.draw(()), landed, width, floor)
                    stays[landed] = False
            if _some(air["below"] < np.inf):
                stays &= (paper.y <= floor + self._each(air["below"])) | (paper.vy < 0)
            if _some(air["beside"] < np.inf):
                across = paper.x - width / 2
                inside = np.abs(across) <= width / 2 + self._each(air["beside"])
                stays &= inside | (across * paper.vx < 0)
            if _some(air["drag"] < 0):
                stays &= np.abs(paper.x) + np.abs(paper.y) < FARTHEST
            paper.keep(stays)
        if len(paper) != self._counted:
            self._counted = len(paper)
            self._finish_empty()

    def draw(self, shapes: Sequence[Shape]) -> Scraps:
        paper, air = self.paper, self._air()
        height, color = paper.height, paper.front
        if _some(air["flip"]):
            face = paper.flutter * paper.age  # becomes 1 face on, 0 edge on, -1 from behind
            if _some(air["tumble"] != 1):
                face *= self._each(air["tumble"])
            face += paper.phase
            np.cos(face, out=face)
            if _some(air["flip"] != 1):
                face *= self._each(air["flip"])
                face += self._each(1 - air["flip"])
            height, color = height * face, np.where(face > 0, color, paper.back)
        opacity: NDArray[Any] = 1 - paper.age / np.maximum(paper.life, 1e-6)
        np.maximum(opacity, 0, out=opacity)
        if _some(air["fade"] != 1):
            opacity *= self._each(1 / (air["fade"] + 1e-9))
            np.minimum(opacity, 1, out=opacity)
        return Scraps(
            paper.x, paper.y, paper.angle, paper.width, height, color, opacity, paper.shape, shapes
        )

    def _air(self) -> dict[str, Amount]:
        """Each field as one number if the bursts agree on it, and otherwise as one a row."""
        if self._fields is None:
            # Unused rows copy one in use, so that they never count as disagreeing.
            sample = self._table[:, [self._open.argmax()]]
            table = np.where(self._open, self._table, sample)
            agreed = (table == sample).all(axis=1)
            self._fields = {
                name: float(row[0]) if same else row
                for name, row, same in zip(_FIELDS, table, agreed, strict=True)
            }
        return self._fields

    def _each(self, amount: Amount) -> Amount:
        """One value a row as one a scrap."""
        if isinstance(amount, np.ndarray) and amount.ndim:
            return amount.astype(np.float32).take(self.paper.burst, mode="clip")
        return float(amount)

    def _move(
        self, place: NDArray[Any], speed: NDArray[Any], drag: Amount, pull: Amount, seconds: Amount
    ) -> None:
        rule = glide(drag, seconds)
        travel = speed * self._each(rule.coast)
        if _some(drag):
            speed *= self._each(rule.keep)
        if _some(pull):
            travel += self._each(rule.fall * pull)
            speed += self._each(rule.gain * pull)
        place += travel

    def _finish_empty(self) -> None:
        empty = self._open.copy()
        if len(self.bursts) > 1:
            empty[self.paper.burst] = False
        elif len(self.paper):
            return
        for row in np.flatnonzero(empty).tolist():
            if not self.bursts[row].feeding:
                self._close(self.bursts[row])

    def _close(self, burst: Burst) -> None:
        del self.bursts[burst.row]
        self._open[burst.row] = False
        self._fields = None
        burst.finish()
