"""The confetti scene."""

from offcut.scene import Scene


class Confetti(Scene):
    awake = False
