"""Picking toys up: by dragging, by taps alone, and by keyboard."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from offcut.events import Pointer
from offcut.scenes.desk_toy import Toy
from offcut.sim.grip import Grip

if TYPE_CHECKING:
    from offcut.scenes.desk import Desk

FINGERTIP = 22.0
"""px. No toy is a smaller target than this radius."""
LAG = 0.035
"""Seconds by which a moving toy may be ahead of the picture that the visitor aimed at."""
SLOWEST_FLICK = 120.0
"""px/s. A slower release puts the toy down."""
KEY_FLING = 0.55
"""The share of `fling_limit` with which a key throws."""
_ARROWS = {"ArrowLeft": -1 + 0j, "ArrowRight": 1 + 0j, "ArrowUp": -1j, "ArrowDown": 1j}


class Hands:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.chosen: Toy | None = None
        """The toy that the keys, or the next tap on the empty desk, will move."""
        self._grips: dict[int, Grip] = {}
        self._holding: dict[int, Toy] = {}
        """By pointer."""

    @property
    def reach(self) -> NDArray[np.float64]:
        """How near its centre a press must be to land on each toy."""
        return self.desk.bodies["size"].clip(FINGERTIP)

    @property
    def pressing(self) -> bool:
        """Whether a pointer holds a toy. Waking from sleep would answer its move a frame late."""
        return bool(self._holding)

    def toy_at(self, place: complex) -> Toy | None:
        """The nearest toy within reach that nobody holds."""
        bodies = self.desk.bodies
        distance = np.abs(bodies["place"] - place)
        # The page rounds the same circles to whole pixels.
        near = (distance <= self.reach + 1 + LAG * np.abs(bodies["velocity"])) & ~bodies["held"]
        return self.desk.toys[np.where(near, distance, np.inf).argmin()] if near.any() else None

    def pointer(self, event: Pointer) -> None:
        place = complex(event.x, event.y)
        if event.phase == "down":
            self._end(event.id)
            self._grips[event.id] = Grip(place, event.time)
            if toy := self.toy_at(place):
                self._holding[event.id] = toy
                self.choose(None)
                self._hold(toy, place)
        elif event.phase == "cancel":
            self._end(event.id)
        elif event.phase != "leave" and (grip := self._grips.get(event.id)):
            grip.move(place, event.time)
            if event.phase == "up":
                self._release(grip, self._end(event.id), place)
            elif toy := self._holding.get(event.id):
                self._hold(toy, place)

    def key(self, key: str, shift: bool = False) -> str:
        """Act on a key, named as the DOM names it, and return what to announce."""
        if key == "Escape":
            if self.chosen:
                self.let_go(self.chosen)
            self.choose(None)
            return ""
        if not self.desk.toys:
            return "The desk is empty."
        toy, way = self.chosen, _ARROWS.get(key)
        if toy is None or key == "Tab":
            return self._browse(0)
        if way and shift:
            # Sideways throws are lobbed, or the toy would only skid.
            velocity = (way - 0.5j * abs(way.real)) * KEY_FLING * self.desk.fling_limit
            toy.fling(velocity.real, velocity.imag)
            return f"Flung the {toy.kind} {key.removeprefix('Arrow').lower()}."
        if way and toy.held:
            self._hold(toy, toy.read("target") + way * toy.size * 0.75)
            return self._whereabouts(toy.read("target"))
        if way:
            return self._browse(round(way.real + way.imag))
        if key == "Enter" and toy.held:
            self.let_go(toy)
            return f"Dropped the {toy.kind}."
        if key == "Enter":
            self._hold(toy, complex(toy.x, toy.y - toy.size))
            return f"Holding the {toy.kind}. Arrows move it and Enter drops it."
        if key == " ":
            toy.hop()
            return f"The {toy.kind} hops."
        if key in ("Delete", "Backspace"):
            toy.remove()
            return f"Removed the {toy.kind}. {self.key('Tab')}"
        return ""

    def choose(self, toy: Toy | None) -> None:
        if toy is not self.chosen:
            if self.chosen and self.chosen not in self._holding.values():
                self.let_go(self.chosen)
            self.chosen = toy
            self.desk.stage.wake()

    def empty(self) -> None:
        """Let go of everything."""
        for pointer in list(self._grips):
            self._end(pointer)
        self.choose(None)

    def let_go(self, toy: Toy) -> None:
        """Stop holding a toy. The press that held it means nothing more."""
        for pointer in [pointer for pointer, held in self._holding.items() if held is toy]:
            del self._holding[pointer], self._grips[pointer]
        if toy.held:
            self.desk.bodies["held"][toy.row] = False
            self.desk.bodies["velocity"][toy.row] = 0
            self.desk.stir()

    def _hold(self, toy: Toy, place: complex) -> None:
        bodies = self.desk.bodies
        if not toy.held:
            bodies["held"][toy.row] = True
            bodies["depth"][toy.row] = bodies["depth"].max() + 1
        x, y = min(max(place.real, 0), bodies.width), min(max(place.imag, 0), bodies.floor)
        bodies["target"][toy.row] = complex(x, y)
        self.desk.stir()

    def _end(self, pointer: int) -> Toy | None:
        if toy := self._holding.get(pointer):
            self.let_go(toy)
        self._grips.pop(pointer, None)
        return toy

    def _release(self, grip: Grip, toy: Toy | None, place: complex) -> None:
        if toy and grip.tapped:
            toy.hop()
            self.choose(toy)
        elif toy and abs(grip.velocity) >= SLOWEST_FLICK:
            velocity = grip.velocity * min(1, self.desk.fling_limit / abs(grip.velocity))
            toy.fling(velocity.real, velocity.imag)
        elif not toy and not grip.strayed:  # however slow: some people cannot tap quickly
            if self.chosen:
                self._toss(self.chosen, place)
                self.choose(None)
            else:
                self.desk.puff(place, 12, 320)
        elif toy and not grip.strayed:
            self.choose(toy)

    def _toss(self, toy: Toy, place: complex) -> None:
        """Throw a toy on the arc that passes through a place."""
        desk, offset = self.desk, place - complex(toy.x, toy.y)
        gravity = desk.gravity * (desk.glide if toy.read("glides") else 1)
        # The time that needs the least speed, but quick enough for a plane to stay gliding.
        seconds = min(math.sqrt(2 * max(abs(offset), 1) / max(abs(desk.gravity), 1)), 1)
        velocity = offset / seconds - 0.5j * gravity * seconds
        velocity *= 1 + min(desk.drag * seconds / 2, 1)
        toy.fling(velocity.real, velocity.imag)

    def _browse(self, step: int) -> str:
        toys = sorted(self.desk.toys, key=lambda toy: toy.x)
        number = (toys.index(self.chosen) + step) % len(toys) if self.chosen else 0
        self.choose(toys[number])
        return f"{toys[number].kind.capitalize()}, {number + 1} of {len(toys)}."

    def _whereabouts(self, place: complex) -> str:
        bodies = self.desk.bodies
        across, up = place.real / max(bodies.width, 1), 1 - place.imag / max(bodies.floor, 1)
        return f"{across:.0%} across, {up:.0%} up."
