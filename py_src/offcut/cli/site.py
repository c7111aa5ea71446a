"""Puts the whole static site together."""

from offcut.cli.bundle import Bundler
from offcut.cli.cache import forget_unused
from offcut.cli.examples import examples
from offcut.cli.files import Files
from offcut.cli.licences import licences
from offcut.cli.python import python_assets
from offcut.cli.sources import PROJECT, node_modules
from offcut.cli.tools import require_node
from offcut.cli.wheel import WHEEL_NAME, source_wheel
from offcut.scenes import public_names


def build_site() -> Files:
    require_node()
    wasm = (node_modules() / "pyodide/pyodide.asm.wasm").read_bytes()
    runtime = python_assets() | {"python.wasm": wasm}
    print("Bundling the site…", flush=True)
    bundler = Bundler()
    bundler.bundle(runtime, public_names())
    types = {"offcut.d.ts": (PROJECT / "web/offcut.d.ts").read_bytes()}
    forget_unused()
    return bundler.files | types | examples() | licences() | {WHEEL_NAME: source_wheel()}
