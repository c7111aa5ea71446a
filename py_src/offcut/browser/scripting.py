"""Runs users' code against a stage."""

from __future__ import annotations

import inspect
from typing import TYPE_CHECKING, Any

import numpy as np
from pyodide.code import CodeRunner

import offcut
from offcut.browser.limits import time_limit

if TYPE_CHECKING:
    from offcut.browser.mount import Mount

__all__ = ["run"]


async def run(mount: Mount, source: str) -> object:
    """The element's `run()`: the value of the last expression."""
    names: dict[str, Any] = mount.extras.setdefault(
        "names", {name: getattr(offcut, name) for name in offcut.__all__} | {"__name__": "__main__"}
    )
    names.update(stage=mount.stage, scene=mount.stage.scene, np=np)
    code = CodeRunner(source, flags=0x2000).compile()
    with time_limit(10):
        result = code.run(names) if not code.code.co_flags & inspect.CO_COROUTINE else None
    if code.code.co_flags & inspect.CO_COROUTINE:
        result = await code.run_async(names)
    mount.wake()
    return result
