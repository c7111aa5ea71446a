"""Blends stacks of 4 by 4 tiles into finished pixels.

NumPy for wasm has no SIMD, and costs the same for an element of any width. So the arithmetic
is done on 64-bit words, each holding four pixels in 16-bit lanes. A tile is four such words,
and the tiles run along the last axis, which keeps NumPy's inner loops long.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from offcut.paint.swatches import FULL

Words = NDArray[np.uint64]


def _lanes(value: int) -> Words:
    return np.array(value * 0x0001_0001_0001_0001, np.uint64)


_BYTE, _NINE_BITS, _OPAQUE = _lanes(0xFF), _lanes(0x1FF), _lanes(FULL * 255)
_ONE, _SEVEN, _EIGHT, _WHOLE = _lanes(1), *(np.array(n, np.uint64) for n in (7, 8, 255))


def _spread(tiles: NDArray[np.void]) -> Words:
    """(depth, tiles) of 16 bytes, as (depth, 4, tiles): even then odd pixels, of each half."""
    depth, count = tiles.shape
    halves = tiles.view(np.uint64).reshape(depth, count, 2).swapaxes(1, 2)
    words = np.empty((depth, 4, count), np.uint64)
    even, odd = words[:, :2], words[:, 2:]
    np.bitwise_and(halves, _BYTE, even, order="C")
    np.right_shift(halves, _EIGHT, odd, order="C")
    odd &= _BYTE
    return words


def _high_bytes(words: Words) -> None:
    words >>= _EIGHT
    words &= _BYTE


def _unspread(words: Words, pixels: NDArray[np.uint8], byte: int) -> None:
    """Copy one byte of each lane of (channels, 4, tiles) to (4 rows, tiles, 4, channels)."""
    channels, _, count = words.shape
    lanes = words.view(np.uint8).reshape(channels, 2, 2, count, 2, 2, 2)[..., byte]
    target = pixels.reshape(2, 2, count, 2, 2, channels)
    # Both become (half, row, pair, odd, channel, tile).
    np.positive(lanes.transpose(2, 4, 5, 1, 0, 3), target.transpose(0, 1, 3, 4, 5, 2), order="C")


def blend(planes: list[NDArray[np.void]], color: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Lay (depth, tiles) stamps over each other, the first on top; give (4 rows, tiles, 4).

    `planes` is their coverage and, if some are pictures, their red, green and blue.
    The result has straight alpha, as putImageData needs.
    """
    depth, count = color.shape
    channels = np.empty((4, depth, 1, count), np.uint64)
    channels[:, :, 0] = color.view(np.uint8).reshape(depth, count, 4).transpose(2, 0, 1)

    # The light that each layer lets through, 0 to 256; then that it and all above let through.
    light = _spread(planes[0])
    light *= channels[3]
    np.subtract(_OPAQUE, light, light)
    light >>= _SEVEN
    light &= _NINE_BITS
    light[0] *= _WHOLE
    _high_bytes(light[0])
    each = light.view(np.uint16)
    for layer in range(1, depth):
        np.multiply(each[layer], each[layer - 1], each[layer])
        _high_bytes(light[layer])
    alpha = _BYTE - light[-1]

    pixels = np.empty((4, count, 4), np.uint32)
    pixel_bytes = pixels.view(np.uint8).reshape(4, count, 4, 4)
    if depth == 1 and len(planes) == 1:
        np.positive(color, pixels.swapaxes(1, 2), order="C")
    else:
        # The share of a pixel's colour that comes from beneath each layer, 0 to 255.
        beneath = light[:-1]
        beneath -= light[-1]
        each[:-1] *= np.uint16(0xFFFF) // (alpha | _ONE).view(np.uint16)
        _high_bytes(beneath)
        _unspread(_mixed(beneath, channels[:3], planes[1:]), pixel_bytes[..., :3], 1)
    _unspread(alpha[None], pixel_bytes[..., 3:], 0)
    return pixels


def _mixed(beneath: Words, channels: Words, pictures: list[NDArray[np.void]]) -> Words:
    """(3, 4, tiles), in 256ths: the top colour, moved toward each lower one by the share beneath.

    Steps may be negative and wrap around, but each lane's sum is a colour again.
    """
    mixed: Words
    if pictures:
        colors = np.stack([_spread(plane) for plane in pictures]) + channels * _ONE
        lanes = colors.view(np.uint16)
        moves = (lanes[:, 1:] - lanes[:, :-1]) * beneath.view(np.uint16)
        mixed = (moves.sum(axis=1, dtype=np.uint16) + (colors[:, 0] << 8).view(np.uint16)).view(
            np.uint64
        )
        return mixed
    steps = channels[:, 1:, 0] - channels[:, :-1, 0]
    mixed = np.einsum("cdt,dwt->cwt", steps, beneath)
    mixed += channels[:, 0] * _lanes(0x100) + _lanes(0x80)
    return mixed
