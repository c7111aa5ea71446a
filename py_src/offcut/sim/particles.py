"""Particles as columns: one array a quantity, oldest particle first."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from offcut.params import suggestion

S = TypeVar("S", np.float32, np.int32, np.uint32)

MOST = 250_000
"""The highest `limit` that a scene accepts."""


class Column(Generic[S]):
    """Declares a column. Reading gives the live particles' values; assigning fills them."""

    def __init__(self, dtype: type[S]) -> None:
        self.dtype: type[S] = dtype

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, particles: None, owner: type) -> Self: ...
    @overload
    def __get__(self, particles: Particles, owner: type) -> NDArray[S]: ...
    def __get__(self, particles: Particles | None, owner: type) -> Self | NDArray[S]:
        return self if particles is None else particles.column(self.name)

    def __set__(self, particles: Particles, values: ArrayLike) -> None:
        live = particles.column(self.name)
        if values is not live:  # `+=` has already written in place
            live[...] = values


class Particles:
    """Positions in px and velocities in px/s. A subclass declares more columns.

    Storage doubles as needed and is then reused, so a quiet scene stays small and a busy one
    allocates nothing. Fetch a column afresh each frame: births and deaths replace the views.
    """

    x = Column(np.float32)
    y = Column(np.float32)
    vx = Column(np.float32)
    vy = Column(np.float32)

    columns: ClassVar[dict[str, Column[Any]]] = {"x": x, "y": y, "vx": vx, "vy": vy}
    room: tuple[float, float] = (0.0, 0.0)
    """The stage's width and height in px, for forces to read."""

    def __init_subclass__(cls) -> None:
        own = {name: item for name, item in vars(cls).items() if isinstance(item, Column)}
        cls.columns = cls.columns | own

    def __init__(self) -> None:
        self._journal: dict[str, NDArray[Any]] | None = None
        self._store = {name: np.zeros(0, column.dtype) for name, column in self.columns.items()}
        self._show(0, 0)

    def __len__(self) -> int:
        return self._stop - self._start

    def __repr__(self) -> str:
        return f"<{len(self):,} particles with columns {', '.join(self.columns)}>"

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_") and not hasattr(type(self), name):
            hint = suggestion(name, self.columns)
            raise AttributeError(f"particles have no column {name!r}. {hint}")
        super().__setattr__(name, value)

    def column(self, name: str) -> NDArray[Any]:
        """The live values of one column."""
        live = self._live[name]
        if self._journal is not None and name not in self._journal:
            self._journal[name] = live.copy()
        return live

    def add(self, count: int, *, limit: int = MOST, **values: ArrayLike) -> None:
        """Append particles. Columns not given start at zero; past `limit` the oldest go."""
        for name in values.keys() - self.columns.keys():
            raise TypeError(f"particles have no column {name!r}. {suggestion(name, self.columns)}")
        if not 0 <= count <= MOST:
            raise ValueError(f"count must be between 0 and {MOST}, got {count}")
        kept = min(count, limit)
        if kept < count:
            values = {name: np.broadcast_to(v, count)[count - kept :] for name, v in values.items()}
        self._reserve(len(self) + kept)
        rows = slice(self._stop, self._stop + kept)
        for name, store in self._store.items():
            store[rows] = values.get(name, 0)
        # Only now do they count, so a column of the wrong length has cost no particle.
        self._show(max(self._start, rows.stop - limit), rows.stop)

    def keep(self, wanted: NDArray[np.bool_]) -> None:
        """Remove the particles that a mask leaves out. The rest keep their order."""
        if wanted.all():
            return
        count = int(np.count_nonzero(wanted))
        for name, store in self._store.items():
            store[:count] = self._live[name][wanted]  # a mask copies whole runs; take() would not
        self._show(0, count)

    def trim(self, limit: int) -> None:
        """Remove the oldest particles until at most `limit` are left."""
        if len(self) > limit:
            self._show(self._stop - limit, self._stop)

    def clear(self) -> None:
        self._show(0, 0)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Undo what a block wrote if it raises or leaves a value that is not finite.

        Only the columns that the block reads are copied and checked.
        """
        journal: dict[str, NDArray[Any]] = {}
        self._journal, views = journal, self._live
        try:
            with np.errstate(all="ignore"):
                yield
            for name in journal:
                if not np.isfinite(self._live[name]).all():
                    raise ValueError(f"it wrote NaN or infinity to {name}")
        except BaseException:
            if self._live is views:
                for name, before in journal.items():
                    self._live[name][...] = before
            else:  # it also added or removed particles, so the copies no longer line up
                self.keep(np.logical_and.reduce([np.isfinite(c) for c in self._live.values()]))
            raise
        finally:
            self._journal = None

    def _reserve(self, count: int) -> None:
        """Make room for `count` live particles, moving them to the front if need be."""
        capacity = len(self._store["x"])
        if self._start + count <= capacity:
            return
        alive = len(self)
        # The slack lets a full scene drop its oldest for many frames before anything moves.
        wanted = count + count // 8
        for name, live in self._live.items():
            if wanted > capacity:
                self._store[name] = np.zeros(max(wanted, min(2 * capacity, MOST)), live.dtype)
            self._store[name][:alive] = live
        self._show(0, alive)

    def _show(self, start: int, stop: int) -> None:
        self._start, self._stop = start, stop
        self._live = {name: store[start:stop] for name, store in self._store.items()}
