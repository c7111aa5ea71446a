"""The fortune scene."""

from offcut.scene import Scene


class Fortune(Scene):
    awake = False
