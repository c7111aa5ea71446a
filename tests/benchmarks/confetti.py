"""Confetti against canvas-confetti and tsParticles at 1280x720, and its memory over time."""

from tests.benchmarks import racing
from tests.benchmarks.racing import frame_ms, inked, python

TARGETS = {500: 0.8, 5_000: 2, 20_000: 2.5}
DISPLAY_RATE = 60
SOAK_FRAMES = 10_000

TSPARTICLES = """
const canvas = document.querySelector("canvas");
[canvas.width, canvas.height] = [innerWidth, innerHeight];
const fire = await confetti.create(canvas, { count: 0 });
const still = { startVelocity: 0, gravity: 0, ticks: 1e9, disableForReducedMotion: false };
const container = await fire({ count: args[0], ...still });
while (container.particles.count < args[0]) await new Promise(requestAnimationFrame);
container.fpsLimit = Infinity;
// Its wobble carries pieces off the canvas in time, so they are put back now and then.
const scatter = () => {
  for (const { position } of container.particles.filter(() => true)) {
    position.x = 60 + Math.random() * (container.canvas.size.width - 120);
    position.y = 60 + Math.random() * (container.canvas.size.height - 120);
  }
};
scatter();
setInterval(scatter, 200);
window.alive = () => container.particles.count;
"""
GAPS = """
gaps = []
stage.on_frame(lambda dt: gaps.append(dt))
None
"""
LATE = f"sum(gap > 1.5 / {DISPLAY_RATE} for gap in gaps[1:])"
PROXIES = "import gc; gc.collect(); stage.host.mount.bridge.liveProxies()"


def frame_rates(bench, ratio):
    rows, theirs = [], {}
    with bench.page(uncapped=True, ratio=ratio) as page:
        for count in TARGETS:
            racing.open_canvas_confetti(bench, page, count, ratio)
            theirs[count] = frame_ms(page), inked(page)
        racing.open_stage(page)
        for count, target in TARGETS.items():
            name, (their_ms, their_ink) = f"{count:,} pieces", theirs[count]
            racing.throw(page, count)
            racing.pin(page, "paths")
            paths_ms = frame_ms(page)
            racing.pin(page, None)
            our_ms, used = frame_ms(page, warm_up=2), racing.painter_used(page)
            ink_gap = 100 * abs(inked(page) / their_ink - 1)
            rows += [
                bench.row(f"{name}: canvas-confetti", their_ms, "ms"),
                bench.row(f"{name}: Offcut, which chose {used}", our_ms, "ms"),
                bench.row(f"{name}: Offcut, held to paths", paths_ms, "ms"),
                bench.row(f"{name}: difference in inked area", ink_gap, "%", at_most=20),
            ]
            against = f"{name}: frame rate against"
            if ratio == 1:
                rows.append(
                    bench.row(f"{against} the peer", their_ms / our_ms, "x", at_least=target)
                )
            else:
                rows.append(bench.row(f"{against} the peer", their_ms / our_ms, "x"))
                # Having chosen paths, it would only be compared with itself.
                floor = 1 if used == "raster" else None
                rows.append(bench.row(f"{against} paths", paths_ms / our_ms, "x", at_least=floor))
    bench.table(f"Whole frames, uncapped, at pixel ratio {ratio}", rows)


def second_peer(bench):
    """It stays at 60 frames a second even when uncapped, so 500 pieces would flatter Offcut."""
    rows = []
    with bench.page(uncapped=True) as page:
        for count in (5_000, 20_000):
            page.show("<canvas></canvas>", racing.HEAD + bench.peer("tsparticles"), script=None)
            page.js(racing.COUNT_CLEARS, True)
            page.js(TSPARTICLES, count)
            their_ms, their_ink = frame_ms(page), inked(page)
            alive = page.js("return alive()")  # it destroys a piece that wobbles off the canvas
            assert 0.9 * count <= alive <= count, alive
            racing.open_stage(page)
            racing.throw(page, count)
            our_ms = frame_ms(page, warm_up=2)
            rows.append(
                (f"{count:,}", their_ms, our_ms, their_ms / our_ms, inked(page) / their_ink)
            )
    columns = "Pieces", "tsParticles, ms", "Offcut, ms", "Frame rate, x", "Inked area, x"
    bench.table("Against @tsparticles/confetti", rows, columns)


def dropped_frames(bench):
    with bench.page() as page:
        racing.open_stage(page)
        racing.throw(page, 500)
        python(page, GAPS)
        page.js(racing.FRAME_TIME, 5)
        rows = [bench.row("Late frames in 5 s, 500 pieces", python(page, LATE), at_most=0)]
        racing.open_stage(page)
        python(page, GAPS)
        page.js("await new Promise((done) => setTimeout(done, 2000)); el.burst({count: 2000})")
        page.js(racing.FRAME_TIME, 3)
        rows.append(bench.row("Late frames in a page's first burst, 2,000", python(page, LATE)))
    bench.table("At the display rate", rows)


def memory(bench):
    """Both painters take their turn, at 20,000 pieces and at 500."""

    def play(frames):
        for count, method, share in ((20_000, "raster", 0.2), (500, "paths", 0.8)):
            racing.throw(page, count)
            racing.pin(page, method)
            end = page.js("return countFrames()") + frames * share
            while page.js("return countFrames()") < end:
                page.js(racing.FRAME_TIME, 1)
        python(page, "scene.clear()")
        return page.js("return (await el.stats()).heapBytes") / 1e6, python(page, PROXIES)

    with bench.page(uncapped=True) as page:
        racing.open_stage(page)
        python(page, PROXIES)  # starts the count
        (early_heap, early_proxies), (heap, proxies) = play(1000), play(SOAK_FRAMES)
    rows = [
        bench.row("Wasm heap, after 20,000 pieces", heap, "MB", at_most=128),
        bench.row("Its growth", heap - early_heap, "MB", at_most=0),
        bench.row("Growth in live proxies", proxies - early_proxies, at_most=0),
    ]
    bench.table(f"Memory over {SOAK_FRAMES:,} frames", rows)


def run(bench):
    frame_rates(bench, 1)
    frame_rates(bench, 2)
    second_peer(bench)
    dropped_frames(bench)
    memory(bench)
