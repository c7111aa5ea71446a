"""The site works from a plain static host and under the policies that docs/hosting.md gives."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from offcut.cli.publish import publish

STAGE = '<offcut-stage id="stage" scene="word" controls><p slot="poster">Soon</p></offcut-stage>'
OUTCOME = "return stage.ready.then(() => 'running', (error) => error.message)"
MANUAL = (Path(__file__).parents[2] / "docs/hosting.md").read_text()
SELF_HOSTED, CROSS_ORIGIN = re.findall(r"^Content-Security-Policy: (.+)$", MANUAL, re.MULTILINE)


def show_under(page, policy, cross_origin):
    policy = policy.replace("https://offcut.example", page.server.origin)
    page.server.headers["Content-Security-Policy"] = policy
    page.show(STAGE, cross_origin=cross_origin)


def test_the_site_runs_from_a_sub_path_of_pythons_own_server(page, site, tmp_path):
    publish(site, tmp_path / "a b/site")
    command = [sys.executable, "-u", "-m", "http.server", "0", "--bind", "127.0.0.1"]
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=tmp_path, text=True, **quiet) as host:
        try:
            home = re.search(r"http://[\d.:]+/", host.stdout.readline())[0] + "a%20b/site/"
            page.open(home)
            page.until("document.querySelector('offcut-stage')?.ready.then(() => true)")
            assert page.js("return document.querySelector('offcut-stage').run('1 + 1')") == 2
            fetched = page.js(
                "return performance.getEntriesByType('resource')"
                ".map((entry) => [entry.name, entry.responseStatus])"
            )
        finally:
            host.terminate()
    assert any(url.endswith(".wasm") for url, _ in fetched)
    assert [url for url, status in fetched if not url.startswith(home) or status >= 400] == []


def test_heavy_files_are_hashed_and_licences_ship(site):
    heavy = [name for name in site if len(site[name]) > 100_000 and "/" not in name]
    assert heavy == ["offcut-0.1.0-py3-none-any.whl"]
    assets = [name for name in site if name.startswith("assets/")]
    assert all(re.search(r"-\w{8,10}(\.\w+$|/)", name) for name in assets)
    for name, words in {
        "pyodide": b"Mozilla Public License Version 2.0",
        "python": b"PYTHON SOFTWARE FOUNDATION",
        "numpy": b"NumPy Developers",
        "fontsource-nunito": b"SIL OPEN FONT LICENSE",
        "codemirror-view": b"Permission is hereby granted",
    }.items():
        assert words in site[f"licenses/{name}.txt"]


def test_offcut_js_and_all_that_it_imports_at_once_fit_in_15_kb(page, server):
    server.compress = True
    page.show()
    page.js("await customElements.whenDefined('offcut-stage')")
    sent = {name: size for name, size in server.bytes_sent.items() if name in server.files}
    assert sum(size for name, size in sent.items() if not name.endswith(".html")) <= 15_000, sent


@pytest.mark.core
@pytest.mark.parametrize("cross_origin", [False, True])
def test_it_runs_under_the_documented_policy(page, cross_origin):
    show_under(page, CROSS_ORIGIN if cross_origin else SELF_HOSTED, cross_origin)
    assert page.js(OUTCOME) == "running"
    page.until("(await stage.stats()).alive > 0")
    assert page.js("return stage.run('np.fft.fft([1]).real.tolist()')") == [1]
    if page.engine == "chromium":
        assert [line for line in page.console() if "Content Security Policy" in line] == []


@pytest.mark.parametrize(
    ("policy", "cross_origin", "advice"),
    [
        ("default-src 'self'", False, "script-src needs 'wasm-unsafe-eval'"),
        (SELF_HOSTED + "; worker-src 'none'", False, "worker-src needs 'self'"),
        (SELF_HOSTED + "; connect-src 'none'", False, "connect-src needs 'self'"),
        (CROSS_ORIGIN.replace("'wasm-unsafe-eval'", ""), True, "'wasm-unsafe-eval'"),
        (CROSS_ORIGIN.replace("blob:", "'self'"), True, "worker-src needs blob:"),
        (
            re.sub("connect-src [^;]+", "connect-src 'self'", CROSS_ORIGIN),
            True,
            "connect-src needs",
        ),
    ],
    ids=["wasm", "worker", "connect", "foreign wasm", "foreign worker", "foreign connect"],
)
def test_a_policy_that_blocks_it_is_named_and_the_poster_stays(page, policy, cross_origin, advice):
    show_under(page, policy, cross_origin)
    assert advice in page.js(OUTCOME)
    assert page.box("#stage p")[3] > 0
