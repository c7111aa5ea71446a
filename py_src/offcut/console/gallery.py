"""The examples menu: one script a file in `examples/`, titled by its first comment."""

from __future__ import annotations

from pathlib import Path


def examples() -> list[dict[str, str]]:
    found = []
    for path in sorted(Path(__file__).with_name("examples").glob("*.py")):
        source = path.read_text("utf-8")
        title = source.removeprefix("# ").partition(":")[0]
        found.append({"name": path.stem, "title": title, "source": source})
    return found
