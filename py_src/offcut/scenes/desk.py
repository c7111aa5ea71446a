"""The desk scene."""

from offcut.scene import Scene


class Desk(Scene):
    awake = False
