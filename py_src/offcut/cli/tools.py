"""Runs the outside programs that a build needs. Imports only the standard library."""

import os
import shutil
import subprocess
from pathlib import Path

OLDEST_NODE = 20


class BuildError(Exception):
    """A failure that the person at the terminal can mend, told without a traceback."""


def run(task: str, *command: str | Path, cwd: Path | None = None, **env: str) -> str:
    """Return what `command` prints, or raise an error that names `task` and quotes the cause."""
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | env, capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode:
        raise BuildError(f"Could not {task}:\n{(done.stdout + done.stderr).strip()}")
    return done.stdout


def require_node() -> None:
    needed = f"Offcut needs Node {OLDEST_NODE} or later to build its site"
    if not shutil.which("node"):
        raise BuildError(f"{needed}, and there is no `node` on PATH.")
    version = run("start Node", "node", "--version").strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise BuildError(f"{needed}, and this is {version}.")


def npm_install(folder: Path, *options: str) -> None:
    """Install exactly what the lock file in `folder` names, running none of its scripts."""
    npm = shutil.which("npm")
    if not npm:
        raise BuildError("Offcut needs npm, which comes with Node, and there is none on PATH.")
    quiet = ("--ignore-scripts", "--no-audit", "--no-fund")
    run("install the npm packages", npm, "ci", *quiet, *options, cwd=folder)
