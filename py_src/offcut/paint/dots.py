"""Turns dots into pixels.

Specks of a pixel or two are squares on whole pixels, which keeps them sharp. Larger dots are
round and smooth-edged, and are placed to a quarter of a pixel.
"""

from __future__ import annotations

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from offcut.frame import Dots

LARGEST_SQUARE = 2.5
LARGEST = 128
"""Diameters in device pixels."""
PHASE_BITS = 2
PHASES = 1 << PHASE_BITS
"""Places within a pixel, along each axis, that a round dot has a stamp for."""
OPACITIES = 32
CHUNK = 1 << 15
"""Pixels stamped at a time; this many stay in the processor's cache."""


class Patch(NamedTuple):
    """The part of a canvas that has dots in it. It may overhang the canvas's edges."""

    left: int
    top: int
    pixels: NDArray[np.uint32]
    """(height, width), with straight alpha."""


class Stamps(NamedTuple):
    """A round dot's m pixels, counted from the top left of a square `side` across."""

    side: int
    rows: NDArray[np.intp]
    columns: NDArray[np.intp]
    alpha: NDArray[np.uint32]
    """(opacity × y phase × x phase, m), shifted into a colour's alpha byte."""


@functools.lru_cache(maxsize=4)
def stamps(diameter: float) -> Stamps:
    side = int(np.ceil(diameter)) + 2
    centres = (side - 1) / 2 + np.arange(PHASES) / PHASES
    squares = (np.arange(side) + 0.5 - centres[:, None]) ** 2  # (phase, side)
    distance = np.sqrt(squares[:, None, :, None] + squares[None, :, None, :])
    cover = np.clip(diameter / 2 + 0.5 - distance, 0, 1).reshape(PHASES**2, side, side)
    rows, columns = np.nonzero(cover.max(axis=0) > 0.04)
    opacity = np.linspace(0, 255, OPACITIES, dtype=np.float32)[:, None, None]
    alpha = np.rint(opacity * cover[:, rows, columns].astype(np.float32)).astype(np.uint32) << 24
    return Stamps(side, rows, columns, alpha.reshape(-1, len(rows)))


class DotRaster:
    """Draws dots into one buffer, which it reuses."""

    def __init__(self) -> None:
        self._buffer = np.zeros(0, np.uint32)

    def draw(self, dots: Dots, width: int, height: int, ratio: float) -> Patch | None:
        """Draw for a canvas of this many device pixels. The patch holds until the next call."""
        if not len(dots.x) or not dots.size > 0:
            return None
        diameter = min(dots.size * ratio, LARGEST)
        stamp = stamps(round(diameter * 8) / 8) if diameter > LARGEST_SQUARE else None
        side = stamp.side if stamp else max(1, round(diameter))
        bits = PHASE_BITS if stamp else 0

        x, left, right = _corners(dots.x, ratio, side, bits, width)
        y, top, bottom = _corners(dots.y, ratio, side, bits, height)
        stride = right - left
        pixels = self._blank(stride * (bottom - top))
        color = np.broadcast_to(np.asarray(dots.color, np.uint32), x.shape)
        if stamp:
            phase = (y & (PHASES - 1)) << bits | x & (PHASES - 1)
            x >>= bits
            y >>= bits
        y *= stride
        y += x
        y -= top * stride + left
        corner = y.astype(np.intp, copy=False)
        if stamp:
            _stamp_discs(pixels, stride, corner, color, phase, stamp)
        else:
            _stamp_squares(pixels, stride, corner, color, side)
        return Patch(left - side, top - side, pixels.reshape(-1, stride))

    def _blank(self, count: int) -> NDArray[np.uint32]:
        if count > len(self._buffer):
            self._buffer = np.empty(count + count // 4, np.uint32)
        pixels = self._buffer[:count]
        pixels.view(np.uint8).fill(0)
        return pixels


def _corners(
    centres: NDArray[np.float32], ratio: float, side: int, bits: int, extent: int
) -> tuple[NDArray[np.int32], int, int]:
    """Where each dot's square starts along one axis, in 1/2**bits px; and the pixels spanned.

    Both count from `side` px before the canvas, so that truncating rounds down. A dot that is
    off the canvas is parked just outside it.
    """
    steps = 1 << bits
    lead = (side + 1) / 2 * steps + 0.5 if bits else side / 2 + 0.5
    with np.errstate(invalid="ignore", over="ignore"):
        scaled = centres * np.float32(ratio * steps)
        scaled += np.float32(lead)
        starts = scaled.astype(np.int32)
    low, high, last = int(starts.min()), int(starts.max()), (extent + side) * steps
    if low < 0 or high > last:
        starts.clip(0, last, out=starts)
        low, high = (min(max(end, 0), last) for end in (low, high))
    return starts, low >> bits, (high >> bits) + side


def _stamp_squares(
    pixels: NDArray[np.uint32],
    stride: int,
    corner: NDArray[np.intp],
    color: NDArray[np.uint32],
    side: int,
) -> None:
    for row in range(side):
        for column in range(side):
            _keep_most_opaque(pixels[row * stride + column :], corner, color)


def _stamp_discs(
    pixels: NDArray[np.uint32],
    stride: int,
    corner: NDArray[np.intp],
    color: NDArray[np.uint32],
    phase: NDArray[np.int32],
    stamp: Stamps,
) -> None:
    offsets = stamp.rows * stride + stamp.columns  # (m,)
    variant = (color >> 27).astype(np.int32) * PHASES**2 + phase  # (n,)
    rgb = color & 0xFFFFFF
    batch = max(1, CHUNK // len(offsets))
    for start in range(0, len(corner), batch):
        part = slice(start, start + batch)
        values = stamp.alpha.take(variant[part], axis=0)  # (batch, m)
        values |= rgb[part, None]
        _keep_most_opaque(pixels, (corner[part, None] + offsets).ravel(), values.ravel())


def _keep_most_opaque(
    pixels: NDArray[np.uint32], where: NDArray[np.intp], colors: NDArray[np.uint32]
) -> None:
    """Alpha is a colour's highest byte, so a soft edge or a fading dot never cuts into another."""
    # 32-bit NumPy has two uint32 types, and `at` is ten times slower if it is given one of each.
    np.maximum.at(pixels.view(np.uintc), where, colors.view(np.uintc))
