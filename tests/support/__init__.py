"""Drives the built site in a real browser, for tests, benchmarks and scratch scripts.

In a test, ask for the `page` fixture. In a script, run from the checkout with `.venv/bin/python`
and `PYTHONPATH=.`:

    from tests.support import open_page

    with open_page() as page:  # builds the site; open_page("firefox") and "webkit" work too
        page.resize(390, 844, ratio=2)
        page.show('<offcut-stage id="stage" scene="word"></offcut-stage>')
        page.js("await stage.ready")
        page.screenshot("#stage").save("word.png")
"""

from collections.abc import Iterator
from contextlib import contextmanager

from offcut.cli.site import build_site
from tests.support.browsers import launch
from tests.support.page import JsError, Page
from tests.support.server import Server

__all__ = ["JsError", "Page", "Server", "build_site", "launch", "open_page"]


@contextmanager
def open_page(engine="chromium", flags=()) -> Iterator[Page]:
    with Server(build_site()) as server, launch(engine, flags) as driver:
        yield Page(driver, server)
