"""What the console says about a scene: `help`, and the line that matches a slider."""

from __future__ import annotations

import builtins
import functools
import inspect
import reprlib
import textwrap
from collections.abc import Callable, Mapping

from offcut.params import Params
from offcut.scene import ParticleScene, Scene

WIDTH = 72
"""Characters that fit the console beside the script pane."""

GUIDE = """\
This is Python, running in your browser. These names are ready:

  scene     what is showing; help(scene) lists what you can change
  stage     where it plays: stage.show(Word(text="Hi")), stage.on_frame
  Confetti, Word, Desk, Fortune     the built-in scenes
  Scene, Number, Colors, action…    for a scene of your own
  draw      dots, scraps, polygons and lines for that scene to show
  forces    wind, vortex, attractor and turbulence
  np        NumPy; await micropip.install("name") fetches other packages

help(anything) explains it. The menu above the script has examples."""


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
    about = inspect.cleandoc(kind.__doc__ or "").partition("\n\n")[0]
    lines = [_wrapped(f"{kind.__name__}: {about}" if about else kind.__name__, 0), "", "Parameters"]
    for name, param in kind.declared.items():
        value = param.dump(getattr(thing, name) if isinstance(thing, Params) else param.default)
        lines.append(f"  {name} = {reprlib.repr(value)} {param.unit}".rstrip())
        lines.append(_wrapped(f"{param.doc} Must be {param.allowed}.".strip(), 6))
    if issubclass(kind, Scene) and kind.actions():
        lines += ["", "Actions"]
        for name, method in kind.actions().items():
            lines.append(f"  {name}{signature(method)}")
            lines += [_wrapped(doc, 6)] if (doc := summary(method)) else []
    if isinstance(thing, ParticleScene):
        lines += ["", "Particles", _wrapped(f"particles: {thing.particles!r}", 2)]
        lines.append(_wrapped(f"forces: {', '.join(thing.forces) or 'none yet'}", 2))
    return "\n".join(lines)


def assignment(scene: Scene, name: str) -> str:
    """The line of Python that gives a parameter its present value."""
    return f"scene.{name} = {scene.dump([name])[name]!r}"


def completion(names: Mapping[str, object], dotted: str) -> dict[str, str]:
    """A name for the completion list, with its value or arguments and what it is for."""
    *path, name = dotted.split(".")
    known = {**vars(builtins), **names}
    try:
        owner = functools.reduce(getattr, path[1:], known[path[0]]) if path else None
        if isinstance(owner, Params) and (param := owner.declared.get(name)):
            detail = f"= {reprlib.repr(owner.dump([name])[name])} {param.unit}"
            return {"name": name, "detail": detail, "doc": f"{param.doc} Must be {param.allowed}."}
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


def _wrapped(text: str, indent: int) -> str:
    return textwrap.fill(text, WIDTH, initial_indent=" " * indent, subsequent_indent=" " * indent)
