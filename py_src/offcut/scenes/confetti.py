"""The confetti scene."""

from __future__ import annotations

import math

from offcut.events import Pointer
from offcut.frame import Layer
from offcut.kinds import Choice, Integer, Maybe, Number
from offcut.scene import ParticleScene, action
from offcut.scenes.confetti_style import Style
from offcut.scenes.confetti_thrower import Thrower, Toss, Way
from offcut.sim.flurry import Paper
from offcut.sim.grip import Taps
from offcut.sim.particles import MOST

_DURATION = Maybe(Number(1, 0, 86_400, unit="s")).named("duration")


class Confetti(ParticleScene, Style):
    """Paper thrown in bursts, shot from cannons or falling as rain.

    Options given to `burst`, `cannon` or `rain` belong to those scraps. All other scraps follow
    the scene's parameters, also in mid-air.

    >>> from offcut import Stage
    >>> stage = Stage(800, 600, seed=1)
    >>> party = stage.show(Confetti(colors=["#ef5b3f", "#2fa9a0"]))
    >>> party.burst(count=300, at=(0.5, 0.8))
    >>> party.burst(count=20, gravity=-100, shapes=["heart"])
    >>> len(party.particles)
    320
    """

    mode = Choice(
        "burst",
        ("burst", "cannon", "rain", "none"),
        "What a click or a tap does. Rain starts by itself, and a click stops or restarts it.",
    )
    limit = Integer(
        50_000, 1, MOST, "The most scraps in the air; the oldest go first.", slider=(100, 50_000)
    )
    pile_limit = Integer(
        4000, 1, 50_000, "The most scraps in the pile; the oldest go first.", slider=(100, 10_000)
    )

    featured = (
        *("burst", "cannon", "rain", "clear"),
        *("preset", "mode", "count", "speed", "gravity", "wind", "size", "lifetime"),
        *("colors", "shapes", "pile"),
    )

    particles: Paper

    def setup(self) -> None:
        super().setup()
        self.particles = Paper()

    def leave(self) -> None:
        self._thrower.clear()
        super().leave()

    @property
    def thrower(self) -> Thrower:
        _ = self.stage  # off stage, this raises the error that says what to do
        return self._thrower

    @property
    def raining(self) -> bool:
        return self.shown and self._thrower.raining

    @property
    def awake(self) -> bool:
        return self.shown and self._thrower.awake

    @action
    def burst(self, count: object = None, **options: object) -> None:
        """Throw scraps from one place."""
        self.throw("burst", **_counted(count, options))

    @action
    def cannon(self, count: object = None, **options: object) -> None:
        """Shoot scraps across the stage from its bottom corners."""
        self.throw("cannon", **_counted(count, options))

    @action
    def rain(self, duration: object = None, **options: object) -> None:
        """Start a steady fall from above, in place of any other."""
        seconds = _DURATION.convert(duration)
        options = Style.check(options, "rain()")
        self.thrower.stop_rain()
        self.throw("rain", **options).seconds_left = math.inf if seconds is None else seconds

    @action
    def stop_rain(self) -> None:
        """Stop the rain, and let what is in the air fall."""
        self.thrower.stop_rain()

    @action
    def clear(self) -> None:
        """Remove every scrap, the pile too, and stop the rain."""
        self.thrower.clear()

    def throw(self, way: Way, /, **options: object) -> Toss:
        """Launch scraps, and return them as something that `thrower` can pause or stop."""
        toss = self.thrower.throw(way, **options)
        if way != "rain" and toss.style.count:
            self.stage.play("pop", min(1, 0.4 + toss.style.count / 400))
        return toss

    def pointer(self, event: Pointer) -> None:
        # A finger must lift first, because its press may yet turn out to be a scroll.
        tapped = event.phase == "down" if event.device == "mouse" else self._taps.feed(event)
        if tapped:
            self._tapped(event)

    def retune(self, names: frozenset[str]) -> None:
        self._apply_limits()
        self._thrower.restyle()
        if "shapes" in names:
            self._cut_ahead()
        if "pile" in names and not self.pile:
            self._thrower.flurry.heap.clear()
        if "mode" in names:
            if self.mode == "rain":
                self.rain()
            else:
                self.stop_rain()

    def resized(self, old_width: float, old_height: float) -> None:
        self._thrower.resized()

    def calmed(self) -> None:
        self._thrower.restyle()

    def step(self, dt: float) -> None:
        self._thrower.step(dt)

    def draw(self) -> list[Layer]:
        return [*self._thrower.draw()]

    def status(self) -> dict[str, object]:
        return {"raining": self.raining, "busy": self.awake}

    def _before_start(self) -> None:
        self._thrower, self._taps = Thrower(self.stage, self), Taps()
        self.particles = self._thrower.flurry.paper
        self._apply_limits()
        self._cut_ahead()

    def _after_start(self) -> None:
        if self.mode == "rain" and not self.raining:
            self.rain()

    def _tapped(self, event: Pointer) -> None:
        width, height = self.stage.width, self.stage.height
        if self.mode == "burst" and width and height:
            self.burst(at=(event.x / width, event.y / height))
        elif self.mode == "cannon":
            self.cannon()
        elif self.mode == "rain":
            (self.stop_rain if self.raining else self.rain)()

    def _apply_limits(self) -> None:
        self._thrower.limit = self.limit
        self.particles.trim(self.limit)
        self._thrower.flurry.heap.trim(self.pile_limit)

    def _cut_ahead(self) -> None:
        """Start on the pictures now, so that the first burst need not wait for them."""
        for pattern in self.shapes:
            self._thrower.cutter.cut(pattern)


def _counted(count: object, options: dict[str, object]) -> dict[str, object]:
    return options if count is None else options | {"count": count}
