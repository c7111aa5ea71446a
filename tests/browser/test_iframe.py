"""embed.html, set up by its address."""

from urllib.parse import quote

import pytest

from tests.support import Server

STAGE = "document.querySelector('offcut-stage')"
PROBLEMS = "document.querySelector('.problems:not([hidden]) [role=alert]')?.innerText"


@pytest.mark.core
def test_the_example_shows_scenes_that_fill_their_frames(page):
    page.open("examples/iframe.html")
    page.driver.switch_to.frame(0)
    page.until(f"{STAGE} && (await {STAGE}.stats()).alive > 100")
    assert page.js(f"return [{STAGE}.text, {STAGE}.colors]") == [
        "Bake sale",
        ["crimson", "#ffa62b"],
    ]
    assert page.box("offcut-stage >>> canvas") == page.js("return [0, 0, innerWidth, innerHeight]")
    assert not page.js(f"return {PROBLEMS}")


def test_a_frame_from_another_origin_is_clear_and_runs_under_a_strict_policy(page, server):
    address = f"{server.other_url}embed.html?SCENE=+Fortune&amp;amp;Size=0.3&utm_source=a"
    frame = f'<iframe title="Fortune" src="{address}" width="400" height="400"></iframe>'
    policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"
    server.add("embed.html", server.files["embed.html"], {"Content-Security-Policy": policy})
    page.show(frame, "<style>body { background: #00f }</style>", script=None)
    page.driver.switch_to.frame(0)
    page.until(f"{STAGE} && (await {STAGE}.stats()).frames")
    assert page.js(f"return [{STAGE}.size, {PROBLEMS} ?? null]") == [0.3, None]
    page.driver.switch_to.default_content()
    picture = page.screenshot("iframe")
    assert picture.getpixel((30, 200)) == (0, 0, 255)
    assert picture.getpixel((190, 200)) != (0, 0, 255)


def test_mistakes_are_named_and_only_parameters_become_attributes(page):
    page.open("embed.html?scene=fortune&size=9&gravity=1&onclick=window.ran=1&chomps=3&colors=#f00")
    page.until(f"{PROBLEMS}?.includes('size must be between 0.05 and 1')")
    problems = page.js(f"return {PROBLEMS}")
    assert 'There is no parameter "onclick"' in problems
    assert "%23" in problems
    page.until(f"{PROBLEMS}.includes('Fortune has no parameter \"gravity\"')")
    assert page.js(f"return [{STAGE}.hasAttribute('onclick'), {STAGE}.chomps]") == [False, 3]
    page.click(".problems button")
    assert not page.js(f"return {PROBLEMS}")


def test_an_unknown_scene_is_named_as_text_and_loads_nothing(page, server):
    page.open("embed.html?scene=<b>dsk</b>")
    assert page.until(PROBLEMS).endswith('confetti, word, desk, fortune, got "<b>dsk</b>"')
    assert not [name for name in server.requests if name.endswith(".wasm")]


def test_an_address_cannot_make_it_fetch_from_another_host(page):
    with Server({"logo.png": b""}, cors=True) as elsewhere:
        page.open(f"embed.html?scene=word&image={quote(elsewhere.url)}logo.png")
        page.until(f"{PROBLEMS}?.includes('only from its own site')")
        page.until(f"{PROBLEMS}.includes('logo.png')")
        assert elsewhere.requests == []
