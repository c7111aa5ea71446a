"""The text of what was run, for tracebacks to quote. It is kept as long as any of its code is."""

from __future__ import annotations

import itertools
import linecache
import weakref
from collections.abc import Iterator
from types import CodeType

_numbers = itertools.count(1)


def numbered(kind: str) -> str:
    """A file name for one run. Its functions may outlive it, so no other run has the name."""
    return f"<{kind} {next(_numbers)}>"


def is_of(kind: str, filename: str) -> bool:
    """Whether `numbered` gave a file name for this kind of run."""
    return filename.startswith(f"<{kind} ")


def remember(source: str, code: CodeType) -> None:
    filename, parts = code.co_filename, list(_parts(code))
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    left = len(parts)

    def release() -> None:
        nonlocal left
        left -= 1
        if not left:
            linecache.cache.pop(filename, None)

    for part in parts:
        weakref.finalize(part, release)


def _parts(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _parts(constant)
