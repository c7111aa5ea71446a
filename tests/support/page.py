"""One browser tab on the test server, with the same methods in every engine."""

import io
from itertools import count
from urllib.parse import urljoin

import pytest
from PIL import Image
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

from tests.support.waiting import wait_for

WATCH_ERRORS = """
if (!window.uncaught) {
  window.uncaught = [];
  const tell = (error) => window.uncaught.push(`${error}\\n${error?.stack ?? ""}`.trim());
  addEventListener("error", (event) => tell(event.error ?? event.message));
  addEventListener("unhandledrejection", (event) => tell(event.reason));
}
"""
# It declares no name, which would hide the page's global of that name from the body.
AWAIT = """
(async function (...args) {%s
})(...Array.from(arguments).slice(0, -1)).then(
  (value) => ({ value: value ?? null }),
  (error) => ({ thrown: `${error}\\n${error?.stack ?? ""}` }),
).then(arguments[arguments.length - 1]);
"""
# A selector may step into shadow roots: "offcut-stage >>> button".
FIND = """
const found = args[0].split(">>>").reduce(
  (root, part) => (root?.shadowRoot ?? root)?.querySelector(part), document);
if (!found) throw new Error(`Nothing matches ${args[0]}`);
"""
_page_numbers = count(1)


class JsError(Exception):
    """What a script given to `Page.js` threw."""


class Page:
    """A place, in the methods for input, is a selector (its centre) or `(x, y)` in the viewport."""

    def __init__(self, driver, server):
        self.driver, self.server, self.engine = driver, server, driver.engine
        self._errors = []
        if self.engine == "chromium":
            self._watcher = self.cdp("Page.addScriptToEvaluateOnNewDocument", source=WATCH_ERRORS)
            self.reduced_motion(False)
        self.resize(1280, 720)

    def open(self, path=""):
        """Load a path of the site, or a whole address, afresh."""
        url = urljoin(self.server.url, path)
        self._collect_errors()
        if "#" in url:  # Or the browser might only scroll.
            self.driver.get("about:blank")
        self.driver.get(url)
        # WebKit's driver may return before the page's modules have run.
        self.until("document.readyState === 'complete'")
        self.driver.execute_script(WATCH_ERRORS)

    def show(self, body="", head="", headers=None, *, cross_origin=False, script="offcut.js"):
        """Open a page that loads `script`, from the site's own folder or from another origin."""
        name = f"page-{next(_page_numbers)}.html"
        tag = f'<script type="module" src="{self.server.url}{script}"></script>' if script else ""
        html = (
            '<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Test</title>'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"{head}{tag}</head><body>{body}</body></html>"
        )
        self.server.add(name, html, headers)
        self.server.cors |= cross_origin
        self.open(self.server.other_url + name if cross_origin else name)

    def js(self, body, *args):
        """Run the body of an async function, which sees `args` (or `arguments`), to its result."""
        outcome = self.driver.execute_async_script(AWAIT % body, *args)
        if "thrown" in outcome:
            raise JsError(outcome["thrown"])
        return outcome.get("value")

    def until(self, expression, *args, timeout=30):
        """Wait for an expression, which may use `await`, to be true, and return its value."""
        body = f"const value = await ({expression}); return value ? [value] : null"
        return wait_for(lambda: self.js(body, *args), expression, timeout)[0]

    def errors(self):
        """Return the uncaught errors and rejections so far. Those returned fail no test."""
        self._collect_errors()
        errors, self._errors = self._errors, []
        return errors

    def console(self):
        """What the page and its workers have logged since the last call (Chromium only)."""
        return [entry["message"] for entry in self.driver.get_log("browser")]

    def cdp(self, command, **params):
        if self.engine != "chromium":
            pytest.skip(f"{command} needs Chromium")
        return self.driver.execute_cdp_cmd(command, params)

    def resize(self, width, height, ratio=1):
        """Size the viewport. Only Chromium can change the ratio or be as narrow as a phone."""
        if self.engine == "chromium" or ratio != 1:
            metrics = {"width": width, "height": height, "deviceScaleFactor": ratio}
            self.cdp("Emulation.setDeviceMetricsOverride", mobile=False, **metrics)
            return
        across, down = self.js("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_rect(width=width + across, height=height + down)

    def reduced_motion(self, wanted):
        value = "reduce" if wanted else "no-preference"
        features = [{"name": "prefers-reduced-motion", "value": value}]
        self.cdp("Emulation.setEmulatedMedia", features=features)

    def box(self, selector):
        """`(left, top, width, height)` in the viewport, after scrolling there if need be."""
        return self.js(
            FIND + "found.scrollIntoView({block: 'nearest', behavior: 'instant'});"
            "const box = found.getBoundingClientRect();"
            "return [box.left, box.top, box.width, box.height]",
            selector,
        )

    def screenshot(self, selector=None):
        """An RGB picture, in device pixels, of the viewport or of one element."""
        box = selector and self.box(selector)
        picture = Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")
        if not box:
            return picture
        ratio = self.js("return devicePixelRatio")
        left, top, width, height = (length * ratio for length in box)
        return picture.crop((left, top, left + width, top + height))

    def move(self, *places):
        self._pointer("mouse", *places)

    def click(self, place, pointer="mouse"):
        """`pointer` may also be "touch"."""
        self._pointer(pointer, place, "down", "up")

    def drag(self, start, *places, pointer="mouse", release=True):
        """Press at `start` and move through `places`, a frame or so apart."""
        self._pointer(pointer, start, "down", *places, *(["up"] if release else []))

    def release(self):
        self._pointer("mouse", "up")

    def keys(self, text, holding=()):
        """Type into whatever has the focus. Selenium's `Keys` name the special keys."""
        held = [holding] if isinstance(holding, str) else holding
        actions = ActionChains(self.driver)
        for key in held:
            actions.key_down(key)
        actions.send_keys(text)
        for key in held:
            actions.key_up(key)
        actions.perform()

    def close(self):
        """Leave the browser as the next page expects to find it."""
        ActionBuilder(self.driver).clear_actions()
        self.driver.get("about:blank")
        if self.engine == "chromium":
            self.cdp("Page.removeScriptToEvaluateOnNewDocument", **self._watcher)
            # A page kept for the Back button would keep its worker too.
            self.cdp("Page.resetNavigationHistory")
            self.console()

    def _pointer(self, kind, *steps):
        device = PointerInput(kind, kind)
        for step in steps:
            if step == "down":
                device.create_pointer_down(button=0)
            elif step == "up":
                device.create_pointer_up(0)
            else:
                x, y = self._centre(step) if isinstance(step, str) else step
                device.create_pointer_move(16, round(x), round(y), origin="viewport")
        ActionBuilder(self.driver, mouse=device).perform()

    def _centre(self, selector):
        left, top, width, height = self.box(selector)
        return left + width / 2, top + height / 2

    def _collect_errors(self):
        self._errors += self.driver.execute_script("return window.uncaught?.splice(0) ?? []")
