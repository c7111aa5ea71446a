"""The worker's end of the page's messages: many stages over one port."""

from __future__ import annotations

import asyncio
import gc
import inspect
import itertools
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from pyodide.ffi import to_js

from offcut.browser import limits
from offcut.browser.mount import Mount
from offcut.browser.plain import from_page, to_page
from offcut.mistakes import explain

Message = dict[str, Any]

RUNS_USER_CODE = ("scripting.", "console.")
"""Operations that wait for the whole standard library and NumPy."""
SETTLES_LATE = ("set", "reset", "show", "call", "scripting.run")
"""Operations whose answer waits for the pictures that they asked for."""


class Line:
    """One stage's share of the port. Its requests start in the order that they were made."""

    def __init__(self, bridge: Any, stage_id: int, canvas: Any) -> None:
        self.bridge, self.id = bridge, stage_id
        self._questions: dict[int, asyncio.Future[Any]] = {}
        self._numbers = itertools.count()
        self._inbox: deque[Message] = deque()
        self._variables: dict[str, str] = {}
        self.mount = Mount(self, canvas)

    def send(self, topic: str, data: object) -> None:
        self._post({"topic": topic, "data": data})

    def ask(self, service: str, data: object, *transfer: object) -> Awaitable[Any]:
        """Call a service of the page. Its failure is a RuntimeError."""
        number = next(self._numbers)
        self._post({"ask": number, "service": service, "data": data}, *transfer)
        answer = self._questions[number] = asyncio.get_event_loop().create_future()
        return answer

    def receive(self, message: Message) -> None:
        if "answer" in message:
            self._answered(message)
        elif "call" in message and (self._inbox or message["op"].startswith(RUNS_USER_CODE)):
            self._inbox.append(message)
            if len(self._inbox) == 1:
                self.mount.spawn(self._drain())
        else:
            self._start(message)

    def _answered(self, message: Message) -> None:
        answer = self._questions.pop(message["answer"])
        if answer.cancelled():
            return
        if "error" in message:
            answer.set_exception(RuntimeError(message["error"]))
        else:
            answer.set_result(message.get("value"))

    async def _drain(self) -> None:
        while self._inbox:
            message = self._inbox[0]
            try:
                if message["op"].startswith(RUNS_USER_CODE):
                    await self.bridge.loadLibrary()
            except Exception as error:
                self._fail(message, error)
            else:
                if self._start(message):
                    await asyncio.sleep(0)  # lets its task begin before the next request does
            self._inbox.popleft()

    def _start(self, message: Message) -> bool:
        """Run an operation, and say whether it goes on in a task."""
        self._variables.update(message.get("variables") or {})
        self.mount.host.take_charge(self._variables.get)
        try:
            result = self.mount.operation(message["op"])(**message["args"])
            if inspect.isawaitable(result) or self._waits(message):
                self.mount.spawn(self._finish(message, result))
                return True
            self._reply(message, result)
        except BaseException as error:
            self._fail(message, error)
        return False

    def _waits(self, message: Message) -> bool:
        return bool(self.mount.host.held) and message["op"] in SETTLES_LATE

    async def _finish(self, message: Message, result: object) -> None:
        try:
            if inspect.isawaitable(result):
                result = await result
            if self._waits(message):
                await self.mount.host.settled()
            self._reply(message, result)
        except BaseException as error:
            self._fail(message, error)

    def _reply(self, message: Message, result: object) -> None:
        self.mount.flush()
        if "call" in message:
            self._post({"reply": message["call"], "value": result})

    def _fail(self, message: Message, error: BaseException) -> None:
        if "call" not in message:
            self.mount.stage.report(error)
        self.mount.flush()
        if "call" in message:
            summary, traceback = explain(error)
            failure = {"message": summary, "traceback": traceback}
            self._post({"reply": message["call"], "error": failure})

    def _post(self, message: Message, *transfer: object) -> None:
        self.bridge.post(to_page(message | {"stage": self.id}), to_js(list(transfer)))


def start(bridge: Any) -> Callable[[Any], None]:
    """Take over the worker. Returns the function that receives the page's messages."""
    limits.install(bridge)
    lines: dict[int, Line] = {}
    # What start-up made lives for ever; frozen, it makes every later collection quick.
    gc.freeze()

    def receive(data: Any) -> None:
        message = from_page(data)
        stage_id = message.get("stage")
        if stage_id is None:
            bridge.post(to_page({"pong": True}))
        elif "canvas" in message:
            lines[stage_id] = Line(bridge, stage_id, message["canvas"])
        elif "close" in message:
            lines.pop(stage_id).mount.close()
            # A stage and its scene refer to each other, so only a collection frees their arrays.
            # It waits until the stage's cancelled tasks and its last frame have let go.
            asyncio.get_event_loop().call_later(0.05, gc.collect)
        elif stage_id in lines:
            lines[stage_id].receive(message)

    return receive
