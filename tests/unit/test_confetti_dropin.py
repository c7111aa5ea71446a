"""canvas-confetti's options against its equations. The browser tests run the package itself."""

import numpy as np
import pytest

from offcut import Stage
from offcut.color import pack
from offcut.scenes.confetti_dropin import Call, DropIn


def fire(*calls):
    scene = Stage(1000, 800, seed=2).show(DropIn())
    scene.fire([call if isinstance(call, Call) else Call.read(call) for call in calls])
    return scene


@pytest.mark.parametrize("rate", [30, 60, 75, 144])
@pytest.mark.parametrize("decay", [0, 0.5, 0.9, 1, 1.02])
def test_a_piece_is_where_the_equation_puts_it(rate, decay):
    options = {"angle": 60, "spread": 0, "decay": decay, "gravity": 0.7, "drift": -2}
    scene = fire(options | {"particleCount": 500, "startVelocity": 8})
    for _ in range(rate):
        scene.stage.tick(1 / rate)
    across, up = scene.particles.x - (500 - 2 * 60), (400 + 3 * 0.7 * 60) - scene.particles.y
    speeds = np.hypot(across, up) / sum(decay**tick for tick in range(60))
    assert (speeds.min(), speeds.max()) == pytest.approx((4, 12), abs=0.08)
    assert np.degrees(np.arctan2(up, across)) == pytest.approx(60, abs=0.1)


def test_pieces_last_their_ticks_even_off_screen():
    scene = fire({"ticks": 90, "origin": {"y": 5}})
    scene.stage.advance(89 / 60)
    assert scene.alive == 50
    assert scene.stage.draw().layers[0].opacity == pytest.approx(1 / 90, abs=1e-4)
    scene.stage.advance(2 / 60)
    assert not scene.awake


def test_options_are_read_as_leniently_as_the_original_reads_them():
    options = {"particleCount": "3.9", "colors": ["FFE400", "#f00"], "spread": None, "made_up": 1}
    scene = fire(options | {"origin": {"x": 0.1}, "shapes": ["blob"]}, {"particleCount": -5})
    assert scene.particles.front.tolist() == pack(["#ffe400", "#f00", "#ffe400"]).tolist()
    assert (set(scene.particles.x), set(scene.particles.y)) == ({100}, {400})


@pytest.mark.parametrize("name", ["particleCount", "decay", "shapes", "colors"])
def test_a_value_that_cannot_be_drawn_is_named(name):
    with pytest.raises((TypeError, ValueError), match=f"{name} must be"):
        Call.read({name: float("nan")})


@pytest.mark.parametrize(
    ("shape", "size"),
    [
        ("square", (20, 20)),
        ("circle", (24, 24)),
        ({"path": "M0 50L100 0 200 50z"}, (20, 5)),
        ({"path": "M0 50L100 0 200 50z", "matrix": [0, 0.1, 0.1, 0, 0, 0]}, (10, 40)),
    ],
)
def test_flat_pieces_keep_their_full_size_and_stay_upright(shape, size):
    scene = fire({"shapes": [shape], "flat": True, "scalar": 2})
    scene.stage.advance(0.4)
    (layer,) = scene.stage.draw().layers
    assert layer.width == pytest.approx(size[0]) and layer.height == pytest.approx(size[1])
    assert not layer.angle.any()


def test_calls_that_waited_start_as_far_along_as_they_would_be():
    options = {"spread": 0, "startVelocity": 0, "particleCount": 1}
    scene = fire(Call.read(options, age=0.5), options)
    assert scene.particles.y == pytest.approx([400 + 3 * 30, 400], abs=0.01)
    assert len(scene.launcher.flurry.bursts) == 1
