"""The unit tests again, on the Python and the 32-bit NumPy that visitors get."""

import shutil
from importlib.util import find_spec
from pathlib import Path

from offcut.cli.python import compiled_libraries, in_pyodide
from offcut.cli.sources import PROJECT

# Pure Python, so the copies in this environment will do.
TOOLS = ("pytest", "_pytest", "py", "pluggy", "iniconfig", "packaging", "pygments", "coloraide")


def test_the_unit_tests_pass_inside_pyodide(tmp_path):
    for name in TOOLS:
        origin = Path(find_spec(name).origin)
        if origin.name == "__init__.py":
            shutil.copytree(origin.parent, tmp_path / name)
        else:
            shutil.copy(origin, tmp_path)
    packages = compiled_libraries() / "lib/site-packages"
    mounts = (f"/project={PROJECT}", f"/packages={packages}", f"/tools={tmp_path}")
    script = PROJECT / "tests/support/pyodide_pytest.py"
    report = in_pyodide("pass the unit tests in Pyodide", script, *mounts, "tests/unit")
    assert " passed" in report.splitlines()[-1]
