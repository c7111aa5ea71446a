"""Rigid paper bodies in a box: they fall, glide, bounce, squash and right themselves.

Points and vectors are complex numbers, x + iy, in px. Angles are radians clockwise.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from offcut.frame.figures import HULL
from offcut.sim import contacts
from offcut.sim.contacts import IMPACT, Contacts, Numbers, Vectors

STEP = 1 / 120
"""Seconds. Every step is this long, so motion is the same at any refresh rate."""
CORE = 0.62
"""The share of a body's size that collides. Its tips overlap its neighbours, as paper's do."""
TOP_SPEED = 8000.0
GLIDE_SPEED, NOSE_EASE = 260.0, 9.0
BANK_PER_SPEED, MOST_BANK, BANK_EASE = 0.0009, 0.6, 8.0
RIGHTING, RIGHTING_DAMPING = 150.0, 16.0
"""The spring that turns a landed body the right way up, in 1/s² and 1/s."""
SQUASH_PER_SPEED, HARDEST_KICK, MOST_SQUASH = 0.007, 9.0, 0.5
CLING, CLING_SPEED = 15.0, 50.0
"""1/s, below px/s."""
GROWTH = 12.0
"""1/s, at which a body's size eases to what it should be."""
FOOTING = 0.1
"""Seconds after its last support that a body counts as airborne."""
STILL_FOR, STILL_WITHIN = 0.4, 0.4
"""The bodies sleep once none has moved this many px for this many seconds."""

ROW = np.dtype(
    [
        ("place", "c16"),
        ("velocity", "c16"),
        ("angle", "f8"),
        ("spin", "f8"),
        ("size", "f8"),  # px to one unit of the art
        ("squash", "f8"),  # scale along `axis`, less 1
        ("squash_rate", "f8"),
        ("axis", "c16"),
        ("roll", "f8"),  # 1 or -1 at rest: a glider heading left rolls over to stay upright
        ("upright", "f8"),  # what `roll` is easing to
        ("airborne", "f8"),  # seconds since it last stood on something
        ("target", "c16"),  # where the hand that holds it is
        ("last_place", "c16"),
        ("last_angle", "f8"),
        ("facing", "f8"),  # -1 mirrors the art
        ("tilt", "f8"),  # its resting angle on the floor
        ("lean", "f8"),  # and how much more on a pile
        ("period", "f8"),  # the angle between its resting poses
        ("hull", "c16", HULL),  # its outermost corners, in the art's units
        ("depth", "f8"),  # a higher one lies on top
        ("held", "?"),
        ("glides", "?"),
        ("rolls", "?"),
    ],
    align=True,
)


class Laws(NamedTuple):
    """The desk's parameters of the same names."""

    gravity: float
    bounce: float
    friction: float
    drag: float
    glide: float
    squash_stiffness: float
    squash_damping: float
    grab_stiffness: float
    grab_damping: float


class Impact(NamedTuple):
    speed: float
    place: complex
    time: float
    """On the bodies' own clock, which ticks in steps."""


def shorter_way(angle: Numbers, period: Numbers | float = math.tau) -> Numbers:
    turned: Numbers = angle - period * np.rint(angle / period)
    return turned


def ease(rate: float) -> float:
    """The share of the way that one step covers, easing at `rate` a second."""
    return -math.expm1(-rate * STEP)


class Bodies:
    """One row a body, in a box from (0, 0) to (`width`, `floor`)."""

    def __init__(self) -> None:
        self.width = self.floor = 0.0
        self.size = 0.0
        """What every body's size eases to."""
        self.ahead = 0.0
        """The share of a step by which the bodies are ahead of the clock."""
        self._time = 0.0
        self._solver = contacts.Solver()
        self._anchor: Vectors = np.zeros(0, np.complex128)
        """The pose in which the bodies have been since `_still` was 0."""
        self._show(np.zeros(0, ROW))

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, field: str) -> NDArray[Any]:
        return self._fields[field]

    @property
    def awake(self) -> bool:
        return len(self) > 0 and self._still < STILL_FOR

    def wake(self) -> None:
        self._still = 0.0

    def add(self, **values: object) -> None:
        row = np.zeros(1, ROW)
        usual = {"axis": 1j, "roll": 1, "upright": 1, "facing": 1, "airborne": FOOTING}
        for field, value in (usual | values).items():
            row[field] = value
        self._show(np.concatenate([self.rows, row]))
        self.confine()

    def remove(self, rows: list[int]) -> None:
        self._show(np.delete(self.rows, rows))

    def kick(self, rows: int | NDArray[np.intp], axis: Any, speed: Any) -> None:
        """Squash bodies along an axis, as an impact at `speed` px/s does."""
        self["axis"][rows] = axis
        self["squash_rate"][rows] = -np.minimum(speed * SQUASH_PER_SPEED, HARDEST_KICK)
        self.wake()

    def confine(self) -> None:
        """Put the bodies inside the box after a move that was not a step."""
        self._clamp(self.extents())
        self["last_place"][:], self["last_angle"][:] = self["place"], self["angle"]
        self.wake()

    def extents(self) -> Numbers:
        """(4, bodies): how far each body's art reaches to the left, right, top and bottom."""
        turn = np.exp(1j * self["angle"]) * self["size"]
        across, down = self._hull_x, self._hull_y * self["roll"]  # (corners, bodies)
        x, y = across * turn.real - down * turn.imag, across * turn.imag + down * turn.real
        return np.array([-x.min(axis=0), x.max(axis=0), -y.min(axis=0), y.max(axis=0)])

    def advance(self, dt: float, laws: Laws) -> list[Impact]:
        """Catch up with the clock, and return each step's hardest impact."""
        due = dt / STEP - self.ahead
        steps = math.ceil(due - 1e-6)
        self.ahead = steps - due
        impacts = []
        for _ in range(steps):
            self._time += STEP
            if self.awake and (impact := self.step(laws)):
                impacts.append(impact)
        return impacts

    def settle(self, laws: Laws) -> None:
        """Skip ahead to rest, or as near as a moment's work gets."""
        for _ in range(min(360, 20_000 // max(len(self), 1))):
            if self.awake:
                self.step(laws)

    def step(self, laws: Laws) -> Impact | None:
        """Semi-implicit Euler: velocities change first, and then places."""
        place, velocity, size = self["place"], self["velocity"], self["size"]
        self["last_place"][:], self["last_angle"][:] = place, self["angle"]
        size += (self.size - size) * ease(GROWTH)
        speed = np.abs(velocity)
        flying = (self["airborne"] >= FOOTING) & ~self["held"]
        gliding = flying & self["glides"] & (speed > GLIDE_SPEED)
        self._accelerate(laws, speed, gliding)
        self._turn(flying, gliding)

        extents = self.extents()
        x, y = place.real, place.imag
        clearance = np.array([x, self.width - x, y, self.floor - y]) - extents
        touching = contacts.find(place, CORE * size, clearance)
        self["airborne"][:] += STEP
        impact = self._collide(touching, laws) if len(touching.gap) else None
        place += velocity * STEP
        self._clamp(extents)

        squash, rate = self["squash"], self["squash_rate"]
        rate -= laws.squash_stiffness * STEP * squash
        rate *= math.exp(-laws.squash_damping * STEP)
        squash += rate * STEP
        squash.clip(-MOST_SQUASH, MOST_SQUASH, out=squash)
        self._drowse()
        return impact

    def _accelerate(self, laws: Laws, speed: Numbers, gliding: NDArray[np.bool_]) -> None:
        velocity, held = self["velocity"], self["held"]
        pull = np.where(gliding, 1j * laws.gravity * laws.glide, 1j * laws.gravity)
        keep = math.exp(-laws.drag * STEP) * TOP_SPEED / np.maximum(speed, TOP_SPEED)
        # Paper clings: a slow body that stands on something soon stops, and so a pile cannot ring.
        keep[(speed < CLING_SPEED) & (self["airborne"] < FOOTING) & ~held] *= 1 - ease(CLING)
        if held.any():
            pull[held] = laws.grab_stiffness * (self["target"] - self["place"])[held]
            keep[held] *= math.exp((laws.drag - laws.grab_damping) * STEP)
        velocity += pull * STEP
        velocity *= keep

    def _turn(self, flying: NDArray[np.bool_], gliding: NDArray[np.bool_]) -> None:
        angle, spin, velocity = self["angle"], self["spin"], self["velocity"]
        held, upright, size = self["held"], self["upright"], np.maximum(self["size"], 1)
        level = (1 - upright) * (math.pi / 2)  # the angle at which it looks level

        piled = np.minimum(np.abs((self.floor - self["place"].imag) / size - 0.7), 1)
        rest = level + upright * self["tilt"] + self["lean"] * piled
        righting = RIGHTING * shorter_way(rest - angle, self["period"]) - RIGHTING_DAMPING * spin
        rolling = RIGHTING_DAMPING * (velocity.real / (CORE * size) - spin)
        spin += STEP * np.where(flying, -0.5 * spin, np.where(self["rolls"], rolling, righting))

        if gliding.any():
            spin[gliding] = 0
            angle += gliding * ease(NOSE_EASE) * shorter_way(np.angle(velocity) - angle)
        if held.any():
            spin[held] = 0
            bank = (BANK_PER_SPEED * velocity.real).clip(-MOST_BANK, MOST_BANK)
            angle += held * ease(BANK_EASE) * shorter_way(level + bank - angle)
        angle += spin * STEP

        upright[self["glides"] & (np.cos(angle) * upright < -0.2)] *= -1
        self["roll"][:] += (upright - self["roll"]) * ease(2 * NOSE_EASE)

    def _collide(self, touching: Contacts, laws: Laws) -> Impact | None:
        first, second, normal = touching.first, touching.second, touching.normal
        count, velocity = len(self), self["velocity"]
        on_wall = second == count
        friction = laws.friction * np.where(on_wall, np.where(self["rolls"][first], 0.3, 1), 0.5)
        velocity[:], meeting = self._solver.solve(touching, velocity, friction, laws.bounce, STEP)
        self["place"][:] += contacts.separation(touching, count)
        # Nothing supports a body that is being thrown clear of it.
        down = normal.imag * math.copysign(1, laws.gravity) * (meeting.real > -IMPACT)
        self["airborne"][first[down > 0.2]] = 0
        self["airborne"][second[(down < -0.2) & ~on_wall]] = 0

        hits = (meeting.real > IMPACT).nonzero()[0]
        if not len(hits):
            return None
        for rows, struck in (first, hits), (second, hits[~on_wall[hits]]):
            self.kick(rows[struck], normal[struck], meeting.real[struck])
            # A glancing blow sets both turning.
            self["spin"][rows[struck]] -= 0.25 * meeting.imag[struck] / max(self.size, 1)
        hardest = meeting.real.argmax()
        spot = self["place"][first[hardest]] + CORE * self.size * normal[hardest]
        return Impact(float(meeting.real[hardest]), complex(spot), self._time)

    def _clamp(self, extents: Numbers) -> None:
        left, right, top, bottom = extents
        x, y = self["place"].real, self["place"].imag
        # The last clamp holds a body that is bigger than the box.
        np.maximum(np.minimum(np.maximum(x, left), self.width - right), 0, out=x)
        np.maximum(np.minimum(np.maximum(y, top), self.floor - bottom), 0, out=y)

    def _drowse(self) -> None:
        """Fall asleep once nothing has visibly moved for a while."""
        turned = self["angle"] + self["roll"] + 1j * self["squash"]
        pose = np.array([self["place"], turned * self.size + 1j * self["size"]])
        if self._still == 0 or np.abs(pose - self._anchor).max() > STILL_WITHIN:
            self._still, self._anchor = 0.0, pose
        self._still += STEP
        if not self.awake:
            for field in "velocity", "spin", "squash", "squash_rate":
                self[field][:] = 0
            self["last_place"][:], self["last_angle"][:] = self["place"], self["angle"]

    def _show(self, rows: NDArray[np.void]) -> None:
        self.rows = rows
        self._fields = {field: rows[field] for field in ROW.names or ()}
        self._hull_x = np.ascontiguousarray(self["hull"].real.T * self["facing"])
        self._hull_y = np.ascontiguousarray(self["hull"].imag.T)
        self._still = 0.0
        self._solver.forget()
