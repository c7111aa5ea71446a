"""Offcut's own colours. Paper has no gradients: a fold steps along a three-tone ramp."""

from typing import NamedTuple

from offcut.color import Color, to_hex
from offcut.frame.figures import INK

__all__ = ["BRIGHTS", "INK", "KRAFT", "PAPER", "RAMPS", "Ramp", "ramp_of"]

KRAFT = "#d9bf94"
PAPER = "#faf3e6"


class Ramp(NamedTuple):
    base: str
    shade: str
    deep: str


RAMPS = {
    "coral": Ramp("#ef5b3f", "#d3452c", "#a93420"),
    "teal": Ramp("#2fa9a0", "#238b84", "#196b66"),
    "sun": Ramp("#ffc93c", "#eba91c", "#c58510"),
    "sky": Ramp("#5aa9d6", "#428cba", "#306d96"),
    "paper": Ramp(PAPER, "#e6d9c0", "#c9b794"),
}

BRIGHTS = tuple(RAMPS[name].base for name in ("coral", "sun", "teal", "sky"))
"""The colours that show on a light page and on a dark one."""


def ramp_of(color: Color) -> Ramp:
    """The three tones of any colour. Offcut's own colours have theirs chosen by eye."""
    red, green, blue, alpha = color.rgba
    for ramp in RAMPS.values():
        if Color(ramp.base).rgba == color.rgba:
            return ramp
    # A fold loses more blue than red, which keeps its shade warm.
    tones = ((1, 1, 1), (0.88, 0.85, 0.82), (0.72, 0.67, 0.62))
    return Ramp(*(to_hex([red * r, green * g, blue * b, alpha]) for r, g, b in tones))
