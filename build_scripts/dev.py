"""Serve, test, build or benchmark Offcut from a checkout, setting up whatever that needs.

serve [--port N]       build the site and serve it on loopback
build [DIR]            write the site to dist/
lint [--fix]           run the linters and type checkers
test [PYTEST ARGS]     lint and run every test; with arguments, run only pytest
bench [NAME ...]       run the benchmarks in tests/benchmarks
soak [MINUTES] [SEED]  twenty minutes of random input on every scene; not part of CI
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Offcut needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")

import os
import subprocess
from pathlib import Path

from environment import PYTHON, ROOT, TOOLS, install_browsers, set_up


def run(*command: "str | Path") -> int:
    return subprocess.run(command, cwd=ROOT, check=False).returncode


def offcut(*arguments: "str | Path") -> int:
    """Become the `offcut` command, so that a signal sent to this process reaches it."""
    command = [str(part) for part in (PYTHON, "-m", "offcut.cli", *arguments)]
    if os.name == "posix":
        os.execv(PYTHON, command)
    return subprocess.run(command, check=False).returncode


def serve(arguments: "list[str]") -> int:
    return offcut("serve", *arguments)


def build(arguments: "list[str]") -> int:
    return offcut("build", *(arguments or [str(ROOT / "dist")]))


def lint(arguments: "list[str]") -> int:
    fix = "--fix" in arguments
    modules = ROOT / "node_modules"
    checks: list[list[str | Path]] = [
        [TOOLS / "ruff", "check", *(["--fix"] if fix else [])],
        [TOOLS / "ruff", "format", *([] if fix else ["--check"])],
        [TOOLS / "mypy"],
        [TOOLS / "lint-imports", "--no-logo"],
        ["node", modules / "@biomejs/biome/bin/biome", "check", *(["--write"] if fix else [])],
        ["node", modules / "typescript/bin/tsc"],
    ]
    failures = [check for check in checks if run(*check)]
    for check in failures:
        print("Failed:", *check, file=sys.stderr)
    return 1 if failures else 0


def test(arguments: "list[str]") -> int:
    install_browsers()
    if arguments:
        return run(PYTHON, "-m", "pytest", *arguments)
    return lint([]) | run(PYTHON, "-m", "pytest", "-n", "2", "--dist", "loadgroup")


def bench(arguments: "list[str]") -> int:
    install_browsers()
    return run(PYTHON, "-m", "tests.benchmarks", *arguments)


def soak(arguments: "list[str]") -> int:
    install_browsers()
    return run(PYTHON, "-m", "tests.soak", *arguments)


def main() -> int:
    commands = {command.__name__: command for command in (serve, build, lint, test, bench, soak)}
    name, *arguments = sys.argv[1:] or [""]
    if name not in commands:
        print(__doc__)
        return 0 if name in ("-h", "--help") else 2
    set_up()
    return commands[name](arguments)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
