"""The desk's bodies against their equations."""

import math

import numpy as np
import pytest
from pytest import approx

from tests.support.desk import STEP, empty_desk, point, put, settle, trace


def spring(offset, rate, stiffness, damping, steps):
    offsets = []
    for _ in range(steps):
        rate = (rate - stiffness * offset * STEP) * math.exp(-damping * STEP)
        offset += rate * STEP
        offsets.append(offset)
    return offsets


def test_velocity_changes_before_position():
    stage, desk = empty_desk(drag=0)
    toy = put(desk, "frog", 300, 100, vx=120)
    stage.advance(0.25)
    assert toy.vy == approx(1800 * 0.25)
    assert (toy.x, toy.y) == approx((330, 100 + 1800 * STEP**2 * 30 * 31 / 2))


def test_a_long_frame_leaves_no_backlog():
    stage, desk = empty_desk(drag=0, gravity=0)
    toy = put(desk, "frog", 300, 100, vx=100)
    stage.tick(30)
    assert toy.x == approx(305)


@pytest.mark.parametrize(
    ("speed", "velocity"), [(-900, "vx"), (900, "vx"), (-900, "vy"), (900, "vy")]
)
def test_every_side_bounces_and_squashes(speed, velocity):
    stage, desk = empty_desk(600, 600, drag=0, gravity=0, bounce=0.5)
    toy = put(desk, "star", 300, 250, **{velocity: speed})
    squashes = trace(stage, lambda: toy.squash, 48)
    assert getattr(toy, velocity) == approx(-speed / 2)
    assert min(squashes) < 0.8
    assert abs(toy.read("axis").real) == (velocity == "vx")


def test_friction_slows_a_slide_by_its_share_of_gravity():
    stage, desk = empty_desk(drag=0, friction=0.5, calm=True)
    toy = put(desk, "frog", 200, 720)
    settle(stage)
    toy.vx = 600
    stage.advance(0.25)
    assert toy.vx == approx(600 - 0.5 * 1800 * 0.25, rel=0.02)


def test_squash_is_a_spring_of_210_damped_at_11():
    stage, desk = empty_desk(gravity=0)
    toy = put(desk, "frog", 300, 300)
    desk.bodies.kick(0, 1j, 1000)
    assert trace(stage, lambda: toy.squash - 1, 60) == approx(spring(0, -7, 210, 11, 60))


def test_squash_is_drawn_as_s_along_the_impact_and_two_less_s_across():
    stage, desk = empty_desk(gravity=0)
    toy = put(desk, "frog", 300, 200)
    desk.bodies.kick(0, complex(0.6, 0.8), 1000)
    stage.advance(0.05)
    a, b, c, d, _, _ = stage.draw().layers[0].matrix[0] / toy.size
    drawn = np.array([[a, c], [b, d]])
    assert toy.squash < 0.85
    assert drawn @ [0.6, 0.8] == approx(toy.squash * np.array([0.6, 0.8]))
    assert drawn @ [-0.8, 0.6] == approx((2 - toy.squash) * np.array([-0.8, 0.6]))


def test_a_squashed_toy_keeps_its_feet_on_the_desk():
    stage, desk = empty_desk(calm=True)
    toy = desk.add("frog")
    settle(stage)
    desk.bodies.kick(0, 1j, 1000)
    stage.advance(0.05)
    _, b, _, d, _, y = stage.draw().layers[0].matrix[0]
    assert (toy.figure.corners @ [b, d]).max() + y == approx(desk.bodies.floor, abs=1)


def test_a_held_toy_chases_on_a_spring_of_326_damped_at_14():
    stage, desk = empty_desk()
    toy = put(desk, "crane", 300, 300)
    point(stage, "down", 300, 300)
    point(stage, "move", 500, 300)
    assert trace(stage, lambda: toy.x - 500, 60) == approx(spring(-200, 0, 326, 14, 60))
    assert toy.y == approx(300)


@pytest.mark.parametrize("distance", [30, -30, 500, -500])
def test_a_held_toy_banks_with_its_speed(distance):
    stage, desk = empty_desk()
    toy = put(desk, "crane", 640, 300)
    point(stage, "down", 640, 300)
    point(stage, "move", 640 + distance, 300)
    expected = 0
    for vx, angle in trace(stage, lambda: (toy.vx, math.radians(toy.angle)), 14):
        expected += (min(max(0.0009 * vx, -0.6), 0.6) - expected) * (1 - math.exp(-8 * STEP))
        assert angle == approx(expected)
    assert expected * distance > 0


@pytest.mark.parametrize(
    ("kind", "vx", "share"), [("plane", 265, 0.22), ("plane", 255, 1), ("crane", 900, 1)]
)
def test_only_a_fast_plane_glides(kind, vx, share):
    stage, desk = empty_desk(drag=0)
    toy = put(desk, kind, 300, 200, vx=vx)
    stage.advance(STEP)
    assert toy.vy == approx(1800 * share * STEP)


def test_a_gliding_nose_eases_to_its_heading_the_shorter_way():
    stage, desk = empty_desk(gravity=0)
    toy = put(desk, "plane", 300, 200, vx=600)
    toy.angle = 320
    stage.advance(0.1)
    assert toy.angle == approx(360 - 40 * math.exp(-9 * 0.1))


def test_a_plane_heading_left_rolls_over_to_stay_upright():
    stage, desk = empty_desk(gravity=0)
    put(desk, "plane", 600, 200, vx=-500)
    stage.advance(0.8)
    a, _, _, d, _, _ = stage.draw().layers[0].matrix[0]
    assert a < -50 and d > 50


def test_cores_of_62_percent_meet_bounce_and_squash():
    stage, desk = empty_desk(gravity=0, drag=0, bounce=0.5, size=50)
    left, right = put(desk, "wad", 300, 300, vx=240), put(desk, "frog", 400, 300)
    steps = trace(stage, lambda: (right.x - left.x, left.squash, right.squash), 40)
    closest, *squashes = np.min(steps, axis=0)
    assert closest == approx(2 * 0.62 * 50, abs=1.01)
    assert (left.vx, right.vx) == approx((60, 180))
    assert squashes[0] == squashes[1] < 0.95


def test_toys_on_one_spot_part_softly():
    stage, desk = empty_desk(gravity=0, size=50)
    one, other = put(desk, "wad", 300, 300), put(desk, "wad", 300, 300)
    settle(stage)
    assert math.dist((one.x, one.y), (other.x, other.y)) == approx(62, abs=1)


@pytest.mark.parametrize(("height", "lift"), [(0, 0), (210, 0.5), (420, 1), (600, 1)])
def test_a_shadow_fades_and_shrinks_with_height(height, lift):
    stage, desk = empty_desk(1280, 1200, size=50)
    toy = put(desk, "frog", 300, 1200)
    toy.y -= height
    shadow = stage.draw().layers[0].shadows
    assert (shadow.x[0], shadow.y[0], shadow.color) == (300, desk.bodies.floor, "#4a3010")
    assert shadow.opacity[0] == approx(0.30 * (1 - 0.78 * lift))
    assert shadow.rx[0] == approx(45 * (1 - 0.45 * lift))
    assert shadow.ry[0] == approx(0.28 * shadow.rx[0])


@pytest.mark.parametrize("kind", ["crane", "frog"])
def test_a_toy_lands_the_right_way_up(kind):
    stage, desk = empty_desk()
    toy = put(desk, kind, 300, 300)
    toy.angle = 170
    settle(stage)
    assert math.remainder(toy.angle, 360) == approx(0, abs=1.5)


def test_the_squash_curve_and_the_landing_agree_at_any_refresh_rate():
    def play(hertz):
        stage, desk = empty_desk()
        toy = put(desk, "crane", 200, 400)
        toy.fling(500, -300)
        samples = []
        for frame in range(1, 3 * hertz + 1):
            stage.advance(1 / hertz)
            if frame % (hertz // 6) == 0:
                samples.append((toy.x, toy.y, toy.squash))
        return np.array(samples)

    slow, usual, fast = map(play, (30, 60, 144))
    assert np.ptp(usual[:, 2]) > 0.1 and usual[-1, 0] > 500
    assert slow == approx(usual) and fast == approx(usual)


def test_drawing_moves_evenly_between_steps():
    stage, desk = empty_desk(gravity=0, drag=0)
    put(desk, "frog", 300, 300, vx=144)
    for frame in range(1, 13):
        stage.advance(1 / 144)
        assert stage.draw().layers[0].matrix[0, 4] == approx(300 + frame)


@pytest.mark.parametrize("size", [(1280, 720), (360, 560)])
def test_a_pile_of_26_comes_to_rest_without_jitter(size):
    stage, desk = empty_desk(*size, count=26, interval=0.03)
    settle(stage)
    rested = desk.bodies["place"].copy()
    for _ in range(60):  # kept awake, so that it is not sleep that holds them still
        desk.stir()
        stage.advance(STEP)
        assert np.abs(desk.bodies["place"] - rested).max() < 1
    assert len(desk.toys) == 26


@pytest.mark.cpython
def test_no_toy_leaves_the_desk():
    hypothesis = pytest.importorskip("hypothesis")
    some = hypothesis.strategies
    kinds = some.sampled_from(["plane", "crane", "frog", "star", "wad"])
    corner = some.tuples(some.sampled_from([0, 1]), some.sampled_from([0, 1]))
    deeds = some.one_of(
        some.tuples(some.just("fling"), corner),
        some.tuples(some.just("stack"), kinds),
        some.tuples(some.just("resize"), some.tuples(some.floats(1, 900), some.floats(1, 600))),
    )

    @hypothesis.settings(derandomize=True, max_examples=20, deadline=None, database=None)
    @hypothesis.given(some.integers(0, 99), some.lists(deeds, min_size=3, max_size=6))
    def check(seed, plan):
        stage, desk = empty_desk(900, 600, seed=seed, count=5, interval=0)
        for deed, detail in plan:
            if deed == "resize":
                stage.resize(*detail)
            elif deed == "stack":
                desk.add(detail, at=(desk.toys[0].x / stage.width, desk.toys[0].y / stage.height))
            else:
                for toy in desk.toys:
                    toy.fling(*(1e5 * (side - 0.5) for side in detail))
            for _ in range(6):
                stage.advance(1 / 30)
                assert all(0 <= t.x <= stage.width and 0 <= t.y <= stage.height for t in desk.toys)
                assert np.isfinite(desk.bodies["velocity"]).all()
            assert np.isfinite(stage.draw().layers[0].matrix).all()

    check()
