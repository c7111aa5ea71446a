"""Confetti against its per-frame rules, at any refresh rate."""

import math

import numpy as np
import pytest

from offcut import Confetti, Stage
from offcut.sim.flight import glide

RATES = (30, 60, 75, 144)


def show(width=1280, height=720, **values):
    return Stage(width, height, seed=7).show(Confetti(**values))


def play(party, seconds, rate=60):
    for _ in range(round(seconds * rate)):
        party.stage.tick(1 / rate)


def columns(party, names):
    return [getattr(party.particles, name).astype(float) for name in names.split()]


@pytest.mark.parametrize(
    ("preset", "gravity", "sways"), [("classic", 280 / 3600, True), ("celebrate", 0.15, False)]
)
def test_scraps_follow_the_per_frame_rule(preset, gravity, sways):
    party = show(20_000, 20_000, preset=preset)
    party.burst()
    x, y, vx, vy, wobble, gain, reach = columns(party, "x y vx vy phase flutter reach")
    vx, vy, gain = vx / 60, vy / 60, gain / 60
    sway = reach * 2 * np.sin(gain / 2)
    if sways:
        assert 0.2 <= sway.min() < 0.25 and 0.85 < sway.max() <= 0.9001
        assert 0.05 <= gain.min() < 0.055 and 0.115 < gain.max() <= 0.1201
    else:
        assert not sway.any()
    for _ in range(120):
        vx, vy, wobble = vx * 0.995, vy + gravity, wobble + gain
        x, y = x + vx + np.cos(wobble) * sway, y + vy
    play(party, 2)
    assert np.hypot(party.particles.x - x, party.particles.y - y).max() < 0.1
    (layer,) = party.stage.draw().layers
    flip = np.cos(wobble) if sways else 1
    assert layer.height == pytest.approx(party.particles.height * flip, abs=0.01)


@pytest.mark.parametrize("drag", [0, 1e-9, 0.3, 6, 100, -1])
def test_the_closed_form_equals_repeating_the_rule(drag):
    place, speed = 0.0, 500.0
    for _ in range(90):
        speed = speed * math.exp(-drag / 60) + 300 / 60
        place += speed / 60
    rule = glide(drag, 1.5)
    assert rule.coast * 500 + rule.fall * 300 == pytest.approx(place, rel=1e-5)
    assert rule.keep * 500 + rule.gain * 300 == pytest.approx(speed, rel=1e-5)


@pytest.mark.parametrize("preset", ["classic", "celebrate", "paper"])
@pytest.mark.parametrize("way", ["burst", "cannon", "rain"])
def test_every_refresh_rate_gives_the_same_scraps(preset, way):
    results = []
    for rate in RATES:
        party = show(preset=preset, wind=40)
        getattr(party, way)()
        play(party, 2, rate)
        results.append(np.array(columns(party, "x y angle")))
    assert results[0].shape[1] > 10
    for result in results[1:]:
        assert result == pytest.approx(results[0], abs=0.1)


@pytest.mark.parametrize("rate", RATES)
def test_rain_carries_its_remainder(rate):
    party = show(height=50_000)
    party.rain()
    play(party, 2, rate)
    assert len(party.particles) == 108  # 0.9 a frame


def test_a_long_gap_leaves_no_clump():
    party = show()
    party.rain()
    party.stage.tick(60)
    assert len(party.particles) == 2  # 50 ms of rain


def test_classic_scraps_are_cut_and_fade_as_described():
    party = show(height=50_000, shapes=["rectangle"], lifetime=4)
    party.burst(count=3000)
    width, spin, life = columns(party, "width spin life")
    assert (width.min(), width.max()) == pytest.approx((6, 12), abs=0.05)
    assert np.radians([spin.min(), spin.max()]) / 60 == pytest.approx((-0.2, 0.2), abs=0.002)
    assert (life.min(), life.max()) == pytest.approx((2.8, 4.6), abs=0.01)
    play(party, 1)
    assert party.stage.draw().layers[0].opacity == pytest.approx(1 - 1 / life, abs=1e-4)
    play(party, 2.5)
    assert len(party.particles) == (life > 3.5).sum()


def test_celebrate_launches_as_described():
    party = show(preset="celebrate")
    party.burst()
    assert len(party.particles) == 100
    party.burst(count=5000, at=(0.5, 0.5))
    spans = {"x": (610, 670), "vx": (-210, 210), "vy": (-720, -300)}
    for name, span in (spans | {"width": (5, 15), "height": (3, 8)}).items():
        values = getattr(party.particles, name)
        assert (values.min(), values.max()) == pytest.approx(span, rel=0.01), name
    channels = party.particles.front.view(np.uint8).reshape(-1, 4)[:, :3]
    assert set(channels.max(axis=1)) == {217} and set(channels.min(axis=1)) == {38}
    assert len(set(party.particles.front)) > 300


def test_paper_sways_and_shows_its_back_as_described():
    party = show(height=5000, preset="paper", speed=0)
    party.burst(count=1000)
    assert len(party.particles) == 420
    x, phase = columns(party, "x phase")
    phase += math.pi / 2  # from a cosine's to a sine's
    for frame in range(1, 61):
        x += np.sin(7 * frame / 60 + phase) * 36 / 60
    play(party, 1)
    assert party.particles.x == pytest.approx(x, abs=0.02)
    turned = party.stage.draw().layers[0].color == party.particles.back
    assert (turned == (np.sin(9 + phase) <= -0.3)).all()


@pytest.mark.parametrize(("preset", "margin"), [("classic", 40), ("celebrate", 20), ("paper", 0)])
def test_scraps_end_below_the_stage(preset, margin):
    party = show(preset=preset, speed=0, sway=0, gravity=1)
    party.burst(count=2)
    party.particles.y = [720 + margin - 1, 720 + margin + 1]
    play(party, 1 / 60)
    assert party.particles.y == pytest.approx([720 + margin - 1], abs=0.01)


def test_celebrate_ends_past_a_side():
    party = show(preset="celebrate")
    party.burst(count=4)
    party.particles.x, party.particles.vx = [-21, -19, 1299, 1301], [-1, -1, 1, 1]
    play(party, 1 / 60)
    assert party.particles.x.round().tolist() == [-19, 1299]


def test_a_burst_from_below_the_stage_may_rise_into_it():
    party = show()
    party.burst(count=50, at=(0.5, 1.2), spread=20, speed=1200)
    play(party, 0.6)
    assert (party.particles.y < 720).sum() == 50


def test_a_burst_fills_the_circle_unless_it_is_aimed():
    party = show(spread=30)
    for options, (low, high) in [
        ({}, (-180, 180)),
        ({"spread": 60}, (60, 120)),
        ({"angle": 0}, (-15, 15)),
    ]:
        party.clear()
        party.burst(count=2000, **options)
        headings = np.degrees(np.arctan2(-party.particles.vy, party.particles.vx))
        assert (headings.min(), headings.max()) == pytest.approx((low, high), abs=1)


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (390, 700), (2400, 500)])
def test_cannons_throw_paper_across_the_stage(width, height):
    party = show(width, height)
    party.cannon(count=400)
    x, y, vx, vy = columns(party, "x y vx vy")
    assert set(x) == {0, width} and set(y) == {height}
    assert np.hypot(vx, vy).max() > party.speed
    assert np.ptp(np.degrees(np.arctan2(-vy, vx)[x == 0])) == pytest.approx(party.spread, abs=1)
    play(party, 2)
    assert party.particles.y.min() < 0.25 * height
    play(party, 1)
    assert party.particles.x[party.particles.vx > 0].max() > 0.75 * width
