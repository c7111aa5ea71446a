"""Writing and serving a site, and what the command says when it cannot."""

import json
import socket

import pytest

from offcut.cli.cache import cached
from offcut.cli.files import digest, read_tree
from offcut.cli.publish import RECORD, publish
from offcut.cli.tools import BuildError, require_node

pytestmark = pytest.mark.cpython
OLD = {"index.html": b"old", "assets/old.js": b"1"}
NEW = {"index.html": b"new", "assets/new.js": b"2"}


def test_a_build_replaces_the_last_one_and_nothing_else(tmp_path):
    publish(OLD, tmp_path)
    (tmp_path / "assets/mine.js").write_bytes(b"mine")
    publish(NEW, tmp_path)
    assert read_tree(tmp_path) == NEW | {"assets/mine.js": b"mine"}


@pytest.mark.parametrize("built_before", [False, True])
def test_a_foreign_or_edited_file_stops_the_build_before_any_change(tmp_path, built_before):
    if built_before:
        publish(OLD, tmp_path)
    (tmp_path / "index.html").write_bytes(b"mine")
    before = read_tree(tmp_path)
    with pytest.raises(BuildError, match=r"Nothing was written.*index\.html"):
        publish(NEW, tmp_path)
    assert read_tree(tmp_path) == before


def test_a_file_where_a_folder_should_be_is_named(tmp_path):
    (tmp_path / "assets").write_bytes(b"mine")
    with pytest.raises(BuildError, match=r"assets/new\.js"):
        publish(NEW, tmp_path)
    with pytest.raises(BuildError, match="is a file"):
        publish(NEW, tmp_path / "assets")


def test_neither_a_link_nor_the_record_leads_out_of_the_folder(tmp_path):
    folder, outside = tmp_path / "www", tmp_path / "outside"
    folder.mkdir()
    outside.write_bytes(b"old")
    (folder / RECORD).write_text(json.dumps({"../outside": digest(b"old")}))
    publish(OLD, folder)
    (folder / "index.html").unlink()
    (folder / "index.html").symlink_to(outside)
    with pytest.raises(BuildError, match=r"index\.html"):
        publish(NEW, folder)
    assert outside.read_bytes() == b"old"


def test_a_port_in_use_is_named():
    from offcut.cli.serve import serve

    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(BuildError, match=f"Port {port}.*--port"):
            serve({}, port)


def test_a_missing_or_old_node_gets_one_line(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BuildError, match=r"^Offcut needs Node 20 .* no `node` on PATH\.$"):
        require_node()
    (tmp_path / "node").write_text("#!/bin/sh\necho v18.19.0\n")
    (tmp_path / "node").chmod(0o755)
    with pytest.raises(BuildError, match=r"this is v18\.19\.0\.$"):
        require_node()


def test_the_cache_keeps_no_failure_and_settles_a_race(tmp_path, monkeypatch):
    monkeypatch.setenv("OFFCUT_CACHE", str(tmp_path))

    def fail(folder):
        (folder / "half").touch()
        raise BuildError("no network")

    def lose_the_race(folder):
        cached("Making", [b"a"], lambda rival: (rival / "first").touch())
        (folder / "second").touch()

    with pytest.raises(BuildError):
        cached("Making", [b"a"], fail)
    assert read_tree(cached("Making", [b"a"], lose_the_race)) == {"first": b""}
    assert read_tree(cached("Making", [b"a"], fail)) == {"first": b""}
    assert read_tree(cached("Making", [b"b"], lambda folder: None)) == {}
