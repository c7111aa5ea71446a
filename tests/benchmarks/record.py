"""Whether a long recording takes more memory than a short one, its file aside."""

import re
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

FILMS = {"MP4, 640x360": "'mp4', size=(640, 360)", "GIF, 320x180": "'gif', size=(320, 180)"}
MB = 1e6
NOISE = 10
"""Per cent by which two runs of the same film may differ."""

# The pixel painter builds its tables once, whenever it is first picked, in a film or not.
WARM_UP = """
scene.burst(5000)
await stage.record({options}, seconds=0.5, save=False)
scene.clear()
"""
START = """
window.made = undefined;
el.run(args[0]).then((value) => { window.made = value; }, (error) => { throw error; });
"""


def family(process):
    """A process and all that descend from it."""
    yield process
    for children in Path(f"/proc/{process}/task").glob("*/children"):
        with suppress(OSError):
            for child in children.read_text().split():
                yield from family(child)


def resident(driver):
    """Bytes that the browser's processes have allocated. Its program files are left out."""
    total = 0
    for process in family(driver.service.process.pid):
        with suppress(OSError):
            rollup = Path(f"/proc/{process}/smaps_rollup").read_text()
            total += 1024 * sum(map(int, re.findall(r"Pss_(?:Anon|Shmem): +(\d+)", rollup)))
    return total


@contextmanager
def sampled(driver):
    samples, done = [], threading.Event()

    def watch():
        while not done.wait(0.2):
            samples.append(resident(driver))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield samples
    finally:
        done.set()
        watcher.join()


def film(bench, options, seconds):
    """The browser's peak less the file, and Python's heap, in MB. Each has a new browser."""
    with bench.page() as page:
        page.cdp("Page.setDownloadBehavior", behavior="deny")
        page.show('<offcut-stage id="el" seed="1" style="height: 480px"></offcut-stage>')
        page.js("await el.run(args[0])", WARM_UP.format(options=options))
        with sampled(page.driver) as samples:
            page.js(START, f"await stage.record({options}, seconds={seconds})")
            made = page.until("window.made", timeout=600)
        heap = page.js("return (await el.stats()).heapBytes")
    return (max(samples) - made["bytes"]) / MB, heap / MB


def run(bench):
    if not Path("/proc/self/smaps_rollup").exists():
        print("\nRecording memory is measured on Linux only.")
        return
    rows = []
    for name, options in FILMS.items():
        (short, short_heap), (long, long_heap) = (film(bench, options, s) for s in (6, 60))
        rows += [
            bench.row(f"{name}, 6 s: browser's peak, less the file", short, "MB"),
            bench.row(f"{name}, 60 s", long, "MB", at_most=short * (1 + NOISE / 100)),
            bench.row(f"{name}, 60 s: Python's heap", long_heap, "MB", at_most=short_heap),
        ]
    bench.table("Recording memory", rows)
