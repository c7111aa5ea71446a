"""Gathers the licences of everything that the site ships."""

import json

from offcut.cli.files import Files, read_tree, read_zip
from offcut.cli.sources import PROJECT, node_modules, wasm_wheels
from offcut.cli.wheel import metadata

# In the lock file for the bundler or for Pyodide under Node, but never in the site.
NOT_SHIPPED = ("esbuild", "@esbuild/", "@types/", "ws")


def licences() -> Files:
    files = {"licenses/offcut.txt": metadata("licenses/LICENSE")}
    for wheel in wasm_wheels():
        texts = {name: text for name, text in read_zip(wheel).items() if _is_licence(name)}
        files[f"licenses/{wheel.name.partition('-')[0]}.txt"] = _joined(texts)
    locked = json.loads((PROJECT / "package-lock.json").read_bytes())["packages"]
    for path, entry in locked.items():
        name = path.removeprefix("node_modules/")
        if name and not entry.get("dev") and not name.startswith(NOT_SHIPPED):
            found = (file for file in (node_modules() / name).iterdir() if _is_licence(file.name))
            texts = {file.name: file.read_bytes() for file in sorted(found)}
            heading = f"{name} {entry['version']}, under {entry['license']}\n\n".encode()
            files[f"licenses/{name.lstrip('@').replace('/', '-')}.txt"] = heading + _joined(texts)
    # Pyodide's package holds no licence text. It shares micropip's.
    files["licenses/pyodide.txt"] += files["licenses/micropip.txt"].partition(b"=====\n\n")[2]
    return files | read_tree(PROJECT / "web/licenses", "licenses/")


def _is_licence(path: str) -> bool:
    return any(word in path.rpartition("/")[2].upper() for word in ("LICENSE", "COPYING"))


def _joined(texts: Files) -> bytes:
    return b"".join(f"===== {name} =====\n\n".encode() + texts[name] + b"\n" for name in texts)
