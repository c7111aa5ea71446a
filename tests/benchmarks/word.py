"""The word against the same rules in plain JavaScript, at 1280x720 with the pointer moving."""

import math
from pathlib import Path

BASELINE = Path(__file__).with_name("word_baseline.js").read_text()
HEAD = "<style>body { margin: 0 } offcut-stage, canvas { display: block; height: 720px }</style>"
DISPLAY_RATE = 60
SECONDS = 1.5

SWEEP = """
const target = document.querySelector("offcut-stage")?.shadowRoot.querySelector("canvas")
  ?? document.querySelector("canvas");
setInterval(() => {
  const t = performance.now() / 1000;
  const place = { clientX: 640 + 480 * Math.sin(2 * t), clientY: 360 + 110 * Math.sin(5 * t) };
  const kind = { pointerId: 1, pointerType: "mouse", bubbles: true, composed: true };
  target.dispatchEvent(new PointerEvent("pointermove", { ...place, ...kind }));
}, 1000 / 60);
"""
RATE = """
const [before, began] = [await countFrames(), performance.now()];
await new Promise((done) => setTimeout(done, 1000 * args[0]));
return (1000 * ((await countFrames()) - before)) / (performance.now() - began);
"""
# From setting the property until the particles have their new targets, picture included.
CHANGE = """
const began = performance.now();
await el.run(`scene.text = "${args[0]}"`);
return performance.now() - began;
"""
GAPS = """
stamps = []
stage.on_frame(lambda dt: stamps.append(dt))
None
"""


def open_word(page, count=None, **values):
    """Show "Hello" in about `count` particles, with the pointer sweeping over it."""
    page.show('<offcut-stage scene="word" text="Hello"></offcut-stage>', HEAD)
    page.js(
        "window.el = document.querySelector('offcut-stage'); await el.ready;"
        "window.countFrames = async () => (await el.stats()).frames"
    )
    if count:
        python(page, "scene.gap = 1")
        area = python(page, "len(scene.particles)")
        python(page, f"scene.update(gap={math.sqrt(area / count / 1.02)}, **{values})")
    page.until("await el.run('not stage.awake')")
    alive = python(page, "len(scene.particles)")
    assert not count or count * 0.98 <= alive <= count * 1.06, alive
    page.js(SWEEP)
    return alive


def open_baseline(page):
    """Replace the word on show with the baseline, on the same targets."""
    targets = {axis: python(page, f"scene.particles.target_{axis}.tolist()") for axis in "xy"}
    options = python(page, "scene.dump(['size', 'radius', 'colors'])")
    assert len(targets["x"]) == python(page, "len(scene.particles)")
    url = page.server.add("baseline.js", BASELINE)
    page.show('<canvas width="1280" height="720"></canvas>', HEAD, script=None)
    page.js(
        "const { start } = await import(args[0]);"
        "const counter = start(document.querySelector('canvas'), args[1], args[2]);"
        "window.countFrames = () => counter.frames",
        url,
        targets,
        options,
    )
    page.js(SWEEP)


def python(page, source):
    return page.js("return el.run(args[0])", source)


def rate(bench, page):
    page.js(RATE, 0.5)
    return bench.median(lambda: page.js(RATE, SECONDS))


def against_baseline(bench):
    with bench.page(uncapped=True) as page:
        for count, target in ((100_000, 5), (20_000, 2.5)):
            open_word(page, count, size=2)
            ours = rate(bench, page)
            open_baseline(page)
            theirs = rate(bench, page)
            yield bench.row(f"{count:,} dots of 2 px, uncapped", ours, "fps")
            yield bench.row("The same in plain JavaScript", theirs, "fps")
            yield bench.row("Against the baseline", ours / theirs, "x", at_least=target)


def at_the_display_rate(bench):
    with bench.page() as page:
        alive = open_word(page, 250_000)
        yield bench.row(
            f"{alive:,} dots of 1 px", rate(bench, page), "fps", at_least=DISPLAY_RATE - 1
        )
        open_word(page, 3000)
        yield bench.row("3,000 round dots", rate(bench, page), "fps", at_least=DISPLAY_RATE - 1)
        python(page, GAPS)
        page.js(RATE, 4)
        dropped = python(page, f"sum(dt > 1.5 / {DISPLAY_RATE} for dt in stamps[1:])")
        yield bench.row("Frames that they dropped in 4 s", dropped, at_most=0)
    with bench.page(ratio=2) as page:
        alive = open_word(page)
        yield bench.row(f"The default look ({alive:,} dots) at ratio 2", rate(bench, page), "fps")


def changing_the_text(bench):
    with bench.page() as page:
        cost = {}
        for count in (25_000, 100_000):
            open_word(page, count)
            texts = iter(["World", "Hello"] * 3)
            cost[count] = bench.median(lambda texts=texts: page.js(CHANGE, next(texts)), runs=6)
        frames = cost[100_000] * DISPLAY_RATE / 1000
        yield bench.row("Changing the text at 100,000", frames, "frames", at_most=10)
        allowed = 4 * math.log(100_000) / math.log(25_000)
        growth = cost[100_000] / cost[25_000]
        yield bench.row("Its cost against 25,000 (n log n)", growth, "x", at_most=allowed)

        heaps = []
        for change in range(220):
            page.js(CHANGE, ("World", "Paper", "Hello", "Offcut")[change % 4])
            if change in (19, 219):
                heaps.append(page.js("return (await el.stats()).heapBytes") / 1e6)
        yield bench.row("Heap at 100,000", heaps[1], "MB", at_most=128)
        yield bench.row("Its growth over 200 text changes", heaps[1] - heaps[0], "MB", at_most=0)


def run(bench):
    parts = against_baseline, at_the_display_rate, changing_the_text
    bench.table("Word", [row for part in parts for row in part(bench)])
