"""Confetti of every kind against canvas-confetti, listed from the worst ratio to the best.

OFFCUT_WIDE picks the cases whose names hold all of its words, such as "emoji 2,000" or "4K".
"""

import json
import os
from dataclasses import dataclass, field

from tests.benchmarks import racing
from tests.support.console import Console

COUNTS = (100, 2_000, 20_000)
SCREENS = {"laptop": (1280, 720), "phone": (390, 844), "4K": (3840, 2160)}
BOLT = "M6 0L0 9h4l-1 7 7-10H6l2-6z"
LOGO = (
    "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='20' height='20'%3E"
    "%3Ccircle cx='10' cy='10' r='10' fill='teal'/%3E%3C/svg%3E"
)


@dataclass(frozen=True)
class Look:
    ours: dict = field(default_factory=dict)
    theirs: str = "{}"
    """The nearest that canvas-confetti has, as JavaScript."""


def their_path(data):
    return f"{{shapes: [confetti.shapeFromPath({{path: {json.dumps(data)}}})]}}"


def their_text(text):
    return f"{{scalar: 2, shapes: [confetti.shapeFromText({{text: '{text}', scalar: 2}})]}}"


LOOKS = {
    "default": Look(),
    "rectangle": Look({"shapes": ["rectangle"]}, "{shapes: ['square']}"),
    "dot": Look({"shapes": ["dot"]}, "{shapes: ['circle']}"),
    "ribbon": Look({"shapes": ["ribbon"]}, "{shapes: ['square']}"),
    "star": Look({"shapes": ["star"], "size": 20}, "{shapes: ['star']}"),
    "heart": Look({"shapes": ["heart"]}, their_path("M0 -5C-3 -12 -11 -10 -11 -3L0 11 11 -3Z")),
    "path": Look({"shapes": [BOLT]}, their_path(BOLT)),
    "emoji": Look({"shapes": ["🎉"], "size": 20}, their_text("🎉")),
    "image": Look({"shapes": [{"image": LOGO}], "size": 20}, their_text("🟢")),
    "celebrate": Look({"preset": "celebrate"}, "{shapes: ['square']}"),
    "paper": Look({"preset": "paper"}, "{shapes: ['square']}"),
}

# Real flights, timed from the call through their first 1.2 s of motion.
THEIR_CALLS = {
    "burst": "confetti.create(canvas)({particleCount: count, spread: 360, startVelocity: 25})",
    "cannon": "confetti.create(canvas)({particleCount: count, angle: 60, origin: {x: 0, y: 1}})",
}
OUR_CALLS = {
    "burst, from Python": "await el.run(`scene.burst(${count})`)",
    "burst, from the element": "await el.burst({count})",
    "burst, from confetti()": "(await import('./offcut.js')).confetti({count})",
    "burst, from the drop-in": (
        "(await import('./canvas-confetti.js')).default("
        "{particleCount: count, spread: 360, startVelocity: 25})"
    ),
    "burst, from the console": (
        "const prompt = $('.console-prompt .cm-content');"
        "prompt.focus({preventScroll: true});"
        "document.execCommand('insertText', false, `scene.burst(${count})`);"
        "await new Promise((typed) => setTimeout(typed));"
        "prompt.dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter', ctrlKey: true}))"
    ),
    "cannon, from the element": "await el.cannon({count})",
    "rain, from the element": "await el.rain({rate: count * 4, duration: 0.25})",
}
FLIGHT = """
const [count, canvas] = [args[0], document.querySelector("body > canvas")];
if (canvas) [canvas.width, canvas.height] = [innerWidth, innerHeight];
const [before, began] = [await countFrames(), performance.now()];
%s;
const wait = (ms) => new Promise((done) => setTimeout(done, ms));
// canvas-confetti moves by 1/60 s a frame, however long the frame takes.
if (!window.el) while (countFrames() < before + 72) await wait(0);
else await wait(1200);
return (performance.now() - began) / ((await countFrames()) - before);
"""
# Asking Python for its count costs a frame of its own.
LANDED = """
for (let before = -9; (await countFrames()) > before + 2; ) {
  before = await countFrames();
  await new Promise((done) => setTimeout(done, 400));
}
"""
# Counts the frames of every stage in the worker, as `confetti()` has one of its own.
COUNT_ALL = """
from offcut.browser.frames import Meter
drawn, count = [0], Meter.count
def counting(*arguments):
    drawn[0] += 1
    return count(*arguments)
Meter.count = counting
"""


def wanted(name):
    return set(os.environ.get("OFFCUT_WIDE", "").lower().split()) <= set(
        name.lower().replace(", ", " ").split()
    )


def crowds(bench, screen, ratio, engine="chromium"):
    """Every look on a laptop at ratio 1; elsewhere, one of each way of painting."""
    looks = LOOKS if (screen, ratio, engine) == ("laptop", 1, "chromium") else ("default", "emoji")
    cases = {
        f"{look}, {count:,}, {screen}, ratio-{ratio}, {engine}": (LOOKS[look], count)
        for look in looks
        for count in COUNTS
    }
    cases = {name: case for name, case in cases.items() if wanted(name)}
    if not cases:
        return
    with bench.page(uncapped=True, ratio=ratio, engine=engine) as page:
        # "4K" is the screen's own pixels, at either ratio.
        width, height = (side // (ratio if screen == "4K" else 1) for side in SCREENS[screen])
        page.resize(width, height, ratio)
        theirs = {}
        for name, (look, count) in cases.items():
            racing.open_canvas_confetti(bench, page, count, ratio, look.theirs)
            theirs[name] = racing.frame_ms(page, 0.3, warm_up=0.2)
        racing.open_stage(page)
        for name, (look, count) in cases.items():
            racing.throw(page, count, **look.ours)
            ours = racing.frame_ms(page, 0.3, warm_up=0.8)
            yield name, count, theirs[name], ours, racing.painter_used(page)


def fly_twice(page, call, count):
    """A page's first flight, in which code and caches are cold, and its second."""
    first = page.js(FLIGHT % call, count)
    page.js(LANDED)
    return first, page.js(FLIGHT % call, count)


def flights(bench):
    cases = {f"{way}, {count:,}, flight": (way, count) for way in OUR_CALLS for count in COUNTS}
    cases = {name: case for name, case in cases.items() if wanted(name)}
    if not cases:
        return
    with bench.page(uncapped=True) as page:
        for name, (way, count) in cases.items():
            page.show("<canvas></canvas>", racing.HEAD + bench.peer("canvas-confetti"), script=None)
            page.js(racing.COUNT_CLEARS, True)
            action = way.partition(",")[0]
            theirs = fly_twice(page, THEIR_CALLS.get(action, THEIR_CALLS["burst"]), count)
            racing.open_stage(page)
            if "console" in way:  # it takes its room from the page, and not from the stage
                page.js("el.style.cssText = 'height: auto; --offcut-height: 100vh'")
                page.js("el.console = true")
                Console(page).open()
                page.js("scrollTo(0, 0); document.body.style.overflow = 'clip'")
            racing.python(page, COUNT_ALL)
            page.js("window.countFrames = () => el.run('drawn[0]')")
            ours = fly_twice(page, OUR_CALLS[way], count)
            for turn, their_ms, our_ms in zip(("first", "second"), theirs, ours, strict=True):
                yield f"{name}, {turn}", count, their_ms, our_ms, ""


def run(bench):
    found = [row for screen in SCREENS for ratio in (1, 2) for row in crowds(bench, screen, ratio)]
    if "firefox" in os.environ.get("OFFCUT_ENGINES", ""):
        found += crowds(bench, "laptop", 1, "firefox")
    found += flights(bench)
    found.sort(key=lambda row: row[2] / row[3])
    rows = []
    for name, count, theirs, ours, painter in found:
        # Firefox stays at the display rate, where two that both keep up can only tie.
        capped = "firefox" in name and ours < 17.5
        floor = 1 if count >= 2_000 and not capped else None
        _, figure, _, verdict = bench.row(name, theirs / ours, "x", at_least=floor)
        rows.append((name, theirs, ours, painter, figure, verdict))
    columns = "Case", "canvas-confetti, ms", "Offcut, ms", "Painter", "Frame rate", "At least 1x"
    bench.table("Confetti, wide", rows, columns)
