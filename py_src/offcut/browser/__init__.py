"""The only part of Offcut that imports js and pyodide."""

from typing import Any


def __getattr__(name: str) -> Any:
    """`attach` and `detach`, imported on demand because the worker has no use for them."""
    if name not in ("attach", "detach"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from offcut.browser import stock

    return getattr(stock, name)
