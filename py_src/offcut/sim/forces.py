"""Ready forces for any particle scene. Each has parameters, which can be changed while it acts."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from offcut.kinds import Number, Place
from offcut.params import Params
from offcut.sim.particles import Particles

Floats = NDArray[np.float32]

STRONGEST = 100_000
"""px/s²."""


def _strength(default: float, doc: str) -> Number:
    return Number(default, -STRONGEST, STRONGEST, doc, unit="px/s²", slider=(-2000, 2000))


def _wave(turns: Floats) -> Floats:
    """Nearly sin(2π × turns), in place. Parabolas cost a fraction of what a sine does in wasm."""
    turns -= np.rint(turns)
    turns *= 8 - 16 * np.abs(turns)
    return turns


class Force(Params):
    """Called as force(particles, dt). The strength may be given without its name."""

    def __init__(self, strength: object = None, **values: object) -> None:
        super().__init__(**(values if strength is None else values | {"strength": strength}))

    def setup(self) -> None:
        self._time = 0.0


class Wind(Force):
    """A push in one direction, which rises and falls in gusts."""

    strength = _strength(200, "The average push.")
    angle = Number(0, -720, 720, "Where it blows to: 0 is right and 90 is up.", unit="°")
    gusts = Number(0.5, 0, 1, "How much the push varies, as a share of it.")

    def __call__(self, particles: Particles, dt: float) -> None:
        now = self._time + dt / 2
        self._time += dt
        gust = 0.6 * math.sin(1.3 * now) + 0.4 * math.sin(3.1 * now)
        push = self.strength * (1 + self.gusts * gust) * dt
        particles.vx += push * math.cos(math.radians(self.angle))
        particles.vy -= push * math.sin(math.radians(self.angle))


class _Centred(Force):
    at = Place((0.5, 0.5), "Its centre.")
    radius = Number(180, 1, 100_000, "Where it is strongest.", unit="px", slider=(10, 600))

    def _field(self, particles: Particles) -> tuple[Floats, Floats, Floats]:
        """Vectors to the centre, and nearness: 2 at the centre, 1 at `radius` and 0 far away.

        The vectors are 1 long at `radius`, and fade to nothing both inward and outward.
        """
        width, height = particles.room
        across = np.float32(self.at[0] * width) - particles.x
        down = np.float32(self.at[1] * height) - particles.y
        radius = np.float32(self.radius)
        nearness = 2 * radius * radius / (across * across + down * down + radius * radius)
        scale = nearness / radius
        return across * scale, down * scale, nearness


class Attractor(_Centred):
    """A pull toward a place. A negative strength pushes away from it."""

    strength = _strength(900, "The pull at `radius`.")

    def __call__(self, particles: Particles, dt: float) -> None:
        across, down, _ = self._field(particles)
        particles.vx += across * (self.strength * dt)
        particles.vy += down * (self.strength * dt)


class Vortex(_Centred):
    """A whirlwind, clockwise. A negative strength turns it the other way."""

    strength = _strength(1000, "The push around the centre, at `radius`.")
    pull = Number(1, -10, 10, "The inward pull there, as a share of the strength.")
    drag = Number(2.5, 0, 100, "How fast speed is lost, so that orbits hold.", unit="1/s")

    def __call__(self, particles: Particles, dt: float) -> None:
        across, down, nearness = self._field(particles)
        around, slowing = self.strength * dt, 1 + self.drag * dt
        # The pull fades faster than the swirl toward the centre, which leaves an eye there.
        inward = (2 - nearness) * (abs(around) * self.pull)
        particles.vx = (particles.vx + across * inward + down * around) / slowing
        particles.vy = (particles.vy + down * inward - across * around) / slowing


class Turbulence(Force):
    """Drifting eddies. They stir particles without gathering them into clumps."""

    strength = _strength(500, "The typical push.")
    size = Number(320, 1, 100_000, "The width of an eddy pair.", unit="px", slider=(40, 1000))
    pace = Number(0.3, 0, 100, "How often the eddies change.", unit="1/s", slider=(0, 2))

    # Heading in radians, waves to a `size`, and speed: unrelated, so the pattern never repeats.
    _WAVES = ((0.3, 1.0, 1.0), (2.3, 1.37, -0.77), (4.5, 0.71, 0.59))

    def __call__(self, particles: Particles, dt: float) -> None:
        self._time += dt * self.pace
        for heading, frequency, speed in self._WAVES:
            along_x, along_y = math.cos(heading), math.sin(heading)
            turns = particles.x * np.float32(along_x * frequency / self.size)
            turns += particles.y * np.float32(along_y * frequency / self.size)
            turns += (self._time * speed + heading) % 1
            # Each wave pushes at right angles to its heading, so it squeezes nothing together.
            push = _wave(turns)
            particles.vx += push * (-along_y * self.strength * dt)
            particles.vy += push * (along_x * self.strength * dt)
