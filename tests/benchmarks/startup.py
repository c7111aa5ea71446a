"""Time, bytes and long tasks on the way to the first frame, against stock Pyodide.

Both sides come gzipped from loopback, and both clocks start with the navigation. Cold is a new
browser profile, and warm is a second visit. Stock ends at `import numpy, micropip`, unpainted.
"""

import statistics
import time

from offcut.cli.examples import stock_pyodide

RUNS = 5
# For a new browser to finish starting, and for a first visit to leave its caches behind.
SETTLE_SECONDS = 2
STOCK = """<script type="module">
import { loadPyodide } from "./stock/pyodide.mjs";
window.done = loadPyodide({ packages: ["numpy", "micropip"] }).then((pyodide) => {
  pyodide.runPython("import numpy, micropip");
  return performance.now();
});
</script>"""
FIRST_FRAME = """
await customElements.whenDefined("offcut-stage");
const stage = document.querySelector("offcut-stage");
await stage.ready;
if (stage.scene === "confetti") stage.burst();
for (let stats; !(stats?.frames && stats.alive); ) stats = await stage.stats();
return performance.now();
"""
OURS = f"""<offcut-stage scene="confetti"></offcut-stage>
<script type="module">window.done = (async () => {{{FIRST_FRAME}}})();</script>"""
WATCH_TASKS = """
window.longTasks = [];
new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration)))
  .observe({ type: "longtask", buffered: true });
"""
ANIMATE = """
const stage = document.querySelector("offcut-stage");
stage.scene = "confetti";
stage.limit = 20000;
stage.burst({ count: 20000 });
await new Promise((resolve) => setTimeout(resolve, 3000));
return longTasks;
"""


def run(bench):
    stock_files = {f"stock/{name}": content for name, content in stock_pyodide().items()}
    visits = {"stock": [], "ours": []}
    for _ in range(RUNS):
        visits["stock"].append(_visit_twice(bench, STOCK, "", stock_files))
        visits["ours"].append(_visit_twice(bench, OURS, "offcut.js", {}))
    stock, ours = (
        list(map(statistics.median, zip(*runs, strict=True))) for runs in visits.values()
    )
    site_megabytes, site_tasks = _watch(bench, lambda page: page.open("index.html"))
    _, widget_tasks = _watch(bench, lambda page: page.show(OURS, cross_origin=True))
    labels = ("Cold, ms", "Warm, ms", "Gzipped, MB")
    bench.table("Start-up", zip(labels, stock, ours, strict=True), ("", "Stock Pyodide", "Offcut"))
    bench.table(
        "Start-up targets",
        [
            bench.row("Cold start, against stock", stock[0] / ours[0], "x", at_least=2.5),
            bench.row("Warm start, against stock", stock[1] / ours[1], "x", at_least=3),
            bench.row("Before a widget's first frame", ours[2], "MB", at_most=6.8),
            bench.row("Before the site's first frame", site_megabytes, "MB", at_most=6.8),
            bench.row("Long tasks, widget on another origin", len(widget_tasks), at_most=0),
            bench.row("Long tasks, the site", len(site_tasks), at_most=0),
        ],
    )


def _visit_twice(bench, body, script, files):
    """Milliseconds cold, milliseconds warm, and megabytes."""
    with bench.page(cache=True, compress=True) as page:
        page.server.files |= files
        page.server.compress_ahead()
        time.sleep(SETTLE_SECONDS)
        page.show(body, script=script)
        cold, megabytes = page.js("return done"), _megabytes(page.server)
        time.sleep(SETTLE_SECONDS)
        page.open("about:blank")
        page.show(body, script=script)
        return cold, page.js("return done"), megabytes


def _watch(bench, visit):
    """Megabytes before the first frame, and the long tasks of loading and of 20,000 scraps."""
    with bench.page(compress=True) as page:
        page.server.compress_ahead()
        page.cdp("Page.addScriptToEvaluateOnNewDocument", source=WATCH_TASKS)
        time.sleep(SETTLE_SECONDS)
        visit(page)
        page.js(FIRST_FRAME)
        return _megabytes(page.server), page.js(ANIMATE)


def _megabytes(server):
    return sum(sent for name, sent in server.bytes_sent.items() if ".woff2" not in name) / 1e6
