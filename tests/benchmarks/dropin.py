"""The same canvas-confetti call through the original and through `canvas-confetti.js`.

Both are the default export, so both draw in a worker. A frame rate is the frames drawn between
the call and the end of its promise; the original draws one frame a tick.
"""

import statistics

import numpy as np

# A disc that stays on the screen.
CALL = {"particleCount": 20_000, "spread": 360, "startVelocity": 22, "gravity": 0, "ticks": 120}
LOAD = """
window.original = window.confetti;
window.dropIn = (await import("./canvas-confetti.js")).default;
window.overlay = (await import("./offcut.js")).confetti;
await dropIn.preload();
"""
# An idle element shares the worker, so its Python can count the frames of the drop-in's stage.
COUNT_FRAMES = """
from offcut.browser.frames import Meter
drawn, count = [], Meter.count
def counting(meter, cost, interval):
    drawn.append(cost)
    return count(meter, cost, interval)
Meter.count = counting
"""
TIMED = """
const began = performance.now();
await window[args[0]](args[1]);
return performance.now() - began;
"""
# Calls just after a frame, as an input handler does, and counts frames until the canvas has ink.
FRAMES_TO_PAINT = """
const probe = new OffscreenCanvas(160, 90).getContext("2d", {willReadFrequently: true});
const frame = () => new Promise(requestAnimationFrame);
await frame();
const call = window[args[0]]();
let frames = 0;
do {
  await frame();
  frames++;
  const root = document.querySelector("offcut-overlay")?.shadowRoot ?? document;
  probe.drawImage(root.querySelector("canvas"), 560, 270, 160, 90, 0, 0, 160, 90);
} while (!probe.getImageData(0, 0, 160, 90).data.some(Boolean));
call.stop ? call.stop() : dropIn.reset();
await call;
await new Promise((rested) => setTimeout(rested, 200));
return frames;
"""


def ink(page, name):
    """The pixels covered by 2,000 settled black pieces."""
    settled = CALL | {"particleCount": 2000, "ticks": 100_000, "colors": ["#000"]}
    page.js(
        "window[args[0]](args[1]); await new Promise((settled) => setTimeout(settled, 1200))",
        name,
        settled,
    )
    covered = (1 - np.asarray(page.screenshot().convert("L")) / 255).sum()
    page.js("window[args[0]].reset()", name)
    return covered


def frame_rates(bench):
    with bench.page(uncapped=True) as page:
        page.show('<offcut-stage id="spy" loading="eager" hidden>', bench.peer("canvas-confetti"))
        page.js(LOAD + "await spy.run(args[0])", COUNT_FRAMES)

        def ours():
            page.js("await spy.run('drawn.clear()')")
            milliseconds = page.js(TIMED, "dropIn", CALL)
            return 1000 * page.js("return spy.run('len(drawn)')") / milliseconds

        def theirs():
            return 1000 * CALL["ticks"] / page.js(TIMED, "original", CALL)

        inked = 100 * ink(page, "dropIn") / ink(page, "original")
        return bench.median(ours), bench.median(theirs), inked


def frames_to_paint(bench, name):
    """For the first call after `preload()`, and the median of later ones."""
    with bench.page() as page:
        page.show()
        page.js(LOAD + "await new Promise((rested) => setTimeout(rested, 1500))")
        first, *later = (page.js(FRAMES_TO_PAINT, name) for _ in range(8))
        return first, statistics.median(later)


def run(bench):
    ours, theirs, inked = frame_rates(bench)
    rows = [
        bench.row("20,000 pieces, canvas-confetti", theirs, "fps"),
        bench.row("20,000 pieces, canvas-confetti.js", ours, "fps"),
        bench.row("Frame rate against the original", ours / theirs, "x", at_least=2.5),
        bench.row("Inked area against the original", inked, "%", at_least=80),
    ]
    for name, title in ("overlay", "confetti()"), ("dropIn", "canvas-confetti.js"):
        first, later = frames_to_paint(bench, name)
        rows.append(bench.row(f"{title}: first warm call to paint", first, "frames", at_most=2))
        rows.append(bench.row(f"{title}: later calls to paint", later, "frames", at_most=2))
    bench.table("The drop-in and the overlay", rows)
