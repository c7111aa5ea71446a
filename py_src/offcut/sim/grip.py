"""What a pointer did between pressing and letting go."""

from __future__ import annotations

from collections import deque

from offcut.events import Pointer

TAP_SECONDS, TAP_DISTANCE = 0.26, 14.0
FLING_WINDOW, SHORTEST_WINDOW = 0.09, 0.016
"""Seconds. The shortest keeps two samples that arrive together from reading as a huge speed."""


class Grip:
    """One press. Places are x + iy in px, and times are seconds on the pointer's own clock."""

    def __init__(self, place: complex, time: float) -> None:
        self._origin, self._began = place, time
        self.strayed = False
        """Whether it has gone too far to be a tap."""
        self._samples = deque([(time, place)], maxlen=1024)

    def move(self, place: complex, time: float) -> None:
        self.strayed |= abs(place - self._origin) >= TAP_DISTANCE
        self._samples.append((time, place))
        while self._samples[0][0] < time - FLING_WINDOW - 1e-9:
            self._samples.popleft()

    @property
    def tapped(self) -> bool:
        return not self.strayed and self._samples[-1][0] - self._began < TAP_SECONDS

    @property
    def velocity(self) -> complex:
        """px/s over the latest samples. A pointer held still has only the one, and so none."""
        (then, there), (now, here) = self._samples[0], self._samples[-1]
        return (here - there) / max(now - then, SHORTEST_WINDOW)


class Taps:
    """Finds the presses that are released where they began, however long they last."""

    def __init__(self) -> None:
        self._grips: dict[int, Grip] = {}

    def feed(self, event: Pointer) -> bool:
        """Follow an event, and say whether it completes a tap."""
        place = complex(event.x, event.y)
        if event.phase == "down":
            self._grips[event.id] = Grip(place, event.time)
        elif grip := self._grips.get(event.id):
            grip.move(place, event.time)
            if event.phase != "move":
                del self._grips[event.id]
                return event.phase == "up" and not grip.strayed
        return False
