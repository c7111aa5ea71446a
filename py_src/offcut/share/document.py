"""What is shared: a scene's name, its seed, the parameters set on purpose, and a script."""

from __future__ import annotations

import difflib
import re
import reprlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from offcut.color import Color
from offcut.kinds import Maybe, Text
from offcut.scene import Scene
from offcut.scenes import SCENES, Desk, name_of, named
from offcut.scenes.desk_toybox import Toybox
from offcut.share.tuning import tuned
from offcut.stage import Setting, Stage

VERSION = 1
"""Every version ever written stays readable: tests/samples holds one of each."""

KEYS = {"offcut", "scene", "seed", "params", "script"}

_SCRIPT = Text("", longest=200_000).named("script")


class ShareError(ValueError):
    """A link or preset that cannot be read or written. The message is for the visitor."""


@dataclass(frozen=True)
class Document:
    """Plain data. Reading or applying one never runs its script."""

    scene: str
    seed: int = 0
    params: dict[str, object] = field(default_factory=dict)
    script: str = ""

    @classmethod
    def of(cls, stage: Stage, script: str = "") -> Self:
        """Describe a stage as it is now."""
        scene = stage.scene
        base = named(name_of(scene))
        chosen = {
            name: _portable(value, scene.chosen[name])
            for name, value in scene.dump(scene.overrides()).items()
        }
        # A scene of the user's own may add parameters, or declare one again with other limits.
        params = {
            name: value
            for name, value in chosen.items()
            if base.declared.get(name) is scene.declared[name]
        }
        if str(params.get("image")).startswith("blob:"):
            raise ShareError(
                "the picture is a large file that only this page holds. "
                "Use one of at most 200 kB, or put it online and give its address"
            )
        if isinstance(scene, Desk) and not set(scene.offered) <= Toybox().patterns.keys():
            params.pop("kinds", None)  # toys that only the script can fold
        return cls.read(
            {
                "offcut": VERSION,
                "scene": _name(base),
                "seed": stage.seed,
                "params": params,
                "script": _tuned(script, type(scene).__name__, chosen),
            }
        )

    @classmethod
    def read(cls, data: object) -> Self:
        """Validate JSON data from anywhere."""
        if not isinstance(data, Mapping) or "offcut" not in data:
            raise ShareError('this is not an Offcut preset: those start with {"offcut": 1')
        check_version(data["offcut"])
        # Other fields are the user's own notes, unless they look like a slip of the pen.
        for key in list(data.keys() - KEYS)[:100]:
            if close := difflib.get_close_matches(key[:100].lower(), KEYS - data.keys(), n=1):
                raise ShareError(f"{reprlib.repr(key)} is not a field. Did you mean {close[0]!r}?")
        given = {key: value for key, value in data.items() if value is not None}
        if "scene" not in given:
            raise ShareError(f'"scene" is missing. Choose from: {", ".join(SCENES)}.')
        params = given.get("params", {})
        if not isinstance(params, Mapping):
            raise ShareError(f"params must be names with values, got {reprlib.repr(params)}")
        try:
            kind = named(given["scene"])
            if astray := sorted(data.keys() & kind.declared.keys()):
                raise ShareError(f'{astray[0]!r} belongs inside "params"')
            values = kind.check(_without_nulls(params, kind), kind.__name__)
            return cls(
                _name(kind),
                Setting.seed.convert(given.get("seed", 0)),
                {name: p.dump(values[name]) for name, p in kind.declared.items() if name in values},
                _SCRIPT.convert(given.get("script", "")),
            )
        except (TypeError, ValueError) as error:
            raise ShareError(str(error)) from None

    def data(self) -> dict[str, object]:
        """The JSON data that `read` takes."""
        data = {"offcut": VERSION, "scene": self.scene, "seed": self.seed, "params": self.params}
        return data | ({"script": self.script} if self.script else {})

    def show(self, stage: Stage) -> Scene:
        """Start the scene afresh on a stage, with this seed and only these parameters."""
        scene, old_seed = named(self.scene)(**self.params), stage.seed
        stage.seed = self.seed
        try:
            return stage.show(scene)
        except ValueError as error:  # some values can be judged only on a stage
            stage.seed = old_seed
            raise ShareError(str(error)) from None


def check_version(version: object) -> None:
    if str(version) in (str(VERSION), f"{VERSION}.0"):
        return
    if str(version).isdecimal() and str(version).strip("0"):
        raise ShareError(
            f"it was made by a newer Offcut (format {str(version)[:10]}), "
            f"and this one reads format {VERSION}"
        )
    raise ShareError(f"the format's version must be {VERSION}, got {reprlib.repr(version)}")


def call_source(callee: str, arguments: Mapping[str, object]) -> str:
    """Python for a call with JSON data, whose repr is always a literal and never code."""
    pairs = [f"{name}={value!r}" for name, value in arguments.items()]
    line = f"{callee}({', '.join(pairs)})"
    return line if len(line) <= 70 else f"{callee}(\n" + "".join(f"    {p},\n" for p in pairs) + ")"


def _name(kind: type[Scene]) -> str:
    return next(name for name, known in SCENES.items() if known is kind)


def _without_nulls(params: Mapping[str, object], kind: type[Scene]) -> dict[str, object]:
    """Null stands for the default, except where it is a value of its own."""
    never_null = {name for name, param in kind.declared.items() if not isinstance(param, Maybe)}
    return {k: value for k, value in params.items() if value is not None or k not in never_null}


def _portable(dumped: object, value: object) -> object:
    """JSON data with its colours spelt out, where they lean on the CSS of this one page."""
    if isinstance(value, Color) and re.search(r"var\(|currentcolor", value, re.IGNORECASE):
        return value.hex.removesuffix("ff")
    if isinstance(dumped, list) and isinstance(value, tuple):
        return list(map(_portable, dumped, value))
    if isinstance(dumped, dict):  # a shape
        return {key: _portable(item, getattr(value, key, None)) for key, item in dumped.items()}
    return dumped


def _tuned(script: str, title: str, chosen: Mapping[str, object]) -> str:
    """A script that shows its own scene would drop the sliders' values, so it is given them."""
    if not script.strip():
        return ""
    if len(script) > _SCRIPT.longest:
        return script  # for `read` to refuse
    if not (chosen and ".show(" in script and f"{title}(" in script):
        return script
    return tuned(script, title, call_source("stage.scene.update", chosen))
