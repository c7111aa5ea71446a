"""The drop-in, beside the npm package that it stands in for."""

import numpy as np
import pytest

from offcut import Stage
from offcut.cli.sources import node_modules
from offcut.scenes.confetti_dropin import Call, DropIn
from tests.support.waiting import wait_for

TRIANGLE = "M0 10 L5 0 L10 10z"
# Every call in the package's README, and then the options that those leave out.
RECIPES = {
    "default": {},
    "a bunch": {"particleCount": 150},
    "wide": {"spread": 180},
    "poof": {
        "particleCount": 100,
        "startVelocity": 30,
        "spread": 360,
        "origin": {"x": 0.31, "y": 0.12},
    },
    "left edge": {"particleCount": 7, "angle": 60, "spread": 55, "origin": {"x": 0}},
    "right edge": {"particleCount": 7, "angle": 120, "spread": 55, "origin": {"x": 1}},
    "own canvas": {"particleCount": 100, "spread": 160},
    "path": {"shapes": [{"path": TRIANGLE}]},
    "text": {"shapes": [{"text": "O", "scalar": 2}], "scalar": 2},
    "the rest": {"decay": 0.94, "gravity": -0.4, "drift": 1.5, "ticks": 77, "flat": True},
}
PIECES = 1000
TICKS = (5, 20, 60)
# Runs the package a tick at a time on a canvas that only notes where each piece is drawn.
ORIGINAL = """
const [source, options, calls, ticks] = args;
let due, places = [], seed = 1, tick = 0;
const note = (x, y) => places.push([x, y]);
const context = new Proxy({
  moveTo: (x, y) => note(x + 0.5, y + 0.5), // it rounds squares down
  ellipse: note,
  fillRect: (x, y, width, height) => note(x + width / 2, y + height / 2),
  createPattern: () => ({setTransform() {}}),
  fill: (path) => path && note(path.matrix.e, path.matrix.f),
}, {get: (known, name) => known[name] ?? (() => {})});
class Path extends Path2D { addPath(_, matrix) { this.matrix = matrix; } }
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const module = {};
new Function("module", "requestAnimationFrame", "Path2D", "Math", source)(
  module, (next) => (due = next), Path, Object.create(Math, {random: {value: random}}));
const original = module.exports;
options.shapes &&= options.shapes.map((shape) => shape.path
  ? original.shapeFromPath({...shape, matrix: [1, 0, 0, 1, -5, -5]})
  : original.shapeFromText(shape));
const fire = original.create({width: 1280, height: 720, getContext: () => context});
const run = (seen) => {
  while (due && seen.length < ticks.length) {
    const next = due;
    [due, places] = [null, []];
    next(++tick * 17);
    if (ticks.includes(tick)) seen.push(places);
  }
  return seen;
};
for (let call = 0; call < calls; call++) fire(options);
const seen = run([]);
fire.reset();
const began = tick;
ticks.splice(0, ticks.length, -1);
fire({...options, particleCount: 1});
run([]);
return [seen, tick - began];
"""
STILL = {"startVelocity": 0, "gravity": 0, "ticks": 100_000, "flat": True, "particleCount": 1}
STILL["shapes"] = ["square"]


def load(page, body=""):
    """The page does the import, as Firefox's driver would get a module and a Python of its own."""
    script = 'import confetti from "./canvas-confetti.js"; window.confetti = confetti;'
    page.show(body, f'<script type="module">{script}</script>', script=None)
    page.js("window.still = args[0]; await confetti.preload()", STILL)


def inked(page, color):
    """Left, top, width and height of what is on screen in a colour, once there is some."""

    def bounds():
        pixels = np.asarray(page.screenshot()).astype(int)
        rows, columns = np.nonzero(np.abs(pixels - color).max(axis=2) < 60)
        return len(rows) and (columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1)

    return wait_for(bounds, f"confetti of {color}", 20)


def test_every_recipe_flies_like_the_original(page):
    source = (node_modules() / "canvas-confetti/src/confetti.js").read_text()
    page.show(script=None)
    for name, options in RECIPES.items():
        calls = PIECES // options.get("particleCount", 50)
        theirs, duration = page.js(ORIGINAL, source, options, calls, TICKS)
        scene = Stage(1280, 720, seed=1).show(DropIn())
        scene.fire([Call.read(options)] * calls)
        ticks = 0
        while scene.awake:
            scene.stage.tick(1 / 60)
            ticks += 1
            if ticks in TICKS:
                ours = np.array([scene.particles.x, scene.particles.y]).T
                expected = np.array(theirs[TICKS.index(ticks)])
                assert ours.shape == expected.shape, name
                # Two samples of 1,000: their means differ by 0.045 deviations, typically.
                error = np.abs(ours.mean(axis=0) - expected.mean(axis=0))
                assert (error < 0.15 * expected.std(axis=0)).all(), name
                assert ours.std(axis=0) == pytest.approx(expected.std(axis=0), rel=0.08), name
        assert ticks == pytest.approx(duration, abs=1), name


def test_calls_share_a_promise_and_a_canvas_and_reset_ends_both(page):
    load(page)
    assert page.js(
        """window.first = confetti({...still, colors: ["f00"], scalar: 4, zIndex: 7});
        const [canvas, ...others] = document.querySelectorAll("body > canvas");
        const {zIndex, pointerEvents} = getComputedStyle(canvas);
        return [first === confetti({ticks: 1}), others.length, zIndex, pointerEvents];"""
    ) == [True, 0, "7", "none"]
    assert inked(page, (255, 0, 0)) == pytest.approx((620, 340, 40, 40), abs=1)

    page.js(
        """const path = confetti.shapeFromPath({path: args[0]});
        const text = confetti.shapeFromText({text: "H", scalar: 8, color: "#00f"});
        confetti({...still, shapes: [path], scalar: 6, colors: ["#0f0"], origin: {x: 0.25}});
        confetti({...still, shapes: [text], scalar: 8, origin: {x: 0.75}});""",
        TRIANGLE,
    )
    assert inked(page, (0, 255, 0)) == pytest.approx((290, 330, 60, 60), abs=3)
    left, _, width, height = inked(page, (0, 0, 255))
    assert (left + width / 2, height) == pytest.approx((960, 0.73 * 80), abs=4)

    assert page.js(
        """confetti.reset();
        const left = document.querySelectorAll("canvas").length;
        await first;
        const next = confetti({ticks: 3});
        await next;
        return [left, next === first, document.querySelectorAll("canvas").length];"""
    ) == [0, False, 0]

    # A thousand calls in a second, with one that is wrong, and then one call a frame.
    page.console()
    assert (
        page.js(
            """const promises = new Set([confetti(still), confetti({colors: ["nope"]})]);
        for (let batch = 0; batch < 100; batch++) {
          for (let call = 0; call < 10; call++)
            promises.add(confetti({particleCount: 2, ticks: 20, origin: {x: Math.random()}}));
          await new Promise((next) => setTimeout(next, 10));
        }
        for (let frame = 0; frame < 20; frame++) {
          const origin = {x: 0.1 + frame / 100, y: 0.1};
          promises.add(confetti({...still, colors: ["#000"], origin}));
          await new Promise(requestAnimationFrame);
        }
        return promises.size;"""
        )
        == 1
    )
    wait_for(lambda: inked(page, (0, 0, 0))[2] > 250, "the last call", 20)
    assert any("'nope'" in line for line in page.console())

    page.reduced_motion(True)
    assert page.js(
        """confetti.reset();
        return [undefined, true, false].map((disableForReducedMotion) => {
          confetti({disableForReducedMotion});
          return document.querySelectorAll("canvas").length;
        });"""
    ) == [0, 0, 1]


@pytest.mark.core
def test_create_draws_on_a_canvas_that_stays_its_owners(page):
    box = "position:absolute;left:0;width:400px;height:200px"
    load(
        page,
        f'<canvas id="fixed" width="200" height="100" style="{box};top:0"></canvas>'
        f'<canvas id="fitted" style="{box};top:200px"></canvas>',
    )
    page.js(
        """fixed.getContext("2d");
        window.one = confetti.create(fixed);
        window.two = confetti.create(fitted, {resize: true, useWorker: true});
        one({...still, colors: ["#f00"], scalar: 2});
        window.second = two({...still, colors: ["#00f"], scalar: 2});"""
    )
    assert inked(page, (255, 0, 0)) == pytest.approx((180, 80, 40, 40), abs=2)
    assert inked(page, (0, 0, 255)) == pytest.approx((190, 290, 20, 20), abs=1)
    assert page.js("return [fixed.width, fitted.width]") == [200, 400]
    page.js("fitted.style.width = '600px'")
    page.until("fitted.width === 600")
    assert page.js(
        """one.reset();
        const left = fixed.getContext("2d").getImageData(0, 0, 200, 100).data.some(Boolean);
        two.reset();
        await second;
        await confetti.create(fitted)({ticks: 2});
        return [left, fitted.isConnected];"""
    ) == [False, True]


def beside_a_widget(page):
    """A piece hangs on the page's canvas, and the widget `other` shares its Python."""
    widget = '<script type="module" src="offcut.js"></script><offcut-stage id="other">'
    load(page, f'<canvas id="own"></canvas>{widget}</offcut-stage>')
    page.js('await other.run("import js"); confetti.create(own)({...still, colors: ["#f00"]})')
    page.until("own.getContext('2d').getImageData(150, 75, 1, 1).data[0] === 255")


@pytest.mark.core
def test_create_never_makes_the_page_wait_for_python(page):
    beside_a_widget(page)
    assert page.js(
        """let busy = true;
        const work = other.run(args[0]).then(() => (busy = false));
        await new Promise((begun) => setTimeout(begun, 200));
        for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
        const wentOn = busy;
        await work;
        return wentOn;""",
        # A loop in Python would let frames through.
        "js.eval('for (const end = Date.now() + 3000; Date.now() < end; );')",
    )


def test_create_queues_no_frames_for_a_busy_page(page):
    beside_a_widget(page)
    # The page closes a picture when the next comes, and the answer comes after all that waited.
    waited = page.js(
        """let closed = 0;
        const {close} = ImageBitmap.prototype;
        ImageBitmap.prototype.close = function () { closed++; close.call(this); };
        for (const end = performance.now() + 1000; performance.now() < end; );
        await other.stats();
        return closed;"""
    )
    assert 1 <= waited <= 4


def test_the_example_is_crisp_at_pixel_ratio_two(page):
    policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"
    page.server.headers["Content-Security-Policy"] = policy
    page.resize(640, 480, 2)
    page.open("examples/canvas-confetti.html")
    page.js("await (await import('../canvas-confetti.js')).preload()")
    page.click("#basic")
    page.until("document.querySelector('body > canvas')?.width > 1.9 * innerWidth")
    page.click("#boxed")
    page.until(
        """((box) => box.width === 2 * box.clientWidth &&
          box.getContext("2d").getImageData(0, 0, box.width, box.height).data.some(Boolean)
        )(document.querySelector("main canvas"))"""
    )
