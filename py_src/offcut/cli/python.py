"""Makes the Python side of the site: bytecode archives, split by when they are needed."""

import ast
import gzip
from functools import cache
from pathlib import Path

from offcut.cli.cache import cached, scratch
from offcut.cli.files import Files, read_tree, read_zip, tarred, write_tree, zipped
from offcut.cli.inside.library import C_DOCS, LAPACK
from offcut.cli.sources import PYTHON_VERSION, WASM_WHEELS, node_modules, wasm_wheels
from offcut.cli.tools import run
from offcut.cli.wheel import bytecode_wheel, package_files

INSIDE = Path(__file__).parent / "inside"
HOME = f"/lib/python{PYTHON_VERSION}"
PACKAGES = "site-packages/"
# Parts of the wheels that only serve to test NumPy or to compile against it.
UNUSABLE = ("/tests/", "_tests.", "/include/", "/_examples/", "/licenses/", "/_pyinstaller/")
UNUSABLE_TYPES = (".pyi", ".pxd", ".a", ".pc", ".c", ".h", "/RECORD")
# Parts of Offcut that run only once the library has arrived, or never in a browser.
LATER = ("offcut/console/", "offcut/headless", "offcut/browser/console", "offcut/browser/stock")
NOT_IN_THE_ARCHIVES = {"PIL", "coloraide", "js", "micropip", "offcut", "pyodide_js"}
# Imported on demand by the standard library itself, to word an error or a warning.
ON_DEMAND = {"ast", "linecache", "traceback", "unicodedata", "encodings.cp437", "compression.zstd"}
# Starting makes many objects and no garbage. The worker switches collection on once it is up.
NO_COLLECTING = b"import gc; gc.disable()"


def python_assets() -> Files:
    package = package_files()
    return read_tree(_archives(_first_imports(package))) | {"offcut.whl": _page_wheel(package)}


def in_pyodide(task: str, script: Path, *arguments: str, stdlib: Path | None = None) -> str:
    """Run `script` under Node. An argument such as `/guest=host` mounts a folder."""
    stdlib = stdlib or compiled_libraries() / "stdlib.zip"
    return run(task, "node", INSIDE / "run.mjs", node_modules(), stdlib, script, *arguments)


@cache
def compiled_libraries() -> Path:
    """The folder of the standard library and, in site-packages, NumPy and micropip."""

    def make(folder: Path) -> None:
        compiled = _compile(_library_sources(), HOME, stdlib=_stock_stdlib())
        write_tree(folder / "lib", compiled)
        stdlib = {name: compiled[name] for name in compiled if not name.startswith(PACKAGES)}
        (folder / "stdlib.zip").write_bytes(zipped(stdlib))

    return cached("Compiling Python and NumPy", _recipe(), make)


def _stock_stdlib() -> Path:
    return node_modules() / "pyodide/python_stdlib.zip"


def _recipe() -> list[bytes]:
    """Everything but Offcut's own imports that the archives depend on."""
    code = [Path(__file__).read_bytes(), *read_tree(INSIDE).values()]
    return [_stock_stdlib().read_bytes(), WASM_WHEELS.encode(), *code]


def _library_sources() -> Files:
    files = read_zip(_stock_stdlib()) | {"_offcut_library.py": (INSIDE / "library.py").read_bytes()}
    for wheel in wasm_wheels():
        files |= {
            PACKAGES + name: content
            for name, content in read_zip(wheel).items()
            if not name.endswith(UNUSABLE_TYPES) and not any(part in name for part in UNUSABLE)
        }
    return files


def _compile(files: Files, home: str, level: int = 0, stdlib: Path | None = None) -> Files:
    """Replace each module's source with its bytecode."""
    modules = {name: files[name] for name in files if name.endswith(".py")}
    with scratch() as work:
        write_tree(work / "source", modules)
        (work / "compiled").mkdir()
        mounts = (f"/source={work / 'source'}", f"/compiled={work / 'compiled'}")
        script = INSIDE / "bytecode.py"
        in_pyodide("compile Python", script, *mounts, home, str(level), stdlib=stdlib)
        compiled = read_tree(work / "compiled")
    return {name: files[name] for name in files if name not in modules} | compiled


def _page_wheel(package: Files) -> bytes:
    def make(folder: Path) -> None:
        # The console shows its examples as text.
        data = {name: package[name] for name in package if "/examples/" in name}
        code = {name: package[name] for name in package if name not in data}
        write_tree(folder, _compile(code, f"{HOME}/site-packages") | data)

    return bytecode_wheel(
        read_tree(cached("Compiling Offcut", [tarred(package), *_recipe()], make))
    )


def _first_imports(package: Files) -> list[str]:
    """What Offcut's scenes import or take from NumPy, as `module` or `module:attribute`."""
    names = {"_offcut_library", "numpy", *ON_DEMAND}
    for path, source in package.items():
        if not path.endswith(".py") or path.startswith(LATER):
            continue
        for node in ast.walk(ast.parse(source, path)):
            match node:
                case ast.Import():
                    names.update(alias.name for alias in node.names)
                case ast.ImportFrom(level=0):
                    names.update(f"{node.module}:{alias.name}" for alias in node.names)
                case ast.Attribute(value=ast.Name(id="np")):
                    names.add(f"numpy:{node.attr}")
    return sorted(n for n in names if n.replace(":", ".").split(".")[0] not in NOT_IN_THE_ARCHIVES)


def _trace(imports: list[str]) -> tuple[list[str], bytes]:
    """The library files that `imports` load, and the docstrings in them."""

    def make(folder: Path) -> None:
        mounts = (f"/packages={compiled_libraries() / 'lib' / PACKAGES}", f"/report={folder}")
        in_pyodide("trace the imports", INSIDE / "trace.py", *mounts, *imports)

    folder = cached("Tracing imports", [" ".join(imports).encode(), *_recipe()], make)
    paths = (folder / "loaded").read_text().replace("/packages/", f".zip/{PACKAGES}").split()
    return sorted({path.partition(".zip/")[2] for path in paths}), (folder / "docs").read_bytes()


def _module_name(path: str) -> str:
    return path.removeprefix(PACKAGES).split(".")[0].removesuffix("/__init__").replace("/", ".")


def _without_docstrings(compiled: Files) -> Files:
    # Pyodide's core reads its own docstrings as it starts.
    names = {name.removesuffix("c") for name in compiled if not name.startswith("_pyodide/")}
    sources = {name: source for name, source in _library_sources().items() if name in names}
    return compiled | _compile(sources, HOME, level=2)


def _zstd(content: bytes) -> bytes:
    with scratch() as work:
        (work / "plain").write_bytes(content)
        in_pyodide("compress NumPy", INSIDE / "squeeze.py", f"/scratch={work}")
        return (work / "squeezed").read_bytes()


def _archives(imports: list[str]) -> Path:
    loaded, docs = _trace(imports)

    def make(folder: Path) -> None:
        rest = read_tree(compiled_libraries() / "lib")
        put_off = (LAPACK, *C_DOCS)
        needed = [name for name in loaded if name in rest and _module_name(name) not in put_off]
        first = _without_docstrings({name: rest.pop(name) for name in needed})
        deferred = [_module_name(name) for name in rest if name.endswith((".pyc", ".so"))]
        first["_offcut_library.txt"] = "\n".join(deferred).encode()
        first["sitecustomize.py"] = NO_COLLECTING
        rest["_offcut_library.json"] = docs
        numpy = {name: first.pop(name) for name in list(first) if name.startswith(PACKAGES)}
        # The browser undoes gzip. By the time NumPy is needed Python is up, and can undo zstd.
        # None is named .gz, which some hosts would unpack on the way and others would not.
        archives = {
            "stdlib.bin": gzip.compress(tarred(first), mtime=0),
            "numpy.bin": _zstd(tarred(numpy)),
            "library.bin": gzip.compress(tarred(rest), compresslevel=6, mtime=0),
        }
        write_tree(folder, archives)

    return cached("Packing Python and NumPy", [" ".join(loaded).encode(), *_recipe()], make)
