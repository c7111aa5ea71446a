"""A scene's declarations and values as JSON data, for the page and the generated docs."""

from __future__ import annotations

import inspect
import re

from offcut import scenes
from offcut.scene import Scene


def describe_values(scene: Scene) -> dict[str, object]:
    """The part of web/element/view.ts's `SceneState` that changes while a scene shows."""
    return {
        "seed": scene.stage.seed,
        "values": scene.dump(scene.declared),
        "chosen": scene.overrides(),
    }


def camel_case(name: str) -> str:
    """JavaScript's spelling of a name."""
    return re.sub("_(.)", lambda letter: letter[1].upper(), name)


def summary(documented: object) -> str:
    """The first paragraph of a docstring, on one line."""
    return " ".join((inspect.getdoc(documented) or "").split("\n\n")[0].split())


def describe_scene(scene: Scene) -> dict[str, object]:
    """The rest of `SceneState`: what a scene's class declares."""
    kind = type(scene)
    actions = []
    for name, method in kind.actions().items():
        _, *arguments = inspect.signature(method).parameters.values()
        optional = (
            each.default is not each.empty or each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
            for each in arguments
        )
        actions.append({"name": name, "doc": summary(method), "plain": all(optional)})
    return {
        "scene": scenes.name_of(scene),
        "title": kind.__name__,
        "params": [param.describe() for param in kind.declared.values()],
        "actions": actions,
        "featured": list(kind.featured),
    }
