"""The two painters of scraps, on a real canvas."""

import numpy as np
import pytest

HEAD = "<style>body { margin: 0; background: white } offcut-stage { height: 300px }</style>"
# Paints the frame on show both ways, and gives the two pictures as they would look on white.
BOTH = """
import js
from offcut.browser.painter import Painter

def picture(method, ratio):
    painter = Painter(js.OffscreenCanvas.new(1, 1))
    painter.scraps.pin(method)
    painter.paint(stage.draw(), ratio)
    assert painter.scraps.used == method
    width, height = painter.canvas.width, painter.canvas.height
    data = painter.context.getImageData(0, 0, width, height).data.to_bytes()
    pixels = np.frombuffer(data, np.uint8).reshape(height, width, 4).astype(np.float32)
    return 255 - (255 - pixels[..., :3]) * pixels[..., 3:] / 255

def blurred(image, side):
    rows, columns = len(image) // side, image.shape[1] // side
    blocks = image[: rows * side, : columns * side].reshape(rows, side, columns, side, 3)
    return blocks.mean(axis=(1, 3))

def compare(ratio):
    paths, raster = picture("paths", ratio), picture("raster", ratio)
    ink = (255 - paths).sum()
    return {
        "inked": float((paths.min(axis=2) < 240).mean()),
        "ink": float((255 - raster).sum() / ink),
        "moved": float(abs(blurred(paths - raster, 3 * ratio)).sum() * (3 * ratio) ** 2 / ink),
    }
"""


def python(page, source):
    return page.js("return el.run(args[0])", source)


def open_stage(page):
    page.show('<offcut-stage scene="confetti" seed="3" style="width: 400px"></offcut-stage>', HEAD)
    page.js("window.el = document.querySelector('offcut-stage'); await el.ready")


@pytest.mark.core
def test_the_painters_give_the_same_picture(page):
    open_stage(page)
    page.js("await el.pause()")
    python(page, BOTH)
    keyhole = "M0 0h9v9h-5zM4 1v3h3v-3z"
    frames = {
        "a fresh burst": ("count=600", 0.1),
        "half faded, over the edges": ("count=600, lifetime=1.6, speed=330", 0.7),
        "outlines": (f"count=150, size=24, shapes=['star', 'heart', '{keyhole}']", 0.4),
        "pictures": ("count=80, size=24, shapes=[{'text': 'Yay', 'color': 'teal'}, 'dot']", 0.4),
        "over a pile": ("count=500, pile=True, gravity=900", 0.75),
    }
    for name, (options, seconds) in frames.items():
        python(page, f"scene.clear(); scene.burst({options})")
        page.until("await el.run('stage.advance(0.001); len(scene.particles)')")
        python(page, f"stage.advance({seconds})")
        for ratio in (1, 2):
            found = python(page, f"compare({ratio})")
            assert found["inked"] > 0.02, name
            assert found["ink"] == pytest.approx(1, abs=0.06), name
            assert found["moved"] < 0.15, name


SUCCESSION = """
import dataclasses
from offcut.frame import Frame

def pixels(painter, frame, method):
    painter.scraps.pin(method)
    painter.paint(frame, 1)
    return painter.context.getImageData(0, 0, 400, 300).data.to_bytes()

# More colours and shapes than are kept, in more scraps than one batch of calls holds.
frames = []
for count, scatter in (3000, 250), (3000, 250), (40, 20), (3000, 250):
    scene.clear()
    for width in range(1, 7):
        shapes = [[(0, 0), (width + len(frames) / 9, 0), (n / 30, 5)] for n in range(30)]
        scene.burst(count // 6, speed=0, scatter=scatter, shapes=shapes)
    (layer,) = stage.draw().layers
    color = stage.chance.array(len(layer.x), high=2**24).astype(np.uint32) | 0xFF000000
    own = {name: np.array(getattr(layer, name)) for name in "x y angle width height shape".split()}
    frames.append(Frame(400, 300, [dataclasses.replace(layer, color=color, **own)]))
frames.append(Frame(400, 300, []))
reused = Painter(js.OffscreenCanvas.new(1, 1))
[
    pixels(reused, frame, method) == pixels(Painter(js.OffscreenCanvas.new(1, 1)), frame, method)
    for method in ("paths", "raster")
    for frame in frames
    if pixels(Painter(js.OffscreenCanvas.new(1, 1)), frame, method)  # cuts its stamps
]
"""


def test_a_frame_owes_nothing_to_the_frames_before_it(page):
    open_stage(page)
    page.js("await el.pause()")
    python(page, BOTH)
    assert python(page, SUCCESSION) == [True] * 10


def test_a_crowd_goes_to_the_raster_and_giants_to_paths(page):
    open_stage(page)
    used = "await el.run('stage.host.mount.painter.scraps.used')"
    still = "gravity=0, speed=0, scatter=140, lifetime=600"
    python(page, f"scene.burst(count=8000, size=5, {still})")
    page.until(f"{used} === 'raster'")
    python(page, "stage.host.mount.painter.scraps.pin('raster')")
    python(page, f"scene.clear(); scene.burst(count=20, size=200, colors=['#000'], {still})")
    page.until(f"{used} === 'paths'")
    assert (np.asarray(page.screenshot("offcut-stage")) < 40).mean() > 0.2
