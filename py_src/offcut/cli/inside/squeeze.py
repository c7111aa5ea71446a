"""Compresses a file with Zstandard, which Python has only from 3.14."""

from importlib import import_module
from pathlib import Path

zstd = import_module("compression.zstd")
Path("/scratch/squeezed").write_bytes(zstd.compress(Path("/scratch/plain").read_bytes(), level=19))
