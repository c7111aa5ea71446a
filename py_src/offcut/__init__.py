"""Paper physics for the web: confetti, particle words, origami toys and a fortune teller."""

import sys

from offcut import color, sound
from offcut.events import Pointer
from offcut.kinds import Choice, Colors, Flag, Integer, Number, Paint, Place, Text
from offcut.scene import ParticleScene, Scene, action
from offcut.scenes import Confetti, Desk, Fortune, Word
from offcut.stage import Stage

__all__ = [
    "Choice",
    "Colors",
    "Confetti",
    "Desk",
    "Flag",
    "Fortune",
    "Integer",
    "Number",
    "Paint",
    "ParticleScene",
    "Place",
    "Pointer",
    "Scene",
    "Stage",
    "Text",
    "Word",
    "action",
    "sound",
]

if sys.platform == "emscripten":
    from offcut.browser.page import resolve_color

    color.resolve = resolve_color
