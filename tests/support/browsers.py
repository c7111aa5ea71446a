"""Starts each browser engine as a Selenium driver."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver

from tests.support.firefox import firefox

# The engines that `core` tests run in. One that is named here and missing is a failure.
ENGINES = os.environ.get("OFFCUT_ENGINES", "chromium").split(",")
CHROMIUM_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--hide-scrollbars",
    "--mute-audio",
)
WEBKIT_SETTINGS = {
    "GDK_BACKEND": "x11",
    "NO_AT_BRIDGE": "1",
    "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",  # quicker than an emulated GPU
    # The last of WebKit's compilers works on Python for longer than a test lasts.
    "JSC_useOMGJIT": "0",
}
SCRIPT_SECONDS = 90


@contextmanager
def launch(engine="chromium", flags=()):
    """Yield a driver with a new profile, and end every process of it afterwards."""
    with {"chromium": _chromium, "firefox": firefox, "webkit": _webkit}[engine](flags) as driver:
        driver.engine = engine
        driver.set_script_timeout(SCRIPT_SECONDS)
        yield driver


def _chromium(flags):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or shutil.which("chromium-browser") or ""
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    for flag in (*CHROMIUM_FLAGS, *as_root, *flags):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    # Given no path, Selenium Manager finds or fetches the browser and its driver.
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


@contextmanager
def _webkit(flags):
    program = shutil.which("WebKitWebDriver")
    assert program, "WebKitGTK tests need WebKitWebDriver (Debian: webkit2gtk-driver)"
    options = webdriver.WebKitGTKOptions()
    for flag in ("--automation", *flags):
        options.add_argument(flag)
    with _virtual_screen() as display:
        env = os.environ | WEBKIT_SETTINGS | {"DISPLAY": display}
        service = webdriver.WebKitGTKService(program, env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def _virtual_screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()
