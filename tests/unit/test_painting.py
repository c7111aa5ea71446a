"""The NumPy side of painting scraps."""

import dataclasses
import math

import numpy as np
import pytest

from offcut.art.outlines import built_in, from_path
from offcut.chance import Chance
from offcut.frame.scraps import Scraps, Shape
from offcut.paint import atlas, choice, paths, raster, stamps
from offcut.paint.burial import unburied
from offcut.paint.placed import bounds, place

RED, BLUE = 0xFF0000FF, 0xFFFF0000
SQUARE = built_in("square")


def layer(x, y, width=10, height=10, angle=0, color=RED, opacity=1, shape=0, shapes=(SQUARE,)):
    *floats, color, shape = np.broadcast_arrays(
        np.atleast_1d(x), y, angle, width, height, opacity, np.asarray(color, np.uint32), shape
    )
    *pose, opacity = (column.astype(np.float32) for column in floats)
    return Scraps(*pose, color.copy(), opacity, shape.astype(np.int32), shapes)


def crowd(count, across, down, **given):
    x, y, angle, size, flip = Chance(1).array(5, count)
    pose = {"width": 6 + 6 * size, "height": 12 * flip - 6, "angle": 360 * angle}
    return layer(x * across, y * down, **pose | given)


def painted(scraps, size=(64, 64), ratio=1, sheets=1, cache=None):
    """(height, width, 4), premultiplied and 0 to 1, blending the patches as a canvas would."""
    canvas = np.zeros((size[1], size[0], 4), np.float32)
    placed = place(scraps, size, ratio)
    pictures = any(shape.picture is not None for shape in scraps.shapes)
    cache = cache or stamps.shared(ratio, pictures=pictures)
    for patch in raster.rasterise(placed, scraps.shapes, bounds(placed, size), cache, sheets):
        ink = patch.pixels[..., None].view(np.uint8) / np.float32(255)
        ink[..., :3] *= ink[..., 3:]
        under = canvas[patch.top :, patch.left :][: len(ink), : patch.width]
        under[:] = ink + under * (1 - ink[..., 3:])
    return canvas


@pytest.mark.parametrize("ratio", [1, 1.25, 2])
@pytest.mark.parametrize(("name", "share"), [("square", 1), ("dot", math.pi / 4)])
@pytest.mark.parametrize(("width", "height", "angle"), [(16, 9, 30), (25, -4, 200), (9, 0.4, 77)])
def test_a_stamp_has_the_area_and_centre_of_its_scrap(ratio, name, share, width, height, angle):
    scraps = layer(15.3, 16.6, width, height, angle, shapes=[built_in(name)])
    alpha = painted(scraps, ratio=ratio)[..., 3]
    assert alpha.sum() == pytest.approx(share * width * abs(height) * ratio**2, rel=0.12)
    centre = [(alpha * (axis + 0.5)).sum() / alpha.sum() for axis in np.indices(alpha.shape)]
    assert centre == pytest.approx([16.6 * ratio, 15.3 * ratio], abs=0.3 * ratio)


def test_edges_are_soft_but_one_device_pixel_wide():
    alpha = painted(layer(16, 16, 16, 16, angle=20), ratio=2)[..., 3]
    assert np.count_nonzero((alpha > 0.05) & (alpha < 0.95)) == pytest.approx(4 * 32, rel=0.2)
    assert alpha.max() > 0.98


@pytest.mark.parametrize(
    ("pose", "corner"),
    [
        ({}, (24, 24)),
        ({"angle": 90}, (24, 40)),
        ({"angle": -810}, (40, 24)),
        ({"height": -25}, (40, 24)),
        ({"width": -25}, (24, 40)),
    ],
)
def test_turning_is_clockwise_and_a_back_is_a_mirror_image(pose, corner):
    wedge = from_path("M0 0H10L0 9Z")
    alpha = painted(layer(32, 32, **{"width": 25, "height": 25} | pose, shapes=[wedge]))[..., 3]
    assert alpha[corner] > 0.95
    assert alpha[64 - corner[0], 64 - corner[1]] == 0


def test_a_soft_edge_cuts_no_halo_into_the_scrap_below():
    scraps = layer([32, 32], 32, [36, 9], [36, 9], [0, 30], color=[BLUE, RED])
    picture = painted(scraps)
    assert picture[20:44, 20:44, 3].min() > 0.98
    assert picture[32, 32] == pytest.approx([1, 0, 0, 1], abs=0.02)


def test_translucent_scraps_on_separate_sheets_blend():
    picture = painted(layer([32, 32], 32, color=[BLUE, RED], opacity=0.5), sheets=2)
    assert picture[32, 32] == pytest.approx([0.5, 0, 0.25, 0.75], abs=0.02)


def test_a_picture_keeps_its_own_colours_beside_an_outline():
    flag = np.full((8, 8, 4), 255, np.uint8)
    flag[:, :4, :2] = flag[:, 4:, ::2] = 0
    shapes = [Shape(picture=flag), SQUARE]
    picture = painted(layer([16, 48], 32, 25, 25, shape=[0, 1], opacity=[0.5, 1], shapes=shapes))
    expected = [[0, 0, 0.5, 0.5], [0, 0.5, 0, 0.5], [1, 0, 0, 1]]
    assert picture[32, [10, 22, 48]] == pytest.approx(np.array(expected), abs=0.02)


@pytest.mark.parametrize("size", [(200, 100), (1500, 30), (3200, 30), (30, 2000)])
def test_edges_and_panel_seams_neither_cut_nor_wrap(size):
    scraps = crowd(300, size[0] + 80, size[1] + 80, width=36, height=9)
    scraps = dataclasses.replace(scraps, x=scraps.x.round(), y=scraps.y.round())
    moved = dataclasses.replace(scraps, x=scraps.x - 40, y=scraps.y - 40)
    for _ in range(2):  # the first frame may borrow rougher stamps
        whole = painted(scraps, (size[0] + 80, size[1] + 80))
    assert abs(painted(moved, size) - whole[40:-40, 40:-40]).max() < 0.02


def test_stamping_in_small_batches_loses_no_ink_and_keeps_none_of_the_last_frame(monkeypatch):
    scraps = crowd(400, 300, 700)
    for _ in range(2):
        expected = painted(scraps, (300, 700))
    raster.sheet().fill(BLUE)
    monkeypatch.setattr(raster, "PIECES_AT_ONCE", 7)
    assert (painted(scraps, (300, 700)) == expected).all()


@pytest.mark.parametrize("column", ["x", "y", "angle", "width", "height", "opacity"])
def test_broken_numbers_lose_only_their_own_scraps(column):
    scraps = layer([32] * 4, 32)
    getattr(scraps, column)[1:] = math.nan, -math.inf, -3e38 if column != "angle" else math.inf
    assert len(place(scraps, (64, 64), 2).x) == 1


def test_a_frame_too_big_for_the_atlas_is_painted_all_the_same(monkeypatch):
    scraps = crowd(300, 400, 400)
    expected = painted(scraps, (400, 400))
    monkeypatch.setattr(atlas, "PIECES", 500)
    cramped = painted(scraps, (400, 400), cache=stamps.Stamps(1, pictures=False))
    assert cramped[..., 3].sum() == pytest.approx(expected[..., 3].sum(), rel=0.03)
    assert (abs(cramped - expected) > 0.3).mean() < 0.001


def test_only_scraps_that_cannot_be_seen_are_left_out():
    spread = place(crowd(5000, 1280, 720), (1280, 720), 1)
    assert unburied(spread) is spread
    burst = place(crowd(20_000, 40, 40), (64, 64), 1)
    left = unburied(burst)
    assert len(left.x) < 2000
    assert left.x[-10:].tolist() == burst.x[-10:].tolist()
    again = layer(left.x, left.y, left.width, left.height, left.turns * 360)
    assert painted(again, sheets=8)[2:38, 2:38, 3].min() > 0.97


def test_a_scrap_is_posed_by_a_matrix():
    scraps = place(layer(30, 40, 200, -100, angle=90), (64, 64), 1)
    assert np.ravel(paths.matrices(scraps)) == pytest.approx([0, 200, 100, 0, 30, 40], abs=1e-3)


def test_a_scrap_is_drawn_as_finely_as_its_size_needs():
    picture = Shape(picture=np.zeros((4, 4, 4), np.uint8))
    sizes = {"width": [8, 60, 20], "height": [8, 60, -3]}
    scraps = layer(30, 30, **sizes, shape=[0, 0, 1], shapes=[SQUARE, picture])
    small, large, pictured = paths.details(place(scraps, (64, 64), 1), scraps.shapes).tolist()
    assert (small, large, paths.picture_size(pictured)) == (0, 1, (32, 4))


def test_each_key_is_numbered_once():
    numbering, asked = paths.Numbering(), []

    def make(keys):
        asked.extend(keys)
        return np.array(keys, np.int32) * 2

    for keys in ([9, 3, 9], [3, 0xFFFFFF, 0, 9], [0, 3]):
        assert numbering.find(np.array(keys, np.int32), make).tolist() == [2 * k for k in keys]
    assert sorted(asked) == [0, 3, 9, 0xFFFFFF]


def test_a_cache_that_keeps_filling_up_says_so(monkeypatch):
    monkeypatch.setattr(atlas, "PIECES", 2000)
    cache = stamps.Stamps(1, pictures=False)
    many, one = place(crowd(2000, 64, 64), (64, 64), 1), place(layer(9, 9), (64, 64), 1)
    assert not cache.thrashing
    for start in range(0, 2000, 100):
        cache.find(many.only(slice(start, start + 100)), [SQUARE])
    assert cache.thrashing
    for _ in range(stamps.LASTING + 1):
        cache.find(one, [SQUARE])
    assert not cache.thrashing


def choices(true_cost, interval=0, frames=300):
    """Each frame's painter, when paths are estimated at 10 ms and the raster at 5."""
    chooser, estimates, used = choice.Chooser(), {"paths": 0.010, "raster": 0.005}, ["paths"]
    for frame in range(frames):
        used.append(method := chooser.choose(estimates, used[-1]))
        chooser.learn(method, estimates[method], cost := true_cost(method, frame))
        chooser.intervals.append(max(cost, interval))
    return used[1:]


@pytest.mark.parametrize(
    ("interval", "ends_on"), [(1 / 60, "paths"), (1 / 144, "raster"), (1 / 25, "raster")]
)
def test_paths_stay_while_they_keep_up_with_the_display(interval, ends_on):
    used = choices(lambda method, _: {"paths": 0.010, "raster": 0.005}[method], interval)
    assert used[0] == "paths"
    assert set(used[10:]) == {ends_on}


def test_measured_cost_overrules_the_estimate():
    used = choices(lambda method, _: {"paths": 0.012, "raster": 0.030}[method])
    assert "raster" in used[:20]
    assert set(used[20:]) == {"paths"}


def test_a_few_slow_frames_change_nothing():
    usual = {"paths": 0.010, "raster": 0.005}
    used = choices(lambda method, frame: 0.2 if frame % 20 > 16 else usual[method])
    assert set(used[10:]) == {"raster"}


def test_painters_of_nearly_equal_cost_do_not_alternate():
    used = choices(lambda method, frame: 0.020 + 0.001 * math.sin(frame / 7))
    assert sum(map(str.__ne__, used, used[1:])) <= 4
