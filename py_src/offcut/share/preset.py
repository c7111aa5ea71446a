"""A document as a JSON file."""

from __future__ import annotations

import json
import re
from collections import Counter

from offcut import nesting
from offcut.share.document import Document, ShareError

LARGEST = 30_000_000
"""Bytes; leaves room for the largest image that a word takes as a data: URL."""

# What editing by hand or copying from a chat leaves. Strings are matched only to be stepped over.
_STRING = f"({nesting.STRING})"
_REMARKS = re.compile(_STRING + r"|//[^\n]*+|/\*.*?(?:\*/|\Z)|```\w*+", re.DOTALL)
_LAST_COMMA = re.compile(_STRING + r"|,(?=\s*+[]}])", re.DOTALL)


def to_preset(document: Document) -> str:
    text = json.dumps(document.data(), indent=2, ensure_ascii=False) + "\n"
    content = encode(text)
    _check_size(content)
    return content.decode()


def from_preset(content: bytes | str) -> Document:
    """Read a preset file's bytes (UTF-8, -16 or -32, with or without a BOM) or its text."""
    content = encode(content) if isinstance(content, str) else content
    _check_size(content)
    if not content.strip():
        raise ShareError("the file is empty")
    try:
        text = content.decode(json.detect_encoding(content))
        text = _LAST_COMMA.sub(_blank, _REMARKS.sub(_blank, text))
        # Not strict, so that a script pasted in by hand may keep its line breaks and tabs.
        data = nesting.loads(text, strict=False, object_pairs_hook=_unique)
    except json.JSONDecodeError as error:
        if not error.doc[error.pos :].strip() or error.msg.startswith("Unterminated"):
            raise ShareError("it is cut off: the JSON ends too early") from None
        where = f"line {error.lineno}, column {error.colno}"
        raise ShareError(f"it is not valid JSON at {where}: {error.msg}") from None
    except UnicodeDecodeError:
        raise ShareError("it is not UTF-8 text: save it again with the encoding UTF-8") from None
    except ValueError as error:
        raise ShareError(str(error)) from None
    return Document.read(data)


def encode(json_text: str) -> bytes:
    """UTF-8, in which half an emoji (JavaScript can cut one) becomes a JSON escape."""
    return json_text.encode(errors="backslashreplace")


def _blank(match: re.Match[str]) -> str:
    """Spaces in a match's place, so that an error's line and column stay true."""
    return match[1] or "\n".join(" " * len(line) for line in match[0].split("\n"))


def _check_size(content: bytes) -> None:
    if len(content) > LARGEST:
        raise ShareError(f"a preset holds at most {LARGEST:,} bytes, and this one has more")


def _unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
    for name, count in Counter(name for name, _ in pairs).most_common(1):
        if count > 1:
            raise ShareError(f"{name[:40]!r} is given {count} times; keep one")
    return dict(pairs)
