"""Turns scraps into pixels.

Stamps are cut along a grid of 4 by 4 tiles, and a stable sort brings each tile's pieces
together in drawing order. Tiles with equally many pieces are then blended as one array.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from offcut.frame.scraps import Shape
from offcut.paint.atlas import TILE, Atlas, Full
from offcut.paint.blend import blend
from offcut.paint.placed import Placed, bounds
from offcut.paint.ragged import Ints, counting, starts
from offcut.paint.stamps import Stamped, Stamps

BAND_TILES = 1 << 16
"""Tiles painted at once. NumPy sorts 16-bit keys by radix, thirty times faster than wider ones."""
PASS_PIECES = 600_000
"""Pieces sorted at once, which bounds the memory. More scraps take several passes."""
BATCH_PIECES = 6_000
"""Pieces blended at once, which keeps the working arrays in the processor's cache."""
DEPTHS = (0, 1, 2, 3, 4, 5, 6, 8, 11, 16, 24, 40, 80, 160, 255)
"""A tile's stack is padded up to the next of these."""
BURIED = 22
"""A piece inks about a third of its tile, so under this many opaque ones nothing shows."""

_PADDED = np.array(DEPTHS, np.uint8)[np.searchsorted(DEPTHS, np.arange(256))]


class Patch(NamedTuple):
    """Pixels for the canvas, with straight alpha."""

    left: int
    top: int
    pixels: NDArray[np.uint32]
    first: bool
    """Whether no earlier patch of these scraps lies under it."""


@functools.lru_cache(maxsize=2)
def stamps_for(ratio: float, planes: int) -> Stamps:
    """Every stage shares these, so a stage that is idle holds none of its own."""
    return Stamps(ratio, planes)


def pieces(scraps: Placed) -> float:
    """About how many tiles the scraps touch, counting a tile once for each."""
    return float(((scraps.width + 5) * (abs(scraps.height) + 5)).sum()) / TILE**2


def rasterise(
    scraps: Placed, shapes: Sequence[Shape], size: tuple[int, int], stamps: Stamps
) -> Iterator[Patch]:
    """Patches that show the scraps when each is drawn over the ones before."""
    count = len(scraps.x)
    step = -(-count // (1 + int(pieces(scraps) / PASS_PIECES)))
    done = 0
    while done < count:
        some = scraps.only(slice(done, done + step))
        try:
            stamped = stamps.find(some, shapes)
        except Full:
            step = -(-step // 2)
            continue
        left, top, right, bottom = bounds(some, size)
        left, top = left // TILE, top // TILE
        columns, rows = -(-right // TILE) - left, -(-bottom // TILE) - top
        band, reach = BAND_TILES // columns, some.reach.max()
        for row in range(top, top + rows, band):
            tall, inside = min(band, top + rows - row), stamped
            if rows > band:
                near = abs(some.y - (row + tall / 2) * TILE) < tall / 2 * TILE + reach
                which = np.flatnonzero(near)
                if not len(which):
                    continue
                inside = Stamped._make(column[which] for column in stamped)
            with np.errstate():  # restores the buffer size
                # Or NumPy copies broadcast operands to lengthen loops that are long enough.
                np.setbufsize(16)
                tile, cuts = _cut_up(inside, stamps.atlas, left, row, columns, tall)
                pixels = _paint(tile, cuts, stamps.atlas, columns, tall)
            yield Patch(left * TILE, row * TILE, pixels, done == 0)
        done += len(some.x)


def _cut_up(
    scraps: Stamped, atlas: Atlas, left: int, top: int, columns: int, rows: int
) -> tuple[NDArray[np.uint16], Ints]:
    """Each piece's tile; and (pieces, 3), of which the last two are its source and colour.

    A piece's atlas row is its source plus four times its own index.
    """
    # One entry a strip.
    first = scraps.first - starts(scraps.count)
    anchors = [first, scraps.column - left, scraps.row - top * TILE, scraps.color.view(np.int32)]
    strip, column, y, color = np.stack(anchors, axis=1).repeat(scraps.count, axis=0).T
    strip = strip + np.arange(len(strip), dtype=np.int32)
    offset, upper, lower, source = atlas.strips.take(strip, axis=0).T
    column = column + offset
    row = np.maximum((y + upper) >> 2, 0)
    count = np.maximum(np.minimum((y + lower) >> 2, rows - 1) - row + 1, 0)
    count[column.view(np.uint32) >= columns] = 0
    row -= starts(count)

    # One entry a piece. Tile numbers wrap around on the way, and end up within 16 bits.
    cuts = np.stack([row * columns + column, source - y + row * TILE, color], axis=1)
    cuts = cuts.repeat(count, axis=0)
    tile = np.arange(len(cuts), dtype=np.int32)
    tile *= columns
    tile += cuts[:, 0]
    return tile.astype(np.uint16), cuts


def _paint(
    tile: NDArray[np.uint16], cuts: Ints, atlas: Atlas, columns: int, rows: int
) -> NDArray[np.uint32]:
    """(rows, columns) tiles of pixels."""
    pixels = np.zeros((rows * TILE, columns * TILE), np.uint32)
    if not len(tile):
        return pixels
    runs = pixels.reshape(-1).view("V16")
    order = tile.argsort(kind="stable")
    depth = np.bincount(tile)
    topmost = depth.cumsum() - 1
    alpha = cuts[:: 1 + len(cuts) // 256, 2].view(np.uint32) >> 24
    deepest = min(255, BURIED * 255 // (1 + int(alpha.mean())))

    inked = np.flatnonzero(depth > 0)
    padded = _PADDED.take(np.minimum(depth.take(inked), deepest))
    by_depth = padded.argsort(kind="stable")
    inked = inked.take(by_depth)
    ends = padded.searchsorted(np.array(DEPTHS, np.uint8), "right", by_depth).tolist()
    for (fewer, start), (layers, end) in itertools.pairwise(zip(DEPTHS, ends, strict=True)):
        down = np.arange(layers)[:, None]
        batch = max(BATCH_PIECES // layers, 256)
        for at in range(start, end, batch):
            tiles = inked[at : min(at + batch, end)]
            piece = order.take(topmost.take(tiles) - down, mode="clip")  # (layers, tiles)
            cut = cuts.take(piece, axis=0)
            source = cut[..., 1] + piece * TILE
            color = cut[..., 2].astype(np.uint32)
            if layers > fewer + 1:
                color[fewer + 1 :] *= down[fewer + 1 :] < depth.take(tiles)
            blended = blend([plane[source] for plane in atlas.tiles], color)
            corner = tiles + tiles // columns * (columns * (TILE - 1))
            runs.put(corner + np.arange(TILE)[:, None] * columns, blended.view("V16"))
    return pixels
