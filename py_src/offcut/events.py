"""What a stage is told by its visitor, and what it tells the page."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Pointer:
    """A mouse, pen or finger. `x` and `y` are CSS pixels, and may lie outside the stage.

    A press ends with "up" or "cancel" wherever it is released. "leave" says that the pointer
    is gone: a mouse that left the stage, or a finger that lifted.
    """

    phase: Literal["down", "move", "up", "cancel", "leave"]
    x: float
    y: float
    id: int = 0
    time: float = 0.0
    """Seconds on the input device's clock; only differences mean anything."""
    pressed: bool = False
    device: str = "mouse"


@dataclass(frozen=True)
class Event:
    """Something that happened on a stage. The element fires it as a DOM event."""

    name: str
    detail: dict[str, object] = field(default_factory=dict)
