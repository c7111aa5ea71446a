"""The names that a user's code can use without importing them."""

from __future__ import annotations

import asyncio
import importlib
from typing import Any

import numpy as np

import offcut
import offcut.draw as draw
import offcut.forces as forces
from offcut.console.manual import Help


class Unimported:
    """Stands for a module that is slow to import, until something is asked of it."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> Any:
        return getattr(importlib.import_module(self._name), name)

    def __dir__(self) -> list[str]:
        return dir(importlib.import_module(self._name))

    def __repr__(self) -> str:
        return f"<module {self._name!r}>"


def ready_names() -> dict[str, object]:
    """All but `stage` and `scene`."""
    return {name: getattr(offcut, name) for name in offcut.__all__} | {
        "__name__": "__main__",
        "asyncio": asyncio,
        "draw": draw,
        "forces": forces,
        "help": Help(),
        "micropip": Unimported("micropip"),
        "np": np,
    }
