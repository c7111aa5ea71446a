"""A stage on a canvas: its frames, and the operations that the page can ask of it."""

from __future__ import annotations

import asyncio
import functools
import importlib
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Protocol, TypeVar

from offcut import scenes
from offcut.browser import frames
from offcut.browser.page import PageHost
from offcut.browser.painter import Painter
from offcut.browser.plain import snake_case
from offcut.events import Pointer
from offcut.params import suggestion
from offcut.schema import describe_scene, describe_values
from offcut.stage import Stage

T = TypeVar("T")

FIRST_FRAME = 1 / 60
"""Seconds stepped by a frame that follows a sleep, and so has no interval of its own."""


class Channel(Protocol):
    """The way to one stage's page."""

    bridge: Any

    def send(self, topic: str, data: object) -> None: ...
    def ask(self, service: str, data: object, *transfer: object) -> Awaitable[Any]: ...


class Mount:
    def __init__(self, channel: Channel, canvas: Any) -> None:
        self.send, self.ask, self.bridge = channel.send, channel.ask, channel.bridge
        self.visible = self.paused = self.listening = False
        self.extras: dict[str, Any] = {}
        """What other modules keep for this stage."""
        self.cleanup = ExitStack()
        """What `close` undoes."""
        self.meter = frames.Meter()
        self.painter = Painter(canvas)
        self.on_paint: Callable[[], None] = lambda: None
        self._tasks: set[asyncio.Task[Any]] = set()
        self._dirty = self._moving = self._closed = self._lent = False
        self._surface = (0.0, 0.0, 1.0, False, False)
        self._last_frame: float | None = None
        self._flush_due = False
        self._told: dict[str, object] = {}
        self._described: type | None = None
        self._revision = 0  # the page hears nothing of the blank scene that a stage begins with
        self.host = PageHost(self)
        self.stage = Stage(0, 0, host=self.host)

    def operation(self, op: str) -> Callable[..., Any]:
        """The function behind a request; see "Messages" in docs/architecture.md."""
        module_name, _, name = op.rpartition(".")
        if not module_name:
            method: Callable[..., Any] = getattr(self, name)
            return method
        module = importlib.import_module(f"offcut.browser.{module_name}")
        if name not in module.__all__:
            raise ValueError(f"there is no operation {op!r}")
        return functools.partial(getattr(module, name), self)

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Start a task that ends, at the latest, with this stage."""
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    @contextmanager
    def held(self) -> Iterator[None]:
        """Lend the stage to a recording: no live frames, input or resizing until it is back."""
        self._lent = True
        try:
            yield
        finally:
            self._lent = False
            self.surface(*self._surface)
            self.wake()

    # Operations

    def open(self, scene: object, values: dict[str, object], paused: bool = False) -> None:
        """Show the first scene. A wrong name is reported, and the default scene shown."""
        self.paused = paused
        try:
            self.show(scene, values)
        except ValueError as error:
            self.stage.report(error)
            self.show(None, values)

    def show(self, scene: object, values: dict[str, object]) -> None:
        """Show a built-in scene with those of `values` that it has. Wrong ones are reported."""
        fresh = scenes.named(scene)()
        for name, value in values.items():
            try:
                if name == "seed":
                    self.stage.seed = value  # type: ignore[assignment]  # the setter checks it
                elif name in fresh.declared:
                    setattr(fresh, name, value)
            except (TypeError, ValueError) as error:
                self.stage.report(error)
        self.stage.show(fresh)

    def set(self, values: dict[str, Any]) -> None:
        """Set the scene's parameters, and the stage's seed."""
        seed = values.pop("seed", None)
        self.stage.scene.update(**values)
        if seed is not None:
            self.stage.seed = seed

    def reset(self, name: str) -> None:
        self.stage.scene.reset(name)

    def call(self, action: str, args: list[Any]) -> object:
        """Run an action. A last argument that is a dict holds its options."""
        scene = self.stage.scene
        if action not in scene.actions():
            hint = suggestion(action, scene.actions())
            raise AttributeError(f"{type(scene).__name__} has no action {action!r}. {hint}")
        options = args.pop() if args and isinstance(args[-1], dict) else {}
        options = {snake_case(name): value for name, value in options.items()}
        with self.host.time_limit(10):
            return getattr(scene, action)(*args, **options)

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self._schedule()

    def listen(self, on: bool) -> None:
        self.listening = on

    def surface(self, width: float, height: float, ratio: float, visible: bool, calm: bool) -> None:
        self._surface = width, height, ratio, visible, calm
        if self._lent:
            return
        self.visible = visible and width > 0 and height > 0
        self.stage.calm = calm
        if width > 0 and height > 0:  # a collapsed box keeps its scene as it was
            self.stage.resize(width, height, ratio)
        self._schedule()

    def pointer(self, **event: Any) -> None:
        # A stage that stands still takes no new input, but an earlier drag must still end.
        if not (self.paused or self._lent) or event["phase"] in ("cancel", "leave"):
            self.stage.pointer(Pointer(**event))
        elif event["phase"] == "up":
            event["phase"] = "cancel"
            self.stage.pointer(Pointer(**event))

    def stats(self) -> dict[str, float]:
        return {
            "frames": self.meter.frames,
            "alive": self.stage.scene.alive,
            "frameMs": self.meter.frame_ms,
            "heapBytes": self.bridge.heapBytes(),
        }

    def close(self) -> None:
        self._closed = True
        self.cleanup.close()
        for task in self._tasks:
            task.cancel()
        self.stage.close()
        self.extras.clear()
        self.painter.canvas.width = self.painter.canvas.height = 0

    # Frames

    def wake(self) -> None:
        self._dirty = True
        self._schedule()

    def flush(self) -> None:
        """Tell the page whatever has changed."""
        self._flush_due = False
        if self._closed:
            return
        stage = self.stage
        if stage.revision != self._revision:
            self._revision = stage.revision
            known = type(stage.scene) is self._described
            self._described = type(stage.scene)
            declared = {} if known else describe_scene(stage.scene)
            self.send("state", declared | describe_values(stage.scene))
        self._tell("status", stage.status())
        if (sounds := stage.sounds.take()) and self.listening:
            self.send("sounds", sounds)
        while stage.events:
            self.send("event", stage.events.popleft())

    def _tell(self, topic: str, data: object) -> None:
        if self._told.get(topic) != data:
            self._told[topic] = data
            self.send(topic, data)

    @property
    def standing(self) -> bool:
        """Whether time stands still. A recording moves even a paused stage."""
        return self.paused and not self._lent

    @property
    def _playing(self) -> bool:
        return not self.paused and self.stage.awake

    @property
    def _wants_frame(self) -> bool:
        showing = self.visible and not self._lent and not self._closed
        return showing and (self._dirty or self._playing)

    def _schedule(self) -> None:
        if self._wants_frame:
            frames.request(self._frame)
        elif self._dirty and not self._flush_due and not self._closed:
            self._flush_due = True  # no frame is coming to carry the news
            asyncio.get_event_loop().call_soon(self.flush)

    def _frame(self, now: float) -> None:
        if not self._wants_frame:
            self._rest()
            return
        interval = None if self._last_frame is None else now - self._last_frame
        self._last_frame = now
        began, stage = time.perf_counter(), self.stage
        try:
            if self._playing:
                self._moving = True
                stage.tick(FIRST_FRAME if interval is None else interval)
            self.painter.paint(stage.draw(), stage.ratio, interval)
            self.on_paint()
        except Exception as error:  # one broken stage must not stop the others
            stage.break_scene(error)
        fps = self.meter.count(time.perf_counter() - began, interval)
        if fps is not None:
            self._tell("readout", {"fps": round(fps), "alive": stage.scene.alive})
        if self._moving and not stage.awake:
            self._moving = False
            stage.emit("settle")
        self._dirty = False
        self.flush()
        if self._wants_frame:
            frames.request(self._frame)
        else:
            self._rest()

    def _rest(self) -> None:
        self._last_frame = None
        if not self._closed:
            self._tell("readout", {"fps": 0, "alive": self.stage.scene.alive})
