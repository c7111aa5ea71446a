"""Many canvas calls for the price of one.

Crossing from Python costs more than most canvas calls do. So the calls are kept in a JavaScript
array, and a frame only refills their numbers and lists those to make. The loops are JavaScript's
own array methods, as a page's policy may forbid compiling anything else.
"""

from __future__ import annotations

import functools
import json
from collections.abc import Sequence
from typing import Any

import js
import numpy as np
from numpy.typing import NDArray
from pyodide.ffi import to_js

from offcut.paint.ragged import Ints

Call = Any
"""The arguments to Reflect.apply."""


def call(context: Any, name: str, *arguments: object) -> Call:
    """`name` is a method's, or a property's followed by "="."""
    return js.Array.of(_function(context, name), context, js.Array.of(*arguments))


class Replay:
    """Calls on a context, each known by a number."""

    def __init__(self, context: Any) -> None:
        self.context = context
        self._calls = js.Array.new()
        self._find = js.Array.prototype.at.bind(self._calls)
        self._list = getattr(js.Array, "from")

    def keep(self, calls: Sequence[Call]) -> Ints:
        """Returns the calls' numbers."""
        return self._keep(js.Array.of(*calls))

    def keep_each(self, name: str, arguments: Sequence[Sequence[object]]) -> Ints:
        """Keep a call for each list of strings and numbers."""
        return self.keep_views(name, js.JSON.parse(json.dumps(arguments)))

    def keep_views(self, name: str, arguments: Any) -> Ints:
        """Keep a call for each item of a JavaScript array, which it reads whenever it is made."""
        pair = js.Array.of.bind(js.Array, _function(self.context, name), self.context)
        return self._keep(arguments.map(pair))

    def replace(self, number: int, other: Call) -> None:
        self._calls[number] = other

    def run(self, numbers: Ints) -> None:
        """Make these calls, in this order."""
        self._list(to_js(numbers.ravel()), self._find).forEach(_invoke())

    def _keep(self, calls: Any) -> Ints:
        end = js.Array.prototype.push.apply(self._calls, calls)
        return np.arange(end - len(calls), end, dtype=np.int32)


class Slots:
    """The same few calls for each of up to `capacity` rows of numbers, which can be rewritten.

    Each step is a name, and how many of a row's numbers it takes.
    """

    def __init__(self, replay: Replay, steps: Sequence[tuple[str, int]], capacity: int) -> None:
        width = sum(count for _, count in steps)
        buffer = js.Float32Array.new(capacity * width)
        self._write = buffer.set
        view = js.Function.prototype.apply.bind(js.Float32Array.prototype.subarray, buffer)
        starts, columns = np.arange(capacity) * width, []
        for name, count in steps:
            spans = json.dumps(np.stack([starts, starts + count], axis=1).tolist())
            columns.append(replay.keep_views(name, js.JSON.parse(spans).map(view)))
            starts += count
        self.calls = np.stack(columns, axis=1)
        """(capacity, steps)"""

    def fill(self, columns: Sequence[NDArray[Any]]) -> Ints:
        """Returns the rows' calls. Each column is one argument, with an entry for each row."""
        self._write(to_js(np.array(columns, np.float32).T.ravel()))
        return self.calls[: len(columns[0])]


@functools.cache
def _invoke() -> Any:
    return js.Function.prototype.apply.bind(js.Reflect.apply, None)


def _function(context: Any, name: str) -> Any:
    if not name.endswith("="):
        return getattr(context, name)
    return js.Object.getOwnPropertyDescriptor(js.Object.getPrototypeOf(context), name[:-1]).set
