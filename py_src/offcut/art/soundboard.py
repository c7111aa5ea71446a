"""The sounds that a stage has been asked to play."""

from __future__ import annotations


class Soundboard:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.cues: list[tuple[str, float]] = []

    def play(self, sound: str, loudness: float = 1.0) -> None:
        self.cues = [*self.cues[-31:], (sound, loudness)]

    def take(self) -> list[dict[str, object]]:
        """The graphs to play now, as JSON data."""
        cues, self.cues = self.cues, []
        return [{"sound": sound, "loudness": loudness} for sound, loudness in cues]
