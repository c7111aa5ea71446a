"""The desk's parameters."""

from __future__ import annotations

from offcut.art.palette import RAMPS
from offcut.kinds import Colors, Flag, Integer, Maybe, Number, Several, Text
from offcut.scene import Scene
from offcut.sim.particles import MOST

MOST_TOYS = 1000
MOST_KINDS = 32
KIND = Text("", longest=32).named("a toy's kind")


class DeskRules(Scene):
    count = Integer(9, 0, MOST_TOYS, "How many toys rain in.", slider=(0, 26))
    limit = Integer(
        26, 1, MOST_TOYS, "The most toys at once; past it the oldest goes.", slider=(1, 260)
    )
    kinds = Several(
        Text("", longest=KIND.longest),
        [],
        "The kinds of toy that rain in and are on the shelf. With none, every kind.",
        fewest=0,
        most=MOST_KINDS,
        separators=r",\s",
    )
    colors = Colors(
        [RAMPS[name].base for name in ("sky", "coral", "teal", "sun", "paper")],
        "The papers that toys are folded from, in turn. Wads are always the last.",
    )
    size = Maybe(
        Number(56, 4, 400, unit="px", slider=(16, 120)),
        "From a toy's centre to its tips. With none it suits the stage. A crowd shrinks to fit.",
    )
    gravity = Number(1800, -4000, 4000, "The pull downward.", unit="px/s²", slider=(0, 4000))
    bounce = Number(0.42, 0, 0.95, "The share of its speed with which a toy rebounds.")
    friction = Number(0.55, 0, 2, "How hard the desk grips a sliding toy.", slider=(0, 1))
    drag = Number(0.1, 0, 100, "How fast the air slows a toy.", unit="1/s", slider=(0, 6))
    glide = Number(0.22, 0, 1, "The share of gravity that a fast plane feels.")
    squash_stiffness = Number(
        210, 10, 2000, "The spring that restores a toy's shape.", unit="1/s²", slider=(30, 600)
    )
    squash_damping = Number(11, 1, 100, "How fast a squash dies away.", unit="1/s", slider=(2, 30))
    grab_stiffness = Number(
        326, 10, 2000, "The spring from a held toy to the pointer.", unit="1/s²", slider=(30, 900)
    )
    grab_damping = Number(
        14, 1, 100, "How fast a held toy stops swinging.", unit="1/s", slider=(4, 50)
    )
    fling_limit = Number(2600, 0, 8000, "The top speed of a fling.", unit="px/s")
    interval = Number(0.18, 0, 10, "The time between toys raining in.", unit="s", slider=(0, 1))
    scrap_limit = Integer(420, 0, MOST, "The most confetti at once.", slider=(0, 2000))
    idle = Flag(True, "Whether resting toys wobble and dust drifts. Without, a still desk sleeps.")
    shelf = Flag(True, "Whether to show the shelf of buttons and the flick counter.")
    shortcuts = Flag(True, "Whether 1 to 9, C and T work while the desk has focus.")
