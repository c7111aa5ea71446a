"""Drives Firefox from Selenium over Marionette, because Debian has no geckodriver."""

import json
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.remote.command import Command

from tests.support.waiting import wait_for

# Marionette takes WebDriver's own parameters, under these names.
COMMANDS = {
    Command.NEW_SESSION: "NewSession",
    Command.GET: "Navigate",
    Command.GET_CURRENT_URL: "GetCurrentURL",
    Command.GET_TITLE: "GetTitle",
    Command.GO_BACK: "Back",
    Command.GO_FORWARD: "Forward",
    Command.REFRESH: "Refresh",
    Command.SET_TIMEOUTS: "SetTimeouts",
    Command.SET_WINDOW_RECT: "SetWindowRect",
    Command.SCREENSHOT: "TakeScreenshot",
    Command.SWITCH_TO_FRAME: "SwitchToFrame",
    Command.W3C_EXECUTE_SCRIPT: "ExecuteScript",
    Command.W3C_EXECUTE_SCRIPT_ASYNC: "ExecuteAsyncScript",
    Command.W3C_ACTIONS: "PerformActions",
    Command.W3C_CLEAR_ACTIONS: "ReleaseActions",
    Command.FIND_ELEMENT: "FindElement",
    Command.FIND_ELEMENTS: "FindElements",
    Command.CLICK_ELEMENT: "ElementClick",
    Command.CLEAR_ELEMENT: "ElementClear",
    Command.SEND_KEYS_TO_ELEMENT: "ElementSendKeys",
    Command.GET_ELEMENT_RECT: "GetElementRect",
    Command.GET_ELEMENT_TEXT: "GetElementText",
}
SNAPSHOT_SECONDS = 5
"""How long Firefox waits for the picture of a worker's canvas, before it leaves that blank."""
# Marionette itself turns off updates, telemetry and first-run pages.
SETTINGS = {
    "marionette.port": 0,
    "ui.prefersReducedMotion": 0,
    "media.volume_scale": "0.0",
    "gfx.offscreencanvas.snapshot-timeout-ms": 1000 * SNAPSHOT_SECONDS,
}
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"


class Marionette:
    """Stands where Selenium's HTTP connection to a driver would."""

    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=300)
        self.replies = self.socket.makefile("rb")
        self._read()  # Firefox's greeting.

    def _read(self):
        """Each message is its length, a colon, and JSON."""
        length = b""
        while (digit := self.replies.read(1)).isdigit():
            length += digit
        if not length:
            raise WebDriverException("Firefox has gone")
        return json.loads(self.replies.read(int(length)))

    def execute(self, command, params):
        params = {name: value for name, value in (params or {}).items() if name != "sessionId"}
        if command == Command.NEW_SESSION:
            params = {}
        elif command == Command.SCREENSHOT:
            params["full"] = False
        elif command == Command.SWITCH_TO_FRAME and isinstance(params["id"], dict):
            params = {"element": params["id"][ELEMENT]}
        request = json.dumps([0, 1, f"WebDriver:{COMMANDS[command]}", params]).encode()
        self.socket.sendall(b"%d:%s" % (len(request), request))
        *_, error, result = self._read()
        if error:
            return {"status": 500, "value": json.dumps({"value": error})}
        return result if isinstance(result, dict) and "value" in result else {"value": result}


class Firefox(webdriver.Remote):
    def get_screenshot_as_png(self):
        """About one in a hundred stalls a worker that is painting, and so has to be taken again."""

        def whole():
            began = time.monotonic()
            picture = super(Firefox, self).get_screenshot_as_png()
            return time.monotonic() - began < SNAPSHOT_SECONDS and picture

        return wait_for(whole, "a screenshot that Firefox did not give up on")


@contextmanager
def firefox(flags):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Firefox tests need firefox-esr or firefox on PATH"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in SETTINGS.items())
        Path(profile, "user.js").write_text("\n".join(lines))
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([*command, *flags], **quiet) as process:
            try:
                record = Path(profile, "MarionetteActivePort")
                port = wait_for(lambda: record.exists() and record.read_text(), "Firefox", 90)
                connection = Marionette(int(port))
                yield Firefox(connection, options=webdriver.FirefoxOptions())
            finally:
                process.terminate()
