"""Shapes as people ask for them, and the outlines that they become."""

import json
import math
from concurrent.futures import Future

import numpy as np
import pytest

from offcut.art import svg
from offcut.art.shapes import MOST_SHAPES, Cutter, Shapes
from offcut.host import Host
from offcut.params import Params


class Party(Params):
    shapes = Shapes(["dot"])


class SlowHost(Host):
    def __init__(self):
        self.asked = []

    def picture(self, request):
        self.asked.append((request, future := Future()))
        return future


def dumped(value):
    return Party(shapes=value).dump(["shapes"])["shapes"]


def cut(spec):
    return Cutter(Host()).cut(Party(shapes=[spec]).shapes[0]).result()


def area(x, y):
    return abs(np.sum(x * np.roll(y, -1) - y * np.roll(x, -1))) / 2


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (" Star,HEART  rect circle", ["star", "heart", "rectangle", "dot"]),
        ("🎉 👩‍🚀, 1️⃣ ★", [{"text": "🎉"}, {"text": "👩‍🚀"}, {"text": "1️⃣"}, {"text": "★"}]),
        ("M0,0 L4,0 2,3z", [{"path": "M0,0 L4,0 2,3z"}]),
        ("img/logo.PNG?v=2", [{"image": "img/logo.PNG?v=2"}]),
        ("data:image/png;base64,AA==", [{"image": "data:image/png;base64,AA=="}]),
        ({"text": "Yay", "color": "#f00"}, [{"text": "Yay", "color": "#f00"}]),
        ([[(0, 0), (2, 0), (1, 1.5)]], [{"path": "M0 0 2 0 1 1.5Z"}]),
    ],
)
def test_shapes_are_read_as_typed_and_survive_json(typed, clean):
    assert dumped(typed) == clean
    assert dumped(json.dumps(clean)) == clean


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("stra", "Did you mean 'star'"),
        ("étoile", "rectangle, square"),
        ({"path": "M0 0 L1"}, "expected a number at character 8"),
        ({"path": "L0 0 1 1 0 1"}, "must begin with M"),
        ({"path": "M0 0 1 1"}, "encloses no area"),
        ({"path": "M0 0 1 1 2 2z"}, "encloses no area"),
        ({"path": "M0 0 1e999 1 0 1"}, "expected a number"),
        ({"path": "M0 0" + "l1 1" * 3000}, "more than 2,000 commands"),
        ({"text": " "}, "blank"),
        ({"text": "x" * 33}, "at most 32"),
        ({"image": "a.png", "color": "red"}, "an object with a path, text or image"),
        ([(0, 0), (1, math.nan), (0, 1)], "expected a"),
        (7, "SVG path data"),
    ],
)
def test_a_bad_shape_is_refused_with_its_cause(bad, cause):
    party = Party()
    with pytest.raises((TypeError, ValueError), match=f"shapes must be.*{cause}"):
        party.shapes = [bad]
    assert party.dump(["shapes"]) == {"shapes": ["dot"]}


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("M1 1h4v3H1z", 12),
        ("m1 1 4 0 0 3-4 0z", 12),
        ("M0 0L.5.5 1e0 0", 0.25),
        ("M0 0Q1 2 2 0z", 4 / 3),
        ("M0 0Q0 1 1 1T2 0z", 5 / 3),
        ("M0 0C0 1 1 1 1 0z", 0.6),
        ("M0 0c0 1 1 1 1 0s1-1 1 0V-2H0z", 4),
        ("M1 0A1 1 0 0 1 0 1L0 0z", math.pi / 4),
        ("M1 0A1 1 0 1 0 0 1L0 0z", 3 * math.pi / 4),
        ("M1 0a1 1 0 00-1 1L0 0z", 1 - math.pi / 4),
        ("M0 0A.1 .1 0 0 1 4 0z", 2 * math.pi),
        ("M0 0A2 1 90 0 1 0 4z", math.pi),
    ],
)
def test_path_data_encloses_the_right_area(data, expected):
    (ring,) = map(np.array, svg.rings(data))
    assert area(ring.real, ring.imag) == pytest.approx(expected, rel=0.01)


def test_a_path_is_scaled_to_its_bounds_and_keeps_its_hole():
    shape = cut("M100 50h40v20h-40z m10 5v10h20v-10z")
    assert (shape.aspect, shape.extent, shape.keeps_aspect) == (2, (1, 0.5), True)
    assert abs(shape.outline).max(axis=0).tolist() == [0.5, 0.5]
    assert area(*shape.outline.T) == pytest.approx(0.75)


def test_a_picture_arrives_later_cropped_and_is_asked_for_once():
    cutter, (pattern,) = Cutter(host := SlowHost()), Party(shapes="🎉").shapes
    future = cutter.cut(pattern)
    assert not future.done()
    picture = np.zeros((20, 20, 4), np.uint8)
    picture[5:9, 2:14] = 255
    host.asked[0][1].set_result(picture)
    assert future.result().picture.shape == (4, 12, 4)
    assert cutter.cut(pattern).result() is future.result()
    assert len(host.asked) == 1


def test_a_failed_picture_names_its_shape_and_is_tried_again():
    cutter, (pattern,) = Cutter(host := SlowHost()), Party(shapes="gone.png").shapes
    future = cutter.cut(pattern)
    host.asked[0][1].set_exception(ValueError("404"))
    with pytest.raises(ValueError, match=r"gone\.png.*404"):
        future.result()
    assert not cutter.cut(pattern).done()


def test_the_cutter_forgets_the_oldest_shapes():
    cutter = Cutter(host := SlowHost())
    patterns = [Party(shapes={"text": n}).shapes[0] for n in range(3 * MOST_SHAPES)]
    for pattern in [*patterns, patterns[-1], patterns[0]]:
        cutter.cut(pattern)
    assert len(host.asked) == len(patterns) + 1
