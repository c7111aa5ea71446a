"""Writes a site into a folder that may also hold somebody else's files."""

import json
from pathlib import Path

from offcut.cli.files import Files, digest, write_tree
from offcut.cli.tools import BuildError

# Lists the name and digest of each file that the last build wrote.
RECORD = ".offcut-files.json"


def publish(site: Files, folder: Path) -> None:
    """Replace the last build in `folder` with `site`, or refuse before anything is changed."""
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"{folder} is a file. Name a folder for the site.")
    ours = _untouched_since_last_build(folder)
    clashes = [name for name in site if name not in ours and _in_the_way(folder, name, site[name])]
    if clashes:
        shown = ", ".join(sorted(clashes)[:5]) + (", …" if len(clashes) > 5 else "")
        raise BuildError(
            f"Nothing was written, because it would overwrite files in {folder} that Offcut did "
            f"not write, or that were edited since: {shown}. Move them, or name another folder."
        )
    # Assets go first, so that a folder being served never names a file that is yet to come.
    order = sorted(site, key=lambda name: not name.startswith("assets/"))
    write_tree(folder, {name: site[name] for name in order})
    for name in ours - site.keys():
        (folder / name).unlink()
        if not any((folder / name).parent.iterdir()):
            (folder / name).parent.rmdir()
    record = {name: digest(site[name]) for name in sorted(site)}
    (folder / RECORD).write_text(json.dumps(record, indent=1) + "\n")


def _untouched_since_last_build(folder: Path) -> set[str]:
    path = folder / RECORD
    if not path.exists():
        return set()
    try:
        record = dict(json.loads(path.read_bytes()))
    except (TypeError, ValueError) as error:
        raise BuildError(f"{path} is damaged. Delete it and the old site, then build.") from error
    return {
        name
        for name, written in record.items()
        if _is_inside(folder, name)
        and (folder / name).is_file()
        and digest((folder / name).read_bytes()) == written
    }


def _is_inside(folder: Path, name: str) -> bool:
    """Whether `name` is reached from `folder` with no link or `..` on the way."""
    path = folder.resolve() / name
    return path.resolve() == path and path.is_relative_to(folder.resolve())


def _in_the_way(folder: Path, name: str, content: bytes) -> bool:
    path = folder / name
    if not _is_inside(folder, name) or any((folder / up).is_file() for up in Path(name).parents):
        return True
    return path.exists() and (path.is_dir() or path.read_bytes() != content)
