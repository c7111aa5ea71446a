"""The desk: the real page, a crowd against matter-js, input lag, and memory after many flings."""

DESK = "window.desk = document.querySelector('offcut-stage[scene=desk]'); await desk.ready;"
BARE = (
    '<style>body{margin:0}</style><offcut-stage scene="desk" style="height:720px" %s>'
    "</offcut-stage>"
)
SLEEP = "const sleep = (seconds) => new Promise((done) => setTimeout(done, seconds * 1000));"
SECONDS = 4
CROWD = 260
THROWS = 130
"""A second, on both sides: each of the crowd is thrown every two seconds."""

# Keeps the toys moving, and the scraps at their limit.
STIR = """
owed, gaps = 0.0, []
@stage.on_frame
def stir(dt):
    global owed
    gaps.append(dt)
    owed += dt * {throws}
    while owed >= 1:
        owed -= 1
        toy = stage.chance.choice(scene.toys)
        toy.vx, toy.vy = stage.chance.uniform(-600, 600), stage.chance.uniform(-1400, -600)
    if len(scene.scraps.flurry.paper) < scene.scrap_limit:
        scene.burst()
"""
MATTER = """
const [count, radius, floor, throws, seconds, pictured] = args;
const { Bodies, Body, Common, Composite, Engine, Events, Render } = Matter;
const engine = Engine.create({ gravity: { y: 1.8 } });
const options = { width: 1280, height: 720, wireframes: false, background: "transparent" };
const render = Render.create({ element: document.body, engine, options });
const wall = (...box) => Bodies.rectangle(...box, { isStatic: true, render: { visible: false } });
const sheet = Object.assign(document.createElement("canvas"), { width: 64, height: 48 });
sheet.getContext("2d").fill(new Path2D("M0 0 64 24 12 48z"));
const scale = radius / 0.62 / 32;
const sprite = { texture: sheet.toDataURL(), xScale: scale, yScale: scale };
const look = pictured ? { sprite } : {};
const circles = Array.from({ length: count }, (_, n) =>
  Bodies.circle(40 + (n % 26) * 48, 40 + Math.floor(n / 26) * 48, radius,
    { restitution: 0.42, render: look }));
Composite.add(engine.world, [
  ...circles, wall(640, floor + 200, 2000, 400), wall(640, -200, 2000, 400),
  wall(-200, 360, 400, 2000), wall(1480, 360, 400, 2000),
]);
let [owed, frames] = [0, 0];
Events.on(engine, "beforeUpdate", ({ delta }) => {
  for (owed += (delta / 1000) * throws; owed >= 1; owed--) {
    const velocity = { x: Common.random(-600, 600) / 60, y: Common.random(-1400, -600) / 60 };
    Body.setVelocity(Common.choose(circles), velocity);
  }
});
Events.on(render, "afterRender", () => frames++);
Events.on(render, "beforeRender", () => Engine.update(engine, 1000 / 60));
Render.run(render);
await sleep(1.5);
const [before, began] = [frames, performance.now()];
await sleep(seconds);
return ((frames - before) * 1000) / (performance.now() - began);
"""
# Uncapped, each frame on both sides is a whole one: 1/60 s of physics, and a picture.
WHOLE_FRAMES = "stage.tick = lambda _, tick=stage.tick: tick(1 / 60)"
FRAME_RATE = """
await sleep(1.5);
const [before, began] = [await desk.stats(), performance.now()];
await sleep(args[0]);
return (((await desk.stats()).frames - before.frames) * 1000) / (performance.now() - began);
"""
# Counts the page's frames from a pointer move until the canvas that it shows has changed.
WATCH_LAG = """
const canvas = desk.shadowRoot.querySelector("canvas");
const copy = new OffscreenCanvas(320, 180).getContext("2d", { willReadFrequently: true });
const look = () => {
  copy.clearRect(0, 0, 320, 180);
  copy.drawImage(canvas, 0, 0, 320, 180);
  return new Uint32Array(copy.getImageData(0, 0, 320, 180).data.buffer);
};
const still = look();
window.lag = new Promise((done) => addEventListener("pointermove", async () => {
  // The move is delivered at the start of a frame, and that frame is number 0.
  for (let frames = 0; ; frames++) {
    await new Promise(requestAnimationFrame);
    if (look().some((pixel, at) => pixel !== still[at])) return done(frames);
  }
}, { once: true, capture: true }));
"""
WATCH_NODES = """<script>
const nodes = [], seen = new WeakSet(), connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (...to) {
  if (!seen.has(this)) nodes.push(new WeakRef(this));
  seen.add(this);
  return connect.apply(this, to);
};
</script>"""
FLING = """
import asyncio, gc, sys
for _ in range({flings} // 4):
    for toy in stage.chance.sample(scene.toys, 4):
        toy.fling(stage.chance.uniform(-2000, 2000), stage.chance.uniform(-2000, 0))
    await asyncio.sleep(0.016)
"""


def run(bench):
    rows = [*real_page(bench), *crowd(bench), *lag(bench), *memory(bench)]
    bench.table("The desk", rows)


def real_page(bench):
    with bench.page() as page:
        page.open("index.html")
        page.js(DESK + "desk.interval = 0; desk.count = 26")
        page.until("await desk.run('len(scene.toys) == 26')")
        page.js("await desk.run(args[0])", STIR.format(throws=13))
        gaps, alive = page.js(
            SLEEP + "await sleep(3); await desk.run('gaps.clear()'); await sleep(args[0]);"
            "return desk.run('[gaps, scene.alive]')",
            2 * SECONDS,
        )
    display = 1 / 60  # the rate of a headless browser
    dropped = sum(round(gap / display) - 1 for gap in gaps if gap > 1.5 * display)
    what = "26 toys and 420 scraps on index.html"
    assert alive > 400, f"only {alive} pieces were alive"
    yield bench.row(what, len(gaps) / sum(gaps), "fps", at_least=59.5)
    yield bench.row(f"Frames dropped there, of {len(gaps)}", dropped, at_most=0)


def crowd(bench):
    with bench.page(uncapped=True) as page:
        page.show(BARE % f'count="{CROWD}" limit="{CROWD}" interval="0" scrap-limit="0"')
        page.js(DESK)
        page.until(f"await desk.run('len(scene.toys) == {CROWD}')")
        page.js("await desk.run(args[0])", STIR.format(throws=THROWS) + WHOLE_FRAMES)
        ours = page.js(SLEEP + FRAME_RATE, SECONDS)
        radius, floor = page.js("return desk.run('[0.62 * scene.bodies.size, scene.bodies.floor]')")
    with bench.page(uncapped=True) as page:

        def matter(pictured):
            page.show("<style>body{margin:0}</style>", bench.peer("matter-js"), script=None)
            return page.js(SLEEP + MATTER, CROWD, radius, floor, THROWS, SECONDS, pictured)

        theirs, pictured = matter(False), matter(True)
    yield bench.row(f"{CROWD} toys in motion", ours, "fps")
    yield bench.row(f"matter-js, {CROWD} circles the size of their cores", theirs, "fps")
    yield bench.row(f"{CROWD} toys against matter-js", ours / theirs, "x", at_least=1)
    yield bench.row("matter-js, with a toy-sized picture on each circle", pictured, "fps")


def lag(bench):
    with bench.page() as page:
        page.show(BARE % 'count="9" idle="false" interval="0"')
        page.js(DESK)
        asleep = "await desk.run('len(scene.toys) == 9 and not scene.bodies.awake')"
        page.until(asleep)
        start = page.js("return desk.run('[scene.toys[1].x, scene.toys[1].y]')")
        page.drag(tuple(start), (600, 300), release=False)
        lags = []
        for move in range(7):
            page.until(asleep)
            page.js(WATCH_LAG)
            page.driver.execute_cdp_cmd(
                "Input.dispatchMouseEvent",
                {"type": "mouseMoved", "x": 700 - move % 2 * 100, "y": 300, "button": "left"},
            )
            lags.append(page.js("return lag"))
    yield bench.row("Pointer move to painted response, worst of 7", max(lags), "frames", at_most=2)


def memory(bench):
    with bench.page() as page:
        page.show(BARE % 'count="26" idle="false" interval="0"', WATCH_NODES)
        page.js(DESK)
        page.until("await desk.run('len(scene.toys) == 26')")
        page.click("offcut-stage >>> .paper-tab")

        def after(flings):
            page.js("await desk.run(args[0])", FLING.format(flings=flings))
            page.until("await desk.run('not stage.awake')")
            page.cdp("HeapProfiler.collectGarbage")
            return page.js(
                "return [(await desk.stats()).heapBytes,"
                "await desk.run('gc.collect(); len(gc.get_objects())'),"
                "nodes.filter((node) => node.deref()).length, nodes.length]"
            )

        heap, objects, nodes, made = (b - a for a, b in zip(after(300), after(1000), strict=True))
    assert made > 100, "the flings made no sound"
    yield bench.row("Heap growth over 1,000 flings", heap / 1e6, "MB", at_most=0)
    yield bench.row("Python objects gained", objects)
    yield bench.row(f"Audio nodes left, of {made:,} made", nodes, at_most=0)
