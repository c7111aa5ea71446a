"""The example pages, and the stock Pyodide that one of them installs the wheel into."""

import json

from offcut.cli.files import Files, digest, read_tree
from offcut.cli.sources import PROJECT, node_modules, wasm_wheels
from offcut.cli.wheel import WHEEL_NAME

STOCK_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")


def stock_pyodide() -> Files:
    """Pyodide as it is published, with its lock file pointed at our NumPy and micropip wheels."""
    folder = node_modules() / "pyodide"
    files = {name: (folder / name).read_bytes() for name in STOCK_FILES}
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    for wheel in wasm_wheels():
        name, version, *_ = wheel.name.split("-")
        files[wheel.name] = wheel.read_bytes()
        entry = {"file_name": wheel.name, "version": version, "sha256": digest(files[wheel.name])}
        lock["packages"][name] |= entry
    return files | {"pyodide-lock.json": json.dumps(lock).encode()}


def examples() -> Files:
    stock = stock_pyodide()
    # Pyodide insists on its own file names, so the folder carries the hash.
    folder = f"assets/pyodide-{digest(''.join(map(digest, stock.values())).encode())[:10]}/"
    real_names = {
        **{
            f"assets/pyodide/{w.name.partition('-')[0]}.whl": folder + w.name for w in wasm_wheels()
        },
        "assets/pyodide/": folder,
        "offcut.whl": WHEEL_NAME,
    }
    pages = read_tree(PROJECT / "web/examples", "examples/")
    for name in pages:
        for short, real in real_names.items():
            pages[name] = pages[name].replace(short.encode(), real.encode())
    return pages | {folder + name: content for name, content in stock.items()}
