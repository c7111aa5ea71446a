"""Ships as `_offcut_library`: makes up for what the first load leaves out, until it arrives."""

import json
import sys
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

# NumPy imports its LAPACK at once, but only solving and factorising call it. It is a third of a MB.
LAPACK = "numpy.linalg._umath_linalg"
# These only give docstrings to what NumPy has in C.
C_DOCS = ("numpy._core._add_newdocs", "numpy._core._add_newdocs_scalars")


def unzstd(archive: Any) -> bytes:
    return bytes(import_module("compression.zstd").decompress(archive.to_bytes()))


class Deferred:
    """The finder of last resort. It waits for the library when one of its modules is imported."""

    def __init__(self, fetch_now: Callable[[str], Any], unpack: Callable[[bytes], None]) -> None:
        self.names = frozenset(Path(__file__).with_suffix(".txt").read_text().split())
        self.fetch_now = fetch_now
        self.unpack = unpack
        self.lapack = sys.modules[LAPACK] = ModuleType(LAPACK)
        vars(self.lapack)["__getattr__"] = self._from_lapack
        sys.modules.update({name: ModuleType(name) for name in C_DOCS})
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
        for module in C_DOCS:
            del sys.modules[module]
            import_module(module)
        for module, path, doc in json.loads(Path(__file__).with_suffix(".json").read_bytes()):
            with suppress(KeyError, AttributeError, TypeError):
                owner = import_module(module)
                for name in path:
                    owner = vars(owner)[name]
                getattr(owner, "__func__", owner).__doc__ = doc

    def _from_lapack(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules.get(LAPACK) is self.lapack:
            del sys.modules[LAPACK]
        return getattr(import_module(LAPACK), name)
