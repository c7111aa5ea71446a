"""What more costs: ten widgets against one, and ten times the work."""

from offcut.paint.choice import METHODS
from tests.benchmarks import racing

WIDGETS = """
const stages = [...document.querySelectorAll("offcut-stage")];
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const frames = async () =>
  (await Promise.all(stages.map((stage) => stage.stats()))).reduce((n, s) => n + s.frames, 0);
await Promise.all(stages.map((stage) => stage.ready));
for (let last; last !== (last = await frames()); ) await sleep(500);
const before = await frames();
await sleep(2000);
return [(await frames()) - before, (await stages[0].stats()).heapBytes / 1e6];
"""
CALLS = """
const began = performance.now(), calls = [];
for (let i = 0; i < args[1]; i++) calls.push((0, eval)(args[0])(i));
await Promise.all([...calls, el.stats()]);
return (performance.now() - began) / args[1];
"""
INTERFACES = {
    "Setting a property": "(i) => { el.wind = i % 50 }",
    "burst({count: 2})": "() => el.burst({count: 2})",
    "run('1')": "() => el.run('1')",
}
ALLOCATED = """
import tracemalloc
from offcut.browser.painter import Painter
import js
tracemalloc.start()
{fill}
painter = Painter(js.OffscreenCanvas.new(1, 1))
painter.scraps.pin({method!r})
for _ in range(3):
    stage.tick(1 / 60)
    painter.paint(stage.draw(), 1)
peak = tracemalloc.get_traced_memory()[1]
tracemalloc.stop()
peak / 1e6
"""
STIR = "stage.on_frame(lambda dt: scene.bodies.wake()); None"
FILL = {
    "confetti": (
        (2_000, 20_000),
        "stage.show(Confetti(gravity=0, speed=0, lifetime=600)).burst({count})" + racing.SPREAD,
    ),
    "word": (
        (10_000, 100_000),
        "stage.show(Word(text='HELLO', gap=0.25, limit={count}))\n"
        "scene.forces['stir'] = forces.turbulence()\nawait stage.host.settled()",
    ),
    "desk": (
        (26, 260),
        "stage.show(Desk(count={count}, limit={count}, interval=0))\n" + STIR,
    ),
}


def idle_widgets(bench):
    def measure(count):
        scenes = (("confetti", "word", "fortune")[n % 3] for n in range(count))
        tags = "".join(f'<offcut-stage scene="{scene}"></offcut-stage>' for scene in scenes)
        style = "<style>body {display: grid; grid: repeat(3, 230px) / repeat(4, 300px)}</style>"
        with bench.page() as page:
            page.show(tags, style)
            return page.js(WIDGETS)

    (_, one), (frames, ten) = measure(1), measure(10)
    yield bench.row("Frames of ten idle widgets in 2 s", frames, at_most=0)
    yield bench.row("Their heap against one widget's", ten / one, "x", at_most=1.5)


def calls(bench):
    with bench.page() as page:
        racing.open_stage(page)
        for name, call in INTERFACES.items():
            page.js(CALLS, call, 100)
            yield bench.row(f"{name}, each of 1,000 at once", page.js(CALLS, call, 1000), "ms")


def tenfold(bench):
    with bench.page(uncapped=True) as page:
        # The raster's sheet and stamp cache are of a fixed size, and are made when first used.
        cases = [(scene, None) for scene in FILL] + [("confetti", way) for way in METHODS]
        for scene, method in cases:
            counts, fill = FILL[scene]
            costs = []
            for count in counts:
                racing.open_stage(page)
                racing.pin(page, method)
                source = ALLOCATED.format(fill=fill.format(count=count), method=method)
                memory = racing.python(page, source)
                costs.append((racing.frame_ms(page, 0.5, warm_up=2), memory))
            name = (
                f"{scene}{f' held to {method}' * bool(method)}, {counts[1]:,} against {counts[0]:,}"
            )
            for what, small, large in zip(("frame", "peak allocation"), *costs, strict=True):
                yield bench.row(f"{name}: {what}", large / small, "x", at_most=12)


def run(bench):
    bench.table("Scale", [*idle_widgets(bench), *calls(bench), *tenfold(bench)])
