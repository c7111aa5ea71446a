"""Recordings, decoded: their size, frame count and motion, and the live stage afterwards."""

import base64
import io
from itertools import pairwise

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

from tests.support import JsError
from tests.support.downloads import Downloads

STRICT = {"Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"}
CARD = "el.shadowRoot.querySelector('.film')"
PAPER = (250, 243, 230)


def open_stage(page, attributes="", headers=None):
    page.server.add("page.css", "offcut-stage { width: 600px; height: 400px }")
    head = '<link rel="stylesheet" href="page.css">'
    page.show(f'<offcut-stage id="el" seed="1" {attributes}></offcut-stage>', head, headers)
    page.js("await el.ready")


def python(page, source):
    return page.js("return await el.run(args[0])", source)


def record(page, options):
    source = f"made = await stage.record({options}, save=False)\n"
    text = python(page, source + "import base64\nbase64.b64encode(made['data']).decode()")
    return io.BytesIO(base64.b64decode(text))


def decode(file):
    """A video's frames as RGB arrays, and the second at which each starts."""
    with av.open(file) as video:
        frames = list(video.decode(video=0))
    return [frame.to_ndarray(format="rgb24") for frame in frames], [frame.time for frame in frames]


def changed(frames):
    """How many pixels differ clearly between each frame and the next."""
    greens = (frame[..., 1].astype(np.int16) for frame in frames)
    return [int((abs(one - other) > 40).sum()) for one, other in pairwise(greens)]


def test_an_idle_stage_gives_a_reel_and_comes_back_as_it_was(page, server, tmp_path):
    downloads = Downloads(page, tmp_path)
    open_stage(page, headers=STRICT)
    page.js(
        "el.pause(); window.seen = []; el.addEventListener('recording', e => seen.push(e.detail))"
    )
    assert not [name for name in server.requests if "video" in name or "gif" in name]

    made = python(page, "await stage.record('../my reel.mp4', size='reel', seconds=0.5, fps=24)")
    file = downloads.wait("my reel.mp4")
    frames, times = decode(file)
    assert (made["file"], made["frames"], made["bytes"]) == (file.name, 12, file.stat().st_size)
    assert [frame.shape for frame in frames] == [(1920, 1080, 3)] * 12
    assert times == pytest.approx(np.arange(12) / 24, abs=1e-3)
    assert min(changed(frames)) > 1000
    assert np.abs(frames[-1][:100].mean(axis=(0, 1)) - PAPER).max() < 4
    assert page.js("return seen") == [{"frame": n + 1, "frames": 12} for n in range(12)]
    assert not [name for name in server.requests if "gif" in name]

    assert python(page, "stage.width, stage.height, stage.ratio, scene.alive") == [600, 400, 1, 0]
    assert page.js("return el.paused")
    page.js("el.resume(); await el.burst({ count: 20, lifetime: 0.2 })")
    page.until("(await el.stats()).alive === 0")


def test_frames_are_stepped_however_slow_the_machine(page):
    open_stage(page)
    page.js("el.pause()")
    python(
        page,
        "import time\n"
        "scene.update(gravity=0, drag=0, sway=0, flip=0, fade=0, speed=0, size=20, variety=0)\n"
        "scene.burst(count=1, at=(0.1, 0.5), shapes=['dot'], colors=['#000'], lifetime=60)\n"
        "@stage.on_frame\n"
        "def dawdle(dt):\n"
        "    scene.particles.vx[:] = 200\n"
        "    until = time.monotonic() + stage.chance.choice([0, 0.12])\n"
        "    while time.monotonic() < until: pass\n",
    )
    frames, _ = decode(record(page, "'webm', size=(600, 400), seconds=0.5, fps=20"))
    places = [np.nonzero(frame[..., 1] < 100)[1].mean() for frame in frames]
    assert np.diff(places) == pytest.approx([10] * 9, abs=0.7)


@pytest.mark.core
def test_a_gif_and_a_sharp_still(page):
    open_stage(page)
    page.js("document.body.style.background = '#102030'; delete window.VideoEncoder")
    with pytest.raises(JsError, match=r"cannot encode video\. Record a GIF instead"):
        record(page, "'mp4'")
    gif = Image.open(record(page, "'gif', size=(320, 200), seconds=0.6, fps=30"))
    frames = [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(gif)]
    assert (gif.size, len(frames), gif.info["loop"]) == ((320, 200), 18, 0)
    assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif)) == 600
    assert min(changed(frames)) > 100
    assert {tuple(frame[0, 160]) for frame in frames[:6]} == {(0x10, 0x20, 0x30)}

    page.js("el.pause()")
    python(page, "scene.burst(1, shapes=['dot'], colors=['#f00'], size=40, variety=0, flip=0)")
    still = np.array(Image.open(record(page, "'png', size='reel', background='transparent'")))
    assert still.shape == (1920, 1080, 4)
    solid, edge = (still[..., 3] > 240).sum(), ((still[..., 3] > 15) & (still[..., 3] <= 240)).sum()
    assert solid > 1200
    assert (still[still[..., 3] > 240][:, :3] == (255, 0, 0)).all()
    # Painted at full size, a disc's soft edge is under a pixel wide; blown up, it would be two.
    assert edge < 1.2 * 2 * np.sqrt(np.pi * solid)


def test_a_word_fits_the_film_and_a_fortune_can_be_read(page):
    open_stage(page, 'scene="word" text="Wide word" colors="#000"')
    page.until("await el.run('scene.alive and not stage.awake')")
    columns = np.nonzero(np.array(Image.open(record(page, "'png', size='reel'")))[..., 0] < 99)[1]
    assert 0.8 < np.ptp(columns) / 1080 < 0.9
    assert 0.8 < python(page, "float(np.ptp(scene.particles.x))") / 600 < 0.9

    python(page, "stage.show(Fortune(fortunes=['Yes, certainly'], chomps=0)).ask()")
    still = np.array(Image.open(record(page, "'png', size=(800, 800)")))
    assert (still[120:140, 300:500, 0] < 99).mean() > 0.15


def test_a_paused_word_still_morphs_on_film(page):
    open_stage(page, 'scene="word" words="I, WWWW" interval="0.5"')
    page.until("await el.run('scene.alive')")
    page.js("el.pause()")
    python(
        page,
        "away = []\n"
        "dots = scene.particles\n"
        "stage.on_frame(lambda dt: away.append(float(abs(dots.x - dots.target_x).max())))\n"
        "scene.words = ['I', 'WWWWW']",
    )
    record(page, "'gif', seconds=1, size=(120, 80)")
    assert python(page, "max(away)") > 10


def test_cancelling_and_mistakes_leave_the_stage_running(page, tmp_path):
    downloads = Downloads(page, tmp_path)
    open_stage(page, 'mode="rain"')
    with pytest.raises(JsError, match="must be even, got 301"):
        python(page, "stage.record(width=301)\nNone")
    page.js("window.errors = []; el.onerror = (event) => errors.push(event.message)")

    page.js("window.job = el.run('await stage.record(seconds=600, width=320)').catch(String)")
    page.until(CARD)
    with pytest.raises(JsError, match="already being recorded"):
        python(page, "await stage.record()")
    python(page, "kept = stage.record()")
    page.until("errors.length")
    page.js("el.style.width = '500px'")
    page.click("#el >>> .film button")
    assert "the recording was cancelled" in page.js("return await job")
    page.until("await el.run('stage.width == 500')")

    python(page, "job = stage.record('gif', seconds=60, width=100)\nNone")
    page.until(CARD)
    python(page, "job.cancel()")
    page.until(f"!{CARD}")
    frames = page.js("return (await el.stats()).frames")
    page.until("(await el.stats()).frames > args[0] + 2", frames)
    assert python(page, "stage.width, scene.raining") == [500, True]
    assert downloads.names() == []
    (unawaited,) = page.js("return errors")
    assert "already being recorded" in unawaited
