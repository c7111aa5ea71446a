"""Finds what the site is made from, in a checkout or in an installed package."""

import shutil
import sys
from functools import cache
from pathlib import Path

from offcut.cli.cache import cached
from offcut.cli.tools import npm_install, run

PACKAGE = Path(__file__).resolve().parent.parent
INSTALLED = (PACKAGE / "web").is_dir()
# The folder that holds web/ and the npm manifests.
PROJECT = PACKAGE if INSTALLED else PACKAGE.parent.parent
MANIFESTS = ("package.json", "package-lock.json")

# These must suit the Pyodide in package.json.
PYTHON_VERSION = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
WASM_WHEELS = """\
numpy==2.6.0 --hash=sha256:25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc
micropip==0.11.1 --hash=sha256:768de165adb8e66906039d8fec4127a57f522dfdf8e6fbff877a4616941ecfd3
"""


@cache
def node_modules() -> Path:
    if not INSTALLED:
        return PROJECT / "node_modules"

    def install(folder: Path) -> None:
        for name in MANIFESTS:
            shutil.copy(PROJECT / name, folder)
        npm_install(folder, "--omit=dev")

    manifests = [(PROJECT / name).read_bytes() for name in MANIFESTS]
    return cached("Downloading Pyodide and the bundler", manifests, install) / "node_modules"


@cache
def wasm_wheels() -> list[Path]:
    def download(folder: Path) -> None:
        (folder / "pins.txt").write_text(WASM_WHEELS)
        pip = (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:")
        target = ("--python-version", PYTHON_VERSION, "--platform", PLATFORM)
        run("download NumPy for WebAssembly", *pip, *target, "-r", "pins.txt", cwd=folder)

    folder = cached("Downloading NumPy for WebAssembly", [WASM_WHEELS.encode()], download)
    return sorted(folder.glob("*.whl"))
