"""Runs pytest inside Pyodide. tests/test_in_pyodide.py mounts the folders named here."""

import os
import sys
from types import ModuleType

if __name__ == "__main__":
    sys.path += ["/project/py_src", "/packages", "/tools"]
    os.chdir("/project")

    # Unit tests may use helpers from this package, whose own imports need a real computer.
    sys.modules["tests.support"] = ModuleType("tests.support")
    sys.modules["tests.support"].__path__ = ["/project/tests/support"]

    import pytest

    # There are no file descriptors to capture, and nothing may be left in the checkout.
    options = ["-q", "--capture=sys", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
    status = pytest.main([*options, "-m", "not cpython", "--tb=short", *sys.argv[1:]])
    if status:
        raise RuntimeError(f"pytest ended with {status!r}")
