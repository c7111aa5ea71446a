"""Cuts stamps, and stores them as upright strips four pixels wide.

Strips line up with the canvas's columns of tiles, and have three clear rows between them. So
any four rows in a row are one tile's worth of one stamp, whatever height the stamp is drawn at.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from offcut.frame.scraps import Shape
from offcut.paint import swatches
from offcut.paint.ragged import Floats, Ints, counting, starts

TILE = 4
"""Pixels along a tile's side."""
GAP = TILE - 1
ROWS = 5_000_000
"""Rows of four bytes in an atlas, over all its planes."""
SWATCH_BYTES = 6_000_000
_FAINT = 0xFCFCFCFC
"""Masks off coverage under 3%. A strip's end rows are dropped if they have no more than that."""


class Full(Exception):
    """There is no room left in the atlas."""


class Atlas:
    def __init__(self, planes: int) -> None:
        self.rows = np.zeros((planes, ROWS // planes), np.uint32)
        """Coverage, then red, green and blue if there are pictures."""
        self.tiles: NDArray[np.void] = np.ndarray(
            (planes, self.rows.shape[1] - GAP), "V16", self.rows, 0, self.rows.strides
        )
        """The tile that begins at each row."""
        self.strips = np.empty((self.rows.shape[1] // 10, 4), np.int32)
        """From the stamp's anchor: tile column, top row, bottom row; and the anchor's atlas row."""
        self._texels = np.zeros(0, f"u{planes}")
        self._swatches: dict[tuple[Shape, int, int], tuple[int, int, int, float, float]] = {}
        self._rows_used, self._strips_used, self._texels_used = GAP, 0, 0

    def clear(self) -> None:
        self.rows.view(np.uint8).fill(0)
        self._rows_used, self._strips_used = GAP, 0
        if self._texels_used * self._texels.itemsize > SWATCH_BYTES:
            self._texels, self._texels_used = self._texels[:0].copy(), 0
            self._swatches.clear()

    def swatch(self, shape: Shape, width: float, height: float) -> list[float]:
        """A swatch's start, columns and rows, and its texels to a pixel across and down."""
        # Sizes within 19% of each other share a swatch; only the softness of their edges differs.
        key = shape, round(2 * np.log2(width)), round(2 * np.log2(height))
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
        """Add stamps centred (x, y) from their anchors; return their first strips and counts.

        `looks` is (stamps, 5), as `swatch` gives them. A negative last column mirrors the stamp.
        """
        _, columns, rows, across, down = looks.T.astype(np.float32)
        cos, sin = np.cos(angle), np.sin(angle)
        half_width, half_height = (columns / 2 - 1) / across, (rows / 2 - 1) / abs(down)
        reach_x = abs(cos) * half_width + abs(sin) * half_height
        reach_y = abs(sin) * half_width + abs(cos) * half_height
        left, right, top, bottom = (
            np.floor(edge).astype(np.int32)
            for edge in (x - reach_x + 0.5, x + reach_x - 0.5, y - reach_y + 0.5, y + reach_y - 0.5)
        )
        wide = (right >> 2) - (left >> 2) + 1

        # One entry a strip: where in the swatch its top left pixel falls, and the steps from there.
        stamp = np.arange(len(x)).repeat(wide)
        column, top, tall = counting(left >> 2, wide), top[stamp], (bottom - top + 1)[stamp]
        steps = np.stack([cos * across, -sin * down, sin * across, cos * down])[:, stamp]
        size = np.stack([columns, rows])[:, stamp]
        corner = size / 2 + steps[:2] * (column * TILE + 0.5 - x[stamp]).astype(np.float32)
        corner += steps[2:] * (top + 0.5 - y[stamp]).astype(np.float32)
        start = looks[stamp, 0].astype(np.int32).view(np.float32)
        walks = np.vstack([corner, steps, size - 1, start]).T.repeat(tall, axis=0)
        row = counting(np.zeros_like(tall), tall)
        pixels = self._sample(walks, row)

        first, count = self._store(pixels, row, tall, column, top)
        counts = np.bincount(stamp[count > 0], minlength=len(x)).astype(np.int32)
        return first + starts(counts), counts

    def _sample(self, walks: Floats, row: Ints) -> NDArray[np.uint32]:
        """(planes, rows): each strip row's four pixels, read from its swatch."""
        u, v, u_right, v_right, u_down, v_down, last_u, last_v, start = walks.T
        down = row.astype(np.float32)
        u, v = u + u_down * down, v + v_down * down
        last_u, last_v = last_u.astype(np.uint32), last_v.astype(np.uint32)
        pitch = last_u + 1
        texel = np.empty((len(row), TILE), np.uint32)
        for pixel in range(TILE):
            # Unsigned, a place before the swatch is past it too, and both land on its clear rim.
            across = np.minimum(u.astype(np.int32).view(np.uint32), last_u)
            line = np.minimum(v.astype(np.int32).view(np.uint32), last_v)
            np.add(line * pitch + across, start.view(np.uint32), out=texel[:, pixel])
            u += u_right
            v += v_right
        found = self._texels.take(texel.view(np.int32).ravel())[:, None].view(np.uint8)
        return np.ascontiguousarray(found.T).view(np.uint32)

    def _store(
        self, pixels: NDArray[np.uint32], row: Ints, tall: Ints, column: Ints, top: Ints
    ) -> tuple[int, Ints]:
        """Keep the inked rows of each strip; return the first new strip, and the rows of each."""
        inked = np.flatnonzero(pixels[0] & _FAINT != 0).astype(np.int32)
        begins = starts(tall)
        cuts = inked.searchsorted(np.append(begins, len(row)))
        kept = np.flatnonzero(cuts[1:] > cuts[:-1])
        first, last = inked[cuts[kept]], inked[cuts[kept + 1] - 1]
        length = last - first + 1
        home = self._rows_used + starts(length + GAP)
        rows_used = self._rows_used + int(length.sum()) + GAP * len(kept)
        strip, strips_used = self._strips_used, self._strips_used + len(kept)
        if rows_used > self.rows.shape[1] or strips_used > len(self.strips):
            raise Full
        moves = (home - first).repeat(np.diff(cuts)[kept])
        for plane, source in zip(self.rows, pixels, strict=True):
            plane[inked + moves] = source[inked]
        top = top[kept] + row[first]
        self.strips[strip:strips_used].T[:] = column[kept], top, top + length - 1, home - top
        self._rows_used, self._strips_used = rows_used, strips_used
        count = np.zeros_like(tall)
        count[kept] = length
        return strip, count
