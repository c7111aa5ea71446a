"""A scene with its clock, randomness and input."""

from __future__ import annotations

import math
import reprlib
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

from offcut.art.soundboard import Soundboard
from offcut.chance import Chance
from offcut.events import Event, Pointer
from offcut.frame import Frame, Layer
from offcut.host import Host, Overrun, drawing, layer_made
from offcut.kinds import Integer, Number
from offcut.mistakes import explain
from offcut.params import Params
from offcut.scene import Blank, Callbacks, ParticleScene, Scene, is_built_in
from offcut.sound import Node, Sound

S = TypeVar("S", bound=Scene)
F = TypeVar("F", bound=Callable[..., object])

LONGEST_FRAME = 0.05
"""Seconds. A longer gap, such as a hidden tab's, is skipped and leaves no backlog."""
CALLBACK_LIMIT = 2.0
"""Seconds that one call of a user's function may take."""
SLOW_CALL, MOST_SLOW_CALLS = 0.5, 3
"""A function that takes more than these seconds this many times running is too slow to keep."""
_SECONDS = Number(0, 0, 86_400, unit="s").named("seconds")


class Setting(Params):
    """The arguments of a stage, which are checked like parameters."""

    width = Number(0, 0, 100_000, unit="px")
    height = Number(0, 0, 100_000, unit="px")
    ratio = Number(1, 0.01, 2)
    seed = Integer(0, 0, 2**53)


class Stage:
    """Where a scene plays. The same seed and the same calls give the same picture.

    >>> from offcut import Confetti
    >>> stage = Stage(800, 600, seed=1)
    >>> party = stage.show(Confetti())
    >>> _ = party.burst(count=50)
    >>> stage.advance(0.5)
    >>> len(party.particles)
    50
    """

    def __init__(
        self, width: float = 800, height: float = 600, *, seed: int = 0, host: Host | None = None
    ) -> None:
        setting = Setting(width=width, height=height, seed=seed)
        self.width, self.height, self.ratio = setting.width, setting.height, setting.ratio
        self.host = host or Host()
        self.time = 0.0
        """Seconds of motion so far."""
        self.pointers: dict[int, Pointer] = {}
        """The latest event of each pointer that is on the stage."""
        self.events: deque[Event] = deque(maxlen=256)
        """What has happened, oldest first. The browser empties it after each frame."""
        self.revision = 0
        """Counts changes of scene, seed and parameters."""
        self.frame_callbacks: Callbacks[Callable[[float], object]]
        self.frame_callbacks = Callbacks("frame callback", self.wake)
        self.pointer_callbacks: Callbacks[Callable[[Pointer], object]]
        self.pointer_callbacks = Callbacks("pointer callback", self.wake)
        self.on_show: list[Callable[[Scene], object]] = []
        """Told of each scene that takes the stage."""
        self.sounds = Soundboard(setting.seed)
        self.chance = Chance(setting.seed)
        self._seed, self._calm, self._broken = setting.seed, False, False
        self._slow_calls: dict[tuple[str, str], int] = {}
        """By culprit and function, since a scene's quick `status` does not excuse its `draw`."""
        self._scene: Scene = Blank()
        self._scene.enter(self)

    def __repr__(self) -> str:
        scene = type(self.scene).__name__
        return f"<Stage {self.width:g}x{self.height:g} px, seed {self.seed}, showing {scene}>"

    def __setattr__(self, name: str, value: object) -> None:
        own = vars(self)
        if name in own and name in ("width", "height", "ratio"):
            raise AttributeError(
                f"stage.{name} follows the widget, so change its CSS. "
                "Outside a page, call stage.resize()."
            )
        if "_scene" in own and name in self._scene.declared and not hasattr(self, name):
            raise AttributeError(f"{name} belongs to the scene: write scene.{name} = ...")
        super().__setattr__(name, value)

    @property
    def scene(self) -> Scene:
        return self._scene

    @property
    def seed(self) -> int:
        """Setting it starts the stage's randomness again."""
        return self._seed

    @seed.setter
    def seed(self, seed: int) -> None:
        self._seed = Setting.seed.convert(seed)
        self.chance.seed(self._seed)
        self.revision += 1

    @property
    def calm(self) -> bool:
        """Whether the visitor prefers reduced motion."""
        return self._calm

    @calm.setter
    def calm(self, calm: bool) -> None:
        if calm != self._calm:
            self._calm = calm
            self._tell(self.scene.calmed)
            self.wake()

    @property
    def awake(self) -> bool:
        """Whether time passing would change anything."""
        return bool(self.frame_callbacks) or (not self._broken and self.scene.awake)

    def show(self, scene: S) -> S:
        """Replace the scene, and return the new one."""
        if not isinstance(scene, Scene):
            raise TypeError(f"show() needs a scene such as Confetti(), got {reprlib.repr(scene)}")
        if scene.shown and scene.stage is not self:
            raise ValueError(f"this {type(scene).__name__} is already on another stage")
        if scene is not self.scene:
            scene.enter(self)  # if it raises, the old scene stays
            self._tell(self.scene.stop)
            self.scene.leave()
            self._scene = scene
            for listener in self.on_show:
                listener(scene)
        self._broken = False
        self.revision += 1
        self.wake()
        return scene

    def advance(self, seconds: float) -> None:
        """Let time pass: as one frame up to 50 ms, and otherwise at about 60 frames a second."""
        seconds = _SECONDS.convert(seconds)
        frames = 1 if seconds <= LONGEST_FRAME else math.ceil(seconds * 60 - 1e-6)
        for _ in range(frames):
            self.tick(seconds / frames)

    def tick(self, elapsed: float) -> None:
        """Play one frame, `elapsed` seconds after the last."""
        dt = min(elapsed, LONGEST_FRAME)
        if not dt > 0:  # NaN too
            return
        self.time += dt
        self.frame_callbacks.run(self, lambda callback: callback(dt))
        if isinstance(self.scene, ParticleScene):
            self.scene.apply_forces(dt)
        self._tell(self.scene.step, dt)

    def draw(self) -> Frame:
        """What the stage looks like now."""
        layers: list[Layer] = []

        def collect() -> None:
            layer_made.set(False)
            given: object = self.scene.draw()
            if given is None and layer_made.get():
                raise TypeError(
                    "draw() made a layer but gave none. Put `yield` before each, "
                    "as in `yield draw.circle(...)`"
                )
            several = given or ()
            for layer in several if isinstance(several, Iterable) else [several]:
                if not isinstance(layer, Layer):
                    raise TypeError(f"draw() must give layers, got {reprlib.repr(layer)}")
                layers.append(layer)

        token = drawing.set(self.host)
        try:
            self._tell(collect)
        finally:
            drawing.reset(token)
        return Frame(self.width, self.height, layers)

    def status(self) -> dict[str, object]:
        """The scene's data for the DOM around the canvas."""
        status: dict[str, object] = {}
        self._tell(lambda: status.update(self.scene.status()))
        return status

    def close(self) -> None:
        """Stop the scene and every callback."""
        self.frame_callbacks.clear()
        self.pointer_callbacks.clear()
        self.show(Blank())

    def resize(self, width: float, height: float, ratio: float = 1) -> None:
        """Change size in CSS pixels, and device pixels to each, without starting again."""
        new = Setting(width=width, height=height, ratio=min(ratio, Setting.ratio.high))
        if (new.width, new.height, new.ratio) != (self.width, self.height, self.ratio):
            old_width, old_height = self.width, self.height
            vars(self).update(width=new.width, height=new.height, ratio=new.ratio)
            self._tell(self.scene.resized, old_width, old_height)
            self.wake()

    def pointer(self, event: Pointer) -> None:
        """Pass on input from a mouse, pen or finger."""
        if not math.isfinite(event.x + event.y + event.time):
            return
        if event.phase in ("leave", "cancel"):
            self.pointers.pop(event.id, None)
        else:
            self.pointers[event.id] = event
        self._tell(self.scene.pointer, event)
        self.pointer_callbacks.run(self, lambda callback: callback(event))
        if self.awake or self.pointer_callbacks:
            self.wake()

    def on_frame(self, callback: F) -> F:
        """Call `callback(dt)` every frame. It replaces an earlier one of the same name."""
        self.frame_callbacks[getattr(callback, "__name__", "callback")] = callback
        return callback

    def on_pointer(self, callback: F) -> F:
        """Call `callback(event)` for each pointer event, replacing one of the same name."""
        self.pointer_callbacks[getattr(callback, "__name__", "callback")] = callback
        return callback

    def play(self, sound: str | Sound | Node, loudness: float = 1.0) -> None:
        """Play a sound, or one of `sounds` by name, if the visitor has turned sound on."""
        self.sounds.play(sound, loudness, self.scene.volume)
        self.wake()

    def record(self, file: str | None = None, **options: object) -> Awaitable[object]:
        """Film the stage; await the result. The options are in docs/sharing.md."""
        return self.host.record(file=file, **options)

    def wake(self) -> None:
        """Ask for a frame after changing something that the stage cannot see."""
        self.host.wake()

    def emit(self, name: str, /, **detail: object) -> None:
        """Tell the page that something happened. `detail` is JSON data."""
        self.events.append(Event(name, detail))
        self.wake()

    def report(self, error: BaseException, culprit: str = "") -> None:
        """Tell the page of an error that has no caller to raise it to."""
        summary, traceback = explain(error)
        message = f"{culprit} was switched off: {summary}" if culprit else summary
        self.emit("error", message=message, traceback=traceback)
        self.host.complain(message, traceback)

    def guard(self, culprit: str, function: Callable[..., object], *args: object) -> bool:
        """Call code that may be a user's. If it fails or overruns, report it and return False."""
        key, began = (culprit, getattr(function, "__name__", "")), self.host.clock()
        slow_calls = self._slow_calls.pop(key, 0) + 1
        try:
            with self.host.time_limit(CALLBACK_LIMIT):
                function(*args)
            if self.host.clock() - began > SLOW_CALL:
                if slow_calls >= MOST_SLOW_CALLS:
                    raise Overrun(f"it took more than {SLOW_CALL} s, {slow_calls} times running")
                self._slow_calls[key] = slow_calls
        except (Exception, Overrun, SystemExit) as error:
            self.report(error, culprit)
            return False
        return True

    def break_scene(self, error: BaseException) -> None:
        """Report the scene's failure, and leave it alone until it is shown again."""
        self._broken = True
        self.report(error, f"scene {type(self.scene).__name__}")

    def _tell(self, hook: Callable[..., object], *args: object) -> None:
        """Call one of the scene's methods. Only users' scenes are held to the time limit."""
        if self._broken:
            return
        scene = self.scene
        if is_built_in(type(scene)):
            hook(*args)
        elif not self.guard(f"scene {type(scene).__name__}", hook, *args) and scene is self.scene:
            self._broken = True  # not if it has shown another scene, which has done no wrong
