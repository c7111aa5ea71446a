"""What the console costs: at start-up while closed, an edit's delay, a force on a full stage."""

import statistics

from tests.support.console import WIDGET, Console

SCRAPS = 20_000
HEAD = "<style>body { margin: 0 } offcut-stage { --offcut-height: 720px }</style>"

# The worker's frames are stamped with the wall clock, which the page shares.
WATCH = """
import js
frames = []
stage.on_frame(lambda dt: frames.append((js.Date.now(), scene.gravity)))
scene.rain()
"""
EDIT = """
const prompt = $(".console-prompt .cm-content");
const sent = Date.now();
prompt.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", keyCode: 13, bubbles: true }));
await new Promise((done) => setTimeout(done, 150));
return sent;
"""
# Whole frames take turns with and without the force, so that both meet the same scraps and load.
FORCE = f"""
import time
scene.update(gravity=0, drag=2, fall_drag=2, lifetime=600, fade=0)
for n in range(40):
    scene.burst({SCRAPS // 40}, at=(0.1 + n % 8 * 0.114, 0.15 + n // 8 * 0.175), speed=160)
stage.advance(2)
stamps = []

def breeze(scraps, dt):
    scraps.vx += 8 * np.sin(scraps.y / 50) * dt

@stage.on_frame
def alternate(dt):
    stamps.append(time.perf_counter())
    scene.forces = {{"breeze": breeze}} if len(stamps) % 2 else {{}}

while len(stamps) < 241:
    await asyncio.sleep(0.5)
[len(scene.particles), (1000 * np.diff(stamps[40:241])).tolist()]
"""
READY = "await document.querySelector('offcut-stage').ready; return performance.now()"


def frames_until_an_edit_shows(bench):
    with bench.page() as page:
        console = Console.shown(page)
        console.python(WATCH)
        counts = []
        for gravity in range(101, 131):
            console.paste(f"scene.gravity = {gravity}")
            sent = page.js(EDIT)
            page.until("el.gravity === args[0]", gravity)
            after = [value for time, value in console.python("frames") if time >= sent]
            counts.append(after.index(gravity) + 1)
    return statistics.median(counts), max(counts)


def frame_with_and_without_a_force(bench):
    with bench.page(uncapped=True) as page:
        page.show(WIDGET.format("", ""), HEAD)
        alive, gaps = page.js("return document.querySelector('offcut-stage').run(args[0])", FORCE)
    assert alive >= 0.99 * SCRAPS, alive
    return statistics.median(gaps[::2]), statistics.median(gaps[1::2])


def start_up(bench):
    """Milliseconds until ready and bytes fetched, without the attribute and then with it."""
    times, sizes = ([], []), [0, 0]
    with bench.page(compress=True) as page:
        page.server.compress_ahead()
        for has in (0, 1, 1, 0) * 10:  # one visit varies by more than the difference
            page.server.bytes_sent.clear()
            page.show(f"<offcut-stage {'console' * has}></offcut-stage>")
            times[has].append(page.js(READY))
            sizes[has] = sum(page.server.bytes_sent.values())
    return [statistics.median(each) for each in times], sizes


def run(bench):
    usual, worst = frames_until_an_edit_shows(bench)
    forced, plain = frame_with_and_without_a_force(bench)
    times, sizes = start_up(bench)

    def added(measure, before, after, most):
        return bench.row(measure, 100 * (after / before - 1), "%", at_most=most)

    rows = [
        bench.row("Enter to the frame that shows an edit, median", usual, "frames", at_most=2),
        bench.row("The same, worst of 30", worst, "frames", at_most=2),
        bench.row(f"A frame of {SCRAPS:,} scraps", plain, "ms"),
        added("Added by a one-line force and its guard", plain, forced, 10),
        added("Start-up time added by a closed console", *times, 5),
        added("Bytes added by a closed console", *sizes, 5),
    ]
    bench.table("Console", rows)
