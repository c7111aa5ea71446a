"""How confetti looks and flies: every option that one burst can have, and the presets."""

from __future__ import annotations

import colorsys
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from offcut.art.palette import BRIGHTS
from offcut.art.shapes import Shapes
from offcut.color import to_hex
from offcut.kinds import Choice, Colors, Flag, Integer, Maybe, Number, Place
from offcut.params import Param, Params
from offcut.sim.flight import TICKS, Air, drag_of
from offcut.sim.particles import MOST

T = TypeVar("T")

Span = tuple[float, float]


def hues(count: int) -> list[str]:
    """Evenly spaced hues at 70% saturation and 50% lightness."""
    colors = (colorsys.hls_to_rgb(step / count, 0.5, 0.7) for step in range(count))
    return [to_hex(255 * part for part in color) for color in colors]


def _a_second(radians_a_tick: float) -> float:
    return round(math.degrees(radians_a_tick * TICKS), 2)


@dataclass(frozen=True)
class Preset:
    """Other defaults, and the traits that are too fine to be parameters.

    A span is the least and the most that a scrap gets, as shares of a parameter.
    """

    values: Mapping[str, object] = field(default_factory=dict)
    sway: Span = (0.2 / 0.9, 1)
    flutter: Span = (0.05 / 0.12, 1)
    life: Span = (0.7, 1.15)
    height: Span | None = None
    """Of a rectangle, as shares of `size`; otherwise it follows the width."""
    fountain: tuple[Span, Span] | None = None
    """Spans of `speed` for vx and vy, used in place of a full circle."""
    tumble: float = 1
    below: float = 40
    beside: float = math.inf


PRESETS = {
    "classic": Preset(),
    "celebrate": Preset(
        {
            "count": 100,
            "at": (0.5, 0.6),
            "scatter": 30,
            "speed": 12 * TICKS,
            "gravity": 0.15 * TICKS**2,
            "sway": 0,
            "spin": _a_second(0.1),
            "flip": 0,
            "size": 15,
            "variety": 2 / 3,
            "shapes": ["rectangle"],
            "colors": hues(12),
            "lifetime": 60,
            "fade": 0,
        },
        height=(3 / 15, 8 / 15),
        fountain=((-3.5 / 12, 3.5 / 12), (-1, -5 / 12)),
        below=20,
        beside=20,
    ),
    "paper": Preset(
        {
            "count": 36,
            "speed": 560,
            "gravity": 260,
            "drag": 2.6,
            "fall_drag": 2.6,
            "sway": 36,
            "flutter": _a_second(7 / TICKS),
            "flip": 1 / 1.3,  # so that the back shows below -0.3
            "spin": 300,
            "size": 9,
            "variety": 0.4,
            "shapes": ["rectangle"],
            "lifetime": 3,
            "fade": 0.25,
            "limit": 420,
        },
        sway=(1, 1),
        flutter=(1, 1),
        tumble=9 / 7,
        below=0,
    ),
}

AIR_OPTIONS = ("preset", "pile", "reduced_motion", *Air._fields)
"""The options on which `Style.air` depends."""
_TO_LAND = {"lifetime": 60.0, "fade": 0.0}
"""Defaults under `pile`, so that scraps last until they land."""


class Style(Params):
    """The options of a burst, a cannon shot or a shower."""

    preset = Choice("classic", PRESETS, "The defaults of the other parameters.")
    count = Integer(240, 0, MOST, "Scraps in a burst or a cannon shot.", slider=(10, 5000))
    rate = Number(0.9 * TICKS, 0, 100_000, "How fast rain falls.", unit="scraps/s", slider=(0, 600))
    at = Place((0.5, 0.4), "Where a burst starts.")
    scatter = Number(
        0, 0, 10_000, "How far from that place a scrap may start.", unit="px", slider=(0, 200)
    )
    angle = Maybe(
        Number(90, -720, 720, unit="°", slider=(0, 360)),
        "Where to aim: 0 is right and 90 is up. With none a burst fills the circle, and "
        "cannons aim across the stage.",
    )
    spread = Number(40, 0, 360, "The width of the cone of a cannon or an aimed burst.", unit="°")
    speed = Number(
        440, 0, 20_000, "The top speed of a burst; cannons are faster.", unit="px/s",
        slider=(0, 1500),
    )  # fmt: skip
    gravity = Number(280, -4000, 4000, "The pull downward.", unit="px/s²", slider=(-400, 1600))
    wind = Number(0, -4000, 4000, "The push to the right.", unit="px/s²", slider=(-600, 600))
    drag = Number(
        round(drag_of(0.995), 4), 0, 100, "How fast sideways speed is lost.", unit="1/s",
        slider=(0, 6),
    )  # fmt: skip
    fall_drag = Number(0, 0, 100, "How fast vertical speed is lost.", unit="1/s", slider=(0, 6))
    sway = Number(
        0.9 * TICKS, 0, 2000, "The top speed of swaying sideways.", unit="px/s", slider=(0, 300)
    )
    flutter = Number(
        _a_second(0.12), 0, 3600, "The top rate of swaying and flipping.", unit="°/s",
        slider=(0, 1200),
    )  # fmt: skip
    flip = Number(1, 0, 1, "How far scraps turn over: 0 keeps them face on.")
    spin = Number(_a_second(0.2), 0, 7200, "The limit on spin.", unit="°/s", slider=(0, 1500))
    size = Number(12, 0.5, 256, "The length of the largest scrap.", unit="px", slider=(2, 48))
    variety = Number(0.5, 0, 1, "How much smaller than `size` a scrap may be, as a share of it.")
    shapes = Shapes(
        ["rectangle", "rectangle", "dot", "ribbon"],
        "What scraps are cut as. A shape listed twice is twice as likely.",
    )
    colors = Colors(BRIGHTS, "The scraps' colours.")
    back_colors = Colors(
        [],
        "The other side of each of `colors`. With none, Offcut's own colours have a darker "
        "back and any other is the same on both sides.",
        fewest=0,
    )
    lifetime = Number(
        7, 0.01, 600, "How long a scrap lasts, times 0.7 to 1.15.", unit="s", slider=(0.5, 12)
    )
    fade = Number(1, 0, 1, "The last share of its life over which a scrap fades out.")
    pile = Flag(False, "Whether scraps land and pile up until they are cleared.")
    reduced_motion = Choice(
        "calm",
        ("calm", "skip", "ignore"),
        "For a visitor who prefers reduced motion: throw a few slow scraps, none, or all.",
    )

    @property
    def traits(self) -> Preset:
        return PRESETS[self.preset]

    @property
    def air(self) -> Air:
        return Air(
            gravity=self.gravity,
            wind=self.wind,
            drag=self.drag,
            fall_drag=self.fall_drag,
            fade=self.fade,
            flip=self.flip,
            tumble=self.traits.tumble,
            below=self.traits.below,
            beside=self.traits.beside,
            lands=self.pile,
        )

    def fallback(self, param: Param[T]) -> T:
        name = param.name
        if name in _TO_LAND and self.pile:
            return param.convert(_TO_LAND[name])
        preset = self.chosen.get("preset", Style.preset.default)
        value: T = _PRESET_VALUES[preset].get(name, param.default)
        return value

    def but(self, options: Mapping[str, Any]) -> Style:
        """A copy with other values, which have been checked already."""
        style = Style()
        style.chosen = {k: v for k, v in self.chosen.items() if k in Style.declared} | dict(options)
        return style

    def calmer(self) -> Style:
        """The version for a visitor who prefers reduced motion."""
        if self.reduced_motion == "ignore":
            return self
        share = 0.15 if self.reduced_motion == "calm" else 0
        return self.but(
            {
                "count": min(math.ceil(self.count * share), 30),
                "rate": min(self.rate * share, 10),
                "speed": self.speed * 0.35,
                "gravity": self.gravity * 0.35,
                "wind": self.wind * 0.35,
                "sway": self.sway * 0.25,
                "flutter": self.flutter * 0.25,
                "spin": self.spin * 0.15,
                "lifetime": self.lifetime * 0.5,
            }
        )


_PRESET_VALUES: dict[str, dict[str, Any]] = {
    name: {
        key: Style.declared[key].convert(value) if key in Style.declared else value
        for key, value in preset.values.items()
    }
    for name, preset in PRESETS.items()
}
