"""index.html, as a visitor meets it."""

import re

import numpy as np
import pytest
from selenium.webdriver import Keys

from offcut.cli.sources import node_modules

STRICT = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"
STAGES = "[...document.querySelectorAll('offcut-stage')]"
DESK = f"{STAGES}[0]"
BENCH = "document.querySelector('#python offcut-stage')"
WATCH = """
window.refused = [];
window.reported = [];
addEventListener("securitypolicyviolation", (event) => refused.push(event.blockedURI), true);
addEventListener("error", (event) => reported.push(event.message), true);
"""
SHIFT = """
const observer = new PerformanceObserver(() => {});
observer.observe({ type: "layout-shift", buffered: true });
return observer.takeRecords().map(({ value, sources }) => [
  value,
  sources.map((each) => [each.node?.textContent, each.previousRect.y, each.currentRect.y]),
]);
"""
SECTIONS = """
return [...document.querySelectorAll("header, nav, section, footer")].map((box) => box.offsetTop);
"""
LETTERS = """
return [...document.querySelectorAll("h1 span")].map((letter) => {
  const { rotate, animationName, animationDelay, opacity } = getComputedStyle(letter);
  return [parseFloat(rotate), animationName, parseFloat(animationDelay), Number(opacity)];
});
"""


def start_every_stage(page):
    page.js(f"await Promise.all({STAGES}.map((stage) => stage.ready))")
    page.until("document.querySelector('#word offcut-stage').shadowRoot.querySelector('input')")


def test_the_page_is_whole_before_python_and_nothing_moves_when_it_comes(page, server):
    page.resize(360, 740)
    server.fault("assets/python-*.wasm", "slow")
    server.fault("index.js", "404")
    page.open()
    page.js("await document.fonts.ready")
    bare = page.js(SECTIONS)
    hero = np.array(page.screenshot("h1"))
    assert (hero == (0xEF, 0x5B, 0x3F)).all(axis=2).mean() > 0.02

    server.mend()
    server.fault("assets/python-*.wasm", "slow")
    page.open()
    page.until(f"{DESK}.shadowRoot?.querySelector('[role=progressbar]').checkVisibility()")
    start_every_stage(page)
    assert page.js(SECTIONS) == bare
    shifts = page.js(SHIFT)
    assert sum(value for value, _ in shifts) < 0.005, shifts


def test_the_headline_springs_in_unless_motion_is_reduced(page, server):
    server.fault("index.js", "404")
    page.open()
    page.js("await Promise.all(document.getAnimations().map((each) => each.finished))")
    tilts, _, delays, _ = zip(*page.js(LETTERS), strict=True)
    assert 0 < min(map(abs, tilts)) <= max(map(abs, tilts)) <= 4
    assert np.diff(delays) == pytest.approx([0.045] * 5)
    page.reduced_motion(True)
    assert {(name, opacity) for _, name, _, opacity in page.js(LETTERS)} == {("none", 1)}


def test_it_fits_every_screen_and_axe_finds_nothing(page, server):
    server.add("axe.js", (node_modules() / "axe-core/axe.min.js").read_bytes())
    page.reduced_motion(True)
    page.open()
    start_every_stage(page)
    page.js("await import(new URL('axe.js', location.href))")
    for width, height in [(1280, 720), (360, 640), (740, 360), (900, 1200), (3840, 2160)]:
        page.resize(width, height)
        root = "document.documentElement"
        assert page.js(f"return {root}.scrollWidth <= {root}.clientWidth"), width
        left, _, across, _ = page.box("h1")
        assert 0 <= left < left + across <= width
        if width in (360, 1280):
            found = page.js("return (await axe.run()).violations")
            assert [(rule["id"], [n["target"] for n in rule["nodes"]]) for rule in found] == []


@pytest.mark.core
def test_a_visit_under_a_strict_policy(page, server):
    server.headers["Content-Security-Policy"] = STRICT
    page.open()
    page.js(WATCH)
    page.until(f"(await {DESK}.stats()).alive > 0")

    page.click("nav a")
    page.until(f"(await {STAGES}[1].stats()).alive > 100")

    page.js("document.querySelector('#name').focus({ preventScroll: true })")
    page.keys(Keys.END + " you")
    page.until(f"await {STAGES}[2].run('scene.text') === 'Hello you'")

    page.js("document.querySelector('#python').scrollIntoView({ behavior: 'instant' })")
    page.js("document.querySelector('#pause').click()")
    assert page.js(f"return {BENCH}.paused")
    outcome = "document.querySelector('#outcome').textContent"
    effects = [
        "scene.gravity < 0",
        "'whirl' in scene.forces",
        "'surf' in scene.forces",
        "scene.pile",
    ]
    for card, effect in enumerate(effects):
        page.js("document.querySelectorAll('.tricks button')[args[0]].click()", card)
        page.until(f"{outcome} !== 'Running…'")
        assert page.js(f"return [{outcome}, await {BENCH}.run(args[0])]", effect) == ["", True], (
            effect
        )
        page.until(f"(await {BENCH}.stats()).alive > 20")

    page.js("document.querySelector('#edit').click()")
    page.until(f"{BENCH}.shadowRoot.activeElement?.textContent.includes('pile=True')")
    page.js(f"{BENCH}.shadowRoot.querySelector('[data-tool=share]').click()")
    link = page.until(f"{BENCH}.shadowRoot.querySelector('.share-panel textarea').value")
    page.js(
        f"{BENCH}.shadowRoot.querySelector('dialog').close(); await {BENCH}.run('scene.reset()')"
    )
    page.js("location.hash = new URL(args[0]).hash", link)
    page.until(f"{BENCH}.pile")
    assert not page.js(f"return {STAGES}[1].pile")
    assert page.js("return [refused, reported]") == [[], []]


def test_every_link_leads_somewhere(site):
    html = site["index.html"].decode()
    targets = re.findall(r'(?:href|src|data-file)="([^"<]+)"', html)
    places = {f"#{name}" for name in re.findall(r' id="([^"]+)"', html)}
    assert len(targets) > 10
    assert [target for target in targets if target not in places | site.keys()] == []


def test_a_snippet_is_copied_with_the_sites_own_address(page, server):
    server.fault("assets/python-*.wasm", "stall")
    page.open()
    page.js("navigator.clipboard.writeText = async (text) => { window.copied = text }")
    page.click(".ways button")
    assert f'src="{server.url}offcut.js"></script>\n<offcut-stage' in page.until("window.copied")
    page.until("document.querySelector('#announcer').textContent === 'Copied'")
