"""Compresses /work/plain to /work/squeezed with Zstandard, which Python has only from 3.14."""

from importlib import import_module
from pathlib import Path

zstd = import_module("compression.zstd")
Path("/work/squeezed").write_bytes(zstd.compress(Path("/work/plain").read_bytes(), level=19))
