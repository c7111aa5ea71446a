"""Throws confetti on a stage, for any scene that wants some."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from offcut.art import outlines
from offcut.art.shapes import Cutter, Pattern
from offcut.frame.scraps import Scraps, Shape
from offcut.scenes import confetti_launch as launch
from offcut.scenes.confetti_style import AIR_OPTIONS, Style
from offcut.sim.flurry import Burst, Flurry
from offcut.sim.particles import MOST

if TYPE_CHECKING:
    from offcut.stage import Stage

Way = Literal["burst", "cannon", "rain"]

MOST_WAITING = 1000
"""Bursts that may wait for a size or a picture. Past that the oldest are dropped."""
_WAYS = {"burst": launch.burst, "cannon": launch.cannon, "rain": launch.rain}


class Launcher:
    """A flurry on a stage. A burst waits here until the stage has a size and its shapes are cut."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.flurry = Flurry()
        self.limit = MOST
        self.cutter = Cutter(stage.host)
        self._rack: dict[Shape, int] = {}
        """The shapes in use, by the numbers that scraps know them by."""
        self._rack_room = 128
        self._waiting: dict[Burst, tuple[list[Future[Shape]], Callable[[list[Shape]], None]]] = {}

    @property
    def awake(self) -> bool:
        return self.flurry.awake

    def prepare(
        self, burst: Burst, patterns: Sequence[Pattern], then: Callable[[list[Shape]], None]
    ) -> None:
        """Open the burst and call `then` with its shapes, now or as soon as that can be done.

        A pattern that cannot be cut is reported, and another shape takes its place.
        """
        cuts = {pattern: self.cutter.cut(pattern) for pattern in dict.fromkeys(patterns)}
        self._waiting[burst] = [cuts[pattern] for pattern in patterns], then
        if len(self._waiting) > MOST_WAITING:
            self.stop(next(iter(self._waiting)))
        for future in cuts.values():
            if not future.done():
                future.add_done_callback(lambda _: self._release(burst))
        self._release(burst)

    def resized(self) -> None:
        for burst in list(self._waiting):
            self._release(burst)

    def add(self, burst: Burst, shapes: Sequence[Shape], born: launch.Columns) -> None:
        """Put scraps in the air. Their `shape` column indexes `shapes`."""
        if len(self._rack) > self._rack_room:
            self._tidy_rack()
        numbers = np.array([self._rack.setdefault(shape, len(self._rack)) for shape in shapes])
        born["shape"] = numbers[born["shape"]]
        self.flurry.add(burst, len(born["shape"]), limit=self.limit, **born)

    def pause(self, burst: Burst, paused: bool) -> None:
        burst.paused = paused
        self.flurry.retune(burst)
        self.stage.wake()

    def stop(self, burst: Burst) -> None:
        """End a burst now, and remove its scraps."""
        self._waiting.pop(burst, None)
        self.flurry.stop(burst)
        self.stage.wake()

    def clear(self) -> None:
        for burst in list(self._waiting):
            self.stop(burst)
        self.flurry.clear()

    def step(self, dt: float, floor: float | None = None) -> None:
        """Move on. `floor` is where scraps land or end, in px; by default the stage's bottom."""
        if self._sized:
            self.flurry.step(dt)
            self._feed(dt)
            self.flurry.sweep(self.stage.width, self.stage.height if floor is None else floor)

    def draw(self, floor: float | None = None) -> list[Scraps]:
        flurry, shapes, layers = self.flurry, tuple(self._rack), []
        if len(flurry.heap.fallen):
            floor = self.stage.height if floor is None else floor
            layers.append(flurry.heap.draw(self.stage.width, floor, shapes))
        if len(flurry.paper):
            layers.append(flurry.draw(shapes))
        return layers

    @property
    def _sized(self) -> bool:
        return self.stage.width > 0 and self.stage.height > 0

    def _feed(self, dt: float) -> None:
        """Add the scraps that were born during the last `dt` seconds."""

    def _release(self, burst: Burst) -> None:
        if burst not in self._waiting or not self._sized:
            return
        futures, then = self._waiting[burst]
        if not all(future.done() for future in futures):
            return
        del self._waiting[burst]
        if burst.done:
            return
        for error in filter(None, dict.fromkeys(future.exception() for future in futures)):
            burst.mishaps.append(str(error))
            self.stage.report(error)
        good = [future.result() for future in futures if not future.exception()]
        spares = itertools.cycle(good or [outlines.built_in("rectangle")])
        if burst.row < 0:
            self.flurry.open(burst)
        then([next(spares) if future.exception() else future.result() for future in futures])
        self.stage.wake()

    def _tidy_rack(self) -> None:
        """Forget the shapes that no scrap has any more."""
        users = self.flurry.paper, self.flurry.heap.fallen
        used = np.zeros(len(self._rack), np.bool_)
        for scraps in users:
            used[scraps.shape] = True
        for scraps in users:
            scraps.shape = (used.cumsum() - 1)[scraps.shape]
        kept = [shape for shape, number in self._rack.items() if used[number]]
        self._rack = {shape: number for number, shape in enumerate(kept)}
        self._rack_room = len(kept) + 128


class Toss(Burst):
    """A burst, a cannon shot or a shower. Its `options` are its own; the rest follow the scene."""

    def __init__(self, way: Way, options: Mapping[str, Any], style: Style) -> None:
        super().__init__(style.air, feeding=way == "rain")
        self.way, self.options, self.style = way, options, style
        self.air_options = tuple((name, options[name]) for name in AIR_OPTIONS if name in options)
        self.shapes: list[Shape] = []
        self.seconds_left = math.inf
        self.owed = 0.0
        """The part of a scrap that rain has yet to drop."""


class Thrower(Launcher):
    """Confetti in a style.

    >>> from offcut import Stage
    >>> thrower = Thrower(Stage(400, 300), Style(preset="paper"))
    >>> _ = thrower.throw("burst", count=20, at=(0.5, 0.2))
    >>> thrower.step(1 / 60, floor=280)
    >>> [len(layer.x) for layer in thrower.draw()]
    [20]
    """

    def __init__(self, stage: Stage, style: Style, limit: int = MOST) -> None:
        super().__init__(stage)
        self.style, self.limit = style, limit
        self._showers: list[Toss] = []
        self._stale = False

    @property
    def raining(self) -> bool:
        return any(shower.feeding and not shower.done for shower in self._showers)

    @property
    def awake(self) -> bool:
        dry = [s for s in self._showers if not s.style.rate and s.seconds_left == math.inf]
        if not len(self.flurry.paper) and all(
            b in dry and b.feeding for b in self.flurry.bursts.values()
        ):
            return False  # an endless shower of nothing needs no frames
        return super().awake

    def throw(self, way: Way, /, **given: object) -> Toss:
        """Launch scraps. The options are those of `Style`."""
        options = Style.check(given, f"{way}()")
        if way == "burst" and "spread" in options and self.style.but(options).angle is None:
            options["angle"] = 90.0  # a cone was asked for, and it can only be meant to point up
        toss = Toss(way, options, self._style_with(options))
        if way == "rain":
            self._showers.append(toss)
        self._prepare(toss)
        return toss

    def stop_rain(self) -> None:
        """Let what has been dropped fall, and drop no more."""
        for shower in self._showers:
            self._end_shower(shower)

    def restyle(self) -> None:
        """The style or `stage.calm` has changed: pass that on to the scraps in the air."""
        self._stale = True
        for toss in dict.fromkeys([*self._showers, *self._waiting]):
            if isinstance(toss, Toss):
                patterns, toss.style = toss.style.shapes, self._style_with(toss.options)
                toss.air = toss.style.air
                if toss.feeding and toss.style.shapes != patterns:
                    self._prepare(toss)

    def step(self, dt: float, floor: float | None = None) -> None:
        self._freshen_air()
        super().step(dt, floor)

    def draw(self, floor: float | None = None) -> list[Scraps]:
        self._freshen_air()
        return super().draw(floor)

    def _freshen_air(self) -> None:
        """Thousands of bursts may be in the air, so they catch up once a frame, like with like."""
        if not self._stale:
            return
        self._stale = False
        air_with = functools.cache(lambda options: self._style_with(dict(options)).air)
        for toss in self.flurry.bursts.values():
            if isinstance(toss, Toss):
                toss.air = air_with(toss.air_options)
                self.flurry.retune(toss)

    def _style_with(self, options: Mapping[str, Any]) -> Style:
        style = self.style.but(options)
        return style.calmer() if self.stage.calm else style

    def _prepare(self, toss: Toss) -> None:
        def begin(shapes: list[Shape]) -> None:
            toss.shapes = shapes
            if toss.way != "rain" and toss.style.count:
                self._emit(toss, min(toss.style.count, self.limit))

        self.prepare(toss, toss.style.shapes, begin)

    def _emit(self, toss: Toss, count: int, **extra: object) -> None:
        motion, looks = launch.roll(self.stage.chance, count)
        born = _WAYS[toss.way](toss.style, motion, self.stage.width, self.stage.height)
        self.add(toss, toss.shapes, born | launch.cut(toss.style, looks, toss.shapes) | extra)

    def _end_shower(self, shower: Toss) -> None:
        shower.feeding = False
        self.flurry.retune(shower)

    def _feed(self, dt: float) -> None:
        self._showers = [shower for shower in self._showers if shower.feeding and not shower.done]
        for shower in self._showers:
            if shower.paused or not shower.shapes:
                continue
            rate, seconds = shower.style.rate, min(dt, shower.seconds_left)
            owed = shower.owed + rate * seconds
            count = math.floor(owed + 1e-6)  # rounding must not lose a scrap that is just due
            if count:
                # Each scrap is born at the moment it falls due, wherever the frames happen to lie.
                born_at = (np.arange(1, count + 1) - shower.owed) / rate
                self._emit(shower, count, age=np.maximum(dt - born_at, 0).astype(np.float32))
            shower.owed = owed - count
            shower.seconds_left -= seconds
            if shower.seconds_left <= 0:
                self._end_shower(shower)
