"""Turns scraps into pixels, by stamping them on a sheet.

Where stamps overlap on a sheet the more opaque pixel stays, so a soft edge never cuts a halo
into the scrap below. That takes one `np.maximum.at`, as alpha is a pixel's top byte. True
blending is left to the browser, which lays several sheets over each other.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from offcut.frame.scraps import Shape
from offcut.paint.atlas import CENTRE, PIECE, PITCH, PLACE_BITS, Atlas, Full
from offcut.paint.placed import Placed
from offcut.paint.stamps import Stamped, Stamps

ROWS = 920
"""Of the sheet. A larger canvas is painted a panel at a time."""
PIECES_AT_ONCE = 3072
"""Keeps the working arrays in the processor's cache."""
BAND_BITS = 13
"""Scraps are sorted into bands of the sheet, each 2 to this power pixels long."""
SCRAPS_AT_ONCE = 32_768

_PAIR = (1 << 32) + 1
"""Copies a number into both halves of a word. NumPy for wasm has no SIMD, so this stands in."""
_PLACES, _ALPHAS = (np.array(bits * _PAIR, np.uint64) for bits in (2**PLACE_BITS - 1, 0xFC << 24))


class Patch(NamedTuple):
    """Pixels for the canvas, with straight alpha. They hold until the next patch is made."""

    left: int
    top: int
    width: int
    height: int
    row: int
    """Where on the `sheet` it starts, at the left edge."""
    lowest: bool
    """Whether no earlier patch of these scraps lies under it."""

    @property
    def pixels(self) -> NDArray[np.uint32]:
        return sheet()[self.row : self.row + self.height, : self.width]


@functools.cache
def sheet() -> NDArray[np.uint32]:
    # `maximum.at` is only quick if the sheet and the values have this very same type.
    return np.empty((ROWS, PITCH), np.uintc)


def rasterise(
    scraps: Placed,
    shapes: Sequence[Shape],
    box: tuple[int, int, int, int],
    stamps: Stamps,
    sheets: int,
) -> Iterator[Patch]:
    """Patches that show what is within `box`, when each is drawn over the ones before."""
    left, top, right, bottom = box
    count, reach = len(scraps.x), int(scraps.reach.max() * 1.05) + 2
    # Stamps that hang over a panel's edge land in this margin, which saves clipping them.
    # The margin on the right is also the one on the left of the next row.
    margin = 2 * reach + 1
    across, down = _cuts(left, right, PITCH - margin), _cuts(top, bottom, ROWS - 2 * margin - 2)
    done, step = 0, min(-(-count // sheets), SCRAPS_AT_ONCE)
    ahead = step * sheets if count <= SCRAPS_AT_ONCE else step
    while done < count:
        try:
            found = stamps.find(scraps.only(slice(done, done + ahead)), shapes)
        except Full:
            ahead = -(-ahead // 2)
            continue
        for start in range(0, len(found.x), step):
            some = _ranked(found.only(slice(start, start + step)) if sheets > 1 else found)
            for (y, end_y), (x, end_x) in itertools.product(down, across):
                inside = some
                if len(down) * len(across) > 1:
                    near = (some.x >= x - reach) & (some.x < end_x + reach)
                    near &= (some.y >= y - reach) & (some.y < end_y + reach)
                    inside = some.only(np.flatnonzero(near))
                if len(inside.x):
                    patch = Patch(x, y, end_x - x, end_y - y, margin + 1, done + start == 0)
                    _stamp(inside, stamps.atlas, patch)
                    yield patch
        done += len(found.x)


def _cuts(start: int, end: int, longest: int) -> list[tuple[int, int]]:
    """A span in equal parts, none of them longer than `longest`."""
    parts = max(1, -(-(end - start) // longest))
    return list(itertools.pairwise(start + (end - start) * n // parts for n in range(parts + 1)))


def _ranked(scraps: Stamped) -> Stamped:
    """Put each scrap's rank from the back in the lowest two bits of its alpha.

    Between equally opaque scraps it then decides which shows, or else the bluer one would.
    """
    count = len(scraps.x)
    rank = (np.arange(1, count + 1, dtype=np.uint32) * ((4 << 24) // count) - 1) & 3 << 24
    return scraps._replace(color=np.asarray(scraps.color | rank, np.uint32))


def _stamp(scraps: Stamped, atlas: Atlas, patch: Patch) -> None:
    """Clear the patch's rows of the sheet, and ink them."""
    rows = np.empty((len(scraps.x), 4), np.uint64)
    numbers = rows.view(np.int32)  # the first word holds two
    numbers[:, 0], numbers[:, 1] = scraps.first, scraps.length
    centres = scraps.y * PITCH + scraps.x + ((patch.row - patch.top) * PITCH - patch.left)
    rows[:, 1] = (centres - CENTRE).astype(np.int64) * _PAIR
    rows[:, 2] = scraps.opacity
    rows[:, 3] = scraps.color.astype(np.uint64) * _PAIR
    # Order does not show, and working down the sheet misses the processor's cache far less.
    order = (centres >> BAND_BITS).astype(np.uint8).argsort(kind="stable")
    rows = rows.take(order, axis=0)
    first, length = rows.view(np.int32).T[:2]
    ends = length.cumsum(dtype=np.int32)
    first -= ends - length  # so that a piece's number is this plus its index
    stops = [int(ends.searchsorted(n)) for n in range(PIECES_AT_ONCE, ends[-1], PIECES_AT_ONCE)]
    pixels, done = sheet().ravel(), 0
    cleared, end = patch.row * PITCH, (patch.row + patch.height) * PITCH
    ahead = (1 << BAND_BITS) + patch.row * PITCH  # the margin above is wider than any stamp
    with np.errstate():  # restores the buffer size
        np.setbufsize(16)  # or NumPy copies broadcast operands, to lengthen loops that are long
        for start, stop in itertools.pairwise([0, *stops, len(rows)]):
            # Rows cleared just before they are inked are still in the cache.
            upto = end if stop == len(rows) else min(end, int(centres[order[stop]]) + ahead)
            pixels[cleared:upto].view(np.uint8).fill(0)  # as bytes, it is a memset
            cleared = max(cleared, upto)
            pieces = rows[start:stop].repeat(length[start:stop], 0)
            _, centre, opacity, color = pieces.T
            piece = np.arange(done, done + len(pieces), dtype=np.int32)
            piece += pieces.view(np.int32)[:, 0]
            done += len(piece)
            # Indexing overlaps its cache misses and `take` does not, so this fetches ahead.
            _ = atlas.pieces[0, :, 0][piece]
            # (pairs of pixels, pieces), so that NumPy's inner loops run along the pieces.
            stamp, *picture = (plane.take(piece, 0).view(np.uint64).T for plane in atlas.pieces)
            place, value = np.empty((2, PIECE // 2, len(piece)), np.uint64)
            np.bitwise_and(stamp, _PLACES, place, order="C")
            place += centre
            # The place below the coverage is about half a step of it, so it only rounds.
            np.multiply(stamp, opacity, value, order="C")
            value &= _ALPHAS
            value |= color
            for colors in picture:
                np.bitwise_or(value, colors, value, order="C")
            np.maximum.at(pixels, place.ravel().view(np.int32), value.ravel().view(np.uintc))
