"""What the desk's shelf and keys ask of Python."""

from __future__ import annotations

from typing import TYPE_CHECKING

from offcut.scenes.desk import Desk

if TYPE_CHECKING:
    from offcut.browser.mount import Mount

__all__ = ["key", "samples"]


def samples(mount: Mount) -> list[dict[str, object]]:
    """The art for the shelf's buttons."""
    desk = mount.stage.scene
    return desk.toybox.samples(desk.offered, desk.colors) if isinstance(desk, Desk) else []


def key(mount: Mount, key: str, shift: bool = False) -> str:
    """Pass on a key, and return what to announce."""
    desk = mount.stage.scene
    return desk.hands.key(key, shift) if isinstance(desk, Desk) else ""
