"""A user's code in flight: held to a time budget between waits, and ended by Stop."""

from __future__ import annotations

import asyncio
import sys
import time
from collections.abc import Awaitable, Coroutine, Generator
from types import CodeType, FrameType
from typing import Any, TypeVar

from pyodide.ffi import can_run_sync, run_sync

from offcut.browser import limits
from offcut.mistakes import is_users, package_of

T = TypeVar("T")

BUDGET = 10.0
"""Seconds that code may run without waiting."""
FIRST_BREATH = 0.25
"""Seconds. Quicker code runs in one piece, so no frame shows it half done."""
BREATH = 0.004
"""Seconds given to messages and frames at each later tick."""
MOST_REFUSALS = 50
"""How often stopped code may wait again, to tidy up, before it is abandoned."""

UNINTERRUPTIBLE = {"offcut", "asyncio", "importlib"}
"""Packages whose state other code must not see half changed."""

monitoring: Any = vars(sys)["monitoring"]  # newer than the oldest Python that the package supports
MONITOR = 4
"""One of the tool ids that Python leaves free."""


class Stopped(KeyboardInterrupt):
    """The user pressed Stop."""


class Timeout(KeyboardInterrupt):
    """A job used up its budget. Not an Overrun, for which a force it had called would be blamed."""


class Job(limits.Limit):
    """Await it to run a coroutine, with a fresh budget after each of its waits.

    One that `breathes` is also suspended briefly while it computes, where the browser can do
    that, so that the worker hears Stop and the scene keeps moving.
    """

    def __init__(self, work: Coroutine[Any, Any, Any], origin: str, *, breathes: bool) -> None:
        super().__init__(BUDGET)
        self.work, self.origin, self.breathes = work, origin, breathes
        self.task: asyncio.Task[Any] | None = None
        self.stopped = self._interrupted = False
        self._blocked_on: asyncio.Future[Any] | None = None

    def __await__(self) -> Generator[Any, None, Any]:
        error: BaseException | None = None
        refusals = 0
        while refusals < MOST_REFUSALS:
            try:
                with self:
                    awaited = self.work.send(None) if error is None else self.work.throw(error)
            except StopIteration as end:
                return end.value
            if self.stopped:
                refusals += 1
                self.stop()
            try:
                error = yield awaited
            except GeneratorExit:
                raise
            except BaseException as thrown:  # a cancellation, or the failure of what it awaited
                error = thrown
        raise Stopped

    def stop(self) -> None:
        self.stopped = True
        if self._blocked_on is not None:
            self._blocked_on.cancel()
        elif self.task is not None:
            self.task.cancel()

    def wait(self, awaitable: Awaitable[T]) -> T:
        """Block this job, and nothing else, until something is done. Needs `can_block`."""
        future: asyncio.Future[T] = asyncio.ensure_future(awaitable)
        self._blocked_on = future
        ended = asyncio.get_event_loop().create_future()
        future.add_done_callback(ended.set_result)
        try:
            if self.stopped:
                future.cancel()
            else:
                with self.lifted():
                    run_sync(ended)
        finally:
            self._blocked_on = None
        if self.stopped:
            raise Stopped
        return future.result()

    def check(self, frame: FrameType) -> None:
        if self.stopped or self.overdue:
            self._end(frame)
        elif self.breathes and time.monotonic() - self.began > FIRST_BREATH and can_block() is self:
            safe = _suspendable(frame)
            if safe and safe[0] is frame:
                began = self.began
                self.wait(pause(BREATH))
                self.began = began
            else:
                _check_at_next_turn(safe)

    def _end(self, frame: FrameType) -> None:
        own = [caller for caller in stack(frame) if is_users(caller)]
        if not own or frame.f_globals is globals():
            return  # it is already on its way out
        if self._interrupted:  # a loop with a bare `except` can be left only between its tries
            _check_at_next_turn(own)
        self._interrupted = True
        if self.stopped:
            raise Stopped
        raise Timeout(
            f"it ran for {self.seconds:g} s without a break. To keep something going, use "
            "@stage.on_frame, or put `await asyncio.sleep(0.1)` in the loop"
        )


def can_block() -> Job | None:
    """The running job, if the browser can suspend it here. A force or a callback is not one."""
    limit = limits.innermost()
    return limit if isinstance(limit, Job) and can_run_sync() else None


def pause(seconds: float) -> asyncio.Future[None]:
    loop = asyncio.get_event_loop()
    over: asyncio.Future[None] = loop.create_future()
    loop.call_later(seconds, lambda: None if over.done() else over.set_result(None))
    return over


def stack(frame: FrameType | None) -> Generator[FrameType]:
    """A frame and its callers."""
    while frame is not None:
        yield frame
        frame = frame.f_back


def _suspendable(frame: FrameType) -> list[FrameType]:
    """The frames, innermost first, that the user's code runs in without Offcut being among them."""
    found: list[FrameType] = []
    for caller in reversed(list(stack(frame))):
        if found and package_of(caller) in UNINTERRUPTIBLE:
            break
        if found or is_users(caller):
            found.insert(0, caller)
    return found


def _check_at_next_turn(frames: list[FrameType]) -> None:
    """Check the job when a loop in these frames next turns, which a tick may always miss."""
    for frame in frames:
        monitoring.set_local_events(MONITOR, frame.f_code, monitoring.events.JUMP)


def _turned(code: CodeType, *_: int) -> None:
    monitoring.set_local_events(MONITOR, code, 0)
    if isinstance(job := limits.innermost(), Job):
        job.check(sys._getframe(1))


monitoring.use_tool_id(MONITOR, "offcut")
monitoring.register_callback(MONITOR, monitoring.events.JUMP, _turned)
