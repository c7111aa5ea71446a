"""The prompt, the script pane and the examples, used as a visitor uses them."""

import io
import json
import re
import zipfile

import numpy as np
import pytest
from selenium.webdriver import Keys

from offcut.cli.sources import node_modules
from offcut.console.gallery import examples
from offcut.share import Document, to_link
from tests.support.console import PROMPT, SCRIPT, WIDGET, Console, blocks
from tests.support.waiting import wait_for

STRICT = {"Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"}
FOCUSED = "el.shadowRoot.activeElement"


@pytest.mark.core
def test_the_prompt_is_a_repl_whose_history_and_draft_survive_a_reload(page):
    console = Console.shown(page, headers=STRICT)
    console.type("for n in (2, 3):\nprint(n * 111)\n\nawait asyncio.sleep(0, [40 +\n2])\n")
    console.wait_for("222\n333")
    console.wait_for("[42]")
    page.keys("scene.grav")
    page.until("$('.cm-tooltip-autocomplete')?.textContent.includes('px/s²')")
    console.type(Keys.TAB + " = 200\n")
    page.until("el.gravity === 200")
    console.run_script("def f():\n    return scnee\nf()")
    console.wait_for("Did you mean: 'scene'?")
    assert re.findall(r'File "<(.*) \d+>"', console.log) == ["script"] * 2
    assert page.until("$('.blamed')?.textContent") == "    return scnee"
    console.run_script("a = 1\nb = 2\nf()")
    assert page.until("$('.blamed')?.textContent") == "f()"
    assert console.log.count("return scnee") == 2 and "b = 2" not in console.log

    console.reload()
    assert console.text(SCRIPT) == "a = 1\nb = 2\nf()"
    page.keys("half" + Keys.ESCAPE + Keys.UP)
    assert console.text(PROMPT) == "scene.gravity = 200"
    page.keys(Keys.UP + Keys.UP)
    assert console.text(PROMPT).startswith("for n in")
    page.keys(Keys.DOWN * 3)
    assert console.text(PROMPT) == "half"


def test_it_loads_when_opened_follows_the_sliders_and_suits_a_keyboard_and_a_phone(page, server):
    server.add("axe.js", (node_modules() / "axe-core/axe.min.js").read_bytes())
    page.show(f"<main><h1>Test</h1>{WIDGET.format('controls', '')}</main>", headers=STRICT)
    page.js("await document.querySelector('offcut-stage').ready")

    def editor_fetched():
        return any(b"cm-scroller" in server.files.get(name, b"") for name in list(server.requests))

    assert not editor_fetched()
    console = Console(page).open()
    assert editor_fetched()

    page.js("window.heard = []; addEventListener('keydown', (event) => heard.push(event.key))")
    console.type("scene.gravity = 500\n")
    assert page.js("return heard") == ["Enter"]
    sliders = "[...el.shadowRoot.querySelectorAll('[type=range]')]"
    page.until(f"window.slider = {sliders}.find((one) => Math.abs(one.value - 500) < 5)")
    page.js("slider.focus()")
    page.keys(Keys.RIGHT * 2)
    page.until("el.gravity > 500 && $('.matched')?.textContent === `scene.gravity = ${el.gravity}`")
    assert page.js("return el.shadowRoot.querySelectorAll('.matched').length") == 1

    console.enter("print('<b>bold?</b>'); 1 / 0")
    console.wait_for("<b>bold?</b>")
    console.write("if True:\n    print('hi')  # 1")
    page.js("$('.console-run').focus()")
    stops = []
    while "Python prompt" not in stops:
        page.keys(Keys.ESCAPE + Keys.TAB)
        stops.append(page.js(f"return {FOCUSED}.ariaLabel ?? {FOCUSED}.textContent"))
        assert len(stops) < 15, stops
    assert {"Stop", "Reset", "Script or example", "Python script", "Python output"} < set(stops)

    page.js("await import(new URL('axe.js', location.href))")
    for size in (1280, 1200), (360, 1500):
        page.resize(*size)
        assert page.js("return document.documentElement.scrollWidth") <= size[0]
        assert page.js("return $('.console').scrollWidth <= $('.console').clientWidth")
        found = page.js("return (await axe.run()).violations")
        assert [(rule["id"], [node["html"] for node in rule["nodes"]]) for rule in found] == []


def test_every_example_and_the_manuals_code_draws_a_moving_picture(page):
    page.resize(640, 1100)
    console = Console.shown(page)
    page.js("window.errors = []; el.onerror = (event) => errors.push(event.message)")
    console.write("mine = 1")

    def picture():
        return np.asarray(page.screenshot("offcut-stage >>> .stage"), np.int16)

    def check(name):
        page.until("await el.run('scene is not before')")
        first = picture()
        wait_for(lambda: (abs(picture() - first) > 24).any(axis=2).sum() > 150, f"{name} to move")
        assert page.js("return [errors, $('.err')?.textContent ?? '']") == [[], ""], name

    assert len(examples()) >= 10
    for example in examples():
        console.python("before = scene")
        console.choose(f"example:{example['name']}")
        check(example["name"])
    console.choose("draft")
    assert console.text(SCRIPT) == "mine = 1"
    for source in blocks("python"):
        console.python("before = scene")
        console.run_script(source)
        check(source)
    assert console.python("[*stage.frame_callbacks, *stage.pointer_callbacks]") == []
    console.enter(blocks("pycon")[0])
    console.wait_for("gravity = 200 px/s²")

    console.press(".console-reset")
    console.wait_for("Back to a clean Confetti")
    assert console.python("[scene.chosen, scene.alive, scene is stage.scene]") == [{}, 0, True]


def wheel():
    files = {
        "tiny_glitter.py": "ANSWER = 6 * 7",
        "tiny_glitter-1.0.dist-info/METADATA": (
            "Metadata-Version: 2.1\nName: tiny-glitter\nVersion: 1.0\nRequires-Dist: numpy\n"
        ),
        "tiny_glitter-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nTag: py3-none-any\n",
        "tiny_glitter-1.0.dist-info/RECORD": "",
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


def test_widgets_keep_apart_and_install_wheels_with_storage_blocked(page, server):
    url = server.add("tiny_glitter-1.0-py3-none-any.whl", wheel())
    page.show(WIDGET.format("", "") * 2)
    page.js(
        "Object.defineProperty(window, 'localStorage',"
        "{ get() { throw new DOMException('Blocked', 'SecurityError') } })"
    )
    console = Console(page).open(0)
    console.run_script("only_here = 1\n@stage.on_frame\ndef chatter(dt):\n    print('first')")
    console.wait_for("first")
    assert "not storing your script" in page.js("return $('.console-notice').textContent")

    console.open(1)
    assert console.text(SCRIPT) == ""
    console.enter(
        f"try: await micropip.install('{url.replace('1.0', '9.0')}')\nexcept Exception: pass\n"
        f"await micropip.install('{url}')\nimport tiny_glitter, fractions\n"
        "tiny_glitter.ANSWER, 'only_here' in dir(), int(np.linalg.det(2 * np.eye(1)).round()), "
        "np.fft.fft([1, 1]).real.tolist(), np.random.default_rng(1).random() < 1"
    )
    console.wait_for("(42, False, 2, [2.0, 0.0], True)")
    assert "first" not in console.log


def test_a_links_code_never_runs_outside_the_sandbox(page):
    code = "import js\nprint('origin', js.origin, 'end')"
    page.open("embed.html?console")
    console = Console(page).open()
    console.write("mine = 1")
    link = to_link(Document(scene="confetti", seed=1, params={}, script=code))
    page.open(page.js("return location.href") + link)
    console.open()
    page.until("$('.console-notice').textContent.includes('came from a link')")
    assert console.text(SCRIPT) == code and "origin" not in console.log
    console.write(f"{code}  # edited")
    edited = page.js("return $('.console select').value")
    for script in "second = 2", "third = 3":
        page.js("location.hash = args[0]", to_link(Document("confetti", script=script)))
        page.until("$('.console-script .cm-content').textContent === args[0]", script)

    console.reload()
    menu = "[...$('.console select').querySelectorAll(':scope > option')].map((one) => one.text)"
    assert page.js(f"return {menu}")[1:] == ["From a link: import js", "From a link: third = 3"]
    console.choose(edited)
    assert console.text(SCRIPT) == f"{code}  # edited"
    console.press(".console-run")
    console.wait_for("origin null end")
    console.choose("draft")
    assert console.text(SCRIPT) == "mine = 1"
    console.enter(code)

    console.reload()
    page.keys(Keys.UP + Keys.ENTER)
    console.wait_for("origin null end")


@pytest.mark.parametrize("link", ["link:1k9z3f", "link"])
def test_the_stored_format_of_version_1_is_read_and_a_later_one_is_left_alone(page, link):
    page.show(WIDGET.format('id="mine"', ""))
    key = page.js("return `offcut.console:${location.pathname}#mine`")
    page.js("localStorage[args[0]] = args[1]", key, blocks("json")[0].replace("link:1k9z3f", link))
    console = Console(page).open()
    page.keys(Keys.UP)
    assert (console.text(SCRIPT), console.text(PROMPT)) == (
        "scene.burst(77)",
        "scene.gravity = 200",
    )
    console.choose(link)
    assert console.text(SCRIPT) == "scene.rain(2)"

    later = json.dumps({"version": 2, "pages": ["precious"]})
    page.js("localStorage[args[0]] = args[1]", key, later)
    console.write("changed")
    assert page.js("return localStorage[args[0]]", key) == later
