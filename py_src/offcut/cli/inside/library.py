"""Ships as `_offcut_library`: stands in for the modules that the first load leaves out."""

import sys
import zlib
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any


class Deferred:
    """The finder of last resort. It waits for the library when one of its modules is imported."""

    def __init__(self, fetch_now: Callable[[str], Any], unpack: Callable[[bytes], None]) -> None:
        with open(__file__.removesuffix("pyc") + "txt") as listing:  # noqa: PTH123
            self.names = frozenset(listing.read().split())
        self.fetch_now = fetch_now
        self.unpack = unpack
        sys.meta_path.append(self)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        if name not in self.names:
            return None
        try:
            self.unpack(zlib.decompress(self.fetch_now(name).to_bytes(), wbits=31))
        except Exception as error:
            raise ImportError(f"{name} is in a download that failed: {error}", name=name) from None
        return PathFinder.find_spec(name, path)

    def arrived(self) -> None:
        self.names = frozenset()
        sys.path_importer_cache.clear()
