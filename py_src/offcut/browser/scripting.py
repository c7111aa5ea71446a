"""Runs the page's own code against a stage: the element's `run()` and a script in its markup."""

from __future__ import annotations

from collections.abc import Awaitable
from typing import TYPE_CHECKING

from offcut.browser import terminal
from offcut.browser.session import Session
from offcut.console.sources import numbered

if TYPE_CHECKING:
    from offcut.browser.mount import Mount

__all__ = ["markup", "run"]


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
    session, filename = session_of(mount), numbered("page script")

    async def quietly() -> None:
        await session.evaluate(source, filename)

    return session.start(quietly(), filename, breathes=False)
