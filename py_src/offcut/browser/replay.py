"""Many canvas calls for the price of one.

Crossing from Python costs more than most canvas calls do. So the calls are kept in a JavaScript
array, each with a view of one buffer for its arguments, and a frame only refills that buffer.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import js
import numpy as np
from numpy.typing import NDArray


class Replay:
    """The same few calls on a context, for each of up to `capacity` rows of numbers.

    Each step is a method's name, or a property's followed by "=", and how many numbers it takes.
    """

    def __init__(self, context: Any, steps: Sequence[tuple[str, int]], capacity: int) -> None:
        self._context = context
        self._steps = [(_function(context, name), count) for name, count in steps]
        self._numbers = np.zeros((capacity, sum(count for _, count in steps)))
        self._buffer = js.Float64Array.new(self._numbers.size)
        self._calls = js.Array.new()  # of the arguments to Reflect.apply
        self._rows = 0
        self._invoke = js.Function.prototype.apply.bind(js.Reflect.apply, None)

    def replace(self, row: int, step: int, function: Any) -> None:
        """Call another function at one step of one row, from now on."""
        self._reach(row + 1)
        self._calls[row * len(self._steps) + step][0] = function

    def run(self, columns: Sequence[NDArray[Any]]) -> None:
        """Make the calls. Each column is one argument, with an entry for each row."""
        rows = len(columns[0])
        self._reach(rows)
        self._numbers[:rows] = np.array(columns).T
        self._buffer.assign(self._numbers.reshape(-1))
        self._calls.slice(0, rows * len(self._steps)).forEach(self._invoke)

    def _reach(self, rows: int) -> None:
        at = self._rows * self._numbers.shape[1]
        for _ in range(self._rows, rows):
            for function, count in self._steps:
                arguments = self._buffer.subarray(at, at + count)
                self._calls.push(js.Array.of(function, self._context, arguments))
                at += count
            self._rows += 1


def _function(context: Any, name: str) -> Any:
    if not name.endswith("="):
        return getattr(context, name)
    return js.Object.getOwnPropertyDescriptor(js.Object.getPrototypeOf(context), name[:-1]).set
