"""Links and presets on the built site, and what a stranger's script can and cannot do."""

import io
import json
from pathlib import Path

import pytest
from PIL import Image
from selenium.webdriver import Keys

from offcut.cli.sources import node_modules
from offcut.share import Document, from_link, from_preset, to_link
from tests.support.downloads import Downloads

SAMPLES = Path(__file__).parent.parent / "samples"
STRICT = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' data:"
NASTY = "\"'><img src=x onerror=alert(1)>\n</script> &amp;"
SLIP = "el.shadowRoot.querySelector('.share-slip')?.textContent"
OUTPUT = "el.shadowRoot.querySelector('.share-panel textarea').value"

PROBE = """
import asyncio, js
async def attempt(action):
    try:
        return str(await asyncio.wait_for(action(), 6))  # WebKit never answers the fetch
    except Exception as error:
        return "refused"
async def database():
    return [each.name for each in await js.indexedDB.databases()]
async def cache():
    return await js.caches.keys()
async def secret():
    return await (await js.fetch(SECRET, credentials="include")).text()
found = {
    "origin": js.origin,
    "page": [name for name in ("document", "localStorage", "parent") if hasattr(js, name)],
    "reached": await asyncio.gather(*map(attempt, (database, cache, secret))),
}
stage.emit("probed", **found)
"""
FORGERIES = """
import asyncio, js
from offcut.browser.plain import to_page
bad = '<img src=x onerror="window.hacked = 1">'
odd = [None, 7, bad, [bad], {"length": 1e9}, {"name": bad, "message": bad, "detail": bad}]
state = dict(scene=bad, title=bad, seed=bad, chosen=[bad], values={bad: bad}, featured=[bad],
             params=[dict(name="innerHTML", kind="text", doc=bad, unit=bad, allowed=bad)],
             actions=[dict(name="remove", doc=bad, plain=True)])
film = dict(format="png", name="../x.html", width=1, height=1, fps=1, frames=1, background=[0] * 3)
topics = "state status readout event sounds output running phase offer-script record.attend"
services = "picture record.start record.frame record.finish constructor __proto__"
messages = [{"topic": topic, "data": data} for topic in topics.split() for data in odd]
messages += [
    {"topic": "state", "data": state},
    {"topic": "event", "data": {"name": "click", "detail": {}}},
    {"topic": "event", "data": {"name": "error", "detail": {"message": bad}}},
    {"reply": 1, "error": bad},
]
for message in odd + [each | {"stage": n} for each in messages for n in range(60)]:
    js.postMessage(to_page(message))
mount, answers = stage.host.mount, []
asks = [(service, data) for service in services.split() for data in odd]
asks += [("record.start", film | wrong) for wrong in ({"format": "html"}, {"width": 1e6})]
for service, data in asks:
    try:
        answers.append(await mount.ask(service, data))
    except RuntimeError:
        pass
[answer for answer in answers if answer]
"""


def open_link(page, document, path="embed.html"):
    page.open(path + (document if isinstance(document, str) else to_link(document)))
    page.js("window.el = document.querySelector('offcut-stage'); await el.ready")


def python(page, source):
    return page.js("return await el.run(args[0])", source)


def press(page, selector):
    page.until("el.shadowRoot.querySelector(args[0])?.checkVisibility()", selector)
    page.click(f"offcut-stage >>> {selector}")


def violations(page):
    page.js("await import(new URL('axe.js', location.href))")
    page.js("await Promise.all(el.shadowRoot.getAnimations().map((each) => each.finished))")
    scope = "{ fromShadowDom: ['offcut-stage', args[0]] }"
    found = page.js(f"return (await axe.run({scope})).violations", "dialog[open], .film")
    return [(each["id"], each["nodes"][0]["html"]) for each in found]


@pytest.mark.core
def test_a_stored_link_opens_on_the_site_with_the_first_download_alone(page, server):
    server.fault("assets/library-*", "stall")
    stored = from_preset((SAMPLES / "word-v1.json").read_bytes())
    link = (SAMPLES / "word-v1.link").read_text().strip()
    page.open("index.html" + link[link.index("#") :])
    page.js("window.el = document.querySelector('offcut-stage[scene=word]')")
    page.until("el.text === args[0]", stored.params["text"])
    assert page.js("return [el.seed, el.gap, el.weight]") == [stored.seed, 3.5, 400]
    page.until("document.elementFromPoint(innerWidth / 2, innerHeight / 2) === el")

    page.js("location.hash = args[0]", to_link(Document("confetti", 5, {"count": 33})))
    page.js("window.el = document.querySelector('offcut-stage[scene=confetti]')")
    page.until("el.count === 33 && (await el.stats()).alive === 33")
    page.until("document.elementFromPoint(innerWidth / 2, innerHeight / 2) === el")


def test_bad_links_say_why_and_pictures_wait_for_a_click(page, server):
    picture = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(picture, "PNG")
    server.add("dot.png", picture.getvalue())
    server.cors = True
    address = server.other_url + "dot.png"
    page.open("index.html")
    page.js("window.el = document.querySelector('offcut-stage[scene=confetti]'); await el.ready")
    assert not [name for name in server.requests if name.startswith("assets/open-")]

    good = to_link(Document("confetti", 1, {"gravity": 77}))
    for link, cause in [
        (good[:-9], "cut off"),
        (good + "A" * 100_000, "at most 32,000 characters"),
        (to_link(Document("confetti", 1, {"gravity": NASTY})), "gravity must be between"),
        (to_link(Document("confetti", 1, {"colors": "[" * 50_000})), "colors must be a list"),
    ]:
        page.js("location.hash = args[0]", link)
        page.until(f"{SLIP}?.includes(args[0])", cause)
    assert page.js("return el.gravity !== 77 && !el.shadowRoot.querySelector('img')")

    for scene, params in [("confetti", {"shapes": [address]}), ("word", {"image": address})]:
        server.requests.clear()
        page.js("location.hash = args[0]", to_link(Document(scene, 1, params | {"volume": 0.25})))
        page.js(f"window.el = document.querySelector('offcut-stage[scene={scene}]')")
        page.until(f"{SLIP}?.includes(args[0])", server.other_origin.removeprefix("http://"))
        page.until("el.volume === 0.25 && (await el.stats()).alive")
        assert "dot.png" not in server.requests
        page.click(f"offcut-stage[scene={scene}] >>> .share-slip button")
        page.until("JSON.stringify(el.shapes ?? el.image).includes('dot.png')")
        python(page, "await stage.host.settled()")
        assert "dot.png" in server.requests


@pytest.mark.core
def test_a_links_script_waits_for_a_click_and_cannot_reach_the_site(page, server):
    secret = server.add("secret.txt", "hush")
    script = PROBE.replace("SECRET", repr(secret))
    open_link(page, Document("confetti", 4, {"gravity": 123}, script))
    page.js(
        "indexedDB.open('diary'); await caches.open('drawer');"
        "el.addEventListener('probed', (event) => { window.found = event.detail })"
    )
    page.until("el.shadowRoot.querySelector('.cm-content')?.textContent.includes('attempt')")
    assert page.js("return el.gravity") == 123
    assert python(page, "'attempt' in globals()") is False
    assert page.js("return window.found") is None

    # The page's own worker reaches all three, so the probe does tell the two apart.
    python(page, script)
    own = page.until("window.found")
    assert (own["origin"], own["reached"]) == (server.origin, ["['diary']", "drawer", "hush"])

    page.js("window.found = null")
    press(page, ".console-run")
    found = page.until("window.found", timeout=60)
    assert (found["origin"], found["page"]) == ("null", [])
    # WebKit gives the sandbox an empty cache of its own.
    assert found["reached"] in (["refused"] * 3, ["refused", "", "refused"])
    assert python(page, "stage.seed, scene.gravity") == [4, 123]


def test_forged_messages_do_nothing_and_a_sandboxed_film_needs_a_click(page, server, tmp_path):
    downloads = Downloads(page, tmp_path)
    server.headers["Content-Security-Policy"] = STRICT
    script = "await stage.record('a.gif', seconds=0.2, size=(64, 48))"
    open_link(page, Document("confetti", 1, {}, script), "embed.html?controls")
    press(page, ".console-run")
    page.until("el.shadowRoot.querySelector('.film')?.textContent.includes('is ready')")
    assert downloads.names() == []
    press(page, ".film button:nth-child(2)")
    assert Image.open(downloads.wait("a.gif")).n_frames == 5

    page.js(
        "window.other = document.body.appendChild(document.createElement('offcut-stage'));"
        "other.gravity = 5; await other.ready;"
        "window.clicks = 0; el.addEventListener('click', () => clicks++)"
    )
    before = page.js("return [location.href, el.outerHTML, localStorage.length]")
    assert python(page, FORGERIES) == []
    assert page.js("return [location.href, el.outerHTML, localStorage.length]") == before
    assert page.js("return [window.hacked, clicks, other.gravity]") == [None, 0, 5]
    assert not page.js("return document.querySelector(args[0])", "[onerror]")
    assert not page.js("return el.shadowRoot.querySelector(args[0])", "[onerror]")
    assert page.js("return el.shadowRoot.querySelector('.cm-content').textContent") == script
    assert page.js("return await other.run('6 * 7')") == python(page, "6 * 7") == 42
    assert downloads.names() == ["a.gif"]


def test_share_save_and_open_by_keyboard_on_a_phone(page, server, tmp_path):
    downloads = Downloads(page, tmp_path)
    server.add("axe.js", (node_modules() / "axe-core/axe.min.js").read_bytes())
    server.headers["Content-Security-Policy"] = STRICT
    page.resize(390, 844)
    script = 'stage.emit("ran", text="</script><!--")'
    shared = Document("word", 8, {"text": NASTY, "weight": 400}, script)
    open_link(page, shared)

    press(page, "[data-tool=share]")
    link = page.until(OUTPUT)
    assert link.startswith(server.url + "index.html#")
    assert from_link(link) == shared
    assert violations(page) == []
    page.keys(Keys.ARROW_RIGHT)
    snippet = page.until(f"{OUTPUT}.startsWith('<script') && {OUTPUT}")
    page.keys(Keys.ARROW_RIGHT)
    page.until(f"{OUTPUT}.includes('stage.seed = 8')")
    page.keys(Keys.ESCAPE + Keys.TAB + Keys.ENTER)
    file = downloads.wait("offcut-word.json")
    assert from_preset(file.read_bytes()) == shared

    picker = page.js("return el.shadowRoot.querySelector('.console-tools [type=file]')")
    broken = tmp_path / "broken.json"
    broken.write_text(json.dumps(shared.data())[:50])
    picker.send_keys(str(broken))
    page.until(f"{SLIP}?.includes('cut off')")
    picker.send_keys(str(SAMPLES.resolve() / "confetti-v1.json"))
    page.until(f"el.scene === 'confetti' && el.gravity === 200 && !{SLIP}")
    page.until("el.shadowRoot.querySelector('.cm-content').textContent.includes('crème')")
    assert python(page, "scene.alive") == 0

    press(page, "[data-tool=record]")
    page.until("el.shadowRoot.querySelector('dialog[open] form')")
    page.keys(Keys.ARROW_RIGHT * 2 + Keys.TAB * 2 + "soon" + Keys.ENTER)
    page.until("el.shadowRoot.querySelector('dialog[open]').textContent.includes('seconds must')")
    assert violations(page) == []
    page.keys(Keys.BACKSPACE * 4 + "0.2" + Keys.ENTER)
    assert Image.open(downloads.wait("offcut-confetti.gif")).n_frames == 5
    assert violations(page) == []
    assert page.js("return el.shadowRoot.activeElement.textContent") == "Close"

    server.headers.clear()
    listen = "<script>addEventListener('ran', (e) => { window.ran = e.detail }, true)</script>"
    page.show(snippet, listen, script=None, cross_origin=True)
    assert page.until("window.ran") == {"text": "</script><!--"}
    assert page.js("return document.querySelector('offcut-stage').text") == NASTY

    page.js(
        "window.el = document.querySelector('offcut-stage'); el.console = true;"
        "el.firstElementChild.text = args[0]",
        "\n    if scene:\n      pass\n  ",
    )
    press(page, ".console-tab")
    press(page, "[data-tool=share]")
    assert from_link(page.until(OUTPUT)).script == "if scene:\n  pass"
