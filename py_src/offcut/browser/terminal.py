"""Makes a worker behave as a beginner's terminal does: print, input, sleep and tasks."""

from __future__ import annotations

import asyncio
import builtins
import functools
import io
import sys
import time
import traceback
from collections.abc import Awaitable, Coroutine
from typing import Any, TypeVar

from pyodide.webloop import PyodideTask

from offcut import host
from offcut.browser import jobs, limits
from offcut.browser.session import author, calling, owner
from offcut.mistakes import package_of

T = TypeVar("T")


class Stream(io.TextIOBase):
    """Sends text to the console of the stage whose code printed it."""

    encoding = "utf-8"

    def __init__(self, name: str, otherwise: Any) -> None:
        self._name, self._otherwise = name, otherwise

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if caller := calling():
            caller[0].write(self._name, text)
        else:
            self._otherwise.write(text)
        return len(text)

    def close(self) -> None:
        """Stays open, though `exit()` and `with` close their streams."""


def sleep(seconds: float) -> None:
    """Wait for some seconds while the scene moves on."""
    if not seconds >= 0:
        raise ValueError("sleep length must be non-negative")
    job = _blockable("time.sleep()", f"await asyncio.sleep({seconds:g})")
    job.wait(jobs.pause(seconds))


def read_line(prompt: object = "", /) -> str:
    """Ask a question in the console, and return the line that is typed."""
    job = _blockable("input()", f"await ask({str(prompt)!r})")
    return job.wait(ask(prompt))


def run(main: Coroutine[Any, Any, T], **_: object) -> T:
    """Run a coroutine to its end while the scene moves on."""
    try:
        job = _blockable("asyncio.run()", f"await {getattr(main, '__name__', 'main')}()")
    except RuntimeError:
        main.close()
        raise
    return job.wait(main)


def ask(prompt: object = "", /) -> Awaitable[str]:
    """`input` for every browser: name = await ask("Your name? ")"""
    caller = calling()
    if caller is None or not caller[0].attended:
        raise RuntimeError("there is nowhere to type an answer: open this widget's console first")
    session = caller[0]
    session.deliver()

    async def answer() -> str:
        line = await session.mount.ask("input", {"question": str(prompt)})
        if line is None:
            raise EOFError("the question was not answered")
        return str(line)

    return answer()


@functools.cache
def install() -> None:
    sys.stdout, sys.stderr = Stream("out", sys.stdout), Stream("err", sys.stderr)
    for module, name, ours in (
        (time, "sleep", sleep),
        (builtins, "input", read_line),
        (asyncio, "run", run),
    ):
        setattr(module, name, ours)
    host.author = author
    loop = asyncio.get_event_loop()
    loop.set_task_factory(_make_task)
    loop.set_exception_handler(_report)


def _blockable(call: str, instead: str) -> jobs.Job:
    if job := jobs.can_block():
        return job
    if isinstance(limits.innermost(), jobs.Job):
        raise RuntimeError(f"{call} would freeze the scene in this browser. Write: {instead}")
    raise RuntimeError(
        f"{call} cannot wait inside a frame, a force or a callback. Go by stage.time, or write "
        f"`{instead}` in an `async def` and start that with asyncio.create_task()"
    )


def _make_task(loop: Any, work: Any, **options: Any) -> Any:
    """Tasks that a user's code starts are jobs too. Offcut's own are not, whoever set them off."""
    caller = calling()
    frame = getattr(work, "cr_frame", None)
    if caller is None or frame is None or package_of(frame) == "offcut":
        return PyodideTask(work, loop=loop, **options)
    session = caller[0]
    job = jobs.Job(work, author(), breathes=session.attended)

    async def run_job() -> Any:
        try:
            return await job
        except (KeyboardInterrupt, SystemExit) as error:  # these would take the worker with them
            if isinstance(error, jobs.Timeout):
                session.stage.report(error, f"task {work.__name__!r}")
            raise asyncio.CancelledError from None

    task = PyodideTask(run_job(), loop=loop, **options)
    session.adopt(job, task)
    return task


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Show the error of a task that nobody awaits on the stage that it came from."""
    error = context.get("exception")
    steps = traceback.walk_tb(getattr(error, "__traceback__", None))
    caller = owner(frame for frame, _ in steps)
    if error is None or caller is None:
        loop.default_exception_handler(context)
    else:
        caller[0].stage.report(error, "a task")
