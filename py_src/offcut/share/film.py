"""What to record: the options of `stage.record`, checked, and the framing that they give."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

from offcut.color import Color
from offcut.kinds import Choice, Flag, Integer, Maybe, Number, Paint, Several, Text
from offcut.params import Params
from offcut.stage import Setting, Stage

SIZES = {
    "reel": (1080, 1920),
    "square": (1080, 1080),
    "hd": (1280, 720),
    "full-hd": (1920, 1080),
    "4k": (3840, 2160),
}
FORMATS = ("mp4", "webm", "gif", "png")

LARGEST_SIDE = 4096
GIF_SIDE = 640
"""Pixels along the longer side of a GIF whose size nobody chose; a GIF barely compresses."""
GIF_FPS = 50
"""The fastest GIF. Its delays are hundredths of a second, and viewers slow down a delay of one."""
GIF_PIXELS = 1_000_000_000
"""In all frames together."""
SMALLEST_SCALE = 0.5
"""Film pixels to each CSS pixel, below which scraps turn to dust."""


class Size(Several[int]):
    """A width and a height in pixels, or the name of a common pair."""

    allowed = (
        f"(width, height), each between 16 and {LARGEST_SIDE} px, or one of {', '.join(SIZES)}"
    )

    def __init__(self) -> None:
        side = Integer(16, 16, LARGEST_SIDE, unit="px")
        super().__init__(side, SIZES["hd"], fewest=2, most=2, separators=r",x×*\s")

    def items(self, value: object) -> list[object]:
        if isinstance(value, str):
            value = SIZES.get(value.strip().lower(), value.lower().strip("() "))
        return super().items(value)

    def convert(self, value: object) -> tuple[int, ...]:
        try:
            return super().convert(value)
        except (TypeError, ValueError) as error:
            raise self.refusal(value, type(error)) from None


class Options(Params):
    """The options of `stage.record`."""

    file = Maybe(Text("", longest=100), "The file's name. Its ending can give the format.")
    format = Choice("mp4", FORMATS, "The kind of file.")
    seconds = Number(5, 0.01, 600, "How long the film runs.", unit="s")
    fps = Integer(30, 1, 120, "Frames a second.")
    size = Maybe(Size(), "Pixels across and down; by default the stage's own.")
    width = Maybe(Integer(16, 16, LARGEST_SIDE, unit="px"), "Alone, it keeps the stage's shape.")
    height = Maybe(Integer(16, 16, LARGEST_SIDE, unit="px"), "Alone, it keeps the stage's shape.")
    scale = Maybe(
        Number(1, SMALLEST_SCALE, Setting.ratio.high), "Film pixels to each pixel of the scene."
    )
    background = Maybe(Paint("#000"), "What lies behind the scene; by default the page's colour.")
    perform = Flag(True, "Whether to set a resting scene in motion.")
    save = Flag(True, "Whether to download the file. If not, the result holds its bytes.")


@dataclass(frozen=True)
class Film:
    """A recording with every choice made."""

    name: str
    format: str
    width: int
    height: int
    scale: float
    fps: int
    frames: int
    background: Color | None
    perform: bool
    save: bool

    @classmethod
    def plan(cls, stage: Stage, given: Mapping[str, object], title: str = "offcut") -> Film:
        options = Options(**Options.check(given, "record()"))
        stem, kind = _name(options, title)
        width, height = _size(options, kind, stage)
        fps = 25 if kind == "gif" and "fps" not in options.chosen else options.fps
        frames = 1 if kind == "png" else max(1, round(options.seconds * fps))
        if kind == "gif":
            _check_gif(fps, width * height * frames)
        if kind != "png" and options.background and options.background.rgba[3] < 255:
            raise ValueError(f"only a PNG can have a see-through background, not {kind.upper()}")
        # The scene keeps about the area that it has on the page, so it moves as it does there.
        fit = math.sqrt(width * height / (stage.width * stage.height or width * height))
        scale = options.scale or min(max(fit, SMALLEST_SCALE), Setting.ratio.high)
        return cls(
            f"{stem}.{kind}",
            kind,
            width,
            height,
            scale,
            fps,
            frames,
            options.background,
            options.perform,
            options.save,
        )


def _name(options: Options, title: str) -> tuple[str, str]:
    """The file's stem and its format."""
    name = (options.file or "").strip()
    if name.lower() in FORMATS:  # record("gif")
        name = f".{name}"
    match = re.fullmatch(r"(.*)\.([a-z]\w{1,3})", name, re.IGNORECASE | re.DOTALL)
    if not match:
        return name or title, options.format
    kind = Options.format.convert(match[2])
    if "format" in options.chosen and kind != options.format:
        raise ValueError(f"the file is called {name!r}, but the format is {options.format!r}")
    return match[1] or title, kind


def _size(options: Options, kind: str, stage: Stage) -> tuple[int, int]:
    if options.size and (options.width or options.height):
        raise TypeError("record() takes either size, or width and height")
    width, height = options.size or (options.width, options.height)
    step = 2 if kind in ("mp4", "webm") else 1  # video keeps one colour for each 2x2 pixels
    if (width or 0) % step or (height or 0) % step:
        odd = width if (width or 0) % step else height
        raise ValueError(f"a video's width and height must be even, got {odd}")

    across, down = (stage.width, stage.height) if stage.width and stage.height else SIZES["hd"]
    if width or height:
        zoom = width / across if width else (height or 0) / down
    elif kind == "gif":
        zoom = min(1, GIF_SIDE / max(across, down))
    else:
        zoom = min(
            Setting.ratio.high, (LARGEST_SIDE if kind == "png" else 1920) / max(across, down)
        )

    def side(length: float) -> int:
        return min(max(round(length * zoom / step) * step, 16), LARGEST_SIDE)

    return width or side(across), height or side(down)


def _check_gif(fps: int, pixels: int) -> None:
    if fps > GIF_FPS:
        raise ValueError(f"a GIF plays at most {GIF_FPS} frames a second, got {fps}")
    if pixels > GIF_PIXELS:
        raise ValueError(
            f"a GIF holds at most {GIF_PIXELS:,} pixels in all its frames, and this one would "
            f"have {pixels:,}. Make it smaller or shorter, or record an MP4"
        )
