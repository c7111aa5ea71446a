"""Packs the running package as a wheel, since an installed copy has no project to build from."""

import base64
import hashlib
from importlib.metadata import distribution

from offcut.cli.files import Files, read_tree, zipped
from offcut.cli.sources import MANIFESTS, PACKAGE, PROJECT

VERSION = distribution("offcut").version
INFO = f"offcut-{VERSION}.dist-info"
WHEEL_NAME = f"offcut-{VERSION}-py3-none-any.whl"
FOR_BUILDING = ("offcut/cli/", "offcut/web/", *(f"offcut/{name}" for name in MANIFESTS))


def package_files() -> Files:
    """The part of the package that can run in a browser."""
    files = read_tree(PACKAGE, "offcut/")
    return {name: files[name] for name in files if not name.startswith(FOR_BUILDING)}


def metadata(name: str) -> bytes:
    return (distribution("offcut").read_text(name) or "").encode()


def source_wheel() -> bytes:
    files = read_tree(PACKAGE, "offcut/") | read_tree(PROJECT / "web", "offcut/web/")
    files |= {f"offcut/{name}": (PROJECT / name).read_bytes() for name in MANIFESTS}
    kept = ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE")
    return _with_record(files | {f"{INFO}/{name}": metadata(name) for name in kept})


def bytecode_wheel(compiled: Files) -> bytes:
    # The long description is the README, which no visitor should have to download.
    summary = metadata("METADATA").partition(b"\n\n")[0] + b"\n"
    return _with_record(
        compiled | {f"{INFO}/METADATA": summary, f"{INFO}/WHEEL": metadata("WHEEL")}
    )


def _with_record(files: Files) -> bytes:
    files = dict(sorted(files.items(), key=lambda item: (item[0].startswith(INFO), item[0])))
    lines = [f"{name},sha256={_hash(data)},{len(data)}\n" for name, data in files.items()]
    return zipped(files | {f"{INFO}/RECORD": "".join([*lines, f"{INFO}/RECORD,,\n"]).encode()})


def _hash(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
