"""What a newcomer meets first: a hero on their own page, the controls and a scene of their own."""

from PIL import Image

from offcut.share import from_link
from tests.support.console import Console

OWN_SCENE = """
class Orbit(Scene):
    speed = Number(1, 0, 5)

stage.show(Orbit())
None
"""


def test_a_hero_has_the_width_on_offer_in_any_layout(page):
    stage = '<offcut-stage style="height: 20px; {}"></offcut-stage>'
    plain = stage.format("")
    layouts = {
        f'<div style="display: flex; justify-content: center">{plain}</div>': 600,
        f'<div style="display: grid; place-items: center"><h1>{plain}</h1></div>': 600,
        f'<div style="display: flex"><p style="flex: 0 0 200px"></p>{plain}</div>': 400,
        f'<div style="display: grid; grid: auto / 1fr 1fr"><div>{plain}</div></div>': 300,
        stage.format("margin: 0 50px"): 500,
        stage.format("width: 120px"): 120,
    }
    page.show(f'<main style="width: 600px; margin-top: 5000px">{"".join(layouts)}</main>')
    widths = "[...document.querySelectorAll('offcut-stage')].map((each) => each.offsetWidth)"
    assert page.js(f"return {widths}") == list(layouts.values())


def test_the_controls_go_back_to_auto_and_suit_a_scene_of_ones_own(page):
    page.resize(1280, 1400)
    console = Console.shown(page, "controls")
    console.press(".controls .row > button")
    slider, undo = "[data-name=angle] input", "[data-name=angle] .undo"
    assert page.js("return [$(args[0]).value, $(args[1]).hidden]", slider, undo) == ["180", True]
    page.js("$(args[0]).focus()", slider)
    page.keys("\ue014")  # the right arrow
    page.until("el.angle === 181 && !$(args[0]).hidden", undo)
    console.press(undo)
    page.until("el.angle === null && $(args[0]).hidden", undo)
    page.until("$('.console-log').innerText.includes(`scene.reset('angle')`)")

    console.press(".controls .row > button")
    console.python(OWN_SCENE)
    fields = "[...el.shadowRoot.querySelectorAll('.field')].map((field) => field.dataset.name)"
    assert page.js(f"return {fields}") == ["speed"]
    page.until("/^[1-9]\\d* fps$/.test($('.readout').textContent)")

    # The same worker, now as a stranger's script would use it.
    console.write("mine = 1")
    console.python("stage.host.mount.send('edit-script', 'planted = 1')")
    console.python("print('sent')")
    console.wait_for("sent")
    assert console.text(".console-script") == "mine = 1"


def test_a_picture_that_fails_or_cannot_travel_says_so(page, tmp_path):
    page.show('<offcut-stage scene="word" text="Hi" controls console></offcut-stage>')
    console = Console(page).open()
    assert page.js("return $('.console-prompt').getBoundingClientRect().bottom <= innerHeight")
    heard = page.js(
        "const heard = []; el.addEventListener('error', (event) => heard.push(event.message));"
        "await el.run('scene.image = \"gone.png\"'); return [heard, el.image]"
    )
    assert "HTTP 404" in heard[0][0]
    assert heard[1] is None

    Image.new("RGB", (300, 300), "teal").save(tmp_path / "large.png", compress_level=0)
    picker = page.driver.execute_script("return $('[accept^=image]')")
    picker.send_keys(str(tmp_path / "large.png"))
    page.until("el.image?.startsWith('blob:')")
    console.press(".console-reset + button")
    page.until("$('.share-status').textContent.includes('only this page holds')")


def test_a_link_names_a_logo_by_its_whole_address(page):
    dot = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><circle r='2'/></svg>"
    page.server.add("logo.svg", dot)
    stage = '<offcut-stage scene="word" image="logo.svg" console></offcut-stage>'
    page.show(stage, cross_origin=True)
    Console(page).open().press(".console-reset + button")
    link = page.until("$('textarea[readonly]').value")
    assert from_link(link).params == {"image": page.server.other_url + "logo.svg"}
