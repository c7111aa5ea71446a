"""What the sound tab asks of Python."""

from offcut.browser.mount import Mount

__all__ = ["greet"]


def greet(mount: Mount) -> None:
    """Answer the tab's press, so that the visitor hears that it worked and how loud it is."""
    mount.stage.play("boing", 0.6)
