"""CSS colours, and the pixels that they stand for."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import Self

import numpy as np
from numpy.typing import NDArray

Rgba = tuple[int, int, int, int]
"""Red, green, blue and straight (not premultiplied) alpha, each 0 to 255."""

LONGEST = 400
_HEX = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", re.IGNORECASE)


def _resolve_headless(css: str) -> Rgba:
    from coloraide import Color as Parsed  # not installed in the browser, and slow to import

    red, green, blue, alpha = Parsed(css.lower()).convert("srgb").clip().normalize(nans=False)[:]
    return round(red * 255), round(green * 255), round(blue * 255), round(alpha * 255)


resolve: Callable[[str], Rgba] = _resolve_headless
"""Reads any colour but hex, or raises ValueError. In a browser, the browser's own parser."""


class Color(str):
    """A colour's CSS text, as it was written, which also knows its `rgba`."""

    __slots__ = ("rgba",)
    rgba: Rgba

    def __new__(cls, css: str) -> Self:
        if len(css) > LONGEST:
            raise ValueError(f"a colour has at most {LONGEST} characters")
        self = super().__new__(cls, css)
        if match := _HEX.fullmatch(css):
            digits = match[1] if len(match[1]) > 4 else "".join(2 * digit for digit in match[1])
            red, green, blue, alpha = bytes.fromhex(digits.ljust(8, "f"))
            self.rgba = red, green, blue, alpha
        else:
            self.rgba = resolve(css)
        return self

    @property
    def hex(self) -> str:
        """The colour as it was resolved, for a canvas or an icon that knows no CSS variables."""
        return to_hex(self.rgba)

    def __eq__(self, other: object) -> bool:
        # The same var(--brand) is another colour once the page has changed its theme.
        return str(self) == str(other) and self.rgba == getattr(other, "rgba", self.rgba)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


def pack(colors: Iterable[str]) -> NDArray[np.uint32]:
    """One word a colour, its bytes in canvas order: red lowest, alpha highest."""
    rows = [(color if isinstance(color, Color) else Color(color)).rgba for color in colors]
    return np.array(rows, np.uint8).reshape(-1).view(np.uint32)


def to_hex(channels: Iterable[float]) -> str:
    """Red, green, blue and perhaps alpha, each 0 to 255, as CSS."""
    return "#" + bytes(map(round, channels)).hex()


def spread(words: NDArray[np.uint32], steps: int) -> NDArray[np.uint32]:
    """A gradient of `steps` packed colours, through evenly spaced stops."""
    stops = words.view(np.uint8).reshape(-1, 4)
    places = np.linspace(0, len(stops) - 1, steps)
    channels = [np.interp(places, np.arange(len(stops)), channel) for channel in stops.T]
    return np.stack(channels, axis=1).round().astype(np.uint8).view(np.uint32).ravel()
