"""The word scene."""

from offcut.scene import Scene


class Word(Scene):
    awake = False
