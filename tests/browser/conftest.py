"""The built site, a server for it, and a browser tab on that server."""

from contextlib import ExitStack

import pytest
from selenium.common import WebDriverException

from tests.support import Page, Server, build_site, launch
from tests.support.browsers import ENGINES


def pytest_generate_tests(metafunc):
    if "engine" in metafunc.fixturenames and metafunc.definition.get_closest_marker("core"):
        # One process takes all of another engine's tests, so that the engine starts only once.
        groups = {name: [pytest.mark.xdist_group(name)] for name in ENGINES} | {"chromium": []}
        metafunc.parametrize("engine", [pytest.param(name, marks=groups[name]) for name in ENGINES])


class Browsers:
    """Keeps each engine running from its first test on."""

    def __init__(self):
        self.running = {}

    def driver(self, engine):
        for other in self.running.keys() - {engine, "chromium"}:
            self.quit(other)  # its tests come together, so it is done
        if engine not in self.running:
            stack = ExitStack()
            self.running[engine] = stack.enter_context(launch(engine)), stack
        return self.running[engine][0]

    def quit(self, engine):
        self.running.pop(engine)[1].close()


@pytest.fixture(scope="session")
def site():
    """The content of each file of the built site, by name."""
    return build_site()


@pytest.fixture(scope="session")
def browsers():
    browsers = Browsers()
    yield browsers
    for engine in list(browsers.running):
        browsers.quit(engine)


@pytest.fixture
def engine():
    return "chromium"


@pytest.fixture
def server(site):
    """Each test has origins of its own, and so empty storage."""
    with Server(site) as server:
        yield server


@pytest.fixture
def page(browsers, engine, server):
    """A 1280x720 tab. The test fails on any uncaught error that it did not take with `errors()`."""
    page = Page(browsers.driver(engine), server)
    yield page
    try:
        page.driver.switch_to.default_content()
        errors = page.errors()
        page.close()
    except WebDriverException:
        browsers.quit(engine)  # So that one crash fails one test.
        raise
    assert not errors, "Uncaught on the page:\n" + "\n".join(errors)
