"""An installed Offcut, far from any checkout, serves and writes the site."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from offcut.cli.files import read_tree
from offcut.cli.sources import PROJECT
from offcut.cli.wheel import WHEEL_NAME

pytestmark = pytest.mark.xdist_group("install")
SOURCES = ("pyproject.toml", "README.md", "LICENSE", "package.json", "package-lock.json")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(requirement, folder):
    """Install into a new virtual environment, and return its `offcut` command."""
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=folder)
    tools = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = (sys.executable, "-m", "pip", "--python", "venv", "install", "--no-compile")
    run(*pip, "--constraint", PROJECT / "build_scripts/requirements.txt", requirement, cwd=folder)
    return tools / "offcut"


def test_the_sites_own_wheel_serves_the_site(page, site, tmp_path):
    (tmp_path / WHEEL_NAME).write_bytes(site[WHEEL_NAME])
    command = [install(tmp_path / WHEEL_NAME, tmp_path), "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as serving:
        try:
            announcement = next(line for line in serving.stdout if "http://" in line)
            page.open(re.search(r"http://127\.0\.0\.1:\d+/", announcement)[0])
            page.until("document.querySelector('offcut-stage')?.ready.then(() => true)")
            assert page.js("return document.querySelector('offcut-stage').run('1 + 1')") == 2
        finally:
            serving.terminate()


def test_an_install_from_git_writes_the_same_site_beside_other_files(site, tmp_path):
    repository = tmp_path / "repository"
    for name in ("py_src", "web"):
        shutil.copytree(PROJECT / name, repository / name)
    for name in (*SOURCES, ".gitignore"):
        shutil.copy(PROJECT / name, repository)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=Test"]):
        run(*git, *step, cwd=repository)
    offcut = install(f"git+{repository.as_uri()}", tmp_path)
    (tmp_path / "www").mkdir()
    (tmp_path / "www/mine.html").write_text("mine")

    assert "Bundling the site" in run(offcut, "build", "www", cwd=tmp_path)

    written = read_tree(tmp_path / "www")
    assert written.pop("mine.html") == b"mine"
    unhashed = [{re.sub(r"-\w{8,10}\.", ".", name) for name in files} for files in (written, site)]
    assert unhashed[0] == unhashed[1]
    with zipfile.ZipFile(tmp_path / "www" / WHEEL_NAME) as wheel:
        assert wheel.read("offcut/web/offcut.ts") == (PROJECT / "web/offcut.ts").read_bytes()
