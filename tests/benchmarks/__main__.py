"""Runs the benchmarks named, or all: each module here that has a `run(bench)`."""

import sys
from importlib import import_module
from pathlib import Path

from tests.benchmarks.harness import Bench


def main(names):
    here = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    known = [path.stem for path in here if "\ndef run(bench" in path.read_text()]
    if unknown := [name for name in names if name not in known]:
        sys.exit(f"There is no benchmark {unknown[0]!r}. Choose from: {', '.join(known)}.")
    bench = Bench()
    for name in names or known:
        print(f"\n## {name}", flush=True)
        import_module(f"tests.benchmarks.{name}").run(bench)
    if bench.missed:
        print("\nTargets missed:", *bench.missed, sep="\n- ")


main(sys.argv[1:])
