"""A document as a URL fragment: `#offcut-v1.<scene>.<base64url of zlib of its JSON>`.

The scene is repeated in the clear so that a page can scroll to it before Python has loaded.
For the same reason the widget that it was made on may follow, as `.<widget>`.
`binascii` stands in for `base64`, which is not in the browser's first download.
"""

from __future__ import annotations

import binascii
import json
import re
import zlib

from offcut.share.document import VERSION, Document, ShareError, check_version
from offcut.share.preset import encode, from_preset

PREFIX = "#offcut-v"
LONGEST = 32_000
"""Characters in a fragment. Every browser takes this many; chat and mail may take far fewer."""
LARGEST_UNPACKED = 1_000_000
"""Bytes of JSON."""

CUT_OFF = "it is cut off or damaged. Ask for the whole link again, or for a preset file"

# Whatever follows, such as a sentence's full stop or a closing bracket, is not part of the link.
_FRAGMENT = re.compile(r"(\d+)\.([a-z]+)\.([\w-]+)", re.ASCII)
_WIDGET = re.compile(r"[\w-]{1,64}", re.ASCII)
_WRAPPING = re.compile(r"\s|%0[9AD]|%20", re.IGNORECASE)


def to_link(document: Document, widget: str = "") -> str:
    """The fragment, with its `#`, to put after the address of the site."""
    content = encode(json.dumps(document.data(), separators=(",", ":"), ensure_ascii=False))
    packed = binascii.b2a_base64(zlib.compress(content, 9), newline=False).decode()
    payload = packed.rstrip("=").replace("+", "-").replace("/", "_")
    if payload[-1] in "-_":  # chat programs leave closing punctuation out of a link
        payload += "A"
    fragment = f"{PREFIX}{VERSION}.{document.scene}.{payload}"
    if widget:
        if not _WIDGET.fullmatch(widget):
            raise ShareError("a widget's name is up to 64 letters, digits, - and _")
        fragment += f".{widget}"
    if len(fragment) > LONGEST or len(content) > LARGEST_UNPACKED:
        raise ShareError(
            f"this is too large for a link, which holds {LONGEST:,} characters. "
            "Save a preset file instead"
        )
    return fragment


def from_link(link: str) -> Document:
    """Read a fragment, or a whole address that ends in one."""
    _, found, fragment = link.partition(PREFIX)
    if not found:
        raise ShareError(f"it is not an Offcut link: those have {PREFIX}{VERSION} in them")
    if len(PREFIX + fragment) > LONGEST:
        raise ShareError(
            f"it is too long: a link holds at most {LONGEST:,} characters, "
            f"and this one has {len(PREFIX + fragment):,}"
        )
    if version := re.match(r"\d+", fragment):
        check_version(version[0])
    match = _FRAGMENT.match(_WRAPPING.sub("", fragment))  # mail breaks long lines
    if not match:
        raise ShareError(CUT_OFF)
    document = from_preset(_unpack(match[3]))
    if document.scene != match[2]:
        raise ShareError(CUT_OFF)
    return document


def _unpack(payload: str) -> bytes:
    # Zero bits fill the last group. zlib knows where its stream ends, and checks its own sum.
    padded = payload.replace("-", "+").replace("_", "/") + "A" * (-len(payload) % 4)
    stream = zlib.decompressobj()
    try:
        content = stream.decompress(binascii.a2b_base64(padded), LARGEST_UNPACKED + 1)
    except zlib.error:
        raise ShareError(CUT_OFF) from None
    if len(content) > LARGEST_UNPACKED:
        raise ShareError(f"it is too large: a link unpacks to at most {LARGEST_UNPACKED:,} bytes")
    if not stream.eof:
        raise ShareError(CUT_OFF)
    return content
