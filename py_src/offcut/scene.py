"""The base of every scene, built in or written at the console."""

from __future__ import annotations

import functools
import inspect
import reprlib
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar, cast

from offcut import host
from offcut.events import Pointer
from offcut.frame import Layer
from offcut.kinds import Number
from offcut.params import Param, Params
from offcut.sim.particles import Particles

if TYPE_CHECKING:
    from offcut.stage import Stage

F = TypeVar("F", bound=Callable[..., Any])
Force = Callable[[Any, float], object]
"""Called as force(particles, dt) before each step; it changes the columns in place."""

HOOKS = (
    "setup",
    "start",
    "stop",
    "resized",
    "calmed",
    "retune",
    "pointer",
    "step",
    "draw",
    "status",
)
"""The methods that are called for a scene."""


def action(method: F) -> F:
    """Mark a scene's method as something to do: a method of the element, and a button."""

    @functools.wraps(method)
    def act(scene: Scene, *args: object, **options: object) -> object:
        result = method(scene, *args, **options)
        scene.stage.wake()
        return result

    vars(act)["is_action"] = True
    return cast("F", act)


def _require_plain(function: object, role: str, *, may_yield: bool = False) -> None:
    """Refuse a function whose body would not run when it is called."""
    for each in function, type(function).__call__:
        if inspect.iscoroutinefunction(each) or inspect.isasyncgenfunction(each):
            raise TypeError(
                f"{role} cannot be `async def`, as nothing awaits it. Write a plain `def`, "
                "which can start what must wait with asyncio.create_task(...)"
            )
        if inspect.isgeneratorfunction(each) and not may_yield:
            raise TypeError(f"{role} cannot use `yield`. Only a scene's draw() gives layers")


def is_built_in(kind: type) -> bool:
    return kind.__module__.startswith("offcut.")


def _hidden_by(kind: type, name: str) -> type | None:
    """The class of Offcut's own that has a member of this name, other than a parameter."""
    for base in filter(is_built_in, kind.__mro__):
        if name in vars(base) or name in inspect.get_annotations(base):
            return None if isinstance(vars(base).get(name), Param) else base
    return None


class Scene(Params):
    """Something that moves on a stage. It returns data to draw and never holds a canvas.

    Declare parameters as class attributes, create state in `start`, move it in `step` and
    return layers from `draw`.
    """

    volume = Number(0.8, 0, 1, "How loud the scene is, once the visitor has turned sound on.")

    featured: ClassVar[tuple[str, ...]] = ()
    """The parameters and actions that `controls` shows first; all of them if empty."""

    _stage: Stage | None = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name in cls.declared:
            if owner := _hidden_by(cls, name):
                raise TypeError(
                    f"{cls.__name__} cannot have a parameter called {name!r}, which would hide "
                    f"{owner.__name__}.{name}. Give it another name"
                )
        for name in HOOKS:
            role = f"{cls.__name__}.{name}()"
            _require_plain(getattr(cls, name), role, may_yield=name == "draw")

    @classmethod
    def actions(cls) -> dict[str, Callable[..., object]]:
        members = {name: item for base in cls.__mro__[::-1] for name, item in vars(base).items()}
        return {name: item for name, item in members.items() if hasattr(item, "is_action")}

    @property
    def stage(self) -> Stage:
        if self._stage is None:
            name = type(self).__name__
            raise RuntimeError(f"this {name} is not on a stage: call stage.show({name}()) first")
        return self._stage

    @property
    def shown(self) -> bool:
        return self._stage is not None

    @property
    def awake(self) -> bool:
        """Whether another step would change anything. A scene asleep costs no frames."""
        return True

    @property
    def alive(self) -> int:
        """How many pieces the read-out counts."""
        return 0

    def enter(self, stage: Stage) -> None:
        """Take the stage. Use `stage.show(scene)`, which calls this."""
        self._stage, self._sealed = stage, False
        try:
            self._before_start()
            self.start()
            self._after_start()
        except BaseException:
            self._stage = None
            raise
        finally:
            self._sealed = True

    def leave(self) -> None:
        """Give up the stage to another scene."""
        self._stage = None

    def start(self) -> None:
        """The scene has just been shown. Its stage may still measure 0 by 0."""

    def stop(self) -> None:
        """The scene is about to be replaced or closed."""

    def resized(self, old_width: float, old_height: float) -> None:
        """The stage's size or pixel ratio has changed."""

    def calmed(self) -> None:
        """`stage.calm` has changed: the visitor turned reduced motion on or off."""

    def retune(self, names: frozenset[str]) -> None:
        """These parameters changed while the scene was shown. Raising keeps the old values."""

    def pointer(self, event: Pointer) -> None:
        """A pointer moved, pressed or lifted."""

    def step(self, dt: float) -> None:
        """Move on by `dt` seconds, never more than 0.05."""

    def draw(self) -> Iterable[Layer]:
        """The layers to paint, from back to front."""
        return ()

    def status(self) -> dict[str, object]:
        """JSON data for the DOM around the canvas. The page hears of it when it changes."""
        return {}

    def _before_start(self) -> None:
        """A built-in scene's own set-up, so that a subclass's `start` need not call its base's."""

    def _after_start(self) -> None:
        """What a built-in scene begins by itself, once a subclass has had its say."""

    def changed(self, names: frozenset[str]) -> None:
        if self.shown:
            self.retune(names)
            self.stage.wake()

    def _advice(self, name: str) -> str:
        spelling = super()._advice(name)
        if is_built_in(type(self)):
            return spelling
        own = f"To keep a value of your own, create it in start(): self.{name} = ..."
        return f"{spelling} {own}" if spelling.startswith("Did you") else own

    def _choose(self, chosen: dict[str, Any]) -> None:
        super()._choose(chosen)
        if self.shown:
            self.stage.revision += 1


class Blank(Scene):
    """What a stage shows before it is given a scene."""

    awake = False


class Callbacks(dict[str, F]):
    """Users' functions by name. Adding one wakes the stage."""

    def __init__(self, noun: str, wake: Callable[[], None]) -> None:
        super().__init__()
        self.noun, self._wake = noun, wake
        self.authors: dict[str, str] = {}
        """The file that added each, so that running it again can take them away."""

    def __setitem__(self, name: str, function: F) -> None:
        if not callable(function):
            raise TypeError(f"a {self.noun} must be a function, got {reprlib.repr(function)}")
        _require_plain(function, f"a {self.noun}")
        super().__setitem__(name, function)
        self.authors = {key: self.authors.get(key, "") for key in self} | {name: host.author()}
        self._wake()

    def update(self, /, *given: Any, **named: F) -> None:
        for name, function in dict(*given, **named).items():
            self[name] = function

    def setdefault(self, name: str, function: F, /) -> F:
        if name not in self:
            self[name] = function
        return self[name]

    def __ior__(self, given: Any, /) -> Self:  # type: ignore[override,misc]
        self.update(given)
        return self

    def run(self, stage: Stage, call: Callable[[F], object]) -> None:
        """Pass each function to `call`. One that fails is reported and removed."""
        for name, function in list(self.items()):
            if not stage.guard(f"{self.noun} {name!r}", call, function):
                self.pop(name, None)


class ParticleScene(Scene):
    """A scene of particles, which users can push around with named `forces`."""

    particles: Particles

    def setup(self) -> None:
        self.particles = Particles()
        self._forces: Callbacks[Force] = Callbacks("force", self._wake)

    @property
    def forces(self) -> Callbacks[Force]:
        """Functions called as force(particles, dt) each frame, in the order they were added."""
        return self._forces

    @forces.setter
    def forces(self, forces: Mapping[str, Force]) -> None:
        if not isinstance(forces, Mapping):
            raise TypeError(f"forces must be a dict of functions, got {reprlib.repr(forces)}")
        checked: Callbacks[Force] = Callbacks("force", self._wake)
        checked.update(forces)
        old = self._forces
        checked.authors |= {k: old.authors[k] for k in checked if old.get(k) is checked[k]}
        self._forces = checked

    @property
    def alive(self) -> int:
        return len(self.particles)

    def apply_forces(self, dt: float) -> None:
        """Run the users' forces. The stage calls this before `step`."""

        def apply(force: Force) -> None:
            with self.particles.guarded():
                force(self.particles, dt)

        if len(self.particles):
            self.particles.room = self.stage.width, self.stage.height
            self._forces.run(self.stage, apply)

    def _wake(self) -> None:
        if self.shown:
            self.stage.wake()
