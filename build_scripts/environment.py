"""Sets up a checkout: its virtual environment, its npm packages and the test browsers."""

import hashlib
import os
import runpy
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = TOOLS / ("python.exe" if os.name == "nt" else "python")
REQUIREMENTS = ROOT / "build_scripts" / "requirements.txt"

# For each engine, the programs that drive it and the Debian packages that hold them.
BROWSERS = {
    "chromium": (["chromedriver"], ["chromium", "chromium-driver"]),
    "firefox": (["firefox-esr"], ["firefox-esr"]),
    "webkit": (["WebKitWebDriver", "Xvfb"], ["webkit2gtk-driver", "xvfb"]),
}
# The fonts that the tests of emoji and of other scripts draw with.
FONTS = {
    "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf": "fonts-noto-color-emoji",
    "/usr/share/fonts/truetype/noto/NotoSansArabic-Regular.ttf": "fonts-noto-core",
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc": "fonts-noto-cjk",
}


def set_up() -> None:
    # Run by path, because the package cannot be imported until NumPy is installed.
    tools = runpy.run_path(str(ROOT / "py_src/offcut/cli/tools.py"))
    try:
        tools["require_node"]()
        _set_up_python()
        with _unless_current(ROOT / "node_modules", ROOT / "package-lock.json") as stale:
            if stale:
                print("Installing npm packages…", flush=True)
                tools["npm_install"](ROOT)
    except tools["BuildError"] as error:
        sys.exit(str(error))


def install_browsers() -> None:
    """As root, install what the browser tests lack; otherwise Selenium Manager finds Chrome."""
    if not (hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get")):
        return
    missing = [package for path, package in FONTS.items() if not Path(path).exists()]
    for engine in os.environ.get("OFFCUT_ENGINES", "chromium").split(","):
        programs, packages = BROWSERS[engine]
        if not all(map(shutil.which, programs)):
            missing += packages
    if missing:
        print("Installing", ", ".join(missing) + "…", flush=True)
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        _run("apt-get", "update", "-qq")
        _run("apt-get", "install", "-qq", "--no-install-recommends", *missing)


def _set_up_python() -> None:
    with _unless_current(VENV, REQUIREMENTS) as stale:
        if stale:
            print("Setting up .venv…", flush=True)
            if not PYTHON.exists():
                _run(sys.executable, "-m", "venv", "--clear", VENV)
            _pip("--no-compile", "--requirement", REQUIREMENTS)
    with _unless_current(VENV, ROOT / "pyproject.toml") as stale:
        if stale:
            _pip("--no-build-isolation", "--editable", ROOT)


@contextmanager
def _unless_current(folder: Path, source: Path) -> Iterator[bool]:
    """Yield whether `folder` lags behind `source`, and record success afterwards."""
    stamp = folder / f".{source.name}.stamp"
    digest = hashlib.sha256(bytes(ROOT) + source.read_bytes()).hexdigest()
    stale = not stamp.exists() or stamp.read_text() != digest
    yield stale
    if stale:
        stamp.write_text(digest)


def _pip(*arguments: str | Path) -> None:
    _run(PYTHON, "-m", "pip", "install", "-qq", "--no-deps", *arguments)


def _run(*command: str | Path) -> None:
    if subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode:
        sys.exit("Set-up failed at: " + " ".join(map(str, command)))
