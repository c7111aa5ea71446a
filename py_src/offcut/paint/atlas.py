"""Cuts stamps, and stores each as a list of the pixels that it inks.

A pixel is one word: its coverage in five bits, above its place on the sheet relative to the
stamp's centre. The lists are stored in pieces of equal length, as NumPy for wasm takes a whole
row of an array in the time that it takes one number.
"""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from offcut.frame.scraps import Shape
from offcut.paint import swatches
from offcut.paint.ragged import Floats, Ints, counting, starts

PITCH = 1552
"""Pixels from one row of the sheet to the next."""
PLACE_BITS = 19
CENTRE = 1 << PLACE_BITS - 1
"""The place of a stamp's own centre, so that no place is negative."""
PIECE = 16
"""Pixels. A stamp's last piece is filled up by repeating its last pixel."""
PIECES = 320_000
"""The room in an atlas, over all its planes."""
SWATCH_BYTES = 6_000_000
RUN = 4
"""Pixels side by side that are sampled together."""
FAINT, SPARED = 32, 6
"""Coverage, of 255; and how many pixels with less are too few for a piece of their own."""
FAINTEST = 12
"""A pixel with less coverage than this, of 255, is left out."""


class Full(Exception):
    """There is no room left in the atlas."""


class Atlas:
    def __init__(self, *, pictures: bool) -> None:
        planes = 1 + pictures
        self.pieces = np.empty((planes, PIECES // planes, PIECE), np.uint32)
        """The pixels; and, if there are pictures, their colours."""
        self._texels: NDArray[np.unsignedinteger] = np.zeros(0, np.uint32 if pictures else np.uint8)
        self._swatches: dict[tuple[Shape, int, int], tuple[int, int, int, float, float]] = {}
        self._pieces_used = self._texels_used = 0

    @property
    def roomy(self) -> bool:
        return 2 * self._pieces_used < self.pieces.shape[1]

    def clear(self) -> None:
        self._pieces_used = 0
        if self._texels_used * self._texels.itemsize > SWATCH_BYTES:
            self._texels, self._texels_used = self._texels[:0].copy(), 0
            self._swatches.clear()

    def swatch(self, shape: Shape, width: float, height: float) -> list[float]:
        """A swatch's start, columns and rows, and its texels to a pixel across and down."""
        # Sizes within 19% of each other share a swatch; only the softness of their edges differs.
        key = shape, round(2 * math.log2(width)), round(2 * math.log2(height))
        if key not in self._swatches:
            across, down = 2 ** (key[1] / 2), 2 ** (key[2] / 2)
            made = swatches.swatch(shape, across, down)
            start, end = self._texels_used, self._texels_used + made[..., 0].size
            if end > len(self._texels):
                self._texels = np.pad(self._texels, (0, end * 3 // 2 - len(self._texels)))
            planes = self._texels[start:end, None].view(np.uint8)
            planes[:, : made.shape[2]] = made.reshape(end - start, -1)
            across *= swatches.density(shape, across)
            down *= swatches.density(shape, down)
            self._swatches[key] = start, made.shape[1], made.shape[0], across, down
            self._texels_used = end
        start, columns, rows, across, down = self._swatches[key]
        return [start, columns, rows, across / width, down / height]

    def cut(
        self, looks: NDArray[np.float64], angle: Floats, x: Floats, y: Floats
    ) -> tuple[Ints, Ints]:
        """Add stamps centred (x, y) into a pixel; return their first pieces and their counts.

        `looks` is (stamps, 5), as `swatch` gives them. A negative last column mirrors the stamp.
        """
        _, columns, rows, across, down = looks.T.astype(np.float32)
        cos, sin = np.cos(angle), np.sin(angle)
        half_width, half_height = (columns / 2 - 1) / across, (rows / 2 - 1) / abs(down)
        reach_x = abs(cos) * half_width + abs(sin) * half_height - 0.5
        reach_y = abs(sin) * half_width + abs(cos) * half_height - 0.5
        edges = np.floor([x - reach_x, x + reach_x, y - reach_y, y + reach_y])
        left, right, top, bottom = edges.astype(np.int32)
        wide = (right - left) // RUN + 1

        # One entry for each upright strip, a run wide: where in the swatch its top left pixel
        # falls, and the steps there to the pixel on the right and the pixel below.
        stamp = np.arange(len(x)).repeat(wide)
        left = left[stamp] + RUN * counting(np.zeros_like(wide), wide)
        top, tall = top[stamp], (bottom - top + 1)[stamp]
        steps = np.stack([cos * across, -sin * down, sin * across, cos * down])[:, stamp]
        size = np.stack([columns, rows])[:, stamp]
        corner = size / 2 + steps[:2] * (left + 0.5 - x[stamp]).astype(np.float32)
        corner += steps[2:] * (top + 0.5 - y[stamp]).astype(np.float32)
        start = looks[stamp, 0].astype(np.int32).view(np.float32)

        # One entry a run.
        walks = np.vstack([corner, steps, size - 1, start]).T.repeat(tall, axis=0)
        row = counting(np.zeros_like(tall), tall)
        place = (CENTRE + top * PITCH + left).repeat(tall) + row * PITCH
        return self._store(self._sample(walks, row), place, starts(tall)[starts(wide)] * RUN)

    def _sample(self, walks: Floats, row: Ints) -> NDArray[np.unsignedinteger]:
        """Each run's pixels in turn, read from its swatch."""
        u, v, u_right, v_right, u_down, v_down, last_u, last_v, start = walks.T
        down = row.astype(np.float32)
        u, v = u + u_down * down, v + v_down * down
        last_u, last_v = last_u.astype(np.uint32), last_v.astype(np.uint32)
        pitch = last_u + 1
        texel = np.empty((len(row), RUN), np.uint32)
        for pixel in range(RUN):
            # Unsigned, a place before the swatch is past it too, and both land on its clear rim.
            across = np.minimum(u.astype(np.int32).view(np.uint32), last_u)
            line = np.minimum(v.astype(np.int32).view(np.uint32), last_v)
            np.add(line * pitch + across, start.view(np.uint32), out=texel[:, pixel])
            u += u_right
            v += v_right
        return self._texels.take(texel.view(np.int32).ravel())

    def _store(
        self, texels: NDArray[np.unsignedinteger], place: Ints, begins: Ints
    ) -> tuple[Ints, Ints]:
        """Keep the inked ones of the texels, of which each stamp's start at one of `begins`."""
        coverage, ends = texels.astype(np.uint8), np.append(begins, len(texels))
        inked = np.flatnonzero(coverage >= FAINTEST)
        clear = coverage.take(inked) >= FAINT
        pixels, needed = (np.diff(some.searchsorted(ends)) for some in (inked, inked[clear]))
        # Faint pixels fill up a stamp's last piece, but a few of them do not earn another.
        fits = -(-needed // PIECE) * PIECE
        inked = inked[clear | ((pixels <= fits) | (pixels > fits + SPARED)).repeat(pixels)]
        cuts = inked.searchsorted(ends).astype(np.int32)
        count = -(-np.diff(cuts) // PIECE)
        first, end = self._pieces_used, self._pieces_used + int(count.sum())
        if end > self.pieces.shape[1]:
            raise Full
        padded = counting(cuts[:-1], count * PIECE)
        inked = inked.take(np.minimum(padded, (cuts[1:] - 1).repeat(count * PIECE)))
        found = texels.take(inked).astype(np.uint32)
        places = (place.take(inked // RUN) + (inked & RUN - 1)).astype(np.uint32)
        self.pieces[0, first:end] = ((found & 0xF8) << PLACE_BITS - 3 | places).reshape(-1, PIECE)
        self.pieces[1:, first:end] = (found >> 8).reshape(-1, PIECE)
        self._pieces_used = end
        return first + starts(count), count
