"""Drives Firefox from Selenium over Marionette, because Debian has no geckodriver."""

import json
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from marionette_driver.geckoinstance import DesktopInstance, GeckoInstance
from marionette_driver.transport import TcpTransport
from selenium import webdriver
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
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"


class Marionette:
    """Stands where Selenium's HTTP connection to a driver would."""

    def __init__(self, port):
        self.transport = TcpTransport("127.0.0.1", port, socket_timeout=300)
        self.transport.connect()

    def execute(self, command, params):
        params = {name: value for name, value in (params or {}).items() if name != "sessionId"}
        if command == Command.NEW_SESSION:
            params = {}
        elif command == Command.SCREENSHOT:
            params["full"] = False
        elif command == Command.SWITCH_TO_FRAME and isinstance(params["id"], dict):
            params = {"element": params["id"][ELEMENT]}
        reply = self.transport.request(f"WebDriver:{COMMANDS[command]}", params)
        if reply.error:
            return {"status": 500, "value": json.dumps({"value": reply.error})}
        wrapped = isinstance(reply.result, dict) and "value" in reply.result
        return reply.result if wrapped else {"value": reply.result}


@contextmanager
def firefox(flags):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Firefox tests need firefox-esr or firefox on PATH"
    # Mozilla's own settings for automation: no updates, telemetry or first-run pages.
    settings = GeckoInstance.required_prefs | DesktopInstance.desktop_prefs
    settings |= {"marionette.port": 0, "ui.prefersReducedMotion": 0, "media.volume_scale": "0.0"}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in settings.items())
        Path(profile, "user.js").write_text("\n".join(lines))
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([*command, *flags], **quiet) as process:
            try:
                record = Path(profile, "MarionetteActivePort")
                port = wait_for(lambda: record.exists() and record.read_text(), "Firefox", 90)
                connection = Marionette(int(port))
                yield webdriver.Remote(connection, options=webdriver.FirefoxOptions())
            finally:
                process.terminate()
