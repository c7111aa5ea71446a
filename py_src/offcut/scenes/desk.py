"""A desk of origami toys to grab, fling and tap."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from offcut.art.toys import Pattern, fitted
from offcut.color import Color
from offcut.events import Pointer
from offcut.frame import Figures, Layer
from offcut.kinds import Flag, Maybe, Paint, Place
from offcut.scene import action
from offcut.scenes import desk_layout as layout
from offcut.scenes import desk_look as look
from offcut.scenes.confetti_style import Style
from offcut.scenes.confetti_thrower import Thrower
from offcut.scenes.desk_hands import Hands
from offcut.scenes.desk_rules import DeskRules
from offcut.scenes.desk_toy import Toy
from offcut.scenes.desk_toybox import Toybox
from offcut.sim.bodies import Bodies, Impact, Laws

QUIETEST, LOUDEST, SHEDDING = 160.0, 1500.0, 1500.0
"""px/s: the softest impact that is heard, the one heard in full, and one that sheds scraps."""
THUD_GAP = 0.05
"""Seconds. Impacts closer together than this are heard as one."""

_AT = Maybe(Place((0, 0))).named("at")
_COLOR = Maybe(Paint("#000")).named("color")
_GLIDES, _ROLLS = Flag(False).named("glides"), Flag(False).named("rolls")


class Desk(DeskRules):
    """Origami toys to grab, fling and tap.

    >>> from offcut import Stage
    >>> stage = Stage(800, 600, seed=1)
    >>> desk = stage.show(Desk(count=0))
    >>> crane = desk.add("crane", at=(0.2, 0.5))
    >>> crane.fling(600, -400)
    >>> stage.advance(0.5)
    >>> crane.x > 400, desk.flicks
    (True, 1)
    """

    featured = ("gravity", "bounce", "size", "count")

    def setup(self) -> None:
        self.bodies, self.toybox, self.hands = Bodies(), Toybox(), Hands(self)
        self.flicks = 0
        """How many times a toy has been flung."""
        self._toys: list[Toy] = []
        self._leaving: list[look.Leaving] = []
        self._due = self._rained = 0
        """Toys still to rain in, and those that have."""
        self._counted = 0
        """The `count` that `_due` was worked out for."""
        self._unplaced: dict[Toy, tuple[float, ...] | None] = {}
        """Toys added while the stage had no size, and where they were asked for."""
        self._next_drop = self._next_thud = 0.0

    @property
    def toys(self) -> list[Toy]:
        """The toys on the desk, oldest first."""
        return list(self._toys)

    @property
    def offered(self) -> list[str]:
        """The kinds that rain in and are on the shelf."""
        return self.toybox.among(self.kinds) or list(self.toybox.patterns)

    @property
    def alive(self) -> int:
        return len(self._toys) + (len(self.scraps.flurry.paper) if self.shown else 0)

    @property
    def awake(self) -> bool:
        if not (self.shown and self._sized):
            return False
        busy = self.bodies.awake or self._due or self._leaving or self.scraps.awake
        return bool(busy or self._idling or self.hands.pressing)

    @action
    def add(self, kind: str | None = None, *, at: object = None, color: str | None = None) -> Toy:
        """Add a toy: a plane, crane, frog, star or wad, or else any. `at` is a place."""
        place, own_color, chance = _AT.convert(at), _COLOR.convert(color), self.stage.chance
        name = chance.choice(self.offered) if kind is None else self.toybox.known(kind)
        self._make_room(self.limit - 1)
        pattern, seed = self.toybox.patterns[name], chance.getrandbits(32)
        paper = own_color or self.toybox.next_sheet(name)
        toy = Toy(self, name, paper, seed, self.toybox.fold(name, self._color(paper), seed))
        layout.drop(self.bodies, self.stage, pattern, toy.figure, place)
        self._toys.append(toy)
        if not self._sized:
            self._unplaced[toy] = place
        self._fit()
        return toy

    @action
    def tidy(self) -> None:
        """Clear every toy off the desk."""
        self._due = 0
        if self._toys:
            self.stage.play("fwip")
        for toy in self._toys[-26:]:
            self.puff(complex(toy.x, toy.y), 8, 420)
        self.remove(self._toys)

    @action
    def burst(self, **options: object) -> None:
        """Throw paper confetti. The options are those of a confetti burst."""
        chance = self.stage.chance
        at = chance.uniform(0.3, 0.7), chance.uniform(0.25, 0.45)
        usual = {"count": 110, "at": at, "speed": 17 * self.bodies.size or 900}
        self.scraps.throw("burst", **(usual | options))
        self.stage.play("pop")

    @action
    def define(
        self,
        kind: str,
        facets: Iterable[Any],
        creases: Iterable[Any] = (),
        *,
        glides: bool = False,
        rolls: bool = False,
    ) -> None:
        """Teach the desk a kind of toy, from `(points, colour)` facets in any units, y down."""
        glides, rolls = _GLIDES.convert(glides), _ROLLS.convert(rolls)
        pattern = Pattern(fitted(facets, creases), glides=glides, sides=1 - rolls)
        self.toybox.define(kind, pattern)

    def remove(self, toys: Toy | Iterable[Toy]) -> None:
        """Take toys off the desk."""
        named = [toys] if isinstance(toys, Toy) else toys
        going = [toy for toy in dict.fromkeys(named) if toy in self._toys]
        if not going:
            return
        rows = [toy.row for toy in going]
        if not self.stage.calm:
            self._leaving = [*self._leaving[-25:], look.Leaving.of(self._pose(), self.bodies, rows)]
        for toy in going:
            self.hands.let_go(toy)
            if toy is self.hands.chosen:
                self.hands.choose(None)
            self._unplaced.pop(toy, None)
            toy.retire()
        self.bodies.remove(rows)
        self._toys = [toy for toy in self._toys if toy.on_desk]
        for row, toy in enumerate(self._toys):
            toy.row = row
        self._fit()
        self.stir()

    def stir(self) -> None:
        """A toy has been touched, so the desk must wake."""
        self.bodies.wake()
        self.stage.wake()

    def puff(self, place: complex, count: int, speed: float) -> None:
        """Shed a few scraps at x + iy."""
        if self._sized:
            x, y = place.real / self.stage.width, place.imag / self.stage.height
            at = min(max(x, 0), 1), min(max(y, 0), 1)
            self.scraps.throw("burst", count=count, at=at, speed=speed, lifetime=1.3)

    def flicked(self, toy: Toy, speed: float) -> None:
        self.flicks += 1
        self.stage.play("fwip", min(0.4 + speed / LOUDEST, 1))
        self.stage.emit("flick", kind=toy.kind, speed=speed, flicks=self.flicks)

    def leave(self) -> None:
        self.hands.empty()  # it will hear of no release
        super().leave()

    def resized(self, old_width: float, old_height: float) -> None:
        self._fit()
        if self._sized and self._unplaced:
            places = {toy.row: at for toy, at in self._unplaced.items()}
            layout.place_late(self.bodies, self.stage, places)
            self._unplaced = {}
        self.scraps.resized()
        self._rain(0)

    def calmed(self) -> None:
        self.scraps.restyle()
        self._rain(0)

    def retune(self, names: frozenset[str]) -> None:
        if "kinds" in names:
            self._check_kinds()
            self.toybox.forget()
        if "colors" in names:
            self._refold()
        self._restock()
        self.scraps.limit = self.scrap_limit
        self.scraps.flurry.paper.trim(self.scrap_limit)
        self._fit()

    def pointer(self, event: Pointer) -> None:
        self.hands.pointer(event)

    def step(self, dt: float) -> None:
        if not self._sized:
            return
        # The frame is cut where a toy falls due, so a seed gives one desk at any refresh rate.
        left = dt
        while left > 0:
            span = min(left, max(self._next_drop, 0)) if self._due else left
            for impact in self.bodies.advance(span, self._laws):
                self._land(impact)
            self._rain(span)
            left -= span
        self.scraps.step(dt, floor=self.bodies.floor)
        for leaving in self._leaving:
            leaving.age += dt
        self._leaving = [leaving for leaving in self._leaving if leaving.age < look.VANISH]

    def draw(self) -> Iterator[Layer]:
        bodies = self.bodies
        if self._idling:
            yield self._dust.draw(self.stage.time, bodies.width, bodies.floor, bodies.size)
        if self._toys:
            yield self._pose()
        yield from (leaving.draw() for leaving in self._leaving)
        if self.hands.chosen:
            yield look.marker(bodies, self.hands.chosen.row)
        yield from self.scraps.draw(bodies.floor)

    def status(self) -> dict[str, object]:
        place, chosen = look.places(self.bodies), self.hands.chosen
        circles = np.array([place.real, place.imag, self.hands.reach]).T.round().clip(0, 0xFFFF)
        return {
            # x, y and radius as four hex digits each: the page reads them only when it must.
            "circles": circles.astype(">u2").tobytes().hex(),
            "chosen": chosen.kind if chosen else None,
            "holding": bool(self.bodies["held"].any()),
            "flicks": self.flicks,
            "shelf": self._shelf_height,
            "samples": f"{id(self)} {self.toybox.revision}",
        }

    @property
    def _sized(self) -> bool:
        return self.stage.width > 0 and self.stage.height > 0

    @property
    def _idling(self) -> bool:
        return self.idle and not self.stage.calm

    @property
    def _laws(self) -> Laws:
        return Laws(*(getattr(self, name) for name in Laws._fields))

    @property
    def _shelf_height(self) -> int:
        return layout.shelf_height(self.stage.width, self.stage.height) if self.shelf else 0

    def _before_start(self) -> None:
        self.scraps = Thrower(self.stage, Style(preset="paper"), limit=self.scrap_limit)
        self._dust = look.Dust(self.stage.chance)
        self._fit()
        self._refold()
        self._restock()

    def _after_start(self) -> None:
        try:
            self._check_kinds()
        except ValueError as error:  # the other kinds still make a desk
            self.stage.report(error)
        self._rain(0)

    def _refold(self) -> None:
        self.toybox.forget()
        for toy in self._toys:
            toy.figure = self.toybox.fold(toy.kind, self._color(toy.paper), toy.seed)

    def _restock(self) -> None:
        """Follow a new `count`, and keep within `limit`."""
        if self.count != self._counted:
            self._counted = self.count
            self._make_room(self.count)
            self._due = max(min(self.count, self.limit) - len(self._toys), 0)
        self._make_room(self.limit)

    def _check_kinds(self) -> None:
        for kind in self.kinds:
            self.toybox.known(kind)

    def _color(self, paper: int | Color) -> Color:
        return paper if isinstance(paper, Color) else self.colors[paper % len(self.colors)]

    def _pose(self) -> Figures:
        idle_time = self.stage.time if self._idling else None
        return look.pose(self.bodies, [toy.figure for toy in self._toys], idle_time)

    def _fit(self) -> None:
        if self._sized:  # a hidden stage measures 0 by 0, and its toys wait where they are
            stage = self.stage
            layout.fit(self.bodies, stage.width, stage.height, self._shelf_height, self.size)

    def _make_room(self, most: int) -> None:
        """Remove the oldest toys, sparing held ones while there are others."""
        if len(self._toys) > most:
            self.remove(sorted(self._toys, key=lambda toy: toy.held)[: len(self._toys) - most])

    def _rain(self, dt: float) -> None:
        """Add the toys that are due. With reduced motion they are all there at once."""
        if not self._sized:
            return
        self._next_drop = self._next_drop - dt if self._due else 0
        while self._due and (self._next_drop < 1e-9 or self.stage.calm):
            kinds = self.offered
            self.add(kinds[self._rained % len(kinds)])
            self._due, self._rained = self._due - 1, self._rained + 1
            self._next_drop += 0 if self.stage.calm else self.interval
            if self.stage.calm and not self._due:
                self.bodies.settle(self._laws)

    def _land(self, impact: Impact) -> None:
        if impact.speed >= QUIETEST and impact.time >= self._next_thud:
            self._next_thud = impact.time + THUD_GAP
            self.stage.play("thud", min(impact.speed / LOUDEST, 1))
            if impact.speed >= SHEDDING:
                self.puff(impact.place - 4j, 7, 0.3 * impact.speed)
