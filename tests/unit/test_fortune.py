from itertools import pairwise

import numpy as np
import pytest

from offcut import Fortune, Pointer, Stage


def show(seed=0, calm=False, **values):
    stage = Stage(600, 400, seed=seed)
    stage.calm = calm
    return stage, stage.show(Fortune(**values))


def outline(stage):
    """Every corner of the four flaps, in pixels."""
    (layer,) = stage.draw().layers
    poses = layer.matrix.reshape(-1, 3, 2)
    return np.concatenate([layer.art[n].corners @ poses[n, :2] + poses[n, 2] for n in range(1, 5)])


def test_it_is_eight_triangles_a_light_and_a_shade_to_each_flap():
    stage, _ = show(colors=["#ef5b3f", "#4080c0"])
    flaps = stage.draw().layers[0].art[1:5]
    assert [[len(facet.points) for facet in flap.facets] for flap in flaps] == [[3, 3]] * 4
    assert [flap.facets[0].color for flap in flaps] == ["#ef5b3f", "#4080c0"] * 2
    for light, shade in (flap.facets for flap in flaps):
        assert sum(shade.color.rgba) < sum(light.color.rgba)
    assert np.ptp(outline(stage), axis=0) == pytest.approx([200, 200])


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_a_chomp_passes_through_its_scales_with_a_fwip_each(rate):
    stage, teller = show()
    fortune = teller.ask()
    for scale in [(1.16, 0.74), (0.74, 1.16)] * 2 + [(1, 1)]:
        assert [graph["seconds"] for graph in stage.sounds.take()] == [0.09]
        assert teller.slip is None
        whole, part = divmod(0.14, 1 / rate)
        for dt in [1 / rate] * int(whole) + [part]:
            stage.advance(dt)
        assert teller.scale == pytest.approx(scale)
        assert np.ptp(outline(stage), axis=0) == pytest.approx(200 * np.array(scale))
    assert teller.slip == teller.status()["slip"] == fortune
    assert [e.detail for e in stage.events if e.name == "fortune"] == [{"text": fortune}]
    assert stage.sounds.take() == []
    assert not stage.awake


def test_a_press_in_mid_chomp_does_not_start_again():
    stage, teller = show()
    fortune = teller.ask()
    stage.advance(0.5)
    assert teller.ask() == fortune
    stage.advance(0.21)
    assert teller.slip == fortune


@pytest.mark.parametrize("seed", range(10))
def test_all_twelve_come_round_and_none_twice_running(seed):
    _, teller = show(seed, calm=True)
    told = [teller.ask() for _ in range(120)]
    assert len(set(told[:12])) == len(set(told)) == 12
    assert all(first != second for first, second in pairwise(told))


def test_a_fortune_listed_twice_is_still_not_told_twice_running():
    _, teller = show(calm=True, fortunes=["a", "a", "b"])
    assert "".join(teller.ask() for _ in range(20)) in ("ab" * 10, "ba" * 10)


def test_new_fortunes_take_over_at_once_and_a_lone_one_repeats():
    _, teller = show(calm=True)
    teller.ask()
    teller.fortunes = "Only this"
    assert [teller.ask(), teller.ask()] == ["Only this"] * 2
    assert teller.status()["told"] == 3


@pytest.mark.parametrize(
    "text",
    [
        "Yes, soon :) | [No] way",
        "\ufeff Yes, soon :)\r\n\r\n[No] way\r\n",
        ' ["Yes, soon :)", " [No] way "]',
        ["Yes, soon :)", "", "[No] way"],
    ],
)
def test_fortunes_are_read_as_people_type_them(text):
    assert Fortune(fortunes=text).fortunes == ("Yes, soon :)", "[No] way")


@pytest.mark.parametrize("bad", [[], " | ", ["x" * 281], [None], ["x"] * 1001])
def test_bad_fortunes_are_refused_and_the_old_ones_stay(bad):
    _, teller = show(fortunes=["kept"])
    with pytest.raises((TypeError, ValueError), match="fortunes must be"):
        teller.fortunes = bad
    assert teller.ask() == "kept"


@pytest.mark.parametrize(
    ("phase", "x", "asked"), [("up", 305, True), ("up", 340, False), ("cancel", 300, False)]
)
def test_only_a_press_released_in_place_asks(phase, x, asked):
    stage, teller = show()
    stage.pointer(Pointer("down", 300, 200, device="touch"))
    stage.pointer(Pointer(phase, x, 200, device="touch"))
    stage.advance(1)
    assert (teller.slip is not None) == asked


def test_it_leans_towards_a_mouse_and_then_sleeps():
    stage, _ = show()
    upright = outline(stage)
    stage.pointer(Pointer("move", 600, 200))
    stage.advance(1)
    assert outline(stage)[2, 0] > upright[2, 0] + 5
    assert not stage.awake
    stage.pointer(Pointer("leave", 600, 200))
    stage.advance(1)
    assert outline(stage) == pytest.approx(upright)


def test_reduced_motion_skips_the_chomp_even_when_turned_on_midway():
    stage, teller = show()
    fortune = teller.ask()
    stage.advance(0.2)
    stage.calm = True
    assert (teller.slip, teller.scale) == (fortune, (1, 1))
    assert teller.ask() == teller.slip != fortune
    stage.pointer(Pointer("move", 600, 200))
    assert not stage.awake


def test_a_drag_that_comes_back_to_its_start_asks_nothing():
    stage, teller = show()
    for phase, x in ("down", 300), ("move", 360), ("up", 300):
        stage.pointer(Pointer(phase, x, 200))
    stage.advance(1)
    assert teller.slip is None
