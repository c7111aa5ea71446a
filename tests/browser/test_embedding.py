"""The ways into somebody else's site: the examples, a bundler, a server and stock Pyodide."""

import gzip
import re
import shutil
import subprocess
from pathlib import Path, PurePosixPath

import pytest

from offcut.cli.files import read_tree, write_tree

ROOT = Path(__file__).parents[2]
STAGE = "document.querySelector('offcut-stage')"
STRICT = {"Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"}


def test_the_element_example_runs_four_scenes_on_one_python_under_a_strict_policy(page):
    page.server.headers = STRICT
    page.open("examples/element.html")
    scenes = page.js(
        """const stages = [...document.querySelectorAll("offcut-stage")];
        await stages[0].run("import sys; sys.shared = 'one'");
        return Promise.all(stages.map((each) => each.run(
          "import sys; type(scene).__name__, sys.shared")))"""
    )
    assert scenes == [[name, "one"] for name in ("Word", "Confetti", "Desk", "Fortune")]
    page.click("#rename")
    assert page.js(f"return {STAGE}.run('scene.text')") == "Again"
    assert not [line for line in page.console() if "Content Security" in line.replace("-", " ")]


def test_the_script_is_small_and_fetches_nothing_until_needed(page):
    page.show()
    page.js("await customElements.whenDefined('offcut-stage')")
    fetched = [name for name in page.server.requests if not name.endswith((".html", ".ico"))]
    assert all(name.endswith(".js") for name in fetched)
    assert sum(len(gzip.compress(page.server.files[name])) for name in fetched) <= 15_000


def test_importing_on_a_server_does_nothing(site, tmp_path):
    write_tree(tmp_path, {name: site[name] for name in site if name.endswith(".js")})
    (tmp_path / "package.json").write_text('{"type": "module"}')
    script = """
        const before = Object.keys(globalThis).length;
        const { confetti, preload } = await import("./offcut.js");
        const dropIn = await import("./canvas-confetti.js");
        await preload();
        const added = Object.keys(globalThis).length - before;
        console.log(typeof confetti, typeof dropIn.default, added);
    """
    command = ["node", "--input-type=module", "--eval", script]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (ran.stdout, ran.stderr) == ("function function 0\n", "")


def test_it_works_in_a_react_app_that_vite_has_bundled(page, site, tmp_path):
    app = shutil.copytree(Path(__file__).with_name("react_app"), tmp_path / "app")
    (app / "node_modules").symlink_to(ROOT / "node_modules")
    write_tree(app / "offcut", site)
    vite = ["node", ROOT / "node_modules/vite/bin/vite.js", "build", "--base=./"]
    subprocess.run(vite, cwd=app, check=True, timeout=120)
    page.server.files = read_tree(app / "dist")
    page.open()
    news = "document.querySelector('output')?.textContent === args[0]"
    page.until(news, "ready")
    page.click("#heavier")
    values = f"return {STAGE}.run('scene.gravity, scene.colors')"
    assert page.js(values) == [200, ["red", "blue"]]
    page.click("#toggle")
    page.click("#celebrate")
    page.until(news, "celebrated")
    page.click("#toggle")
    assert page.js(values) == [200, ["red", "blue"]]


def test_the_wheel_plays_in_a_stock_pyodide_page(page):
    page.resize(1000, 900, 2)
    # A scene is made, and so its colours are read, before any canvas is attached.
    example = page.server.files["examples/pyodide.html"].decode()
    page.server.add(
        "examples/pyodide.html", example.replace("Confetti()", "Confetti(colors='gold')")
    )
    page.open("examples/pyodide.html")
    page.until("!document.querySelector('[role=status]').textContent.startsWith('Loading')")
    assert page.js("return document.querySelector('[role=status]').textContent").startswith("Click")

    def python(source):
        return page.js("return pyodide.runPythonAsync(args[0])", source)

    page.js(
        """window.started = 0;
        const { start } = AudioBufferSourceNode.prototype;
        AudioBufferSourceNode.prototype.start = function (...times) {
          started++;
          return start.apply(this, times);
        };"""
    )
    page.click("#sound")
    python("stage.scene.clear(); stage.scene.update(count=40, gravity=0, speed=0, lifetime=60)")
    page.click("canvas")
    page.until("started > 0")
    assert python("len(stage.scene.particles)") == 40
    assert python("float(stage.scene.particles.x.mean() / stage.width)") == pytest.approx(0.5, 0.1)
    assert python("canvas.width / stage.width") == pytest.approx(2, 0.01)

    python("import offcut; word = stage.show(offcut.Word(text='Hi', colors='red'))")
    page.until("pyodide.runPython('len(word.particles) > 100 and not stage.awake')")
    pixels = page.screenshot("canvas").getcolors(1 << 24)
    assert sum(count for count, color in pixels if color == (255, 0, 0)) > 5000
    python("from offcut.browser import detach; detach(canvas)")
    page.click("canvas")  # a listener left behind would throw, as its proxy is gone
    assert python("type(stage.scene).__name__") == "Blank"


def test_every_link_in_the_examples_leads_somewhere(site):
    for name in (name for name in site if re.fullmatch(r"examples/.*\.html", name)):
        for link in re.findall(r'<[^>]* (?:href|src)="([^"#?]+)', site[name].decode()):
            target = link.removeprefix("../") if link.startswith("../") else f"examples/{link}"
            assert str(PurePosixPath(target or "index.html")) in site, f"{name} links to {link}"
