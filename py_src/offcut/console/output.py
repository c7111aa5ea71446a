"""Printed text on its way to the page, of which there can be any amount."""

from __future__ import annotations

from collections import deque
from itertools import groupby

MOST = 20_000
"""Characters kept between two deliveries."""


class Output:
    """Keeps the latest text of each stream in order, and counts what it had to drop."""

    def __init__(self) -> None:
        self._pieces: deque[tuple[str, str]] = deque()
        self._size = self._dropped = 0

    def __bool__(self) -> bool:
        return bool(self._pieces)

    def write(self, stream: str, text: str) -> None:
        if not text:
            return
        kept = text[-MOST:]
        self._pieces.append((stream, kept))
        self._size += len(kept)
        self._dropped += len(text) - len(kept)
        while self._size > MOST:
            oldest, piece = self._pieces.popleft()
            cut = min(len(piece), self._size - MOST)
            if cut < len(piece):
                self._pieces.appendleft((oldest, piece[cut:]))
            self._size -= cut
            self._dropped += cut

    def take(self) -> list[tuple[str, str]]:
        """Empty it, giving (stream, text) pairs. A gap is marked in the stream "note"."""
        runs = groupby(self._pieces, key=lambda piece: piece[0])
        taken = [(stream, "".join(text for _, text in run)) for stream, run in runs]
        if self._dropped:
            taken.insert(0, ("note", f"… {self._dropped:,} characters left out"))
        self._pieces.clear()
        self._size = self._dropped = 0
        return taken
