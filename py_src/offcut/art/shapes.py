"""The shapes that people ask for, and how they become a frame's `Shape`."""

from __future__ import annotations

import re
import reprlib
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass

import numpy as np

from offcut.art import outlines
from offcut.art.palette import INK
from offcut.color import Color
from offcut.frame.scraps import Shape
from offcut.host import Host
from offcut.kinds import Paint, Several, Text, trimmed
from offcut.params import Param, suggestion
from offcut.pictures import Lettering, Photo, Picture

ALIASES = {"rect": "rectangle", "circle": "dot"}
PICTURE_SIZE = 128
"""Pixels along a picture's longer side: sharp on a 64 px scrap at pixel ratio 2."""
MOST_SHAPES = 64
FONT = 'system-ui, "Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji", sans-serif'

_PATH = re.compile(r"m[\s,]*[-+.\d]", re.IGNORECASE)
_URL = re.compile(
    r"(https?:|data:|blob:|\.{0,2}/).+|.+\.(png|jpe?g|webp|svg|gif|avif)([?#].*)?",
    re.IGNORECASE | re.DOTALL,
)
_FIELDS: dict[str, Param[str] | Paint] = {
    "path": Text("", longest=100_000).named("a shape's path"),
    "text": Text("", longest=32).named("a shape's text"),
    "image": Text("", longest=2_000_000).named("a shape's image"),
    "color": Paint(INK).named("a shape's color"),
    "font": Text("", longest=200).named("a shape's font"),
}


@dataclass(frozen=True, repr=False)
class Pattern:
    """A shape as it was asked for, checked but not yet cut."""

    kind: str
    """One of name, path, text and image."""
    source: str
    color: Color | None = None
    font: str = ""

    def dump(self) -> object:
        if self.kind == "name":
            return self.source
        style = {"color": str(self.color or ""), "font": self.font}
        return {self.kind: self.source} | {key: value for key, value in style.items() if value}

    def __repr__(self) -> str:
        return reprlib.repr(self.dump())


class _OneShape(Param[Pattern]):
    allowed = (
        f"{', '.join(outlines.BUILT_IN)}, an emoji, SVG path data, an image's URL, "
        "a list of (x, y) corners, or an object with a path, text or image"
    )
    typescript = (
        "string | { path: string } | { text: string; color?: string; font?: string }"
        " | { image: string } | ReadonlyArray<readonly [number, number]>"
    )

    def convert(self, value: object) -> Pattern:
        if isinstance(value, Pattern):
            return value
        if isinstance(value, str):
            return self._from_text(trimmed(value))
        if isinstance(value, Mapping):
            return self._from_fields(value)
        try:
            corners = np.array(value, float)
        except (TypeError, ValueError, OverflowError):
            raise self.refusal(value, TypeError) from None
        if corners.shape[1:] != (2,):
            raise self.refusal(value, TypeError)
        return self._from_fields({"path": "M" + " ".join(f"{n:.6g}" for n in corners.flat) + "Z"})

    def _from_text(self, text: str) -> Pattern:
        name = ALIASES.get(text.lower(), text.lower())
        if name in outlines.BUILT_IN:
            return Pattern("name", name)
        if _URL.fullmatch(text):
            return self._from_fields({"image": text})
        if _PATH.match(text):
            return self._from_fields({"path": text})
        # A word is more likely a misspelt name than lettering. ℹ is both a letter and an emoji.
        if not text.isascii() and not any(sign.isalpha() for sign in text.replace("ℹ", "")):
            return self._from_fields({"text": text})
        hint = suggestion(text, [*outlines.BUILT_IN, *ALIASES])
        raise ValueError(f"{self.refusal(text)}. {hint}")

    def _from_fields(self, given: Mapping[object, object]) -> Pattern:
        kind = next((key for key in ("path", "text", "image") if key in given), "")
        if not kind or given.keys() - ({kind, "color", "font"} if kind == "text" else {kind}):
            raise self.refusal(given)
        try:
            fields = {str(key): _FIELDS[str(key)].convert(value) for key, value in given.items()}
            source = trimmed(fields[kind])
            if not source:
                raise ValueError("it is blank")
            if kind == "path":
                outlines.from_path(source)
        except ValueError as error:
            raise ValueError(
                f"{self.name} must be a usable {kind}, got {reprlib.repr(given[kind])}: {error}"
            ) from None
        color = Color(fields["color"]) if "color" in fields else None
        return Pattern(kind, source, color, trimmed(fields.get("font", "")))

    def dump(self, value: Pattern) -> object:
        return value.dump()


class Shapes(Several[Pattern]):
    """A list of scrap shapes. One that is listed twice is twice as likely."""

    kind = "shapes"

    def __init__(self, default: Sequence[object], doc: str = "") -> None:
        super().__init__(_OneShape("dot"), default, doc, most=MOST_SHAPES, separators=r",\s")

    def items(self, value: object) -> list[object]:
        if isinstance(value, Mapping | Pattern):
            return [value]
        # Path data and data: URLs hold commas and spaces of their own.
        if isinstance(value, str) and (
            _PATH.match(trimmed(value)) or trimmed(value).lower().startswith("data:")
        ):
            return [value]
        return super().items(value)


def _cropped(picture: Picture) -> Shape:
    """A picture without its clear margin."""
    rows, columns = (np.flatnonzero(picture[..., 3].any(axis=axis)) for axis in (1, 0))
    if not len(rows):
        raise ValueError("its picture is blank")
    picture = picture[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1].copy()
    return Shape(picture=picture, aspect=picture.shape[1] / picture.shape[0], keeps_aspect=True)


class Cutter:
    """Cuts patterns into shapes, and remembers the latest."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._cut: dict[Pattern, Future[Shape]] = {}

    def cut(self, pattern: Pattern) -> Future[Shape]:
        """Outlines are done at once, pictures when the host has made them.

        A failure is a ValueError that names the cause, and asking again tries again.
        """
        future = self._cut.pop(pattern, None)
        if future is None or (future.done() and future.exception()):
            future = self._begin(pattern)
        self._cut[pattern] = future
        if len(self._cut) > 2 * MOST_SHAPES:
            del self._cut[next(iter(self._cut))]
        return future

    def _begin(self, pattern: Pattern) -> Future[Shape]:
        future: Future[Shape] = Future()

        def finish(picture: Future[Picture]) -> None:
            try:
                future.set_result(_cropped(picture.result()))
            except ValueError as error:
                future.set_exception(ValueError(f"shapes cannot use {pattern!r}: {error}"))

        if pattern.kind == "name":
            future.set_result(outlines.built_in(pattern.source))
        elif pattern.kind == "path":
            future.set_result(outlines.from_path(pattern.source))
        elif pattern.kind == "image":
            photo = Photo(pattern.source, PICTURE_SIZE, PICTURE_SIZE)
            self._host.picture(photo).add_done_callback(finish)
        else:
            font, color = pattern.font or FONT, pattern.color or INK
            lettering = Lettering(pattern.source, font, 800, PICTURE_SIZE, 3 * PICTURE_SIZE, color)
            self._host.picture(lettering).add_done_callback(finish)
        return future
