"""The desk as a script sees it: toys coming and going, their art, and reduced motion."""

import json

import numpy as np
import pytest
from pytest import approx

from offcut import Desk, Stage
from offcut.frame.figures import Figure, Figures
from tests.support.desk import empty_desk, put, settle

TRIANGLE = [(0, 0), (40, 0), (20, 30)]


def test_toys_rain_in_180_ms_apart_and_scale_in():
    stage, desk = empty_desk(count=5)
    assert desk.toys[0].size < desk.bodies.size / 4
    arrivals = []
    for frame in range(1, 101):
        stage.advance(0.01)
        arrivals += [frame] * (len(desk.toys) - 1 - len(arrivals))
    assert arrivals == [18, 36, 54, 72]
    assert [toy.kind for toy in desk.toys] == ["plane", "crane", "frog", "star", "wad"]
    assert desk.toys[0].size == approx(desk.bodies.size, rel=0.001)


def test_past_26_the_oldest_goes():
    _, desk = empty_desk()
    toys = [desk.add("star") for _ in range(28)]
    assert desk.toys == toys[2:]
    assert 0 < toys[0].x < 1280 and not toys[0].on_desk
    with pytest.raises(RuntimeError, match="has left the desk"):
        toys[0].fling(1, 1)


def test_count_and_limit_apply_at_once():
    stage, desk = empty_desk(count=3, interval=0)
    desk.count = 8
    stage.advance(0.01)
    assert len(desk.toys) == 8
    desk.limit = 2
    assert len(desk.toys) == 2


def test_tidy_clears_the_desk_and_stops_the_rain():
    stage, desk = empty_desk(count=9)
    stage.advance(0.4)
    desk.tidy()
    assert desk.toys == []
    settle(stage)
    assert (desk.alive, stage.draw().layers) == (0, [])


def test_confetti_stops_at_420():
    _, desk = empty_desk()
    for _ in range(5):
        desk.burst()
    assert desk.alive == 420


def test_a_harder_landing_thuds_louder():
    def thud(speed):
        stage, desk = empty_desk(gravity=0)
        heard = []
        stage.play = lambda sound, loudness=1: heard.append((sound, loudness))
        put(desk, "frog", 300, 540, vy=speed)
        stage.advance(0.3)
        return heard

    assert thud(300) == [("thud", approx(0.2, abs=0.01))]
    assert thud(1200) == [("thud", approx(0.8, abs=0.01))]


def test_idle_life_moves_the_picture_but_not_the_toys():
    stage, desk = empty_desk(count=1)
    desk.idle = True
    stage.advance(6)
    place, before = desk.toys[0].plain(), stage.draw().layers
    stage.advance(0.5)
    assert stage.awake and desk.toys[0].plain() == place
    dust_moved, toy_moved = (
        not np.allclose(old.matrix, new.matrix)
        for old, new in zip(before, stage.draw().layers, strict=True)
    )
    assert dust_moved and toy_moved


def test_with_reduced_motion_toys_are_simply_there_and_the_desk_sleeps():
    stage, desk = empty_desk(count=9, idle=True, calm=True)
    assert [toy.size for toy in desk.toys] == [desk.bodies.size] * 9
    assert len(stage.draw().layers) == 1  # no dust
    assert not stage.awake
    desk.toys[0].fling(0, -900)
    assert stage.awake


def test_reduced_motion_is_followed_live():
    stage, desk = empty_desk(count=9, idle=True)
    stage.calm = True
    assert len(desk.toys) == 9
    settle(stage)
    stage.calm = False
    assert stage.awake


def test_toys_added_before_the_stage_has_a_size_spread_out():
    stage, desk = empty_desk(0, 0)
    toys = [desk.add("frog") for _ in range(4)]
    stage.advance(0.1)
    stage.resize(800, 500)
    settle(stage)
    assert np.ptp([toy.x for toy in toys]) > 200 and min(toy.size for toy in toys) > 30


def test_a_seed_gives_the_same_desk():
    def play(seed):
        stage, desk = empty_desk(seed=seed, count=5)
        stage.advance(1)
        return [toy.plain() for toy in desk.toys]

    assert play(1) == play(1) != play(2)


def test_each_wad_is_its_own():
    _, desk = empty_desk()
    one, other = desk.add("wad").figure, desk.add("wad").figure
    assert one.creases and not np.allclose(one.corners, other.corners)


def test_toys_follow_the_colours_unless_given_their_own():
    _, desk = empty_desk()
    plain, own = desk.add("plane"), desk.add("plane", color="#00ff00")
    desk.colors = ["#ff0000"]
    assert (plain.figure.facets[0].color, own.figure.facets[0].color) == ("#ff0000ff", "#00ff00ff")


def test_a_users_toy_is_fitted_shaded_and_put_on_the_shelf():
    stage, desk = empty_desk(colors=["#ef5b3f"])
    desk.define(" Boat ", [(TRIANGLE, "shade"), (np.array(TRIANGLE) + 500, "#123456")])
    boat = desk.add("BOAT\r\n")
    settle(stage)
    assert np.hypot(*boat.figure.corners.T).max() == approx(1)
    assert [facet.color for facet in boat.figure.facets] == ["#d3452c", "#123456"]
    samples = json.loads(json.dumps(desk.toybox.samples(desk.offered, desk.colors)))
    assert samples[-1]["kind"] == "boat"


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda desk: desk.add("crain"), "no toy called 'crain'. Did you mean 'crane'"),
        (lambda desk: desk.add("yak"), "Choose from: plane, crane, frog, star, wad"),
        (lambda desk: desk.add("frog", at=(1, 2, 3)), "at must be"),
        (lambda desk: desk.update(kinds="frog, yak"), "no toy called 'yak'"),
        (lambda desk: desk.toys[0].fling(np.nan, 0), "vx must be between"),
        (lambda desk: setattr(desk.toys[0], "y", np.inf), "y must be between"),
        (lambda desk: desk.define("<b>", [(TRIANGLE, "base")]), "one word"),
        (lambda desk: desk.define("a", []), "facets must be a list of 1 to 256"),
        (lambda desk: desk.define("a", [TRIANGLE]), r"facet 0 must be a \(points, colour\) pair"),
        (lambda desk: desk.define("a", [(TRIANGLE[:2], "base")]), "facet 0 must be a list of 3"),
        (lambda desk: desk.define("a", [([*TRIANGLE, (0, np.nan)], "base")]), "finite"),
        (lambda desk: desk.define("a", [([*TRIANGLE, (0, 1j)], "base")]), "finite"),
        (lambda desk: desk.define("a", [([(0, 0), (1, 1), (2, 2)], "base")]), "no area"),
        (lambda desk: desk.define("a", [(TRIANGLE, 7)]), "the colour of facet 0"),
        (lambda desk: desk.define("a", [(TRIANGLE, "base")], [[(0, 0)]]), "crease 0"),
    ],
)
def test_a_mistake_is_named_and_the_desk_carries_on(mistake, cause):
    stage, desk = empty_desk(count=1, limit=1)
    (toy,) = desk.toys
    with pytest.raises((TypeError, ValueError), match=cause):
        mistake(desk)
    stage.advance(0.1)
    assert desk.toys == [toy] and len(desk.offered) == 5 and np.isfinite(toy.y)


def test_an_unknown_kind_in_the_markup_is_reported_and_the_rest_rain_in():
    stage = Stage()
    desk = stage.show(Desk(kinds="yak frog", count=2, interval=0))
    assert "no toy called 'yak'" in stage.events[0].detail["message"]
    assert [toy.kind for toy in desk.toys] == ["frog", "frog"]


def test_posing_scales_then_turns_then_moves():
    layer = Figures.posed(Figure([(TRIANGLE, "#000")]), [5, 6], 7, angle=90, scale=2, scale_y=3)
    assert layer.matrix == approx(np.array([[0, 2, -3, 0, 5, 7], [0, 2, -3, 0, 6, 7]]))


def test_the_overhang_covers_a_corner_that_the_hull_leaves_out():
    roof = 100 * np.exp(1j * np.radians(11)) * np.array([-1, -0.1j, 1, 1j])
    figure = Figure([(np.c_[roof.real, roof.imag], "#000")], line=2)
    assert figure.overhang == approx(10 + 2, abs=0.5)


def test_a_toy_added_before_the_stage_has_a_size_goes_where_it_was_asked_for():
    stage = Stage(0, 0)
    desk = stage.show(Desk(count=0))
    desk.remove(desk.add("star"))
    wad = desk.add("wad", at=(0.2, 0.5))
    stage.resize(1000, 500)
    assert (desk.toys, wad.x, wad.y) == ([wad], 200, 250)


def test_a_place_given_in_pixels_is_told_to_be_fractions():
    with pytest.raises(ValueError, match=r"at must be \(x, y\) as fractions .* got \(400, 300\)"):
        Stage().show(Desk()).add("wad", at=(400, 300))


def test_a_seed_rains_the_same_desk_at_any_refresh_rate():
    def places(hertz):
        stage = Stage(1280, 900, seed=3)
        desk = stage.show(Desk())
        for _ in range(2 * hertz):
            stage.advance(1 / hertz)
        return [complex(toy.x, toy.y) for toy in desk.toys]

    usual = places(60)
    assert len(usual) == 9
    for hertz in (30, 75, 144):
        assert places(hertz) == pytest.approx(usual, abs=0.01)
