"""One stage's Python: its names, what it prints, and the code that it has running."""

from __future__ import annotations

import ast
import asyncio
import sys
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from types import FrameType
from typing import TYPE_CHECKING, Any

from pyodide.code import CodeRunner
from pyodide.console import Console

from offcut.browser import limits
from offcut.browser.jobs import Job, stack
from offcut.console.names import ready_names
from offcut.console.output import Output
from offcut.console.pasted import clean
from offcut.console.sources import is_of, remember
from offcut.scene import Callbacks, ParticleScene, Scene
from offcut.scenes import name_of

if TYPE_CHECKING:
    from offcut.browser.mount import Mount

DELIVERY = 0.08
"""Seconds between deliveries of printed text."""

_sessions: dict[int, Session] = {}
"""By the id of their names, which are the globals of all the code that they run."""


def owner(frames: Iterable[FrameType]) -> tuple[Session, str] | None:
    """The first session whose code is among some frames, and the name of that code's file."""
    for frame in frames:
        if session := _sessions.get(id(frame.f_globals)):
            return session, frame.f_code.co_filename
    return None


def calling() -> tuple[Session, str] | None:
    """The owner of the present call."""
    return owner(stack(sys._getframe(1)))


def author() -> str:
    """The file whose run, or else whose code, is behind the present call."""
    if isinstance(job := limits.innermost(), Job):
        return job.origin
    return caller[1] if (caller := calling()) else ""


class Session:
    def __init__(self, mount: Mount, extra_names: dict[str, object]) -> None:
        self.mount, self.stage = mount, mount.stage
        self._ready = ready_names() | extra_names | {"stage": self.stage}
        self.names: dict[str, Any] = dict(self._ready)
        self.console = Console(self.names)
        self.jobs: set[Job] = set()
        self.attended = False
        """Whether a console is showing the output. If not, it goes to the browser's."""
        self._output = Output()
        self._delivered, self._delivery_due = 0.0, False
        self._follow(self.stage.scene)
        self.stage.on_show.append(self._follow)
        _sessions[id(self.names)] = self
        mount.cleanup.callback(_sessions.pop, id(self.names))
        mount.cleanup.callback(self.stop)

    async def evaluate(self, source: str, filename: str) -> object:
        """The value of the last expression. Run it through `start`."""
        source = clean(source)
        scene = self.names.get("scene")
        if not isinstance(scene, Scene):  # one made to be shown by the next command may stay
            self.names["scene"] = self.stage.scene
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        code = CodeRunner(source, filename=filename, flags=flags, dont_inherit=True, dedent=False)
        if compiled := code.compile().code:
            remember(source, compiled)
        return await self.console.runcode(source, code)

    def start(
        self, work: Coroutine[Any, Any, Any], origin: str, *, breathes: bool
    ) -> Awaitable[Any]:
        """Run code as a job. The result raises whatever the code did, Stop and SystemExit too."""
        job = Job(work, origin, breathes=breathes)
        loop = asyncio.get_event_loop()
        outcome: asyncio.Future[Any] = asyncio.Future()

        async def run() -> None:
            # A task that raised KeyboardInterrupt or SystemExit would take the worker with it.
            try:
                settle, result = outcome.set_result, await job
            except BaseException as error:
                settle, result = outcome.set_exception, error
            self.deliver()
            if not outcome.done():
                settle(result)

        self.adopt(job, loop.create_task(run()), outcome.cancel)
        return outcome

    def adopt(self, job: Job, task: asyncio.Task[Any], then: Callable[[], object] = bool) -> None:
        """Count a task as running until it ends."""

        def ended(_: object) -> None:
            self.jobs.discard(job)
            if getattr(job.work, "cr_suspended", None) is False:
                job.work.close()  # it may have been cancelled before it began
            then()
            self.mount.wake()  # it may have changed what no parameter covers
            if self.attended and not self.jobs:
                self.mount.send("running", False)

        job.task = task
        self.jobs.add(job)
        # Pyodide's own method would take this for a callback that handles the task's error.
        asyncio.Task.add_done_callback(task, ended)
        if self.attended and len(self.jobs) == 1:
            self.mount.send("running", True)

    def oversee(self, work: Coroutine[Any, Any, Any], task: asyncio.Task[Any]) -> None:
        """Let Stop, Reset and the next Run end a task that Offcut began for a user's code."""
        self.adopt(Job(work, author(), breathes=False), task)

    def stop(self, kind: str | None = None) -> bool:
        """End the jobs of one kind of run, or all of them, and say if there were any."""
        jobs = [job for job in self.jobs if kind is None or is_of(kind, job.origin)]
        for job in jobs:
            job.stop()
        return bool(jobs)

    def retire(self, kind: str) -> None:
        """End all that runs of one kind set going, before the next."""
        self.stop(kind)
        stage, scene = self.stage, self.stage.scene
        groups: list[Callbacks[Any]] = [stage.frame_callbacks, stage.pointer_callbacks]
        for group in [*groups, scene.forces] if isinstance(scene, ParticleScene) else groups:
            for name, function in list(group.items()):
                defined = getattr(getattr(function, "__code__", None), "co_filename", "")
                if is_of(kind, defined) or is_of(kind, group.authors.get(name, "")):
                    del group[name]

    def reset(self, home: dict[str, Any] | None = None) -> None:
        """Go back to the scene that the page asked for. The user's own variables stay."""
        self.stop()
        self.stage.frame_callbacks.clear()
        self.stage.pointer_callbacks.clear()
        self.stage.sounds.clear()
        self.names.update(self._ready)
        self.mount.show(**(home or self.home))

    def write(self, stream: str, text: str) -> None:
        self._output.write(stream, text)
        if time.monotonic() - self._delivered > DELIVERY:
            # Silence lets the page's watchdog end a loop that prints and swallows every interrupt.
            limit = limits.innermost()
            if limit is None or not limit.overdue:
                self.deliver()
        if self._output and not self._delivery_due:
            self._delivery_due = True
            asyncio.get_event_loop().call_later(DELIVERY, self.deliver)

    def deliver(self) -> None:
        self._delivery_due = False
        if not self._output:
            return
        pieces = self._output.take()
        if self.attended:
            self.mount.send("output", pieces)
        else:
            # The browser's console takes a message a line, and is slow to.
            lines = "".join(text for _, text in pieces).splitlines(True)
            print("".join(lines[-100:]), end="", file=sys.__stdout__, flush=True)
        self._delivered = time.monotonic()

    def _follow(self, scene: Scene) -> None:
        self.names["scene"] = scene
        if calling() is None:
            self.home = {"scene": name_of(scene), "values": scene.dump(scene.overrides())}
            """What the page last showed. A restart loses this, so an open console keeps a copy."""
            if self.attended:
                self.mount.spawn(self._tell_home())

    async def _tell_home(self) -> None:
        with suppress(RuntimeError):  # the console has been removed
            await self.mount.ask("console.home", self.home)
