"""The sounds that a stage knows, and those that it has been asked to play."""

from __future__ import annotations

import reprlib
from collections.abc import Iterator, MutableMapping
from random import Random

from offcut.art.sounds import SOUNDS
from offcut.kinds import Number
from offcut.params import suggestion
from offcut.sound import Graph, Node, Sound

MOST_AT_ONCE = 8
"""Sounds that start in one frame. The ear cannot tell more apart, so the quietest are dropped."""
_LOUDNESS = Number(1, 0, 10).named("loudness")


def _as_sound(sound: object) -> Sound:
    if isinstance(sound, Node):
        return Sound(sound)
    if not isinstance(sound, Sound):
        raise TypeError(
            "a sound must be built from offcut.sound, such as Noise() >> Gain(decay(0.5, 0.2)), "
            f"got {reprlib.repr(sound)}"
        )
    return sound


class Soundboard(MutableMapping[str, Sound]):
    """Sounds by name. Assign one to add it or to replace a built-in; delete it to undo that."""

    def __init__(self, seed: int) -> None:
        # Not the stage's randomness: playing a sound must not change the picture.
        self._chance = Random(seed)
        self._sounds = dict(SOUNDS)
        self._cues: list[tuple[float, Sound]] = []

    def __repr__(self) -> str:
        return f"<Soundboard: {', '.join(self)}>"

    def __getitem__(self, name: str) -> Sound:
        return self._sounds[name]

    def __setitem__(self, name: str, sound: Sound | Node) -> None:
        if not isinstance(name, str):
            raise TypeError(f"a sound's name must be text, got {reprlib.repr(name)}")
        self._sounds[name] = _as_sound(sound)

    def __delitem__(self, name: str) -> None:
        if name in SOUNDS:
            self._sounds[name] = SOUNDS[name]  # scenes play these, so they cannot go missing
        else:
            del self._sounds[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._sounds)

    def __len__(self) -> int:
        return len(self._sounds)

    def clear(self) -> None:
        """Go back to the built-in sounds."""
        self._sounds = dict(SOUNDS)

    def play(self, sound: str | Sound | Node, loudness: float = 1.0, volume: float = 1.0) -> None:
        """Cue a sound for the next `take`, at `loudness` times the scene's `volume`."""
        level = _LOUDNESS.convert(loudness) * volume
        if isinstance(sound, str):
            if sound not in self._sounds:
                hint = suggestion(sound, self._sounds)
                raise ValueError(f"there is no sound named {reprlib.repr(sound)}. {hint}")
            sound = self._sounds[sound]
        cue = (level, _as_sound(sound))
        if level > 0:
            self._cues.append(cue)
        if len(self._cues) > MOST_AT_ONCE:
            self._cues.remove(min(self._cues, key=lambda cue: cue[0]))

    def take(self) -> list[Graph]:
        """The graphs to play now, as JSON data."""
        cues, self._cues = self._cues, []
        return [sound.graph(self._chance, level) for level, sound in cues]
