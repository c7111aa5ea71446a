"""The desk under a real mouse, fingers and keys."""

import numpy as np
import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

PAGE = """<style>body { margin: 0; height: 3000px }</style>
<offcut-stage scene="desk" count="0" idle="false" size="50" style="width: 900px; height: 500px"
></offcut-stage><input aria-label="Elsewhere">"""


def run(page, source):
    return page.js("return desk.run(args[0])", source)


def until(page, source):
    return page.until("desk.run(args[0])", source)


def part(page, selector, read):
    return page.js(f"return desk.shadowRoot.querySelector(args[0]).{read}", selector)


def open_desk(page):
    """Two toys at rest, and where they are."""
    page.show(PAGE)
    page.js("window.desk = document.querySelector('offcut-stage'); await desk.ready")
    page.until("desk.shadowRoot.querySelector('.desk-kinds button')")
    run(page, "frog, crane = scene.add('frog', at=(0.2, 1)), scene.add('crane', at=(0.7, 1))")
    return at_rest(page)


def at_rest(page):
    until(page, "not stage.awake")
    return [tuple(place) for place in run(page, "[(toy.x, toy.y) for toy in (frog, crane)]")]


def cursor_is(page, cursor):
    page.until("desk.shadowRoot.querySelector('.surface').style.cursor === args[0]", cursor)


@pytest.mark.core
def test_a_mouse_grabs_a_toy_and_lets_go_outside_the_stage(page):
    frog, _ = open_desk(page)
    page.move(frog)
    cursor_is(page, "grab")
    page.drag(frog, (300, 250), (400, 150), release=False)
    until(page, "abs(frog.x - 400) + abs(frog.y - 150) < 2")
    cursor_is(page, "grabbing")
    pixels = np.array(page.screenshot().crop((370, 120, 430, 180)), int)
    assert (np.abs(pixels - (0x2F, 0xA9, 0xA0)).sum(axis=2) < 12).mean() > 0.15  # teal
    page.release()
    frog, _ = at_rest(page)
    run(page, "ends = []; stage.on_pointer(lambda e: e.phase == 'up' and ends.append(e.x)); None")
    page.drag(frog, (600, 300), (1000, 300))
    until(page, "ends == [1000] and not frog.held")


def test_a_fling_is_counted_and_two_taps_do_the_same(page):
    frog, _ = open_desk(page)
    # The events carry their own times, so that a busy machine cannot slow the throw.
    began = page.js("return Date.now() / 1000")

    def mouse(kind, x, y, seconds):
        press = {"button": "left", "clickCount": 1, "timestamp": began + seconds}
        page.cdp("Input.dispatchMouseEvent", type=f"mouse{kind}", x=x, y=y, **press)

    page.js("desk.addEventListener('flick', (event) => (window.flick = event.detail))")
    mouse("Pressed", *frog, 0)
    mouse("Moved", 200, 300, 0.2)
    mouse("Released", 230, 260, 0.25)
    assert page.until("window.flick")["speed"] == pytest.approx(1000, rel=0.02)
    page.until("desk.shadowRoot.querySelector('.desk-counter').textContent === '1 flick'")

    _, crane = at_rest(page)
    run(page, "heights = []; stage.on_frame(lambda dt: heights.append(crane.y)); None")
    mouse("Pressed", *crane, 1)
    mouse("Released", *crane, 1.05)
    until(page, f"min(heights, default=999) < {crane[1] - 40}")
    assert "toss the crane" in part(page, ".desk-aim", "textContent")
    page.click((450, 150), pointer="touch")
    until(page, "scene.flicks == 2")


def test_fingers_on_toys_hold_them_and_the_empty_desk_scrolls(page):
    toys = open_desk(page)
    fingers = ActionBuilder(page.driver)
    for number, (x, y) in enumerate(toys):
        finger = fingers.add_pointer_input("touch", f"finger{number}")
        finger.create_pointer_move(0, round(x), round(y), origin="viewport")
        finger.create_pointer_down(button=0)
        for height in 300, 200, 150:
            finger.create_pointer_move(30, round(x), height, origin="viewport")
    fingers.perform()
    until(page, "all(toy.held and abs(toy.y - 150) < 2 for toy in scene.toys)")
    assert page.js("return scrollY") == 0
    fingers.clear_actions()
    at_rest(page)

    page.drag((420, 300), (420, 250), (420, 200), (420, 150), pointer="touch")
    scrolled = page.until("scrollY")
    wheel = ActionChains(page.driver).scroll_from_origin(ScrollOrigin.from_viewport(400, 20), 0, 90)
    wheel.perform()
    page.until("scrollY > args[0]", scrolled)


def test_keys_work_only_with_the_focus_on_a_desk_in_sight(page):
    open_desk(page)
    page.click("input")
    page.keys("1t")
    page.click((450, 120))
    page.keys("45c")
    until(page, "[toy.kind for toy in scene.toys] == ['frog', 'crane', 'star', 'wad']")
    until(page, "scene.alive > 100")
    page.js("await desk.run('scene.shortcuts = False')")
    page.until("!desk.shadowRoot.querySelector('[aria-keyshortcuts]')")
    page.keys("t")
    page.js("await desk.run('scene.shortcuts = True'); scrollTo(0, 1500)")
    page.keys("t")
    assert run(page, "len(scene.toys)") == 4

    page.js("scrollTo(0, 0)")
    page.keys(Keys.TAB + Keys.TAB)
    page.until("/, 1 of 4/.test(desk.shadowRoot.querySelector('.desk [role=status]').textContent)")
    page.keys(Keys.ARROW_UP, holding=Keys.SHIFT)
    until(page, "scene.flicks == 1")
    page.keys("T")
    until(page, "not scene.toys")


def test_the_shelf_shows_a_users_toy_and_the_pause_stops_the_desk(page):
    open_desk(page)
    page.resize(360, 640, 2)
    page.js("desk.style.width = 'auto'; desk.idle = true")
    page.js("await desk.define('kite', [[[[0, -2], [1, 0], [0, 1], [-1, 0]], 'magenta']])")
    kite = "[aria-label='Add a kite']"
    page.until("desk.shadowRoot.querySelector(args[0])", kite)
    assert part(page, f"{kite} path + path", "getAttribute('fill')") == "#ff00ffff"
    page.click(f"offcut-stage >>> {kite}")
    until(page, "scene.toys[-1].kind == 'kite'")
    assert page.js("return desk.add('wad')")["kind"] == "wad"
    assert page.js("return document.documentElement.scrollWidth") == 360

    page.click("offcut-stage >>> .desk-pause")
    assert part(page, ".desk-pause", "ariaLabel") == "Play the desk"
    stopped = run(page, "stage.time")
    page.js("for (let n = 0; n < 5; n++) await new Promise(requestAnimationFrame)")
    assert run(page, "stage.time") == stopped
