"""What the paper grain costs a frame of the desk on index.html."""

import statistics

ROUNDS = 5
FRAME_MS = """
const desk = document.querySelector("offcut-stage");
const wait = (ms) => new Promise((done) => setTimeout(done, ms));
await wait(300);
const [before, began] = [await desk.stats(), performance.now()];
await wait(900);
return (performance.now() - began) / ((await desk.stats()).frames - before.frames);
"""
STYLE = """
const sheet = new CSSStyleSheet();
sheet.replaceSync(args[0]);
document.adoptedStyleSheets = [sheet];
"""
NO_GRAIN = ":root { --grain: none }"
WAYS = {
    "No grain": NO_GRAIN,
    "Grain in each sheet's background, as shipped": "",
    "Grain as one layer multiplied over the page": NO_GRAIN
    + """body::after { content: ""; position: fixed; inset: 0; pointer-events: none;
        background: url("grain.svg"); mix-blend-mode: multiply }""",
}


def run(bench):
    times = {way: [] for way in WAYS}
    with bench.page(uncapped=True) as page:
        page.open()
        page.js(
            """const desk = document.querySelector("offcut-stage");
            await desk.run("stage.advance(6); stage.on_frame(lambda dt: None); None");"""
        )
        # In turns, so that a change in the machine's load falls on each way alike.
        for _ in range(ROUNDS):
            for way, css in WAYS.items():
                page.js(STYLE, css)
                times[way].append(page.js(FRAME_MS))
    rows = [bench.row(way, statistics.median(each), "ms") for way, each in times.items()]
    bench.table("A frame of the desk on the site", rows)
