"""Prints the file of every module that is loaded once the dotted names given have been used."""

import sys
from contextlib import suppress
from importlib import import_module
from types import ModuleType

sys.path.append("/packages")

for name in sys.argv[1:]:
    module, _, attribute = name.partition(":")
    imported = import_module(module)
    if attribute and not hasattr(imported, attribute):
        with suppress(ModuleNotFoundError):
            import_module(f"{module}.{attribute}")

for loaded in list(sys.modules.values()):
    if isinstance(loaded, ModuleType):
        print(vars(loaded).get("__file__") or "")
