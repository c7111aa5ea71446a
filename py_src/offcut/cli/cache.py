"""A per-user store for what is slow to make, keyed by content and safe for builds at once."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from offcut.cli.files import digest

UNUSED_SECONDS = 14 * 24 * 3600


def cache_folder() -> Path:
    usual = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    folder = Path(os.environ.get("OFFCUT_CACHE") or Path(usual or Path.home() / ".cache", "offcut"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()


@contextmanager
def scratch() -> Iterator[Path]:
    """An empty folder on the cache's disk, so that a rename can move things into the cache."""
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=cache_folder()) as folder:
        yield Path(folder)


def cached(task: str, inputs: list[bytes], make: Callable[[Path], None]) -> Path:
    """Return the folder that `make` fills from `inputs`, announcing `task` if it has to run."""
    folder = cache_folder() / digest((task + "".join(map(digest, inputs))).encode())[:24]
    if not folder.exists():
        print(f"{task}…", flush=True)
        with scratch() as work:
            (work / "draft").mkdir()
            make(work / "draft")
            try:
                (work / "draft").rename(folder)
            except OSError:
                if not folder.exists():  # Otherwise another build made the same thing first.
                    raise
    folder.touch()
    return folder


def forget_unused() -> None:
    for pattern in ("[0-9a-f]" * 24, "scratch-" + "?" * 8):
        for folder in cache_folder().glob(pattern):
            if folder.exists() and time.time() - folder.stat().st_mtime > UNUSED_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)
