"""What the console says about a scene: `help`, and the line that matches a slider."""

from __future__ import annotations

import builtins
import functools
import inspect
import reprlib
from collections.abc import Callable, Mapping
from typing import Any

from offcut.params import Param, Params
from offcut.scene import ParticleScene, Scene

GUIDE = """\
This is Python, running in your browser. These names are ready:

scene
  What is showing. help(scene) lists what you can change.
stage
  Where it plays. Try stage.show(Word(text="Hi")).
Confetti, Word, Desk, Fortune
  The built-in scenes.
Scene, Number, Colors, action, draw
  For a scene of your own. See help(draw).
forces
  wind, vortex, attractor and turbulence. Try scene.forces["w"] = forces.wind().
np, micropip
  NumPy, and await micropip.install("name") for other packages.

The menu above the script has examples."""


class Help:
    """The `help` of the console, which never starts a pager or a prompt of its own."""

    def __repr__(self) -> str:
        return GUIDE

    def __call__(self, thing: object = GUIDE) -> None:
        print(GUIDE if thing is GUIDE else manual(thing))


def manual(thing: object) -> str:
    """A scene's parameters and actions; for anything else, its usual documentation."""
    kind = thing if isinstance(thing, type) else type(thing)
    if not issubclass(kind, Params) or not kind.declared:
        import pydoc  # slow to import

        return pydoc.plain(pydoc.render_doc(thing, "Help on %s:")).rstrip()
    about = summary(kind) if kind.__doc__ else ""
    lines = [f"{kind.__name__}: {about}" if about else kind.__name__, "", "# Parameters"]
    for name, param in kind.declared.items():
        value = param.dump(getattr(thing, name) if isinstance(thing, Params) else param.default)
        lines.append(f"{name} = {reprlib.repr(value)} {param.unit}".rstrip())
        lines.append(f"  {_rule(param)}")
    if issubclass(kind, Scene) and kind.actions():
        lines += ["", "# Actions"]
        for name, method in kind.actions().items():
            lines.append(f"{name}{signature(method)}\n  {summary(method)}".rstrip())
    if isinstance(thing, ParticleScene):
        lines += ["", "# Particles", f"particles: {thing.particles!r}"]
        lines.append(f"forces: {', '.join(thing.forces) or 'none yet'}")
    return "\n".join(lines)


def assignment(scene: Scene, name: str) -> str:
    """The line of Python that gives a parameter its present value."""
    if name not in scene.chosen:
        return f"scene.reset({name!r})"
    return f"scene.{name} = {scene.dump([name])[name]!r}"


def completion(names: Mapping[str, object], dotted: str) -> dict[str, str]:
    """A name for the completion list, with its value or arguments and what it is for."""
    *path, name = dotted.split(".")
    known = {**vars(builtins), **names}
    try:
        owner = functools.reduce(getattr, path[1:], known[path[0]]) if path else None
        if isinstance(owner, Params) and (param := owner.declared.get(name)):
            detail = f"= {reprlib.repr(owner.dump([name])[name])} {param.unit}"
            return {"name": name, "detail": detail, "doc": _rule(param)}
        thing = inspect.getattr_static(owner, name) if path else known[name]
    except (KeyError, AttributeError):  # a keyword, or made on demand
        return {"name": name}
    if not (callable(thing) or isinstance(thing, property)):
        return {"name": name}
    # Reading the signature of a function written in C means parsing it, which is slow.
    detail = signature(thing) if inspect.isfunction(thing) else ""
    return {"name": name, "detail": detail, "doc": summary(thing)}


def signature(function: Callable[..., object]) -> str:
    """A function's arguments as a caller writes them: no `self`, no types."""
    try:
        arguments = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return "(…)"
    bare = [item.replace(annotation=item.empty) for item in arguments if item.name != "self"]
    return str(inspect.Signature(bare))


def summary(thing: object) -> str:
    """The first paragraph of a docstring, on one line."""
    return " ".join((inspect.getdoc(thing) or "").partition("\n\n")[0].split())


def _rule(param: Param[Any]) -> str:
    return f"{param.doc} Must be {param.allowed}.".strip()
