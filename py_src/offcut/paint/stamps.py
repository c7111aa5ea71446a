"""Finds each scrap's stamp: its coverage at the nearest of a finite set of poses.

A family is a shape at one width and height. It has a run of slots, one for each angle and each
phase, which is where the scrap's centre falls within a pixel.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from offcut.frame.scraps import Shape
from offcut.paint.atlas import Atlas, Full
from offcut.paint.placed import Placed, is_picture
from offcut.paint.ragged import Floats, Ints
from offcut.paint.swatches import symmetries

GRADES = 44
"""A size's grade is 6 √px, so sizes are 1/3 px apart at 1 px and 1 px apart at 9 px."""
LARGEST = 50
"""CSS pixels across the largest stamp."""
ANGLES_A_GRADE = 3.2
MOST_SLOTS = 1_000_000
MOST_SHAPES = 128
FRESH_PIXELS = 120_000
"""Exact stamps cut in one call. Other scraps borrow a rougher pose until a later frame."""
SPARE_PIXELS = 25_000
"""Starting to cut costs as much as this, so a smaller batch is topped up with likely poses."""
BATCH_PIXELS = 60_000
"""Stamps cut at once, which keeps the working arrays in the processor's cache."""
LASTING = 100
"""Calls that an atlas must serve before it is full, to repay the cutting of its stamps."""


class Stamped(NamedTuple):
    """Scraps as runs of the atlas's pieces, each centred within the pixel at (x, y)."""

    x: Ints
    y: Ints
    first: Ints
    length: Ints
    opacity: Ints
    """0 to 258, so that the most coverage that a stamp can have gives a whole alpha."""
    color: NDArray[np.uint32]
    """With an alpha of 0."""

    def only(self, which: slice | NDArray[np.intp]) -> Stamped:
        return Stamped._make(column[which] for column in self)


def _grade(size: Floats, ratio: float) -> Ints:
    return np.asarray(np.sqrt(size * np.float32(36 / ratio)) + 0.5, np.int32)


def _size(grade: int, ratio: float) -> float:
    return grade**2 / 36 * ratio


def can_stamp(scraps: Placed, ratio: float) -> bool:
    """Larger scraps are all interior, which a canvas fills faster than NumPy can."""
    return bool(
        np.maximum(scraps.width, abs(scraps.height)).max(initial=1) <= LARGEST * min(ratio, 2)
    )


class Stamps:
    """A bounded cache. When it is full it starts again."""

    def __init__(self, ratio: float, *, pictures: bool) -> None:
        self.ratio = ratio
        self.atlas = Atlas(pictures=pictures)
        self.pixels_cut = 0.0
        """A running total, which tells a slow frame from a slow machine."""
        self._calls, self._calls_before = 0, LASTING
        """Served by this atlas, and by the one before it."""
        self._halves = int(ratio < 1.5)
        """1 if stamps are placed to the half pixel, 0 if whole pixels are as fine as that."""
        self._phases = 1 << 2 * self._halves
        self._forget()

    @property
    def thrashing(self) -> bool:
        """Whether the scraps need more stamps than there is room to keep."""
        return max(self._calls, self._calls_before) < LASTING

    def find(self, scraps: Placed, shapes: Sequence[Shape]) -> Stamped:
        """Raises Full if these scraps alone need more room than there is."""
        self._calls += 1
        try:
            return self._find(scraps, shapes)
        except Full:
            self._calls, self._calls_before = 0, self._calls
            self.atlas.clear()
            self._forget()
            return self._find(scraps, shapes)

    def _forget(self) -> None:
        self._shapes: dict[Shape, tuple[int, bool, bool]] = {}
        """Each one's number and symmetries."""
        self._family_of = np.zeros(0, np.int32)
        """By shape, side, width grade and height grade; -1 until it is needed."""
        self._families = np.zeros((0, 4), np.float32)
        """First slot, angles, angles to a turn, and turns to add."""
        self._looks = np.zeros((0, 5))
        self._slots = np.zeros(0, np.int32)
        """First piece << 11 | pieces; -1 until it is cut."""

    def _find(self, scraps: Placed, shapes: Sequence[Shape]) -> Stamped:
        # Under a pixel, a scrap gets fainter instead of thinner.
        thickness, least = abs(scraps.height), _size(round(6 / self.ratio**0.5), self.ratio)
        width, height = np.maximum(scraps.width, least), np.maximum(thickness, least)
        alpha = scraps.color.view(np.uint8)[3::4] * (scraps.width * thickness / (width * height))
        opacity = (alpha * (258 / 255) + 0.5).astype(np.int32)

        key = self._number(shapes).take(scraps.shape) * 2 + (scraps.height < 0)
        key = (key * GRADES + _grade(width, self.ratio)) * GRADES + _grade(height, self.ratio)
        family = self._family_of.take(key)
        if family.min() < 0:
            self._found(sorted(set(key[family < 0].tolist())))
            family = self._family_of.take(key)

        first_slot, angles, per_turn, offset = self._families.take(family, axis=0).T
        angle = np.floor((scraps.turns + offset) * per_turn + 0.5)
        angle -= np.floor(angle / angles) * angles
        base, turn = first_slot.astype(np.int32), angle.astype(np.int32)
        x, y = (self._snap(along, self._halves) for along in (scraps.x, scraps.y))

        def roughen(which: NDArray[np.intp]) -> None:
            """Whole pixels and every other angle: an eighth as many poses."""
            x[which] = self._snap(scraps.x[which], 0) << self._halves
            y[which] = self._snap(scraps.y[which], 0) << self._halves
            turn[which] &= ~1

        def slots() -> Ints:
            phase = (x & self._halves) << self._halves | y & self._halves
            return np.asarray(base + turn * self._phases + phase, np.int32)

        if len(self.atlas.pieces) > 1:  # pictures have too many exact poses to keep
            roughen(np.flatnonzero(is_picture(shapes)[scraps.shape]))
        slot = slots()
        stamp = self._slots.take(slot)
        if stamp.min() < 0:
            missing = np.flatnonzero(stamp < 0)[::-1]  # the topmost first
            pixels = (width[missing] + 4) * (height[missing] + 4)
            if len(late := missing[pixels.cumsum() > FRESH_PIXELS]):
                roughen(late)
                slot = slots()
            wanted = slot[missing], family[missing], pixels
            if pixels.sum() < SPARE_PIXELS and self.atlas.roomy and len(self.atlas.pieces) == 1:
                wanted = self._with_kin(*wanted)
            self._cut(*wanted)
            stamp[missing] = self._slots[slot[missing]]
        x, y = x >> self._halves, y >> self._halves
        return Stamped(x, y, stamp >> 11, stamp & 2047, opacity, scraps.color & np.uint32(0xFFFFFF))

    @staticmethod
    def _snap(place: Floats, halves: int) -> Ints:
        return np.rint(place * 2 if halves else place).astype(np.int32)

    def _number(self, shapes: Sequence[Shape]) -> Ints:
        for shape in shapes:
            if shape not in self._shapes:
                if len(self._shapes) >= MOST_SHAPES + len(shapes):
                    raise Full
                self._shapes[shape] = len(self._shapes), *symmetries(shape)
                self._family_of = np.pad(self._family_of, (0, 2 * GRADES**2), constant_values=-1)
        return np.array([self._shapes[shape][0] for shape in shapes], np.int32)

    def _found(self, keys: list[int]) -> None:
        """Start a family for each key. A symmetrical shape's back shares its front's slots."""
        known, slots = list(self._shapes.items()), len(self._slots)
        families = []
        looks: list[list[float]] = []
        for key in keys:
            if self._family_of[key] >= 0:
                continue
            (number, back), grades = divmod(key // GRADES**2, 2), divmod(key % GRADES**2, GRADES)
            shape, (_, same_flipped, same_mirrored) = known[number]
            width, height = (_size(grade, self.ratio) for grade in grades)
            look = self.atlas.swatch(shape, width, height)
            per_turn = 4 * math.ceil(ANGLES_A_GRADE * max(grades) / 4)
            angles = per_turn // 2 if same_flipped and same_mirrored else per_turn
            for side in (0, 1) if same_flipped or same_mirrored else (back,):
                self._family_of[key + (side - back) * GRADES**2] = len(self._looks) + len(looks)
                turned = side and same_mirrored and not same_flipped
                mirrored = side and not same_mirrored and not same_flipped
                families.append((slots, angles, per_turn, 0.5 * turned))
                looks.append([*look[:4], -look[4] if mirrored else look[4]])
            slots += angles * self._phases
        if slots > MOST_SLOTS:
            raise Full
        self._families = np.vstack([self._families, np.array(families, np.float32)])
        self._looks = np.vstack([self._looks, looks])
        self._slots = np.pad(self._slots, (0, slots - len(self._slots)), constant_values=-1)

    def _with_kin(self, slot: Ints, family: Ints, pixels: Floats) -> tuple[Ints, Ints, Floats]:
        """The same, and more empty slots of the first one's family."""
        first, angles = map(int, self._families[family[0], :2])
        empty = np.flatnonzero(self._slots[first : first + angles * self._phases] < 0)
        kin = (first + empty[: int(SPARE_PIXELS / pixels[0])]).astype(np.int32)
        like = np.concatenate([np.arange(len(slot)), np.zeros_like(kin)])
        return np.concatenate([slot, kin]), family[like], pixels[like]

    def _cut(self, slot: Ints, family: Ints, pixels: Floats) -> None:
        """Fill those of the slots that are empty, each once."""
        empty = np.flatnonzero(self._slots[slot] < 0)
        self._slots[slot[empty]] = -1 - empty  # of several that want one slot, the last claims it
        chosen = empty[self._slots[slot[empty]] == -1 - empty]
        total = float(pixels[chosen].sum())
        self.pixels_cut += total
        size = max(1, int(len(chosen) * BATCH_PIXELS / (total + 1)))
        for start in range(0, len(chosen), size):
            batch = chosen[start : start + size]
            first_slot, _, per_turn, _ = self._families[family[batch]].T
            turn, phase = np.divmod(slot[batch] - first_slot.astype(np.int32), self._phases)
            step = np.float32(0.5**self._halves)
            first, count = self.atlas.cut(
                self._looks[family[batch]],
                turn.astype(np.float32) / per_turn * np.float32(math.tau),
                (phase >> self._halves).astype(np.float32) * step,
                (phase & self._halves).astype(np.float32) * step,
            )
            self._slots[slot[batch]] = first << 11 | count


@functools.lru_cache(maxsize=2)
def shared(ratio: float, *, pictures: bool) -> Stamps:
    """Every stage uses these, so a stage that is idle holds none of its own."""
    return Stamps(ratio, pictures=pictures)
