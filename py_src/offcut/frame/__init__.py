"""What to draw, as data. Places and sizes are CSS pixels, and angles are degrees clockwise.

A layer's arrays are borrowed from its scene: they hold until the next step, and painters only
read them. Colours are packed by `offcut.color.pack`.
"""

from dataclasses import dataclass

from offcut.frame.dots import Dots
from offcut.frame.figures import Figures
from offcut.frame.scraps import Scraps

__all__ = ["Dots", "Figures", "Frame", "Layer", "Scraps"]

Layer = Scraps | Dots | Figures


@dataclass(frozen=True)
class Frame:
    """One picture of a stage, its layers from back to front."""

    width: float
    height: float
    layers: list[Layer]
