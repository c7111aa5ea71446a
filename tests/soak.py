"""Twenty minutes of seeded random input on all four scenes: `dev.py soak [MINUTES] [SEED]`.

It passes if no widget fires an error, nothing is uncaught, and memory in the last quarter is no
higher than at the half-way mark, but for one step of the heap's growth.
"""

import sys
from pathlib import Path

from offcut.scenes import SCENES
from tests.support import open_page

ROUND_SECONDS = 30
ALLOWED_GROWTH = {"heap MB": 1.21, "proxies": 1.5, "page MB": 1.25, "nodes": 1.1, "listeners": 1.1}


def start_monkey(page, seed):
    """Show every scene, and leave `play(seconds)` on the page."""
    tags = (f'<offcut-stage scene="{name}" seed="{seed}"></offcut-stage>' for name in SCENES)
    style = "body { display: grid; grid: 345px 345px / 610px 610px; margin: 0 }"
    page.show("".join(tags), f"<style>{style}</style>")
    url = page.server.add("monkey.js", Path(__file__).with_name("monkey.js").read_bytes())
    page.js("window.play = (await import(args[0])).monkey(args[1])", url, seed)


def memory(page):
    heap, proxies = page.js(
        """const stage = document.querySelector("offcut-stage");
        return [(await stage.stats()).heapBytes,
                await stage.run("stage.host.mount.bridge.liveProxies()")]"""
    )
    page.cdp("HeapProfiler.collectGarbage")
    counters = page.cdp("Memory.getDOMCounters")
    return {
        "heap MB": round(heap / 1e6, 1),
        "proxies": proxies,
        "page MB": round(page.cdp("Runtime.getHeapUsage")["usedSize"] / 1e6, 1),
        "nodes": counters["nodes"],
        "listeners": counters["jsEventListeners"],
    }


def soak(minutes=20, seed=1):
    readings, problems, moves = [], [], 0
    with open_page() as page:
        start_monkey(page, int(seed))
        for done in range(1, max(4, round(minutes * 60 / ROUND_SECONDS)) + 1):
            played = page.js("return play(args[0])", ROUND_SECONDS)
            moves += played["moves"]
            found = played["errors"] + page.errors()
            problems += found
            readings.append(memory(page))
            print(f"{done * ROUND_SECONDS:5} s, {moves} moves", readings[-1], *found, flush=True)
    early, late = readings[: len(readings) // 2], readings[-len(readings) // 4 :]
    for name, allowed in ALLOWED_GROWTH.items():
        before, after = max(each[name] for each in early), min(each[name] for each in late)
        if after > before * allowed:
            problems.append(f"{name} grew from {before} to {after}")
    return problems


if __name__ == "__main__":
    sys.exit("\n".join(soak(*map(float, sys.argv[1:]))) or None)
