"""Runs the page's own code against a stage: the element's `run()` and a script in its markup."""

from __future__ import annotations

from collections.abc import Awaitable
from typing import TYPE_CHECKING

from offcut.browser import terminal
from offcut.browser.session import Session, numbered

if TYPE_CHECKING:
    from offcut.browser.mount import Mount

__all__ = ["markup", "run"]

MARKUP = "<page script>"


def session_of(mount: Mount) -> Session:
    """The one session that `run()`, the markup and the console share."""
    if "session" not in mount.extras:
        terminal.install()
        mount.extras["session"] = Session(mount, {"ask": terminal.ask})
    session: Session = mount.extras["session"]
    return session


def run(mount: Mount, source: str) -> Awaitable[object]:
    """The value of the last expression. Until the code waits, no frame comes between its lines."""
    session, filename = session_of(mount), numbered("run")
    return session.start(session.evaluate(source, filename), filename, breathes=False)


def markup(mount: Mount, source: str) -> Awaitable[object]:
    session = session_of(mount)

    async def quietly() -> None:
        await session.evaluate(source, MARKUP)

    return session.start(quietly(), MARKUP, breathes=False)
