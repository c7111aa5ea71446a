"""Films a stage frame by frame. The page encodes; see web/parts/record.ts."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import js

from offcut.art.palette import PAPER
from offcut.browser.painter import Painter
from offcut.color import Color
from offcut.frame import Frame
from offcut.scenes import name_of
from offcut.share.director import Director
from offcut.share.film import FORMATS, SIZES, Film, Options
from offcut.stage import Stage

if TYPE_CHECKING:
    from offcut.browser.mount import Mount

__all__ = ["begin", "choices", "submit"]

UNCLAIMED = 0.1
"""Seconds after which a failure that no `await` has raised is reported."""

filming: set[Mount] = set()


class RecordingCancelled(Exception):
    """The visitor pressed Cancel."""


def choices(_: Mount) -> dict[str, object]:
    """What the Record form offers."""
    return {"formats": FORMATS, "sizes": SIZES, "seconds": Options.seconds.default}


async def submit(mount: Mount, **options: object) -> str:
    """Record as the form asks, and say what was wrong, if anything."""
    try:
        await record(mount, **options)
    except RecordingCancelled:
        pass
    except (RuntimeError, TypeError, ValueError) as error:
        return str(error)
    return ""


def begin(mount: Mount, **options: object) -> asyncio.Task[dict[str, object]]:
    """Start a recording for a user's code, which may never await it."""
    Film.plan(mount.stage, options)  # a wrong option is the caller's error
    work = record(mount, **options)
    task = mount.spawn(work)
    if session := mount.extras.get("session"):
        session.oversee(work, task)

    def report() -> None:
        # asyncio's own mark of an unread error, which it acts on only when the task is collected.
        unread = getattr(task, "_log_traceback", False) and task.exception()
        if unread and not isinstance(unread, RecordingCancelled):
            mount.stage.report(unread, "the recording")

    task.add_done_callback(lambda _: task.get_loop().call_later(UNCLAIMED, report))
    return task


async def record(mount: Mount, **options: object) -> dict[str, object]:
    """Film the stage, and describe the file. `Options` declares the options."""
    if mount in filming:
        raise RuntimeError("this stage is already being recorded: await that, or cancel it")
    film = Film.plan(mount.stage, options, f"offcut-{name_of(mount.stage.scene) or 'scene'}")
    filming.add(mount)
    try:
        with mount.held():
            return await _shoot(mount, film)
    except BaseException:
        mount.send("record.abandoned", None)
        raise
    finally:
        filming.discard(mount)


async def _shoot(mount: Mount, film: Film) -> dict[str, object]:
    stage = mount.stage
    background = film.background or _backdrop(await mount.ask("record.backdrop", {}))
    facts = {key: getattr(film, key) for key in ("format", "width", "height", "fps", "frames")}
    plan = facts | {"name": film.name, "save": film.save, "background": background.rgba[:3]}
    await _wanted(mount.ask("record.start", plan))

    director = Director(stage, film)
    try:
        with _framed(stage, film), _Camera(film, background) as camera:
            await mount.host.settled()
            director.prepare()
            encoding: Awaitable[Any] | None = None
            for _ in range(film.frames):
                director.step()
                await mount.host.settled()  # no frame goes without a picture that it asked for
                bitmap = camera.shoot(director.draw(), stage.ratio)
                # One frame is encoded while the next is painted, and no more are ever in hand.
                if encoding:
                    await _wanted(encoding)
                encoding = mount.ask("record.frame", {"bitmap": bitmap}, bitmap)
            if encoding:
                await _wanted(encoding)
    finally:
        await mount.host.settled()
        director.finish()
    made = await _wanted(mount.ask("record.finish", {}))
    data = {} if film.save else {"data": bytes(made["data"])}
    return {"file": made["name"], **facts, "bytes": made["bytes"], **data}


async def _wanted(question: Awaitable[Any]) -> Any:
    answer = await question
    if not answer:
        raise RecordingCancelled("the recording was cancelled")
    return answer


def _backdrop(colors: list[str]) -> Color:
    """The first solid colour behind the widget."""
    return next((color for color in map(Color, colors) if color.rgba[3] == 255), Color(PAPER))


@contextmanager
def _framed(stage: Stage, film: Film) -> Iterator[None]:
    """Give the stage the film's shape. Reduced motion is the visitor's wish, not the audience's."""
    size, calm = (stage.width, stage.height, stage.ratio), stage.calm
    stage.calm = False
    stage.resize(film.width / film.scale, film.height / film.scale, film.scale)
    try:
        yield
    finally:
        if all(size):
            stage.resize(*size)
        stage.calm = calm


class _Camera:
    """Paints on a canvas of its own, at the film's full size, and lays that on the background."""

    def __init__(self, film: Film, background: Color) -> None:
        self._painter = Painter(js.OffscreenCanvas.new(1, 1))
        self._print = js.OffscreenCanvas.new(film.width, film.height)
        self._context = self._print.getContext("2d")
        self._context.fillStyle = background.hex
        self._size = film.width, film.height

    def shoot(self, frame: Frame, ratio: float) -> Any:
        self._painter.paint(frame, ratio)
        self._context.fillRect(0, 0, *self._size)
        self._context.drawImage(self._painter.canvas, 0, 0)
        return self._print.transferToImageBitmap()

    def __enter__(self) -> _Camera:
        return self

    def __exit__(self, *_: object) -> None:
        # A canvas keeps its pixels until it is collected, unless it is emptied.
        self._painter.canvas.width = self._print.width = 0
