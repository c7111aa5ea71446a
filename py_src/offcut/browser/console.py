"""The operations behind the console's prompt, script pane and buttons."""

from __future__ import annotations

import asyncio
import platform
from collections.abc import Awaitable
from typing import TYPE_CHECKING, Any

from pyodide.console import repr_shorten

from offcut.browser import limits
from offcut.browser.jobs import Stopped
from offcut.browser.scripting import session_of
from offcut.browser.session import Session
from offcut.console import manual
from offcut.console.gallery import examples
from offcut.console.sources import numbered
from offcut.mistakes import explain, line_in

if TYPE_CHECKING:
    from offcut.browser.mount import Mount

__all__ = ["attend", "complete", "line", "push", "reset", "script", "stop"]

SCRIPT = "script"
LONGEST_VALUE = 8000
"""Characters of a result that are shown."""
MOST_COMPLETIONS = 300


def attend(mount: Mount) -> dict[str, object]:
    """Start sending output to the console, and say what it opens with."""
    session = _attended(mount)
    mount.send("running", bool(session.jobs))
    banner = f"Python {platform.python_version()}, live in this page. Type help for a tour."
    return {"banner": banner, "examples": examples(), "home": session.home}


def push(mount: Mount, source: str) -> Awaitable[int | None]:
    """Run a command and show its value."""
    session, filename = _attended(mount), numbered("prompt")

    async def answer() -> None:
        value = await session.evaluate(source, filename)
        if value is not None:
            session.names["_"] = value
            session.write("value", repr_shorten(value, LONGEST_VALUE, separator=" … "))

    return _shown(session, session.start(answer(), filename, breathes=True), filename)


def script(mount: Mount, source: str) -> Awaitable[int | None]:
    """Run the script pane in place of its last run. Gives the line that failed, if one did."""
    session, filename = _attended(mount), numbered(SCRIPT)
    session.retire(SCRIPT)
    outcome = session.start(session.evaluate(source, filename), filename, breathes=True)
    return _shown(session, outcome, filename)


def stop(mount: Mount) -> None:
    """End the code that is running. If none is, switch off the frame callbacks."""
    session, callbacks = _attended(mount), mount.stage.frame_callbacks
    if session.stop():
        note = "Stopped."
    else:
        note = f"Switched off {', '.join(callbacks)}." if callbacks else "No code is running."
        callbacks.clear()
    session.write("note", note)
    session.deliver()


def reset(mount: Mount, home: dict[str, Any] | None = None) -> None:
    """`home` is the `Session.home` that the console kept, perhaps from before a restart."""
    session = _attended(mount)
    session.reset(home)
    session.write("note", f"Back to a clean {type(mount.stage.scene).__name__}.")
    session.deliver()


def line(mount: Mount, name: str) -> str:
    """The Python that does what moving a control just did."""
    if name == "seed":
        return f"stage.seed = {mount.stage.seed}"
    return manual.assignment(mount.stage.scene, name)


def complete(mount: Mount, text: str) -> list[dict[str, str]]:
    """The names that could end a dotted name."""
    session = _attended(mount)
    with limits.time_limit(1):  # looking at a user's object can run their code
        found, _ = session.console.complete(text)
        dotted = sorted({match.rstrip("(): ") for match in found})[:MOST_COMPLETIONS]
        return [manual.completion(session.names, name) for name in dotted]


def _attended(mount: Mount) -> Session:
    session = session_of(mount)
    session.attended = True
    return session


async def _shown(session: Session, outcome: Awaitable[object], filename: str) -> int | None:
    try:
        await outcome
    except (Stopped, asyncio.CancelledError):
        pass
    except SystemExit as error:
        session.write("note", error.code if isinstance(error.code, str) else "Exited.")
    except BaseException as error:
        session.write("err", explain(error)[1])
        return line_in(error, filename)
    finally:
        session.deliver()
    return None
