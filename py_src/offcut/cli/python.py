"""Makes the Python side of the site: bytecode archives, split by when they are needed."""

import ast
import gzip
from functools import cache
from pathlib import Path

from offcut.cli.cache import cached, scratch
from offcut.cli.files import Files, read_tree, read_zip, tarred, write_tree, zipped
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
LATER = ("offcut/console/", "offcut/share", "offcut/headless")
NOT_IN_THE_ARCHIVES = {"PIL", "coloraide", "js", "micropip", "offcut", "pyodide_js"}
# Imported on demand by the standard library itself, to word an error or a warning.
ON_DEMAND = {"ast", "linecache", "traceback", "unicodedata", "encodings.cp437", "zipfile", "zlib"}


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


def _trace(imports: list[str]) -> list[str]:
    """The library files that `imports` load."""

    def make(folder: Path) -> None:
        packages = f"/packages={compiled_libraries() / 'lib' / PACKAGES}"
        printed = in_pyodide("trace the imports", INSIDE / "trace.py", packages, *imports)
        paths = (line.replace("/packages/", f".zip/{PACKAGES}") for line in printed.splitlines())
        names = {path.partition(".zip/")[2] for path in paths}
        (folder / "loaded").write_text("\n".join(sorted(names)))

    folder = cached("Tracing imports", [" ".join(imports).encode(), *_recipe()], make)
    return (folder / "loaded").read_text().split()


def _module_name(path: str) -> str:
    return path.removeprefix(PACKAGES).split(".")[0].removesuffix("/__init__").replace("/", ".")


def _archives(imports: list[str]) -> Path:
    loaded = _trace(imports)

    def make(folder: Path) -> None:
        rest = read_tree(compiled_libraries() / "lib")
        first = {name: rest.pop(name) for name in loaded if name in rest}
        deferred = [_module_name(name) for name in rest if name.endswith((".pyc", ".so"))]
        first["_offcut_library.txt"] = "\n".join(deferred).encode()
        numpy = {name: first.pop(name) for name in list(first) if name.startswith(PACKAGES)}
        # Not named .gz, which some hosts would unpack on the way and others would not.
        for name, files in {"stdlib": first, "numpy": numpy, "library": rest}.items():
            (folder / f"{name}.bin").write_bytes(gzip.compress(tarred(files), mtime=0))

    return cached("Packing Python and NumPy", [" ".join(loaded).encode(), *_recipe()], make)
