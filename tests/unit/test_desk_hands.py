"""Dragging, tapping and keys on the desk."""

import math

import pytest
from pytest import approx

from tests.support.desk import empty_desk, point, put, settle, trace


@pytest.fixture
def held():
    stage, desk = empty_desk()
    toy = put(desk, "crane", 300, 300)
    point(stage, "down", 300, 300)
    return stage, desk, toy


@pytest.mark.parametrize(
    ("samples", "vx"),
    [
        ([(0.5, 900), (0.905, 0), (0.91, 400), (0.96, 420), (1.0, 490)], 1000),  # the last 90 ms
        ([(0.999, 400), (1.0, 416)], 1000),  # at least 16 ms
        ([(0.95, 400), (1.0, 900)], 2600),  # the cap
        ([(0.05, 400), (0.1, 600), (0.3, 600)], 0),  # held still
    ],
)
def test_a_fling_has_the_speed_of_the_last_samples(held, samples, vx):
    stage, desk, toy = held
    for time, x in samples[:-1]:
        point(stage, "move", x, 300, time)
    point(stage, "up", samples[-1][1], 300, samples[-1][0])
    assert (toy.vx, toy.vy, toy.held, desk.flicks) == (approx(vx), 0, False, vx > 0)


@pytest.mark.parametrize(
    ("seconds", "distance", "hops"), [(0.25, 13, True), (0.27, 0, False), (0.25, 15, False)]
)
def test_a_tap_is_quick_and_near(held, seconds, distance, hops):
    stage, desk, toy = held
    point(stage, "up", 300 + distance, 300, seconds)
    assert (toy.vy < -400) == hops
    assert len(stage.sounds.take()) == hops
    assert (min(trace(stage, lambda: toy.squash, 12)) < 0.7) == hops
    assert desk.flicks == 0


def test_a_cancelled_drag_throws_nothing(held):
    stage, _, toy = held
    point(stage, "move", 600, 300, 0.05)
    stage.advance(0.05)
    point(stage, "cancel", 600, 300, 0.05)
    assert (toy.held, toy.vx) == (False, 0)


def test_a_drag_far_outside_keeps_the_toy_inside_and_ends_there(held):
    stage, _, toy = held
    point(stage, "move", 9000, -9000, 0.1)
    stage.advance(0.5)
    assert 1180 < toy.x < 1280 and 0 < toy.y < 100
    point(stage, "up", 9000, -9000, 0.6)
    assert not toy.held


def test_each_finger_holds_its_own_toy(held):
    stage, desk, crane = held
    frog = put(desk, "frog", 800, 300)
    point(stage, "down", 800, 300, pointer=1)
    point(stage, "down", 300, 300, pointer=2)  # the crane is taken
    for pointer, x in enumerate([200, 900, 600]):
        point(stage, "move", x, 200, 0.1, pointer)
    stage.advance(1)
    assert (crane.x, frog.x) == approx((200, 900), abs=1)
    point(stage, "up", 900, 200, 1, pointer=1)
    assert (crane.held, frog.held) == (True, False)


def test_tidying_a_held_toy_ends_its_drag(held):
    stage, desk, _ = held
    desk.tidy()
    point(stage, "move", 600, 300, 0.05)
    point(stage, "up", 700, 300, 0.1)
    assert desk.flicks == 0
    settle(stage)


@pytest.mark.parametrize("kind", ["frog", "plane"])
def test_two_taps_toss_a_toy_through_a_spot(kind):
    stage, desk = empty_desk()
    toy = put(desk, kind, 200, 720)
    for phase in "down", "up":
        point(stage, phase, toy.x, toy.y)
    settle(stage)
    assert desk.status()["chosen"] == kind
    for phase in "down", "up":
        point(stage, phase, 900, 250, 5)
    assert min(trace(stage, lambda: math.dist((toy.x, toy.y), (900, 250)), 150)) < 25
    assert (desk.flicks, desk.status()["chosen"]) == (1, None)


def test_keys_choose_carry_drop_fling_and_remove():
    stage, desk = empty_desk(size=40)
    frog, crane = put(desk, "frog", 800, 720), put(desk, "crane", 300, 720)
    press = desk.hands.key
    assert press("Tab") == "Crane, 1 of 2."
    assert press("ArrowRight") == "Frog, 2 of 2."
    press("Enter")
    press("ArrowLeft")
    assert press("ArrowLeft") == "58% across, 11% up."
    settle(stage)
    assert (frog.x, frog.held) == (approx(740, abs=1), True)
    assert press("Enter") == "Dropped the frog."
    press("ArrowRight", shift=True)
    assert frog.vx > 1000 and desk.flicks == 1
    assert press("Delete") == "Removed the frog. Crane, 1 of 1."
    press("Enter")
    press("Escape")
    assert (desk.toys, crane.held) == ([crane], False)


def test_the_page_is_told_where_the_toys_are():
    _, desk = empty_desk(size=50)
    put(desk, "frog", 0x123, 0xC8)
    assert desk.status()["circles"] == "012300c80032"
