"""The kinds of toy that a desk knows, and the paper to fold them from."""

from __future__ import annotations

import random
import reprlib
from collections import Counter
from collections.abc import Sequence

from offcut.art.palette import Ramp, ramp_of
from offcut.art.toys import PATTERNS, Pattern
from offcut.color import Color
from offcut.frame.figures import Figure
from offcut.kinds import trimmed
from offcut.params import suggestion
from offcut.scenes.desk_rules import KIND, MOST_KINDS


class Toybox:
    def __init__(self) -> None:
        self.patterns = dict(PATTERNS)
        self.revision = 0
        """Counts the changes to what the shelf shows."""
        self._made: Counter[str] = Counter()
        self._folded: dict[tuple[str, Ramp], Figure] = {}

    def define(self, kind: object, pattern: Pattern) -> str:
        name = _name(kind)
        if not name.replace("-", "").replace("_", "").isalnum():
            rule = "one word of letters, digits, - and _"
            raise ValueError(f"a toy's kind must be {rule}, got {reprlib.repr(kind)}")
        if name not in self.patterns and len(self.patterns) >= MOST_KINDS:
            raise ValueError(f"a desk knows at most {MOST_KINDS} kinds of toy")
        self.patterns[name] = pattern
        self.forget()
        return name

    def known(self, kind: object) -> str:
        """The clean name of a kind, or an error that lists the kinds."""
        name = _name(kind)
        if name not in self.patterns:
            hint = suggestion(name, self.patterns)
            raise ValueError(f"there is no toy called {reprlib.repr(kind)}. {hint}")
        return name

    def among(self, kinds: Sequence[str]) -> list[str]:
        """The clean names of those kinds that are known, once each."""
        return [name for name in dict.fromkeys(map(_name, kinds)) if name in self.patterns]

    def forget(self) -> None:
        """The patterns or papers have changed."""
        self._folded.clear()
        self.revision += 1

    def first_sheet(self, kind: str) -> int:
        """Which of the colours the first toy of a kind gets."""
        return -1 if self.patterns[kind].unique else list(self.patterns).index(kind)

    def next_sheet(self, kind: str) -> int:
        """Take the next colour for a kind. Each starts on its own, and then goes through all."""
        made = self._made[kind]
        self._made[kind] += 1
        return self.first_sheet(kind) + (0 if self.patterns[kind].unique else made)

    def fold(self, kind: str, paper: Color, seed: int) -> Figure:
        """Toys that look alike share a figure, so the painter prepares it once."""
        pattern, ramp = self.patterns[kind], ramp_of(paper)
        if pattern.unique:
            return pattern.fold(ramp, random.Random(seed))
        if len(self._folded) > 256:
            self._folded.clear()
        if (kind, ramp) not in self._folded:
            self._folded[kind, ramp] = pattern.fold(ramp, random.Random(seed))
        return self._folded[kind, ramp]

    def samples(self, kinds: Sequence[str], colors: Sequence[Color]) -> list[dict[str, object]]:
        """One toy of each kind as JSON data, for the shelf's buttons."""
        papers = [colors[self.first_sheet(kind) % len(colors)] for kind in kinds]
        return [
            {"kind": kind, **self.fold(kind, paper, 1).plain()}
            for kind, paper in zip(kinds, papers, strict=True)
        ]


def _name(kind: object) -> str:
    return trimmed(KIND.convert(kind)).lower()
