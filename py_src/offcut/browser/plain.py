"""Values as they cross between Python and the page."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from pyodide.ffi import JsProxy, jsnull, to_js

from offcut.nesting import DEEPEST
from offcut.params import Params


def to_page(value: object) -> Any:
    """A value as JavaScript data that `postMessage` can copy. Other objects give their repr."""
    return to_js(_plain(value, DEEPEST), create_pyproxies=False)


def from_page(value: object) -> Any:
    """JavaScript data as Python data. Null and undefined both become None.

    But below a message and its arguments, an option that is undefined was not given.
    """
    return _nones(value.to_py() if isinstance(value, JsProxy) else value, 0)


def snake_case(name: str) -> str:
    """Python's spelling of an option: `dotSize` and `dot-size` are both `dot_size`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|-", "_", name.strip()).lower()


def _nones(value: object, depth: int) -> object:
    if isinstance(value, dict):
        given = (pair for pair in value.items() if pair[1] is not None or depth < 2)
        return {key: _nones(item, depth + 1) for key, item in given}
    if isinstance(value, list):
        return [_nones(item, depth + 1) for item in value]
    return None if value is jsnull else value


def _plain(value: object, depth: int) -> object:
    if value is None:
        return jsnull
    if type(value) in (bool, int, float, str, bytes) or isinstance(value, JsProxy):
        return value
    if depth == 0:
        raise ValueError(f"the result contains itself, or is nested more than {DEEPEST} deep")
    if isinstance(value, Mapping):
        return {str(key): _plain(item, depth - 1) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [_plain(item, depth - 1) for item in value]
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        return value.tolist()
    return _plain(_simpler(value), depth - 1)


def _simpler(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Params):
        return value.dump(value.declared)
    if not isinstance(value, type):
        if hasattr(value, "plain"):
            return value.plain()
        if dataclasses.is_dataclass(value):
            return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return repr(value)
