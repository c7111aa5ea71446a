"""The examples menu: one script a file in `examples/`, titled by its first comment."""

from __future__ import annotations

from importlib import resources


def examples() -> list[dict[str, str]]:
    found = []
    folder = resources.files("offcut.console") / "examples"
    for name in sorted(path.name for path in folder.iterdir() if path.name.endswith(".py")):
        source = (folder / name).read_text("utf-8")
        title = source.removeprefix("# ").partition(":")[0]
        found.append({"name": name.removesuffix(".py"), "title": title, "source": source})
    return found
