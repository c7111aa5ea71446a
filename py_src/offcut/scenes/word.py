"""Particles that spell a word, or draw a logo."""

from __future__ import annotations

import math
from concurrent.futures import Future
from typing import TypeVar, cast

import numpy as np

from offcut.art.palette import RAMPS
from offcut.events import Pointer
from offcut.frame import Layer
from offcut.kinds import Colors, Flag, Integer, Maybe, Number, Several, Text
from offcut.params import Param
from offcut.pictures import Lettering, Photo, Picture
from offcut.scene import ParticleScene, action
from offcut.scenes import word_layout as layout
from offcut.scenes.word_stencil import Stencil, Targets, gradient
from offcut.scenes.word_swarm import Specks, Swarm
from offcut.sim.flight import TICKS
from offcut.sim.particles import MOST
from offcut.sim.springs import Feel

T = TypeVar("T")

GRADIENT = (RAMPS["coral"].base, "#f9802a", "#fbb316", "#58bd52", "#14ada6", "#3596dd")
"""The palette's hues, deepened to hold on white, with a green where sun and teal would mix mud."""
SOURCES = ("text", "words", "font", "weight", "image")
STRENGTH = Number(1, 0, 5).named("strength")


def _read(request: Lettering | Photo, future: Future[Picture]) -> Stencil:
    return (Stencil.of_image if isinstance(request, Photo) else Stencil.of_text)(future.result())


class Word(ParticleScene):
    """Particles that spell a word or draw a logo, dodge the pointer and always re-form.

    >>> from offcut import Stage
    >>> stage = Stage(800, 400)
    >>> word = stage.show(Word(text="Hello", gap=4))
    >>> stage.advance(3)
    >>> stage.awake
    False
    """

    text = Text(
        "Offcut", "What to spell, on one or more lines. Setting it ends `words` or `image`."
    )
    words = Several(Text(""), (), "Texts to spell in turn, in place of `text`.", fewest=0, most=100)
    interval = Number(3, 0.5, 3600, "How long each of `words` stays.", unit="s", slider=(1, 10))
    image = Maybe(
        Text("", longest=28_000_000), "The URL of a PNG, JPEG, WebP or SVG to draw instead of text."
    )
    font = Text("Nunito, system-ui, sans-serif", "A CSS font-family list, or `inherit`.")
    weight = Integer(800, 1, 1000, "The font's weight.", slider=(100, 900))
    colors = Colors(GRADIENT, "A gradient from the word's left edge to its right.")
    recolor = Flag(False, "Give images and emoji the gradient instead of their own colours.")
    gap = Number(
        5, 0.25, 100, "Between dots. Unless set, it suits the letters.", unit="px", slider=(1, 16)
    )
    size = Number(
        5, 0.25, 64, "A dot's diameter. Unless set, it suits the gap.", unit="px", slider=(1, 16)
    )
    spring = Number(
        0.05 * TICKS**2, 10, 1800, "How hard a dot is pulled home.", unit="1/s²", slider=(20, 600)
    )
    friction = Number(
        round(-math.log(0.84) * TICKS, 3), 1, 60, "How fast it slows.", unit="1/s", slider=(2, 30)
    )
    radius = Number(90, 1, 2000, "How far a pointer reaches.", unit="px", slider=(10, 300))
    push = Number(
        7 * TICKS**2, 0, 500_000, "How hard a pointer repels.", unit="px/s²", slider=(0, 100_000)
    )
    limit = Integer(MOST, 10, MOST, "The most particles. The gap widens to keep within it.")

    featured = ("text", "gap", "size", "spring", "friction", "radius", "push", "colors", "explode")

    particles: Specks

    def setup(self) -> None:
        super().setup()
        self.particles = Specks()
        self._swarm = Swarm(self.particles)
        self._suited: dict[str, float] = {}
        """The gap and size that suit the word on show."""
        self._stencil: Stencil | None = None
        self._targets: Targets | None = None
        self._made: Lettering | Photo | None = None
        self._awaited: Lettering | Photo | None = None
        """The requests behind the stencil, and for the picture on its way."""
        self._working: dict[str, object] = {}
        """What was chosen when a picture last succeeded."""
        self._turn, self._waited = 0, 0.0

    @action
    def explode(self, strength: float = 1) -> None:
        """Scatter the word, which then re-forms."""
        stage = self.stage
        strength = STRENGTH.convert(strength) * (0.08 if stage.calm else 1)
        reach = strength * 0.36 * math.sqrt(stage.width * stage.height)
        self._swarm.explode(reach * self.friction, stage.chance, linger=not stage.calm)
        stage.play("pop")

    @action
    def resample(self) -> None:
        """Read the font or the image again. The element does this when a font arrives late."""
        self._made = self._awaited = None
        self._refresh()

    @property
    def spacing(self) -> float:
        """The px between dots now: `gap`, or more if that would take more than `limit`."""
        return self._targets.gap if self._targets else self.gap

    def fallback(self, param: Param[T]) -> T:
        return cast("T", self._suited.get(param.name, param.default))

    def update(self, **values: object) -> None:
        # Whichever of the three was set last is the one to show.
        if self.shown and self.words and "text" in values:
            values = {"words": ()} | values
        if self.shown and self.image and values.keys() & {"text", "words"}:
            values = {"image": None} | values
        super().update(**values)

    def _before_start(self) -> None:
        self.particles.clear()
        self._targets = None
        self._refresh(strict=True)

    def stop(self) -> None:
        self._awaited = None

    def retune(self, names: frozenset[str]) -> None:
        if "words" in names:
            self._turn, self._waited = 0, 0.0
        if names - {"spring", "friction", "radius", "push", "interval", "volume"}:
            self._refresh(strict=True)
        self._swarm.stir()

    def resized(self, old_width: float, old_height: float) -> None:
        # While a window is being dragged, one picture at a time is enough.
        if self._awaited is None:
            self._refresh()

    def calmed(self) -> None:
        if self.stage.calm:
            self._swarm.form()

    def pointer(self, event: Pointer) -> None:
        self._swarm.stir()

    @property
    def awake(self) -> bool:
        forced = bool(self.forces) and len(self.particles) > 0
        return forced or self._overdue or not self._swarm.still()

    def step(self, dt: float) -> None:
        pointers = [
            (pointer.x, pointer.y)
            for pointer in self.stage.pointers.values()
            if not (pointer.device == "touch" and pointer.phase == "up")
        ]
        if self.forces:
            self._swarm.stir()
        self._swarm.step(dt, Feel(self.spring, self.friction, self.radius, self.push), pointers)
        if self._cycling:
            self._cycle(dt)

    def draw(self) -> list[Layer]:
        return [self._swarm.dots()] if len(self.particles) else []

    def status(self) -> dict[str, object]:
        return {"drawn": len(self.particles) > 0}

    @property
    def _cycling(self) -> bool:
        return len(self.words) > 1 and not self.image and self._awaited is None

    @property
    def _overdue(self) -> bool:
        return self._cycling and self._waited >= self.interval

    def _cycle(self, dt: float) -> None:
        self._waited += dt
        if self._overdue:
            self._turn, self._waited = self._turn + 1, 0.0
            self._refresh()
            self._swarm.stir()
        elif self._swarm.resting:
            stage, slept_at = self.stage, self.stage.time

            def ring() -> None:
                if stage.time == slept_at:  # otherwise frames have been keeping the time
                    self._waited = self.interval
                    stage.wake()

            stage.host.later(self.interval - self._waited, ring)

    def _wanted(self) -> Lettering | Photo | None:
        if self.image:
            return layout.photo(self.image)
        text = self.words[self._turn % len(self.words)] if self.words else self.text
        return layout.lettering(self.stage, text, self.font, self.weight, self.chosen.get("gap"))

    def _refresh(self, *, strict: bool = False) -> None:
        """Bring the targets up to date. If `strict`, a failure that is known at once is raised."""
        request = self._wanted()
        if request is None:
            self._accept(None, Stencil.of_text(np.zeros((1, 1, 4), np.uint8)))
        elif request == self._made and self._stencil:
            self._accept(request, self._stencil)
        elif request != self._awaited:
            future = self.stage.host.picture(request)
            if strict and future.done():
                self._accept(request, _read(request, future))
                return
            self._awaited = request
            future.add_done_callback(lambda done: self._receive(request, done))

    def _receive(self, request: Lettering | Photo, future: Future[Picture]) -> None:
        if request is not self._awaited or future.cancelled():
            return
        self._awaited = None
        try:
            stencil = _read(request, future)
        except Exception as error:
            self.stage.report(error)
            self._revert(("image",) if isinstance(request, Photo) else SOURCES)
            return
        self._accept(request, stencil)
        if self._wanted() != request:
            self._refresh()

    def _revert(self, names: tuple[str, ...]) -> None:
        """Return these parameters to their last working values, or the font to its default."""
        kept = {name: value for name, value in self.chosen.items() if name not in names}
        working = self._working or {k: v for k, v in self.chosen.items() if k in ("text", "words")}
        self._choose(kept | {name: working[name] for name in names if name in working})

    def _accept(self, request: Lettering | Photo | None, stencil: Stencil) -> None:
        stage, swarm = self.stage, self._swarm
        self._made, self._awaited, self._stencil = request, None, stencil
        if stage.width and stage.height:
            self._working = dict(self.chosen)
        scale = layout.scale(stage, request, stencil)
        self._suited["gap"] = layout.suited_gap(stage, stencil, scale)
        centre = stage.width / 2, stage.height / 2
        targets = stencil.sample(centre, scale, self.gap, self.limit, stage.ratio)
        self._suited["size"] = layout.dot_size(stage, targets.gap)
        stage.revision += 1

        color = gradient(self.colors, targets.x)
        if not self.recolor:
            color = np.where(targets.color, targets.color, color)
        targets = targets._replace(color=color)
        size = min(self.size, layout.largest_dot(targets.gap))
        before, self._targets = self._targets, targets
        moved = not (before and all(map(np.array_equal, before[:2], targets[:2])))
        if before and not moved and np.array_equal(before.color, color) and size == swarm.size:
            return
        unborn = not len(self.particles)
        swarm.retarget(targets.x, targets.y, color, size, self.limit)
        # While paused there are no steps to carry the change, so it shows at once.
        if stage.calm or (stage.host.paused and moved):
            swarm.form()
        elif stage.host.paused:
            swarm.finish_fade()
        elif unborn:
            swarm.scatter(stage.width, stage.height, stage.chance)
        stage.wake()
