"""What every benchmark is handed: browsers on the built site, and a way to report.

def run(bench):
    with bench.page(uncapped=True) as page:
        page.show(head=bench.peer("canvas-confetti"))
        theirs = bench.median(lambda: page.js("..."))
    bench.table("Confetti", [bench.row("20,000 pieces", theirs / ours, "x", at_least=2.5)])
"""

import statistics
from contextlib import contextmanager
from functools import cached_property

from offcut.cli.sources import node_modules
from tests.support import Page, Server, build_site, launch

UNCAPPED = ("--disable-frame-rate-limit", "--disable-gpu-vsync")
# The script of each peer that defines its global: `confetti`, `confetti` and `Matter`.
PEERS = {
    "canvas-confetti": "canvas-confetti/dist/confetti.browser.js",
    "tsparticles": "@tsparticles/confetti/tsparticles.confetti.bundle.min.js",
    "matter-js": "matter-js/build/matter.min.js",
}


class Bench:
    def __init__(self):
        self.missed = []

    @cached_property
    def site(self):
        """The built site, with each peer as `peers/NAME.js`."""
        peers = {f"peers/{name}.js": node_modules() / path for name, path in PEERS.items()}
        return build_site() | {name: path.read_bytes() for name, path in peers.items()}

    @contextmanager
    def page(self, *, uncapped=False, engine="chromium", ratio=1, flags=(), **serving):
        """A 1280x720 tab in a new browser. Uncapped, Chromium draws as many frames as it can."""
        if engine == "chromium":
            # An emulated ratio alone would leave the compositor drawing at ratio 1.
            flags = (*flags, f"--force-device-scale-factor={ratio}", *(UNCAPPED * uncapped))
        with Server(self.site, **serving) as server, launch(engine, flags) as driver:
            page = Page(driver, server)
            page.resize(1280, 720, ratio)
            yield page
            errors = page.errors()
            assert not errors, errors

    @staticmethod
    def peer(name):
        """The tag that loads a peer, for the `head` of `page.show`."""
        assert name in PEERS, f"{name!r} is none of {list(PEERS)}"
        return f'<script src="peers/{name}.js"></script>'

    @staticmethod
    def median(measure, runs=3):
        return statistics.median(measure() for _ in range(runs))

    def row(self, measure, figure, unit="", *, at_least=None, at_most=None):
        """A row for `table`: what was measured, the figure, its target and whether that was met."""
        target, verdict = "", ""
        if at_least is not None:
            target, verdict = f"at least {_amount(at_least, unit)}", figure >= at_least
        elif at_most is not None:
            target, verdict = f"at most {_amount(at_most, unit)}", figure <= at_most
        if target and not verdict:
            self.missed.append(f"{measure}: {_amount(figure, unit)}, against {target}")
        return measure, _amount(figure, unit), target, target and ("met" if verdict else "MISSED")

    @staticmethod
    def table(title, rows, columns=("Measure", "Figure", "Target", "")):
        """Print a Markdown table."""
        cells = [[_amount(cell) for cell in row] for row in (columns, *rows)]
        widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
        cells.insert(1, ["-" * width for width in widths])
        print(f"\n### {title}\n")
        for row in cells:
            print("| " + " | ".join(map(str.ljust, row, widths)) + " |", flush=True)


def _amount(figure, unit=""):
    if isinstance(figure, int | float):
        figure = f"{figure:,.0f}" if abs(figure) >= 100 else f"{figure:.3g}"
    return f"{figure}{unit}" if unit in ("", "x", "%") else f"{figure} {unit}"
