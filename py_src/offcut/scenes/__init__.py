"""The built-in scenes, by the names that `<offcut-stage scene>` takes."""

from offcut.kinds import Choice
from offcut.scene import Scene
from offcut.scenes.confetti import Confetti
from offcut.scenes.desk import Desk
from offcut.scenes.fortune import Fortune
from offcut.scenes.word import Word

__all__ = ["SCENES", "Confetti", "Desk", "Fortune", "Word", "name_of", "named", "public_names"]

SCENES: dict[str, type[Scene]] = {
    "confetti": Confetti,
    "word": Word,
    "desk": Desk,
    "fortune": Fortune,
}

_NAME = Choice("confetti", SCENES).named("scene")


def named(name: object) -> type[Scene]:
    """The scene of that name, or the default one for None."""
    return SCENES[_NAME.default if name is None else _NAME.convert(name)]


def name_of(scene: Scene) -> str | None:
    """The name of the built-in scene that this is or extends, if any."""
    return next((name for name, kind in SCENES.items() if isinstance(scene, kind)), None)


def public_names() -> dict[str, list[str]]:
    """The names that the element must answer to before Python has loaded."""
    return {
        "scenes": list(SCENES),
        "params": sorted({name for scene in SCENES.values() for name in scene.declared}),
        "actions": sorted({name for scene in SCENES.values() for name in scene.actions()}),
    }
