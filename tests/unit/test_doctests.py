"""Every prompt session, in the docs and in docstrings, gives what it shows."""

import doctest
import importlib

import pytest

from tests.support.manual import PAGES, ROOT, examples

pytestmark = pytest.mark.cpython

SOURCE = ROOT / "py_src"
MODULES = [
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(SOURCE.rglob("*.py"))
    if "\n    >>> " in path.read_text("utf-8")
]
# The console's sessions use the names that it binds, so its own tests type them in.
SESSIONS = [page for page in PAGES if examples(page, "pycon") and page.name != "console.md"]


@pytest.mark.parametrize("name", MODULES)
def test_a_modules_examples(name):
    failed, attempted = doctest.testmod(importlib.import_module(name))
    assert attempted
    assert not failed


@pytest.mark.parametrize("page", SESSIONS, ids=lambda page: page.name)
def test_a_pages_examples(page):
    session = "\n".join(source for _, source in examples(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(session, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted
    assert not failed
