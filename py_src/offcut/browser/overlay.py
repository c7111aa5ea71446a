"""The operations behind `confetti()` and `canvas-confetti.js`. A launch ends with its scraps."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Awaitable, Sequence
from typing import TYPE_CHECKING, Any, cast

from pyodide.ffi import create_once_callable

from offcut.browser.plain import snake_case
from offcut.kinds import Choice, Number
from offcut.params import Params, suggestion
from offcut.scenes import Confetti
from offcut.scenes.confetti_dropin import Call, DropIn
from offcut.scenes.confetti_style import Style
from offcut.scenes.confetti_thrower import Toss, Way
from offcut.schema import camel_case
from offcut.sim.flurry import Burst
from offcut.sim.particles import MOST

if TYPE_CHECKING:
    from offcut.browser.mount import Mount

__all__ = ["fire", "mirror", "pause", "stop", "throw"]

IN_TRANSIT = 2
"""The most pictures that may wait for a busy page. With one, an idle page would miss frames."""

CANVAS_CONFETTI = {
    "particleCount": "count",
    "startVelocity": "speed",
    "origin": "at",
    "ticks": "lifetime",
    "scalar": "size",
    "drift": "wind",
    "decay": "drag",
}
"""Offcut's nearest to each of these options, which people are likely to try."""


class Occasion(Params):
    """The options of `confetti()` that are not those of a burst."""

    mode = Choice("burst", ("burst", "cannon", "rain"), "How the scraps are launched.")
    duration = Number(3, 0, 86_400, "How long rain goes on.", unit="s")


def throw(
    mount: Mount, number: int, options: dict[str, Any], point: list[float] | None
) -> Awaitable[list[str]]:
    """Launch one celebration, from `point` in px if given. The result lists what went wrong."""
    stage, party = mount.stage, cast("Confetti", mount.stage.scene)
    known = [*Style.declared, *Occasion.declared, "seed"]
    given = {}
    for name, value in options.items():
        if value is None:
            continue
        if (key := snake_case(name)) not in known:
            spelt = [*map(camel_case, known), "from", "patience", "signal"]
            hint = suggestion(CANVAS_CONFETTI.get(name, name), spelt)
            raise TypeError(f"confetti() has no option {name!r}. {hint}")
        given[key] = value
    occasion = Occasion(**{name: given.pop(name) for name in Occasion.declared if name in given})
    if "seed" in given:
        stage.seed = given.pop("seed")
    if point and stage.width and stage.height:
        place = point[0] / stage.width, point[1] / stage.height
        given["at"] = [max(-10, min(share, 10)) for share in place]
    party.thrower.limit = MOST
    toss = party.throw(cast("Way", occasion.mode), **given)
    toss.seconds_left = occasion.duration
    _tosses(mount)[number] = toss

    async def outcome() -> list[str]:
        await _ended([toss])
        del _tosses(mount)[number]
        return toss.mishaps

    return outcome()


def pause(mount: Mount, number: int, paused: bool) -> None:
    if toss := _tosses(mount).get(number):
        cast("Confetti", mount.stage.scene).thrower.pause(toss, paused)


def stop(mount: Mount, number: int) -> None:
    if toss := _tosses(mount).get(number):
        cast("Confetti", mount.stage.scene).thrower.stop(toss)


def fire(mount: Mount, calls: list[tuple[dict[str, Any], float]]) -> Awaitable[None]:
    """Launch canvas-confetti calls, each given with its time in seconds."""
    stage, latest, readable = mount.stage, calls[-1][1], []
    scene = stage.scene if isinstance(stage.scene, DropIn) else stage.show(DropIn())
    for options, time in calls:
        try:
            # Calls that waited together keep their spacing, so a stream never starts as a clump.
            readable.append(Call.read(options, age=latest - time))
        except (TypeError, ValueError) as error:
            stage.report(error)
    return _ended(scene.fire(readable))


def mirror(mount: Mount) -> None:
    """Send the page a picture of each frame, to show on a canvas of its own."""
    # Looked at once a frame, because a task that awaited them would wake a frame too late.
    receipts: deque[asyncio.Future[Any]] = deque()

    def send(picture: object) -> None:
        receipts.append(asyncio.ensure_future(mount.ask("mirror", {"picture": picture}, picture)))

    def painted() -> None:
        while receipts and receipts[0].done():
            receipts.popleft()
        if len(receipts) < IN_TRANSIT:
            mount.bridge.snapshot(mount.painter.canvas, create_once_callable(send))

    mount.on_paint = painted


def _tosses(mount: Mount) -> dict[int, Toss]:
    tosses: dict[int, Toss] = mount.extras.setdefault("tosses", {})
    return tosses


async def _ended(bursts: Sequence[Burst]) -> None:
    for burst in bursts:
        if not burst.done:
            ended = asyncio.Event()
            burst.on_done = ended.set
            await ended.wait()
