"""`confetti()` on a page that knows nothing about Offcut."""

import numpy as np
import pytest

from tests.support.waiting import wait_for

STILL = {"speed": 0, "gravity": 0, "sway": 0, "flip": 0, "fade": 0, "lifetime": 600}
STRICT = {"Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"}
GONE = "!document.querySelector('offcut-overlay')"


def load(page, body="", head="", *, warm=True):
    page.show(body, head)
    page.js("Object.assign(window, await import('./offcut.js'), {still: args[0]})", STILL)
    if warm:
        page.js("await preload()")


def places(page, color):
    """(count, 2): the x and y of the pixels on screen that have a colour."""
    pixels = np.asarray(page.screenshot()).astype(int)
    return np.argwhere(np.abs(pixels - color).max(axis=2) <= 5)[:, ::-1]


def centre(page, color):
    return wait_for(lambda: places(page, color).tolist(), f"scraps of {color}", 20)


def assert_at(page, color, place):
    assert np.mean(centre(page, color), axis=0) == pytest.approx(place, abs=3)


@pytest.mark.core
def test_it_starts_at_its_button_above_a_modal_dialog_and_disturbs_nothing(page):
    load(
        page,
        '<div style="height:2300px"></div><button id="go">Go</button><div style="height:2000px">'
        '</div><dialog style="width:90%;height:90%"><button id="in">In</button></dialog>',
        "<style>::backdrop{background:#00f}canvas{border:9px solid;max-width:50px}</style>",
    )
    layout = "[scrollY, document.documentElement.scrollHeight, document.activeElement.id]"
    before = page.js(f"scrollTo(0, 2000); go.focus({{preventScroll: true}}); return {layout}")
    page.js("window.party = confetti({...still, from: go, colors: ['#f00'], shapes: ['dot']})")
    left, top, width, height = page.box("#go")
    assert_at(page, (255, 0, 0), (left + width / 2, top + height / 2))
    assert page.js(f"return {layout}") == before and before[0] == 2000
    assert not len(places(page, (0, 0, 255)))

    page.js(
        """document.querySelector("dialog").showModal();
        window.second = confetti({...still, from: {x: 600, y: 300}, colors: ["#0f0"]});
        document.getElementById("in").onclick = () => (window.clicked = true);"""
    )
    assert_at(page, (0, 255, 0), (600, 300))
    page.click("#in")
    page.until("window.clicked")
    outcomes = page.js("party.stop(); second.stop(); return Promise.all([party, second])")
    assert [each["outcome"] for each in outcomes] == ["stopped", "stopped"]
    assert page.js(f"return {GONE}")


def test_colours_origins_and_errors(page):
    load(page, '<button id="go" style="--brand:#123456;margin:200px;padding:40px">Go</button>')
    colors = {
        "red": (255, 0, 0),
        "rgb(255 0 0)": (255, 0, 0),
        "#F00": (255, 0, 0),
        "#ff000080": (255, 127, 127),
        "oklch(70% .2 30)": (255, 97, 77),
    }
    page.js(
        """args[0].forEach((color, step) => confetti({
          ...still, count: 1, size: 30, variety: 0, shapes: ["dot"], colors: [color],
          from: [100 + 50 * step, 50]}));
        go.onclick = (event) => confetti({...still, from: event, colors: ["var(--brand)"]});""",
        list(colors),
    )
    page.click((230, 230))
    assert_at(page, (0x12, 0x34, 0x56), (230, 230))
    picture = page.screenshot()
    for step, (css, color) in enumerate(colors.items()):
        assert picture.getpixel((100 + 50 * step, 50)) == pytest.approx(color, abs=4), css

    for options, words in [
        ({"colors": ["nope"]}, "got 'nope'"),
        ({"colours": ["red"]}, "confetti() has no option 'colours'. Did you mean 'colors'?"),
        ({"particleCount": 4}, "no option 'particleCount'. Did you mean 'count'?"),
        ({"backColor": "red"}, "Did you mean 'backColors'?"),
        ({"signal": 1}, "signal must be an AbortSignal"),
        ({"from": {"x": "left", "y": 1}}, "got x, y = left, 1"),
        ({"count": -1}, "count must be a whole number between 0 and 250000"),
        ({"from": "#go"}, "from must be an element, an event or"),
    ]:
        assert words in page.js("return confetti(args[0]).catch((e) => e.message)", options)
    assert page.js("return confetti({lifetime: 0.05})")["outcome"] == "finished"


def test_each_promise_follows_its_own_scraps(page):
    load(page)
    image = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>'
    page.server.add("good.svg", image)
    order, broken = page.js(
        """const order = [];
        const held = confetti({lifetime: 0.05});
        held.pause();
        held.then(() => order.push("held"));
        const broken = await confetti({shapes: ["good.svg", "gone.png"], lifetime: 0.3});
        await confetti({mode: "rain", duration: 0.1, lifetime: 0.1});
        order.push("others");
        held.resume();
        await held;
        return [order, broken];"""
    )
    assert order == ["others", "held"]
    (error,) = broken["errors"]
    assert broken["outcome"] == "finished" and "gone.png" in error and "404" in error
    assert page.js(f"return {GONE}")


def test_many_celebrations_leave_no_stage_behind(page):
    load(page, '<offcut-stage id="spy" loading="eager" hidden></offcut-stage>')
    stages = "import gc; gc.collect(); sum(type(o) is type(stage) for o in gc.get_objects())"
    before = page.js("return spy.run(args[0])", stages)
    page.js(
        """for (let round = 0; round < 10; round++) {
          const [stopped, finished] = [confetti(), confetti({lifetime: 0.01})];
          await finished;
          stopped.stop();
          await stopped;
        }"""
    )
    page.until("(await spy.run(args[0])) <= args[1]", stages, before, timeout=10)


@pytest.mark.parametrize(("fault", "reason"), [("stall", "still loading after"), ("404", "404")])
def test_a_celebration_that_cannot_be_on_time_is_dropped(page, fault, reason):
    page.server.fault("assets/*numpy*", fault)
    load(page, warm=False)
    result = page.js("return confetti({patience: args[0]})", 0.3 if fault == "stall" else 30)
    assert result["outcome"] == "dropped" and reason in result["reason"]
    assert page.js(f"return {GONE}")


def test_the_sign_up_example_warms_on_focus_and_celebrates_under_a_strict_policy(page):
    page.server.headers |= STRICT
    page.open("examples/signup.html")
    assert not any("numpy" in name for name in page.server.requests)
    page.click("input")
    page.keys("<b>Ada\tada@example.org")
    wait_for(lambda: any("numpy" in name for name in page.server.requests), "the warm-up", 20)
    page.js("await (await import('../offcut.js')).preload()")
    page.keys("\n")
    assert len(centre(page, (0x2F, 0xA9, 0xA0))) > 0
    assert page.js("return document.querySelector('dialog[open] h2').textContent") == (
        "Welcome, <b>Ada!"
    )
