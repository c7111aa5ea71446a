"""What a stage needs from its surroundings. This one is plain CPython; `browser` has the other."""

from __future__ import annotations

import logging
from concurrent.futures import Future
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

from offcut.pictures import Lettering, Photo, Picture

if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable


class Overrun(KeyboardInterrupt):
    """Code ran past its time limit. Not an Exception, so `except Exception` cannot swallow it."""


def _headless_picture(request: Lettering | Photo) -> Future[Picture]:
    from offcut import headless  # Pillow is not installed in the browser

    future: Future[Picture] = Future()
    try:
        future.set_result(headless.picture(request))
    except ValueError as error:
        future.set_exception(error)
    return future


make_picture: Callable[[Lettering | Photo], Future[Picture]] = _headless_picture
"""Serves a stage that has no canvas. In a browser, the widget whose script made it stands in."""

author: Callable[[], str] = str
"""Names the user's file that is behind the present call. Only a console knows of one."""


class Host:
    @property
    def paused(self) -> bool:
        """Whether time stands still, so that a change must show without any steps."""
        return False

    def wake(self) -> None:
        """Something changed outside a frame, so another is due."""

    def later(self, seconds: float, callback: Callable[[], None]) -> None:
        """Call back after some real time, for a scene asleep. CPython has only `advance`."""

    def hold(self, future: Future[Any]) -> None:
        """Make the page's pending calls wait for work that goes on in the background."""

    def time_limit(self, seconds: float) -> AbstractContextManager[object]:
        """Raise Overrun in a block that runs too long. CPython has Ctrl+C instead."""
        return nullcontext()

    def clock(self) -> float:
        """Real seconds, to tell when code is too slow. CPython has no page to keep responsive."""
        return 0.0

    def complain(self, message: str, traceback: str) -> None:
        """Show an error that has no caller. CPython has no page to fire an event on."""
        logging.getLogger("offcut").error("%s\n%s", message, traceback.rstrip())

    def picture(self, request: Lettering | Photo) -> Future[Picture]:
        """Make a picture, now or later. A failure is a ValueError that names the cause."""
        return make_picture(request)

    def record(self, **options: object) -> Awaitable[object]:
        raise RuntimeError("recording needs a browser, which has the canvas and the encoders")


drawing: ContextVar[Host] = ContextVar("drawing")
"""The host of the stage whose scene is drawing now."""
layer_made: ContextVar[bool] = ContextVar("layer_made", default=False)
"""Whether `offcut.draw` has made a layer since that scene began to draw."""
