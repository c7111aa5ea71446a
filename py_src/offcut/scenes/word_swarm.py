"""A word's particles: their birth, their flight to a new word, and coming to rest."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from offcut.chance import Chance
from offcut.frame import Dots
from offcut.sim.pairing import pair, repeats
from offcut.sim.particles import Column
from offcut.sim.springs import Feel, Floats, Springs, Sprung

FADE = 0.35
"""Seconds over which colours, opacity and dot size change."""
STILL_SPEED = 1.0
"""px/s."""
STILL_OFFSET = 0.1
"""px."""
CHECK_EVERY = 0.1
"""Seconds between looks at whether everything has stopped."""
LINGER = 1.5
"""Seconds that the springs take to regain their strength after an explosion."""
CLEAR = np.uint32(0x00FFFFFF)


class Specks(Sprung):
    color = Column(np.uint32)
    old_color = Column(np.uint32)
    """What `color` is fading from."""
    leaving = Column(np.int32)
    """1 for a particle that the new word has no place for."""


class Swarm:
    def __init__(self, specks: Specks) -> None:
        self.specks = specks
        self.size = self._old_size = 0.0
        self.resting = True
        self._springs = Springs()
        self._faded = 1.0
        self._unchecked = self._slack = 0.0
        self._was_slow = False

    def still(self) -> bool:
        """Whether it is at rest, and no code at the console has moved anything since."""
        return self.resting and self._slow() and (self._springs.pushing or self._home())

    def stir(self) -> None:
        self.resting = self._was_slow = False

    def scatter(self, width: float, height: float, chance: Chance) -> None:
        """Put every particle at a random place."""
        specks = self.specks
        specks.x = chance.array(len(specks), high=width)
        specks.y = chance.array(len(specks), high=height)

    def explode(self, speed: float, chance: Chance, *, linger: bool) -> None:
        """Throw the particles outwards at up to about `speed` px/s."""
        specks = self.specks
        if not len(specks):
            return
        across, down = specks.x - specks.x.mean(), specks.y - specks.y.mean()
        outward = 0.3 * speed / max(1.0, float(np.abs(across).max()), float(np.abs(down).max()))
        angle = chance.array(len(specks), high=2 * np.pi)
        kick = np.sqrt(chance.array(len(specks))) * chance.array(len(specks), low=0.5, high=1.3)
        specks.vx += across * outward + np.cos(angle) * kick * speed
        specks.vy += down * outward + np.sin(angle) * kick * speed
        self._slack = 1.0 if linger else 0.0
        self.stir()

    def retarget(
        self, x: Floats, y: Floats, color: NDArray[np.uint32], size: float, limit: int
    ) -> None:
        """Give each target a particle from nearby. With none to send, they start on target."""
        specks, shown = self.specks, self.dots()
        self._springs.forget()
        self.stir()
        self._old_size, self.size, self._faded = shown.size, size, 0.0
        if not len(specks):
            specks.add(len(x), x=x, y=y, target_x=x, target_y=y, color=color)
            self._faded = 1.0
        elif not len(x):
            specks.old_color, specks.color, specks.leaving = shown.color, shown.color & CLEAR, 1
            self.size = shown.size
        else:
            old, new = pair(specks.x, specks.y, x, y)
            # A newcomer splits off from a neighbour, and an extra flies along with one.
            arriving, leaving = repeats(old), repeats(new)
            columns = {name: specks.column(name).take(old) for name in ("x", "y", "vx", "vy")}
            before, after = shown.color.take(old), color.take(new)
            before[arriving] &= CLEAR
            after[leaving] &= CLEAR
            specks.clear()
            specks.add(
                len(old),
                limit=len(old),
                target_x=x.take(new),
                target_y=y.take(new),
                color=after,
                old_color=before,
                leaving=leaving,
                **columns,
            )
            if len(specks) > limit:
                self._dismiss()

    def form(self) -> None:
        """Skip to the finished word."""
        specks = self.specks
        self.finish_fade()
        specks.x, specks.y, specks.vx, specks.vy = specks.target_x, specks.target_y, 0, 0
        self._slack = 0.0

    def finish_fade(self) -> None:
        """Skip to the new colours and size, and leave the particles where they are."""
        self._dismiss()
        self._faded = 1.0

    def step(self, dt: float, feel: Feel, pointers: Sequence[tuple[float, float]]) -> None:
        if self.still():
            return
        self.resting = False
        if self._slack > 0:
            grip = 1 - max(0.0, self._slack - dt / LINGER / 2)
            feel = feel._replace(spring=feel.spring * (0.002 + 0.998 * grip**5))
            self._slack -= dt / LINGER
        self._springs.step(self.specks, dt, feel, pointers)
        if self._faded < 1:
            self._faded += dt / FADE
            if self._faded >= 1:
                self._dismiss()
            return
        self._unchecked += dt
        if self._unchecked >= CHECK_EVERY:
            self._unchecked = 0.0
            self._check_rest()

    def dots(self) -> Dots:
        specks, share = self.specks, self._faded
        if share >= 1:
            return Dots(specks.x, specks.y, specks.color, self.size)
        size = self._old_size + (self.size - self._old_size) * share
        return Dots(specks.x, specks.y, _blend(specks.old_color, specks.color, share), size)

    def _dismiss(self) -> None:
        self.specks.keep(self.specks.leaving == 0)
        self._springs.forget()

    def _check_rest(self) -> None:
        # Rounds dying speeds to zero before they become denormal, which some processors crawl on.
        for speeds in (self.specks.vx, self.specks.vy):
            speeds += 1
            speeds -= 1
        # Twice running, because a swinging particle is also slow as it turns round.
        slow, was_slow = self._slow(), self._was_slow
        self._was_slow = slow
        if slow and was_slow and self._slack <= 0:
            if self._springs.pushing:
                self.resting = True
            elif self._home():
                self.form()
                self.resting = True

    def _slow(self) -> bool:
        return _within(self.specks.vx, STILL_SPEED) and _within(self.specks.vy, STILL_SPEED)

    def _home(self) -> bool:
        specks = self.specks
        axes = (specks.x, specks.target_x), (specks.y, specks.target_y)
        return all(_within(place - target, STILL_OFFSET) for place, target in axes)


def _within(values: Floats, most: float) -> bool:
    return not (np.abs(values) > most).any()


def _blend(old: NDArray[np.uint32], new: NDArray[np.uint32], share: float) -> NDArray[np.uint32]:
    """Mix packed colours, two channels at a time: each has a spare byte to multiply into."""
    weight, lanes = round(share * 256), 0x00FF00FF
    red_blue = (old & lanes) * (256 - weight) + (new & lanes) * weight
    green_alpha = (old >> 8 & lanes) * (256 - weight) + (new >> 8 & lanes) * weight
    return np.asarray((red_blue >> 8 & lanes) | (green_alpha & (lanes << 8)), np.uint32)
