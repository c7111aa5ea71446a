"""Puts the same crowd of confetti on a page with Offcut or with a peer, and counts its frames.

Pieces are spread evenly and kept on screen by turning gravity and speed off. They still sway,
spin, flip and fade, and so are all painted anew, translucent, in every frame.
"""

import statistics

import numpy as np

HEAD = """<style>
  body { margin: 0; background: white; overflow: hidden }
  offcut-stage, body > canvas { display: block; width: 100vw; height: 100vh }
</style>"""
STILL = {"gravity": 0, "speed": 0, "lifetime": 600}
SPREAD = """
for place, length in ((scene.particles.x, stage.width), (scene.particles.y, stage.height)):
    place[:] = stage.chance.array(len(place), low=12, high=length - 12)
"""
# canvas-confetti skips a frame that comes within 15 ms of the last. Spacing the times that it is
# told makes it draw them all, and it clears its canvas once for each that it draws.
COUNT_CLEARS = """
let [time, clears] = [0, 0];
const request = requestAnimationFrame.bind(window);
if (args[0]) window.requestAnimationFrame = (callback) => request(() => callback((time += 17)));
for (const kind of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
  const clear = kind.prototype.clearRect;
  kind.prototype.clearRect = function (...box) {
    clears++;
    clear.apply(this, box);
  };
}
window.countFrames = () => clears;
"""
CANVAS_CONFETTI = """
const [count, ratio] = args;
const canvas = document.querySelector("canvas");
[canvas.width, canvas.height] = [innerWidth * ratio, innerHeight * ratio];
const fire = confetti.create(canvas);
const colors = ["#ef5b3f", "#ffc93c", "#2fa9a0", "#5aa9d6"];
const place = (length) => (12 + Math.random() * (length - 24)) / length;
const options = { particleCount: 1, startVelocity: 0, gravity: 0, ticks: 36000, ...(%s) };
options.scalar = (options.scalar ?? 1) * ratio;
for (let i = 0; i < count; i++) {
  const origin = { x: place(innerWidth), y: place(innerHeight) };
  fire({ origin, colors: [colors[i %% colors.length]], ...options });
}
"""
# Reading the count just after a frame, at both ends, makes it exact at low rates too.
FRAME_TIME = """
const edge = async () => {
  const before = await countFrames();
  for (;;) {
    const frames = await countFrames();
    if (frames > before) return [frames, performance.now()];
    await new Promise((done) => setTimeout(done));
  }
};
const [before, began] = await edge();
await new Promise((done) => setTimeout(done, 1000 * args[0]));
const [after, ended] = await edge();
return (ended - began) / (after - before);
"""


def python(page, source):
    return page.js("return el.run(args[0])", source)


def open_stage(page):
    page.show('<offcut-stage scene="confetti" seed="1"></offcut-stage>', HEAD)
    page.js(
        "window.el = document.querySelector('offcut-stage'); await el.ready;"
        "window.countFrames = async () => (await el.stats()).frames"
    )


def throw(page, count, **options):
    """Replace what is on the stage with `count` pieces."""
    options = STILL | {"count": count} | options
    python(page, f"scene.clear(); scene.limit = 250_000; scene.burst(**{options})")
    page.until("(await el.stats()).alive === args[0]", count)  # pictures take a moment
    python(page, SPREAD)


def pin(page, method):
    python(page, f"stage.host.mount.painter.scraps.pin({method!r})")


def painter_used(page):
    return python(page, "stage.host.mount.painter.scraps.used")


def open_canvas_confetti(bench, page, count, ratio=1, options="{}"):
    """It knows no pixel ratio, so it gets a canvas and pieces that many times the size."""
    page.show("<canvas></canvas>", HEAD + bench.peer("canvas-confetti"), script=None)
    page.js(COUNT_CLEARS, True)
    page.js(CANVAS_CONFETTI % options, count, ratio)


def frame_ms(page, seconds=0.8, runs=3, warm_up=1.0):
    """The median time from one frame to the next."""
    page.js(FRAME_TIME, warm_up)
    return statistics.median(page.js(FRAME_TIME, seconds) for _ in range(runs))


def inked(page):
    """The share of the page's pixels that are clearly not white."""
    return float((np.asarray(page.screenshot()).min(axis=2) < 200).mean())
