"""Newborn scraps, as columns: where they start, how they move and what they look like.

Each scrap takes one row of random numbers, so a seed gives the same scraps whether they are
born together or a few to a frame.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from offcut.art.palette import RAMPS
from offcut.chance import Chance
from offcut.color import pack
from offcut.frame.scraps import Shape
from offcut.scenes.confetti_style import Span, Style, hues

Columns = dict[str, Any]
Rolls = NDArray[np.float32]

RIBBON_STRETCH = 1.6
"""Thin shapes are drawn up to this much longer, or they would be specks among the others."""
_SHADES = {int(pack([ramp.base])[0]): pack([ramp.shade])[0] for ramp in RAMPS.values()}


def roll(chance: Chance, count: int) -> tuple[Rolls, Rolls]:
    """Numbers from 0 to 1: (4, count) for the launch and (10, count) for `cut`."""
    rolls = chance.array(count, 14).T
    return rolls[:4], rolls[4:]


def within(span: Span, rolls: Rolls, scale: float = 1) -> Rolls:
    low, high = span
    return rolls * np.float32((high - low) * scale) + np.float32(low * scale)


def pick(rolls: Rolls, choices: int) -> NDArray[np.intp]:
    return np.minimum((rolls * choices).astype(np.intp), choices - 1)


def aimed(degrees: float | Rolls, speed: Rolls) -> Columns:
    """Velocities for headings where 0 is right and 90 is up."""
    heading = np.radians(degrees)
    return {"vx": speed * np.cos(heading), "vy": -speed * np.sin(heading)}


def burst(style: Style, rolls: Rolls, width: float, height: float) -> Columns:
    across, down, turn, push = rolls
    place = {
        "x": style.at[0] * width + within((-1, 1), across, style.scatter),
        "y": style.at[1] * height + within((-1, 1), down, style.scatter),
    }
    if style.angle is not None:
        heading = style.angle + within((-0.5, 0.5), turn, style.spread)
        return place | aimed(heading, within((0.35, 1), push, style.speed))
    if style.traits.fountain:
        vx, vy = style.traits.fountain
        return place | {"vx": within(vx, turn, style.speed), "vy": within(vy, push, style.speed)}
    # The root spreads scraps over a disc, where even speeds would crowd its centre.
    return place | aimed(360 * turn, np.sqrt(within((0.01, 1), push)) * np.float32(style.speed))


def cannon(style: Style, rolls: Rolls, width: float, height: float) -> Columns:
    across, down, turn, push = rolls
    # Enough to climb the whole stage against gravity and drag, and then to cross it.
    climb = math.sqrt(2 * max(style.gravity, 100) * height) + style.fall_drag * height
    cross = width * 0.7 * (style.drag + 1 / 3)
    usual = style.fallback(Style.speed)
    speed = style.speed * max(1.25, math.hypot(climb, cross) / usual)
    angle = math.degrees(math.atan2(climb, cross)) if style.angle is None else style.angle
    shot = aimed(angle + within((-0.5, 0.5), turn, style.spread), within((0.4, 1), push, speed))
    from_right = np.arange(len(push)) % 2 == 1
    inset = within((-1, 1), across, style.scatter)
    return {
        "x": np.where(from_right, width - inset, inset),
        "y": height + within((-1, 1), down, style.scatter),
        "vx": np.where(from_right, -shot["vx"], shot["vx"]),
        "vy": shot["vy"],
    }


def rain(style: Style, rolls: Rolls, width: float, height: float) -> Columns:
    across, _, turn, push = rolls
    # Start upwind too, by as far as the wind carries a scrap on its way down.
    gravity = max(style.gravity, 50)
    seconds = min(math.sqrt(2 * height / gravity) + style.fall_drag * height / gravity, 6)
    carried = style.wind * seconds**2 / (2 + style.drag * seconds)
    carried = max(-width, min(carried, width))
    return {
        "x": within((min(0, -carried), width + max(0, -carried)), across),
        "y": np.float32(-style.size * RIBBON_STRETCH),
        "vx": within((-0.1, 0.1), turn, style.speed),
        "vy": within((0.05, 0.3), push, style.speed),
    }


def cut(style: Style, rolls: Rolls, shapes: Sequence[Shape]) -> Columns:
    """All but place and velocity. `shape` indexes `shapes`."""
    kind, tint, length, breadth, angle, spin, phase, flutter, sway, life = rolls
    traits = style.traits
    shape = pick(kind, len(shapes))
    extent = np.array([item.extent for item in shapes], np.float32)  # (shapes, 2)
    extent[extent.min(axis=1) < 0.25] *= RIBBON_STRETCH
    size = within((1 - style.variety, 1), length, style.size)
    height = size * extent[shape, 1]
    if traits.height:
        free = np.array([not item.keeps_aspect for item in shapes])[shape]
        height = np.where(free, within(traits.height, breadth, style.size), height)
    fronts, backs = _sides(style)
    color = pick(tint, len(fronts))
    return {
        "shape": shape,
        "width": size * extent[shape, 0],
        "height": height,
        "front": fronts[color],
        "back": backs[color],
        # With no spin, scraps are upright too, which is what lettering and logos need.
        "angle": within((-1, 1), angle, min(180, style.spin)),
        "spin": within((-1, 1), spin, style.spin),
        "phase": phase * np.float32(math.tau if style.flutter else 0),
        "flutter": within(traits.flutter, flutter, math.radians(style.flutter)),
        "sway": within(traits.sway, sway, style.sway),
        "life": within(traits.life, life, style.lifetime),
    }


@functools.cache
def _every_hue() -> NDArray[np.uint32]:
    return pack(hues(360))


def _sides(style: Style) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """The packed colours of fronts, and of the back of each."""
    any_hue = style.preset == "celebrate" and "colors" not in style.chosen
    fronts = _every_hue() if any_hue else pack(style.colors)
    if style.back_colors:
        return fronts, np.resize(pack(style.back_colors), len(fronts))
    return fronts, np.array([_SHADES.get(word, word) for word in fronts.tolist()], np.uint32)
