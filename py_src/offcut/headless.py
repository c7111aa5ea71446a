"""Pictures on plain CPython, made by Pillow. It has fewer fonts than a browser, and no SVG."""

from __future__ import annotations

import functools
import io
import math
import reprlib
from pathlib import Path
from urllib.request import urlopen

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps, UnidentifiedImageError

from offcut.color import Color
from offcut.pictures import Lettering, Photo, Picture

MOST_FILE_BYTES = 20_000_000
MOST_FILE_PIXELS = 64_000_000
IMAGE_WAIT = 20.0
"""Seconds."""

FALLBACKS = (
    "DejaVuSans-Bold",
    "Arial Bold",
    "arialbd",
    "NotoSansCJK-Bold",
    "DroidSansFallbackFull",
    "Arial Unicode",
    "msyhbd",
)
"""Font files common on Linux, macOS and Windows."""
EMOJI = ("NotoColorEmoji", "Apple Color Emoji", "seguiemj")
STRIKES = (109, 160)
"""The sizes in px that bitmap emoji fonts come in."""

Font = ImageFont.FreeTypeFont


def picture(request: Lettering | Photo) -> Picture:
    """Make the picture that a request describes, or raise a ValueError that names the cause."""
    image = _lettering(request) if isinstance(request, Lettering) else _photo(request)
    return np.array(image, np.uint8)


def _lettering(request: Lettering) -> Image.Image:
    lines = request.text.replace("\t", " ").split("\n")
    font = _font_for(request)
    widest = max(font.getlength(line) for line in lines) / font.size
    size = min(request.size, request.width / max(widest, 1e-9))
    if font.size not in STRIKES:
        font = font.font_variant(size=max(size, 8))

    drops = [(row - (len(lines) - 1) / 2) * font.size for row in range(len(lines))]
    boxes = np.array([font.getbbox(line, anchor="mm") for line in lines], float)  # l, t, r, b
    across = math.ceil(np.abs(boxes[:, 0::2]).max()) + 2
    down = math.ceil(np.abs(boxes[:, 1::2] + np.array(drops)[:, None]).max()) + 2
    ink = Color(request.color).rgba
    image = Image.new("RGBA", (2 * across, 2 * down), (*ink[:3], 0))
    pen = ImageDraw.Draw(image)
    for line, drop in zip(lines, drops, strict=True):
        pen.text((across, down + drop), line, ink, font, "mm", embedded_color=font.size in STRIKES)
    return _scaled(image, size / font.size)


def _font_for(request: Lettering) -> Font:
    """The first font that has the most of the text's characters."""
    families = [name.strip(" '\"") for name in request.font.split(",")]
    bold = [f"{name.replace(' ', '')}-Bold" for name in families if request.weight >= 600]
    pictorial = all(ord(letter) > 0x2000 or letter.isspace() for letter in request.text)
    names = [*bold, *families, *(EMOJI if pictorial else ()), *FALLBACKS]
    fonts = [font for font in (*map(_open_font, names), ImageFont.load_default(64)) if font]
    letters = {letter for letter in request.text if not letter.isspace()}

    def missing(font: Font | ImageFont.ImageFont) -> int:
        tofu = bytes(font.getmask("\U0010ffff"))
        return sum(bytes(font.getmask(letter)) == tofu for letter in letters)

    best = min(fonts, key=missing)
    if not isinstance(best, Font):
        raise ValueError("setting text needs a build of Pillow with FreeType")
    return best


@functools.lru_cache(maxsize=64)
def _open_font(name: str) -> Font | None:
    for size in (64, *STRIKES) if name in EMOJI else (64,):
        try:
            return ImageFont.truetype(name, size)
        except OSError:
            continue
    return None


def _photo(request: Photo) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(_read(request.source.strip())))
        if image.width * image.height > MOST_FILE_PIXELS:
            raise Image.DecompressionBombError
        upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        cause = f"it is larger than the limit of {MOST_FILE_PIXELS // 10**6} megapixels"
    except UnidentifiedImageError:
        cause = "it could not be decoded as PNG, JPEG or WebP (SVG needs a browser)"
    except (OSError, ValueError) as error:
        cause = str(error)
    else:
        return _scaled(upright, min(request.width / upright.width, request.height / upright.height))
    raise ValueError(f"could not use the image {reprlib.repr(request.source)}: {cause}")


def _read(source: str) -> bytes:
    """The bytes at a URL or a file's path."""
    remote = source.lower().startswith(("http:", "https:", "data:"))
    with urlopen(source, timeout=IMAGE_WAIT) if remote else Path(source).open("rb") as file:
        data: bytes = file.read(MOST_FILE_BYTES + 1)
    if len(data) > MOST_FILE_BYTES:
        raise ValueError(f"it is larger than the limit of {MOST_FILE_BYTES // 10**6} MB")
    return data


def _scaled(image: Image.Image, scale: float) -> Image.Image:
    width, height = (max(1, round(side * scale)) for side in image.size)
    return image.resize((width, height), Image.Resampling.BILINEAR)
