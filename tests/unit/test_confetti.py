"""The confetti scene as its users drive it."""

import math
from concurrent.futures import Future

import numpy as np
import pytest

from offcut import Confetti, Pointer, Stage
from offcut.color import pack
from offcut.host import Host


class SlowHost(Host):
    def __init__(self):
        self.pictures = {}

    def picture(self, request):
        return self.pictures.setdefault(request.source, Future())


@pytest.fixture
def stage():
    return Stage(800, 600, seed=3)


@pytest.fixture
def party(stage):
    return stage.show(Confetti())


def test_it_sleeps_until_something_is_thrown_and_again_afterwards(stage, party):
    assert not stage.awake and stage.draw().layers == []
    party.burst(10)
    assert stage.awake and party.alive == 10
    stage.advance(9)
    assert not stage.awake and stage.draw().layers == []


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"count": -1}, "count must be a whole number between 0 and 250000"),
        ({"count": math.nan}, "count must be"),
        ({"count": "many"}, "count must be .* got 'many'"),
        ({"count": 250_001}, "count must be .*250000"),
        ({"colors": []}, "colors must be a list of 1 to"),
        ({"colors": ["#12"]}, "colors must be a CSS colour .* got '#12'"),
        ({"shapes": ["blob"]}, "shapes must be rectangle.* got 'blob'"),
        ({"colours": ["#f00"]}, r"\(\) has no option 'colours'. Did you mean 'colors'"),
    ],
)
@pytest.mark.parametrize("way", ["burst", "cannon", "rain"])
@pytest.mark.cpython
def test_a_bad_option_is_named_and_changes_nothing(party, way, options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        getattr(party, way)(**options)
    assert not party.awake
    party.burst(count=5)
    assert party.alive == 5


def test_the_oldest_go_at_the_limit(party):
    party.limit = 100
    party.burst(80, colors=["#f00"])
    party.burst(60, colors=["#00f"])
    assert party.particles.front.tolist() == pack(["#f00"] * 40 + ["#00f"] * 60).tolist()
    party.limit = 10
    assert party.particles.front.tolist() == pack(["#00f"] * 10).tolist()


def test_the_highest_limit_can_be_filled(party):
    party.limit = 250_000
    party.burst(250_000)
    assert party.alive == 250_000


def test_a_burst_keeps_its_options_while_the_rest_follow_the_scene(stage, party):
    party.update(speed=0, drag=0, gravity=100)
    party.burst(1, gravity=-60)
    party.burst(1)
    stage.advance(0.5)
    party.update(gravity=300, wind=40)
    stage.advance(0.5)
    assert party.particles.vy == pytest.approx([-60, 200], abs=0.01)
    assert party.particles.vx == pytest.approx([20, 20], abs=0.01)
    assert party.gravity == 300


def test_a_preset_fills_in_only_what_was_not_chosen(party):
    party.update(count=7, preset="celebrate")
    assert (party.count, party.gravity) == (7, pytest.approx(540))
    party.preset = "paper"
    assert (party.count, party.limit) == (7, 420)


def test_rain_starts_and_stops(stage, party):
    party.rain(rate=100, gravity=0)
    party.rain(0.5, rate=100, gravity=0)  # in place of the first
    stage.advance(1)
    assert party.alive == 50 and not party.raining
    party.mode = "rain"
    stage.advance(20)
    assert party.raining and party.alive > 50
    party.stop_rain()
    stage.advance(9)
    assert not stage.awake


def test_rain_with_no_rate_sleeps_until_it_has_one(stage, party):
    party.update(mode="rain", rate=0)
    assert party.raining and not stage.awake
    party.rate = 10
    assert stage.awake


def test_rain_takes_up_new_colours_and_shapes(stage, party):
    party.rain()
    party.update(colors=["#123456"], shapes=["star"])
    stage.advance(0.5)
    (layer,) = stage.draw().layers
    assert set(layer.color) == set(pack(["#123456"]))
    assert {len(layer.shapes[number].outline) for number in layer.shape} == {10}


def test_two_sided_colours_show_by_the_side_that_faces(stage, party):
    party.burst(colors=["#f00", "#0f0"], back_colors=["#00f", "#fff"])
    (layer,) = stage.draw().layers
    red = party.particles.front == pack(["#f00"])[0]
    expected = np.where(
        layer.height > 0, party.particles.front, np.where(red, *pack(["#00f", "#fff"]))
    )
    assert (layer.color == expected).all() and len(set(layer.color)) == 4


def test_a_click_bursts_there_but_a_touch_scroll_does_not(stage, party):
    def touch(*steps):
        for phase, y in steps:
            stage.pointer(Pointer(phase, 200, y, id=5, device="touch"))

    touch(("down", 100), ("move", 105), ("cancel", 105))
    touch(("down", 100), ("move", 160), ("move", 100), ("up", 100))
    assert party.alive == 0
    touch(("down", 100), ("move", 104), ("up", 104), ("leave", 104))
    stage.pointer(Pointer("down", 600, 300))
    stage.pointer(Pointer("up", 600, 300))
    places = set(zip(party.particles.x.round(), party.particles.y.round(), strict=True))
    assert party.alive == 2 * party.count and places == {(200, 104), (600, 300)}


def test_mode_chooses_what_a_click_does(stage, party):
    def click(mode):
        party.mode = mode
        stage.pointer(Pointer("down", 300, 300))

    click("none")
    assert not party.awake
    click("cannon")
    assert set(party.particles.x) == {0, 800}
    click("rain")
    assert not party.raining
    click("rain")
    assert party.raining


def test_a_burst_waits_for_the_stage_to_have_a_size():
    stage = Stage(0, 0)
    party = stage.show(Confetti())
    party.burst(20, at=(0.25, 0.5))
    stage.advance(10)
    assert not stage.awake
    stage.resize(400, 200)
    assert party.alive == 20 and set(party.particles.x) == {100} and stage.awake


def test_a_missing_image_is_reported_and_the_burst_still_ends():
    host = SlowHost()
    stage = Stage(host=host)
    party = stage.show(Confetti())
    toss = party.throw("burst", count=30, shapes=["good.png", "gone.png"])
    host.pictures["good.png"].set_result(np.full((4, 8, 4), 255, np.uint8))
    assert party.alive == 0
    host.pictures["gone.png"].set_exception(ValueError("HTTP 404"))
    assert party.alive == 30
    assert party.particles.width == pytest.approx(2 * party.particles.height)
    (error,) = stage.events
    assert "gone.png" in error.detail["message"] and "404" in error.detail["message"]
    stage.advance(9)
    assert toss.done


def test_a_burst_can_be_paused_and_stopped_alone(stage, party):
    first, second = party.throw("burst", count=3), party.throw("burst", count=4, lifetime=0.5)
    stage.advance(0.2)
    party.thrower.pause(first, True)
    frozen = party.particles.x[:3].copy()
    stage.advance(1)
    assert (party.particles.x == frozen).all()
    assert second.done and not first.done and not stage.awake
    party.thrower.stop(first)
    assert first.done and party.alive == 0


def test_reduced_motion_is_followed_live(stage, party):
    stage.calm = True
    party.burst(5000)
    assert party.alive == 30
    assert np.hypot(party.particles.vx, party.particles.vy).max() < 0.4 * party.speed
    party.clear()
    party.burst(reduced_motion="skip")
    assert party.alive == 0
    party.burst(500, reduced_motion="ignore")
    assert party.alive == 500
    party.clear()
    party.rain(gravity=0, lifetime=20)
    stage.advance(1)
    assert party.alive == 8
    stage.calm = False
    stage.advance(1)
    assert party.alive == 8 + 54


def test_scraps_pile_up_within_bounds_until_cleared(stage, party):
    party.update(pile=True, pile_limit=1500, gravity=2000, speed=60)
    party.burst(300)
    stage.advance(3)
    (heap,) = stage.draw().layers
    assert len(heap.x) == 300 and not stage.awake
    assert 500 < heap.y.min() < 590 and heap.y.max() <= 600
    party.rain(3, rate=4000)
    stage.advance(8)
    stage.resize(400, 300)
    (heap,) = stage.draw().layers
    assert len(heap.x) == 1500 and heap.x.max() <= 400
    # It has sunk onto the room that the oldest left, and does not float.
    assert 295 < heap.y.max() <= 300 and heap.y.min() > 300 - 0.3 * 600
    party.clear()
    assert stage.draw().layers == []


def test_ever_new_shapes_do_not_accumulate(stage, party):
    for step in range(300):
        party.burst(1, lifetime=0.1, shapes=[[(0, 0), (100 + step, 0), (0, 100)]])
        stage.tick(0.05)
    (layer,) = stage.draw().layers
    assert len(layer.shapes) < 140
    assert layer.shapes[layer.shape[-1]].aspect == pytest.approx(3.99)


def test_it_says_when_it_is_not_on_a_stage():
    with pytest.raises(RuntimeError, match=r"stage.show\(Confetti\(\)\)"):
        Confetti().burst()
