"""Imports each `module` or `module:attribute` given, and reports on all that is then loaded.

It writes /report/loaded, a file name a line, and /report/docs, the docstrings in those files.
"""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType

sys.path.append("/packages")

for wanted in sys.argv[1:]:
    module_name, _, attribute = wanted.partition(":")
    imported = import_module(module_name)
    if attribute and not hasattr(imported, attribute):
        with suppress(ModuleNotFoundError):
            import_module(f"{module_name}.{attribute}")

files = {
    name: module.__spec__.origin
    for name, module in sorted(sys.modules.items())
    if isinstance(module, ModuleType) and module.__spec__ and module.__spec__.has_location
}
seen: set[int] = set()


def docstrings(owner: object, path: list[str]) -> Iterator[tuple[list[str], str]]:
    """The docstrings written in Python, of `owner` and of what is in it."""
    seen.add(id(owner))
    if isinstance(owner.__doc__, str):
        yield path, owner.__doc__
    if isinstance(owner, ModuleType | type):
        for name, member in vars(owner).items():
            in_python = isinstance(member, type | property | classmethod) or (
                hasattr(type(member), "__get__") and hasattr(member, "__dict__")
            )
            if in_python and id(member) not in seen:
                yield from docstrings(member, [*path, name])


docs = [(name, *entry) for name in files for entry in docstrings(sys.modules[name], [])]
Path("/report/loaded").write_text("\n".join(map(str, files.values())))
Path("/report/docs").write_text(json.dumps(docs))
