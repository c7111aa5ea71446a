import numpy as np
import pytest

from offcut import draw
from offcut.color import to_hex


def colours(words):
    return [to_hex(int(word).to_bytes(4, "little")) for word in words]


def test_dots_take_one_value_or_one_each_and_repeat_their_colours():
    layer = draw.dots([1, 2, 3], 5, ["#f00", "#00f"], size=3, opacity=[1, 1, 0.5])
    assert (layer.x.tolist(), layer.y.tolist(), layer.size) == ([1, 2, 3], [5, 5, 5], 3)
    assert colours(layer.color) == ["#ff0000ff", "#0000ffff", "#ff00007f"]


def test_a_grid_is_its_cells_and_nothing_is_an_empty_layer():
    layer = draw.dots([[1, 2]], [[3], [4]])
    assert list(zip(layer.x, layer.y, strict=True)) == [(1, 3), (2, 3), (1, 4), (2, 4)]
    assert len(draw.dots([], []).color) == len(draw.scraps([], []).width) == 0


def test_scraps_keep_their_shapes_proportions_and_flip():
    bar = [(0, 0), (4, 0), (4, 1), (0, 1)]
    layer = draw.scraps([0, 0, 0], 0, size=20, shape=[bar, "dot"], flip=[0, 60, 180])
    assert layer.shape.tolist() == [0, 1, 0]
    np.testing.assert_allclose([layer.width, layer.height], [[20] * 3, [5, 10, -5]], rtol=1e-5)


def test_a_segment_spans_its_ends():
    layer = draw.segments(10, 10, 13, 14, width=2)
    found = layer.x, layer.y, layer.width, layer.height, layer.angle
    np.testing.assert_allclose(np.ravel(found), [11.5, 12, 5, 2, 53.1301], rtol=1e-5)


def test_a_polygon_is_closed_and_filled_and_a_line_is_neither():
    points = np.array([(0, 0), (4, 0), (4, 3)])
    (shape,) = draw.polygon(points, "#f00").art[0].strokes()
    (line,) = draw.line(points, "#f00", width=5).art[0].strokes()
    assert shape[:3] == ("M0.0 0.0 4.0 0.0 4.0 3.0 Z", "#ff0000ff", 0)
    assert line[:3] == ("M0.0 0.0 4.0 0.0 4.0 3.0 ", None, 5)


def test_blend_runs_through_its_colours_and_holds_at_the_ends():
    words = draw.blend(["#000", "#fff"], [-1, 0.2, 1, 7])
    assert colours(words) == ["#000000ff", "#333333ff", "#ffffffff", "#ffffffff"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: draw.dots([1, 2], [1, 2, 3]), "x has 2, y has 3"),
        (lambda: draw.dots([1, np.nan], 0), "x must be finite"),
        (lambda: draw.dots("left", 0), "x must be made of numbers"),
        (lambda: draw.dots(0, [1j]), "y must be made of numbers"),
        (lambda: draw.dots(0, 0, []), "empty list"),
        (lambda: draw.dots(0, 0, (255, 0, 0)), "color must be a CSS colour"),
        (lambda: draw.dots(0, 0, size=500), "size must be between 0 and 64 px"),
        (lambda: draw.dots(np.zeros((1000, 1)), np.zeros(1000)), "at most 250,000 pieces"),
        (lambda: draw.scraps(0, 0, shape="hart"), "Did you mean 'heart'"),
        (lambda: draw.polygon([1, 2, 3]), r"\(x, y\) pairs"),
        (lambda: draw.circle(0, 0, -1), "radius must be between"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
