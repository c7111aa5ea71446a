"""<offcut-stage>: its attributes, properties, methods, events and life in a page."""

import pytest

from tests.support.page import JsError

PRELUDE = """
const el = document.querySelector("offcut-stage");
const frame = () => new Promise((next) => requestAnimationFrame(next));
const frames = async (count) => { while (count--) await frame(); };
const next = (name) => new Promise((heard) => el.addEventListener(name, heard, {once: true}));
const played = async (count = 10) => {
  await frames(6);
  const before = (await el.stats()).frames;
  await frames(count);
  return (await el.stats()).frames - before;
};
"""
STAGE = '<offcut-stage seed="1"></offcut-stage>'
HANGING = "{count: 30, gravity: 0, speed: 0, lifetime: 60}"


def js(page, body, *args):
    return page.js(PRELUDE + body, *args)


def inked(picture):
    return sum(count for count, color in picture.getcolors(1 << 24) if color != (255, 255, 255))


@pytest.mark.core
@pytest.mark.parametrize("cross_origin", [False, True], ids=["self-hosted", "cross-origin"])
def test_a_burst_paints_settles_and_then_costs_no_frames(page, cross_origin):
    page.show(STAGE, cross_origin=cross_origin)
    stats = js(
        page, f"await el.ready; await el.burst({HANGING}); await played(); return el.stats()"
    )
    assert stats.keys() == {"frames", "alive", "frameMs", "heapBytes"}
    assert stats["alive"] == 30
    assert inked(page.screenshot("offcut-stage")) > 30
    assert js(page, "const end = next('settle'); el.clear(); await end; return played()") == 0
    assert inked(page.screenshot("offcut-stage")) == 0


def test_calls_before_ready_keep_their_order(page):
    page.show('<offcut-stage gravity="100"></offcut-stage>')
    assert page.js(
        """
        const el = document.createElement("offcut-stage");
        el.gravity = 1;
        const first = el.run("scene.gravity");
        el.gravity = 2;
        const second = el.run("scene.gravity += 1; scene.gravity");
        el.pause();
        el.burst({count: 7});
        el.gravity = 9;
        document.body.append(el);
        return [await first, await second, (await el.stats()).alive, el.gravity];
        """
    ) == [1, 3, 7, 9]


def test_attributes_take_text_as_typed_and_a_bad_one_keeps_the_old_value(page):
    page.show(
        '<offcut-stage scene=" Confetti " preset="CELEBRATE " gravity=" 200 " wind="x"'
        ' colors="RED,  rgb(0, 0, 255) #0F0"></offcut-stage>'
    )
    assert js(
        page, "await el.ready; return [el.scene, el.preset, el.gravity, el.wind, el.colors]"
    ) == [
        "confetti",
        "celebrate",
        200,
        0,
        ["RED", "rgb(0, 0, 255)", "#0F0"],
    ]
    for change, named in [
        ("el.setAttribute('gravity', 'heavy')", "gravity must be between"),
        ("el.gravity = NaN", "got nan"),
        ("el.colors = ['red', 'nope']", "'nope'"),
        ("el.scene = 'wrod'", "confetti, word, desk, fortune"),
        ("el.seed = -1", "seed must be"),
        ("el.burst({colours: ['red']})", "Did you mean 'colors'?"),
    ]:
        assert named in js(page, f"const e = next('error'); {change}; return (await e).message")
    assert js(page, "await el.stats(); return [el.scene, el.gravity, el.colors.length]") == [
        "confetti",
        200,
        3,
    ]
    assert js(page, "el.removeAttribute('gravity'); await el.stats(); return el.gravity") == 540


def test_every_css_colour_resolves(page):
    page.show('<offcut-stage style="--brand: rgb(1 2 3); color: lime"></offcut-stage>')
    colors = ["red", "rgb(255 0 0)", "#F00", "#ff000080", "oklch(70% .2 30)", "var(--brand)"]
    colors += ["var(--none, rgb(4, 5, 6))", "currentColor"]
    resolved = js(
        page, "el.colors = args[0]; return el.run('[c.rgba for c in scene.colors]')", colors
    )
    assert resolved.pop(4) == pytest.approx([255, 97, 77, 255], abs=2)
    red = [255, 0, 0, 255]
    assert resolved == [
        red,
        red,
        red,
        [255, 0, 0, 128],
        [1, 2, 3, 255],
        [4, 5, 6, 255],
        [0, 255, 0, 255],
    ]


def test_run_gives_plain_data_and_rejects_with_the_users_error(page):
    page.show(STAGE)
    source = "{'a': np.arange(2), 'b': (np.float32(0.5), None), 1: {stage.width > 0}}"
    assert js(page, "return el.run(args[0])", source) == {
        "a": [0, 1],
        "b": [0.5, None],
        "1": [True],
    }
    with pytest.raises(JsError, match="ZeroDivisionError"):
        js(page, "await el.run('1 / 0')")
    with pytest.raises(JsError, match="contains itself"):
        js(page, "await el.run('a = []; a.append(a); a')")
    assert js(page, "await el.run('scene.gravity = 12'); return el.gravity") == 12


def test_it_follows_its_container_and_the_pixel_ratio_without_restarting(page):
    page.show(f'<div style="width: 0; height: 0">{STAGE}</div>')
    size = (
        "el.run('[stage.width, stage.height, stage.ratio, stage.host.mount.painter.canvas.width]')"
    )
    js(page, f"await el.ready; await el.burst({HANGING})")
    js(page, "el.parentNode.style.cssText = 'width: 300px; height: 200px'; await played()")
    assert js(page, f"return {size}") == [300, 200, 1, 300]
    page.resize(800, 600, 3)
    page.until(f"(async () => {{ {PRELUDE} return (await {size})[3] === 600 }})()")
    assert js(page, "return (await el.stats()).alive") == 30


def test_no_frames_run_while_paused_off_screen_or_hidden(page):
    page.show(STAGE + '<div style="height: 4000px"></div>')
    js(page, f"await el.ready; await el.burst({HANGING})")
    hide = """Object.defineProperty(document, "hidden", {value: %s, configurable: true});
              document.dispatchEvent(new Event("visibilitychange"))"""
    for stop, start in [
        ("el.pause()", "el.resume()"),
        ("scrollTo(0, 3000)", "scrollTo(0, 0)"),
        ("el.hidden = true", "el.hidden = false"),
        (hide % "true", hide % "false"),
    ]:
        assert js(page, f"{stop}; await frames(3); await el.stats(); return played()") == 0, stop
        js(page, f"{start}; while (!(await played(2)));")


def test_a_lazy_widget_fetches_python_only_when_it_nears_the_screen(page):
    poster = '<p slot="poster">Soon</p>'
    page.show(f'<div style="height: 4000px"></div><offcut-stage>{poster}</offcut-stage>')
    showing = "return el.firstChild.checkVisibility()"
    assert js(page, "await frames(20);" + showing)
    assert not [
        name for name in page.server.requests if not name.endswith((".js", ".html", ".ico"))
    ]
    shares = js(
        page,
        """const shares = [];
        el.addEventListener("progress", (event) => shares.push(event.detail.share));
        el.scrollIntoView(); await next("ready"); return shares""",
    )
    assert len(set(shares)) > 4
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert not js(page, showing)


def test_moving_keeps_the_stage_and_changing_scene_keeps_the_attributes(page):
    page.show(f"{STAGE}<main></main>")
    js(page, f"await el.ready; await el.burst({HANGING}); el.gravity = 5")
    moved = "document.querySelector('main').append(el); await frames(20);"
    assert js(page, moved + "return [(await el.stats()).alive, el.gravity]") == [30, 5]
    switch = "el.setAttribute('colors', 'red'); el.scene = 'word'; el.text = 'Hi';"
    shown = js(page, switch + "return el.run('type(scene).__name__, scene.text, scene.colors')")
    assert shown == ["Word", "Hi", ["red"]]


def test_properties_set_before_the_script_loads_count_and_a_second_import_is_harmless(page):
    page.show(STAGE, script=None)
    assert (
        page.js(
            """const el = document.querySelector("offcut-stage");
        el.gravity = 77;
        await import(args[0]);
        await import(args[0] + "?again");
        return el.run("scene.gravity")""",
            page.server.url + "offcut.js",
        )
        == 77
    )


def test_mounting_and_unmounting_leaves_nothing_behind(page):
    page.show(STAGE)
    cycle = """
        for (let i = 0; i < args[0]; i++) {
          const other = document.createElement("offcut-stage");
          other.scene = ["confetti", "word", "desk", "fortune"][i % 4];
          other.controls = true;
          document.body.prepend(other);
          await other.ready;
          await frames(2);
          other.remove();
        }
        const count = "import gc; sum(type(o) is type(stage) for o in gc.get_objects())";
        while (await el.run(count) > 1) await frames(5);
        const proxies = await el.run("stage.host.mount.bridge.liveProxies()");
        return [(await el.stats()).heapBytes, proxies]
    """

    def measure(count):
        heap, proxies = js(page, cycle, count)
        for _ in range(2):
            page.cdp("HeapProfiler.collectGarbage")
        counters = page.cdp("Memory.getDOMCounters")
        return heap, proxies, counters["jsEventListeners"], counters["nodes"]

    heap, *counts = measure(16)
    later_heap, *later_counts = measure(100)
    assert later_heap <= heap * 1.25  # the heap grows in steps of a fifth
    assert later_counts == pytest.approx(counts, abs=10)


def test_controls_and_python_follow_each_other(page):
    page.show('<offcut-stage controls gravity="300"></offcut-stage>')
    slider = """document.querySelector("offcut-stage").shadowRoot
        .querySelector("[data-name=gravity] input")"""
    page.until(f"{slider}?.value === '300'")
    js(page, "await el.run('scene.gravity = 200')")
    assert page.js(f"return {slider}.value") == "200"
    page.click("offcut-stage >>> [data-name=gravity] input")
    moved = float(page.js(f"return {slider}.value"))
    assert js(page, "return el.run('scene.gravity')") == moved != 200
    page.click("offcut-stage >>> .actions button")
    page.until(
        "/[1-9]\\d* fps · [1-9]\\d* pieces/.test(document.querySelector('offcut-stage')"
        ".shadowRoot.querySelector('.readout').textContent)"
    )


def test_styles_leak_neither_in_nor_out(page):
    loud = (
        "<style>body {text-transform: uppercase; letter-spacing: 9px} div {display: none}</style>"
    )
    page.show('<button class="paper-button">a</button><offcut-stage controls></offcut-stage>', loud)
    inside = "document.querySelector('offcut-stage').shadowRoot.querySelector('.controls button')"
    page.until(f"{inside}?.checkVisibility()")
    assert page.js(
        f"""const inner = getComputedStyle({inside});
        const outer = getComputedStyle(document.querySelector("button"));
        return [inner.textTransform, inner.letterSpacing, outer.boxShadow]"""
    ) == ["none", "normal", "none"]


def test_undefined_options_are_not_given_and_a_widget_that_is_gone_says_so(page):
    page.show(STAGE + "<iframe></iframe>")
    options = "{count: 7, colors: undefined, shapes: [{text: 'A', color: undefined}]}"
    js(page, f"window.kept = el; await el.burst({options})")
    page.until("(await kept.stats()).alive === 7")
    outcomes = page.js(
        """const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
        const outcome = () => kept.stats().then(() => "answered", (error) => error.name);
        const frame = document.querySelector("iframe");
        kept.remove();
        await sleep(200);
        const removed = await outcome(), early = outcome();
        frame.contentDocument.body.append(kept);
        const returned = await early;
        frame.remove();
        kept.retry();
        await sleep(200); // the fixture fails on any error that this causes
        const stranded = await outcome();
        document.body.append(kept);
        return [removed, returned, stranded, await outcome()]"""
    )
    assert outcomes == ["AbortError", "answered", "AbortError", "answered"]
