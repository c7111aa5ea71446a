"""Compiles each module under /source to the same place under /compiled.

Arguments: the folder that the modules will be loaded from, and the optimisation level.
"""

import py_compile
import sys
from pathlib import Path

home, level = sys.argv[1:]
for source in Path("/source").rglob("*.py"):
    name = source.relative_to("/source")
    py_compile.compile(
        str(source),
        cfile=f"/compiled/{name}c",
        dfile=f"{home}/{name}",
        doraise=True,
        optimize=int(level),
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
