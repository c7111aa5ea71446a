"""A paper fortune teller: press it, watch it chomp, read the slip."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

import numpy as np

from offcut.art.fortunes import CORNERS, FORTUNES, HINGE, MOUTH, STICKERS, flap
from offcut.art.palette import BRIGHTS
from offcut.events import Pointer
from offcut.frame import Layer
from offcut.frame.figures import Figures, Shadows
from offcut.kinds import Colors, Integer, Number, Several, Text, trimmed
from offcut.scene import Scene, action
from offcut.sim.grip import Taps

REST = (1.0, 1.0)
WIDE, TALL = (1.16, 0.74), (0.74, 1.16)
GAPE = 0.36
"""How far a flap's inner point leaves the middle at a full chomp, in the art's units."""
MIDDLE = 0.53
"""Down the stage. The slip needs more room above than the button does below."""
LEAN = 7
"""Degrees towards a mouse at the stage's edge."""
LEAN_RATE = 12
"""Per second."""


class Lines(Several[str]):
    """Short texts. As one text they are a JSON array, or go between line breaks or bars."""

    def __init__(self, default: Sequence[str], doc: str) -> None:
        super().__init__(Text("", longest=280), default, doc, most=1000)

    def items(self, value: object) -> list[object]:
        # Sentences hold commas and lone brackets, which other lists would cut at or pair up.
        if isinstance(value, str) and not re.match(r"""\[\s*["'\]]""", trimmed(value)):
            value = filter(trimmed, re.split(r"[|\r\n]", value))
        items = [trimmed(item) if isinstance(item, str) else item for item in super().items(value)]
        return [item for item in items if item != ""]


class Fortune(Scene):
    """A paper fortune teller. A press makes it chomp, and then it gives out a fortune.

    >>> from offcut import Stage
    >>> stage = Stage(400, 400)
    >>> teller = stage.show(Fortune(fortunes=["Yes", "Certainly"]))
    >>> _ = teller.ask()
    >>> stage.advance(1)
    >>> teller.slip in teller.fortunes
    True
    """

    fortunes = Lines(FORTUNES, "What the slips say. In an attribute, put | between them.")
    colors = Colors(BRIGHTS, "The flaps, clockwise from the top left.")
    size = Number(
        0.5, 0.05, 1, "Its width, as a share of the stage's shorter side.", slider=(0.2, 0.7)
    )
    chomps = Integer(2, 0, 20, "How many times it opens each way.", slider=(0, 6))
    beat = Number(0.14, 0.02, 2, "How long each move takes.", unit="s", slider=(0.06, 0.4))

    featured = ("size", "chomps", "beat", "colors")

    def setup(self) -> None:
        self.slip: str | None = None
        """The fortune on show, if any."""
        self.scale = REST
        """How stretched the teller is, across and down."""
        self._told = 0
        self._drawn = ""
        self._unread: list[str] = []
        self._moves: list[tuple[float, float]] = []
        """The scales still to reach. The first is under way, from `_from`, for `_elapsed` s."""
        self._from, self._elapsed = REST, 0.0
        self._lean = self._wanted_lean = 0.0
        self._taps = Taps()

    @action
    def ask(self) -> str:
        """Chomp, then show a fortune. Returns the fortune."""
        if not self._moves:
            self.stage.play("fwip")
            self._drawn, self.slip = self._draw_fortune(), None
            if self.stage.calm or not self.chomps:
                self._reveal()
            else:
                self._moves = [WIDE, TALL] * self.chomps + [REST]
        return self._drawn

    @property
    def awake(self) -> bool:
        return bool(self._moves) or self._lean != self._wanted_lean

    @property
    def alive(self) -> int:
        return len(CORNERS)

    def retune(self, names: frozenset[str]) -> None:
        if "fortunes" in names:
            self._unread = []

    def calmed(self) -> None:
        self._lean = self._wanted_lean = 0.0
        if self._moves:
            self._reveal()

    def pointer(self, event: Pointer) -> None:
        # It answers on release, so that a finger that goes on to scroll the page asks nothing.
        if self._taps.feed(event):
            self.ask()
        if event.phase in ("leave", "cancel") or self.stage.calm or not self.stage.width:
            self._wanted_lean = 0.0
        elif event.device == "mouse":
            self._wanted_lean = LEAN * min(max(2 * event.x / self.stage.width - 1, -1), 1)

    def step(self, dt: float) -> None:
        gap = (self._wanted_lean - self._lean) * math.exp(-LEAN_RATE * dt)
        self._lean = self._wanted_lean - gap if abs(gap) > 0.02 else self._wanted_lean
        if not self._moves:
            return
        self._elapsed += dt
        while self._elapsed >= self.beat - 1e-9:
            self._elapsed -= self.beat
            self._from = self._moves.pop(0)
            if not self._moves:
                self._reveal()
                return
            self.stage.play("fwip")
        # Fingers snap the paper open and then hold it, so most of a move comes early.
        eased = 1 - (1 - self._elapsed / self.beat) ** 3
        (wide, high), (to_wide, to_high) = self._from, self._moves[0]
        self.scale = (wide + (to_wide - wide) * eased, high + (to_high - high) * eased)

    def draw(self) -> list[Layer]:
        stage = self.stage
        reach = self.size * min(stage.width, stage.height) / 2
        x, y = stage.width / 2, stage.height * MIDDLE
        wide, high = self.scale
        cos, sin = math.cos(math.radians(self._lean)), math.sin(math.radians(self._lean))
        # Poses are 3 by 3, and act on columns (x, y, 1) in the art's units.
        whole = np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])
        whole = whole @ np.diag([reach * wide, reach * high, 1])
        parted = [whole @ self._parted(corner) for corner in CORNERS]
        flaps = [
            flap(corner, self.colors[n % len(self.colors)]) for n, corner in enumerate(CORNERS)
        ]
        poses = np.array([whole, *parted, *parted])
        matrix = poses[:, :2].transpose(0, 2, 1).reshape(-1, 6)
        shadow = np.array([[x], [y + 1.1 * reach], [1.05 * reach * wide], [0.13 * reach], [0.2]])
        return [Figures([MOUTH, *flaps, *STICKERS], matrix, np.ones(len(poses)), Shadows(*shadow))]

    def status(self) -> dict[str, object]:
        return {"slip": self.slip, "told": self._told}

    def _parted(self, corner: tuple[int, int]) -> list[list[float]]:
        """A flap's pose as the mouth opens along the stretched axis. Its hinge there stays put."""
        sx, sy = corner
        wide, high = self.scale
        opening = GAPE * (wide - high) / (WIDE[0] - WIDE[1])
        across, down = max(opening, 0), max(-opening, 0)
        # Foreshortened just enough that the other hinge swings out as far as the tips were.
        narrowing = (1 - (1 - GAPE) / HINGE) / GAPE
        return [
            [1 - across * narrowing, -across * sx * sy / HINGE, across * sx],
            [-down * sx * sy / HINGE, 1 - down * narrowing, down * sy],
            [0, 0, 1],
        ]

    def _draw_fortune(self) -> str:
        """Deal every fortune before any comes again, and never the same one twice running."""
        if not self._unread:
            self._unread = list(dict.fromkeys(self.fortunes))
            self.stage.chance.shuffle(self._unread)
        return self._unread.pop(0 if self._unread[-1] == self._drawn else -1)

    def _reveal(self) -> None:
        self._moves, self._elapsed = [], 0.0
        self.scale = self._from = REST
        self.slip = self._drawn
        self._told += 1
        self.stage.emit("fortune", text=self.slip)
