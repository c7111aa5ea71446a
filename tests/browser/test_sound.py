"""Graphs from Python, built by web/page/audio.js and rendered by the browser."""

from pathlib import Path

import numpy as np
import pytest

from offcut.art.soundboard import Soundboard
from offcut.sound import Curve, Gain, Oscillator, Pan, Sound

RATE = 32_000
AUDIO = Path(__file__).parents[2] / "web/page/audio.js"
RENDER = """
const [batches, seconds, rate] = args;
const { createMixer } = await import(new URL("audio.js", location.href));
const context = new OfflineAudioContext(2, Math.round(seconds * rate), rate);
const mixer = createMixer(context);
for (const [when, graphs] of batches) mixer.play(graphs, when);
const buffer = await context.startRendering();
return [0, 1].map((channel) => Array.from(buffer.getChannelData(channel)).join());
"""
# Notes every context made, and every node that is connected and not yet disconnected.
SPY = """<script>
window.contexts = [];
window.wired = new Set();
window.started = 0;
window.AudioContext = class extends AudioContext {
  constructor(...given) { super(...given); contexts.push(this); }
};
const { connect, disconnect } = AudioNode.prototype;
AudioNode.prototype.connect = function (...to) {
  if (this instanceof AudioScheduledSourceNode) started++;
  wired.add(this);
  return connect.apply(this, to);
};
AudioNode.prototype.disconnect = function () { wired.delete(this); disconnect.call(this); };
</script>"""
LIMITER_NODES = 4
LEAD_IN = 0.25
"""Seconds of silence first, as on a page: a compressor takes a moment to open."""


def graphs(sound, count=1, loudness=1):
    board = Soundboard(1)
    return [graph for _ in range(count) for graph in board.play(sound, loudness) or board.take()]


@pytest.fixture
def render(page, server):
    """Renders (seconds, graphs) pairs to (2, samples), timed from the end of the lead-in."""
    server.add("audio.js", AUDIO.read_bytes())
    page.show(script=None)

    def render(*batches, seconds=0.5):
        batches = [(LEAD_IN + when, batch) for when, batch in batches]
        channels = page.js(RENDER, batches, LEAD_IN + seconds, RATE)
        wave = np.array([channel.split(",") for channel in channels], float)
        return wave[:, round(LEAD_IN * RATE) :]

    return render


def audible(wave):
    heard = np.flatnonzero(np.abs(wave) > 1e-5)
    return wave[heard[0] : heard[-1] + 1]


def power(wave, low, high):
    spectrum = np.abs(np.fft.rfft(wave)) ** 2
    hertz = np.fft.rfftfreq(len(wave), 1 / RATE)
    return spectrum[(low <= hertz) & (hertz < high)].sum()


def pitches(wave):
    """The middle of each cycle in seconds, and its frequency."""
    rises = np.flatnonzero((wave[:-1] < 0) & (wave[1:] >= 0))
    times = (rises + wave[rises] / (wave[rises] - wave[rises + 1])) / RATE
    return (times[1:] + times[:-1]) / 2, 1 / np.diff(times)


def muted(batch, kind):
    """The same graphs with one kind of source unplugged."""
    for graph in batch:
        for node in graph["nodes"]:
            node["inputs"] = [n for n in node["inputs"] if graph["nodes"][n]["kind"] != kind]
    return batch


@pytest.mark.parametrize(
    ("name", "seconds"), [("fwip", 0.09), ("thud", 0.18), ("boing", 0.3), ("pop", 0.32)]
)
def test_each_sound_has_its_length_and_dies_away(render, name, seconds):
    wave = audible(render((0, graphs(name)))[0])
    assert len(wave) / RATE == pytest.approx(seconds, abs=0.005)
    assert 0.08 < np.abs(wave).max() < 1
    assert np.abs(wave[-len(wave) // 10 :]).max() < np.abs(wave).max() / 50


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [("fwip", 1600, 2400), ("thud", 300, 500), ("boing", 900, 1300), ("pop", 1000, 1400)],
)
def test_the_noise_is_in_its_band(render, name, low, high):
    noises = muted(graphs(name, 16, loudness=0.5), "oscillator")
    wave = render(*((n * 0.09, [graph]) for n, graph in enumerate(noises)), seconds=1.6)[0]
    band, below, above = (power(wave, low * shift, high * shift) / shift for shift in (1, 1 / 3, 3))
    assert band > 2 * max(below, above)


@pytest.mark.core
def test_the_tones_sweep(render):
    for name, start, end, seconds in [
        ("boing", 180, 600, 0.12),
        ("thud", 200, 70, 0.11),
    ]:
        times, hertz = pitches(audible(render((0, muted(graphs(name), "noise")))[0]))
        expected = start * (end / start) ** np.minimum(times / seconds, 1)
        assert times[-1] > seconds
        assert hertz[:-1] == pytest.approx(expected[:-1], rel=0.04)


@pytest.mark.parametrize("loudness", [1, 10])
def test_26_toys_landing_together_do_not_clip(render, loudness):
    one = np.abs(render((0, graphs("thud")))).max()
    crowd = np.abs(render((0, graphs("thud", 26, loudness)))).max()
    assert one < crowd < 0.95


def test_a_users_sound_keeps_its_pan_steps_and_vibrato(render):
    wobble = Oscillator(frequency=10) >> Gain(50)
    pitch = Curve(500).step(1000, at=0.2).plus(wobble)
    left, right = render((0, graphs(Sound(Oscillator("sine", pitch) >> Gain(0.2) >> Pan(1), 0.4))))
    assert np.abs(left).max() < 1e-4
    times, hertz = pitches(audible(right))
    for part, centre in ((hertz[times < 0.19], 500), (hertz[times > 0.21], 1000)):
        assert (part.min(), part.max()) == pytest.approx((centre - 50, centre + 50), abs=6)


def test_malformed_graphs_are_dropped_and_the_rest_play(render):
    (good,) = graphs("boing")
    loop = {"kind": "gain", "inputs": [0], "params": {"gain": {"ramps": [], "inputs": []}}}
    bad = [
        None,
        good | {"nodes": []},
        good | {"nodes": good["nodes"] * 20},
        good | {"nodes": [loop]},
        good | {"nodes": [{"kind": "constructor"}]},
        good | {"seconds": "long"},
        good | {"loudness": "loud"},
    ]
    assert not render((0, bad), (0, "thud")).any()
    assert len(audible(render((0, [*bad, good]))[0])) / RATE == pytest.approx(0.3, abs=0.005)


def test_voices_are_capped_and_nodes_stay_flat_over_1000_plays(page, server):
    server.add("audio.js", AUDIO.read_bytes())
    page.show('<button id="on">On</button>', SPY, script=None)
    page.js(
        """const { createSpeaker } = await import(new URL("audio.js", location.href));
        window.speaker = createSpeaker();
        on.onclick = speaker.enable;"""
    )
    page.click("#on")
    page.until("contexts[0].state === 'running'")
    (thud,) = graphs("thud")
    most = page.js(
        """let most = 0;
        for (let play = 1; play <= 1000; play++) {
          speaker.play(args);
          most = Math.max(most, wired.size);
          if (play % 20 === 0) await new Promise(requestAnimationFrame);
        }
        return most;""",
        thud,
    )
    assert page.js("return started") == 2000
    assert most == LIMITER_NODES + 16 * (len(thud["nodes"]) + 1)
    page.until("wired.size === args[0]", LIMITER_NODES)


def test_the_tab_turns_on_one_context_for_the_page_and_a_gesture_resumes_it(page):
    stage = '<offcut-stage id="{}" scene="fortune" chomps="0"></offcut-stage>'
    page.show(stage.format("one") + stage.format("two"), SPY)
    pressed = "[one, two].map((s) => s.shadowRoot.querySelector('.sound-tab')?.ariaPressed).join()"
    page.until(f"{pressed} === 'false,false'")
    page.js("await two.ready; await one.ask()")
    page.click("#one >>> canvas")
    assert page.js("return contexts.length") == 0

    page.click("#one >>> .sound-tab")
    assert page.js(f"return {pressed}") == "true,true"
    page.until("contexts[0].state === 'running'")
    page.js("await one.stats(); window.before = started; await two.ask()")
    page.until("started > before")

    page.js("await contexts[0].suspend()")
    page.keys("x")
    page.until("contexts[0].state === 'running'")

    page.click("#two >>> .sound-tab")
    page.until("contexts[0].state === 'suspended'")
    assert page.js(f"return [{pressed}, wired.size]") == ["false,false", LIMITER_NODES]
    page.click("#two >>> .sound-tab")
    page.until("contexts.length === 1 && contexts[0].state === 'running'")
