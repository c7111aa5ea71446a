"""The two halves of Python's download, and the parts of Pyodide that the bridge leans on."""

import re

import pytest

from offcut.scenes import public_names
from tests.support import JsError

# The bridge, as user code can reach it.
BRIDGE = """
import gc
from offcut.browser.worker import Line
bridge = next(each for each in gc.get_objects() if isinstance(each, Line)).bridge
"""


def run(page, source):
    return page.js("return stage.run(args[0])", source)


@pytest.fixture
def running(page):
    page.show('<offcut-stage id="stage" scene="confetti"></offcut-stage>')
    page.js("await stage.ready")
    return page


@pytest.mark.core
def test_every_scene_runs_and_takes_input_on_the_first_load_alone(page, server):
    page.show('<offcut-stage id="stage" controls></offcut-stage>')
    page.js("await stage.ready")
    frames = "(await stage.stats()).frames"
    for scene in public_names()["scenes"]:
        before = page.js(f"stage.scene = args[0]; return {frames}", scene)
        left, top, width, height = page.box("#stage >>> .surface")
        page.drag(*((left + width * share, top + height / 2) for share in (0.5, 0.55, 0.6)))
        page.click("#stage >>> .surface")
        page.until(f"{frames} > args[0]", before)
    refusal = page.js("stage.scene = 'confetti'; return stage.burst({cuont: 1}).catch(String)")
    assert "count" in refusal
    assert server.find("assets/library-*") not in server.requests


def test_the_library_completes_python_and_numpy(running):
    found = run(
        running,
        """
import decimal, gc, json, micropip, sqlite3
from importlib.metadata import distributions
await micropip.install("numpy")  # is there already, so nothing is fetched
{
    "solved": np.linalg.solve([[2, 0], [0, 4]], [1, 1]).tolist(),
    "spectrum": np.fft.rfft([1, 1, 1, 1]).real.tolist(),
    "drawn": int(np.random.default_rng(1).integers(5, 6)),
    "collecting": gc.isenabled(),
    "codec": "ж".encode("koi8-r").hex(),
    "installed": sorted(each.name for each in distributions()),
    "docs": [thing.__doc__.split()[0] for thing in (np.sum, np.float32, json.dumps, json)],
}""",
    )
    assert found == {
        "solved": [0.5, 0.25],
        "spectrum": [4, 0, 0],
        "drawn": 5,
        "collecting": True,
        "codec": "d6",
        "installed": ["micropip", "numpy", "offcut"],
        "docs": ["Sum", "Single-precision", "Serialize", "JSON"],
    }


def test_an_import_that_comes_before_the_library_waits_for_it(page, server):
    # No scene needs the library, so make `run` forget to ask for it.
    worker = server.find("assets/worker-*")
    asking, forgetting = rb"loadLibrary:\(\)=>[\w$]+\.load\(\)", b"loadLibrary:async()=>{}"
    server.files[worker], changes = re.subn(asking, forgetting, server.files[worker])
    assert changes == 1
    page.show('<offcut-stage id="stage" scene="confetti"></offcut-stage>')
    server.fault("assets/library-*", "404")
    with pytest.raises(JsError, match=r"(?s)fractions is in a download that failed.*404"):
        run(page, "import fractions")
    server.mend()
    assert run(page, "float(np.linalg.det(2 * np.eye(2)))") == 4


def test_the_bridge_interrupts_counts_and_reports_a_crash(running):
    interrupts = """
import signal
usual = signal.signal(signal.SIGINT, signal.default_int_handler)
caught = 0
bridge.setDeadline(20)
while caught < 2:
    try:
        while True: pass
    except KeyboardInterrupt:
        caught += 1
bridge.setDeadline(0)
signal.signal(signal.SIGINT, usual)
caught"""
    assert run(running, BRIDGE + interrupts) == 2

    proxies = """
from js import Object
from pyodide.ffi import create_proxy
counts = [bridge.liveProxies()]
held = [Object.new() for _ in range(10)]
counts.append(bridge.liveProxies())
lent = create_proxy([])
counts.append(bridge.liveProxies())
lent.destroy()
del held, lent
[count - counts[0] for count in (*counts, bridge.liveProxies())]"""
    # A proxy made from Python counts twice: itself, and Python's reference to it.
    assert run(running, proxies) == [0, 10, 12, 0]

    crash = running.js("return stage.run('import os; os.abort()').catch((error) => error.message)")
    assert "fatal error" in crash
    assert running.js("await stage.ready; return stage.run('6 * 7')") == 42
