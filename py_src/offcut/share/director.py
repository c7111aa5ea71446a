"""Steps a stage for a film, and plays the visitor's part where the scene would stand still."""

from __future__ import annotations

import numpy as np

from offcut.frame import Frame
from offcut.scenes import Confetti, Desk, Fortune, Word
from offcut.share.caption import Caption
from offcut.share.film import Film
from offcut.stage import Stage

BEATS = {Confetti: 0.9, Desk: 0.55}
"""Seconds between cues, once a performance has begun."""
HOLDS = {Word: 0.7, Fortune: 2.6}
"""Seconds that a scene at rest is left to be read."""
JOSTLING = 300
"""px/s below which toys are not worth watching."""
FIRST_HOLD = 0.3
FORMING = 3.0
"""Seconds in which a word finds its new places."""
BLOOM = 0.7
"""Seconds after which a salvo makes the fullest still."""


class Director:
    def __init__(self, stage: Stage, film: Film) -> None:
        self.stage, self.film = stage, film
        self._caption = Caption(stage, still=film.format == "png")
        self._cues = 0
        self._wait = FIRST_HOLD if isinstance(stage.scene, tuple(HOLDS)) else 0.0
        self._began_empty = not stage.scene.alive
        self._began_at_rest = not stage.awake

    def prepare(self) -> None:
        """The stage has taken the film's shape."""
        self._reform()
        still = self.film.format == "png" and self.film.perform
        if still and isinstance(self.stage.scene, Confetti) and self._began_empty and self._resting:
            self._cue()
            self._cue()
            self.stage.advance(BLOOM)

    def step(self) -> None:
        """Move on by one frame of the film, which has no sound."""
        if self.film.format != "png":
            dt = 1 / self.film.fps
            if self.film.perform:
                self._perform(dt)
            self.stage.advance(dt)
        self._caption.follow()
        self.stage.sounds.take()

    def draw(self) -> Frame:
        frame = self.stage.draw()
        return Frame(frame.width, frame.height, frame.layers + self._caption.layers())

    def finish(self) -> None:
        """The stage has its own shape again."""
        scene = self.stage.scene
        if self._cues and self._began_empty and isinstance(scene, Confetti):
            scene.clear()
        self._reform()
        self.stage.sounds.take()

    @property
    def _resting(self) -> bool:
        scene = self.stage.scene
        if isinstance(scene, Desk):  # its dust never rests, and its toys jostle for long
            speeds = np.abs(scene.bodies["velocity"])
            return not self.stage.frame_callbacks and speeds.max(initial=0) < JOSTLING
        takes_turns = isinstance(scene, Word) and len(scene.words) > 1
        return not (self.stage.awake or takes_turns)

    def _perform(self, dt: float) -> None:
        scene = self.stage.scene
        if self._resting or (self._cues and isinstance(scene, tuple(BEATS))):
            self._wait -= dt
            if self._wait <= 0:
                self._cue()
                pauses = (BEATS | HOLDS).items()
                self._wait = next((pause for kind, pause in pauses if isinstance(scene, kind)), 0)

    def _cue(self) -> None:
        scene, chance = self.stage.scene, self.stage.chance
        if isinstance(scene, Confetti):
            if scene.mode == "rain":
                scene.rain()
            elif scene.mode == "cannon" or self._cues % 3 == 0:
                scene.cannon()
            else:
                scene.burst(at=(chance.uniform(0.3, 0.7), chance.uniform(0.25, 0.45)))
        elif isinstance(scene, Word):
            scene.explode()
        elif isinstance(scene, Desk):
            toy = scene.toys[self._cues % len(scene.toys)] if scene.toys else scene.add()
            across = (chance.uniform(0.3, 0.7) * self.stage.width - toy.x) * 1.8
            # Launched at sqrt(2 g h), it peaks h above the desk.
            peak = chance.uniform(0.5, 0.85) * self.stage.height
            toy.fling(across, -((2 * abs(scene.gravity) * peak) ** 0.5))
        elif isinstance(scene, Fortune):
            scene.ask()
        self._cues += 1

    def _reform(self) -> None:
        """A word that stood still is not shown moving between two shapes of stage."""
        if isinstance(self.stage.scene, Word) and self._began_at_rest:
            for _ in range(round(FORMING * 20)):
                if not self.stage.awake:
                    break
                self.stage.advance(1 / 20)
