"""Whatever the options, confetti stays finite and does not care how time is cut into frames."""

import numpy as np
import pytest

from offcut import Confetti, Number, Stage
from offcut.scenes.confetti_style import Style

pytestmark = pytest.mark.cpython
hypothesis = pytest.importorskip("hypothesis")
st = hypothesis.strategies

NUMBERS = {
    name: st.floats(param.low, min(param.high, 500) if name == "rate" else param.high)
    for name, param in Style.declared.items()
    if isinstance(param, Number) and name != "lifetime"
}


@hypothesis.settings(max_examples=60, derandomize=True, deadline=None, database=None)
@hypothesis.given(
    way=st.sampled_from(["burst", "cannon", "rain"]),
    options=st.fixed_dictionaries({}, optional=NUMBERS),
    frames=st.lists(st.floats(0.001, 0.008), min_size=2, max_size=6),
)
def test_many_short_frames_equal_one_long_one(way, options, frames):
    places = []
    for lengths in frames, [sum(frames)]:
        stage = Stage(800, 100_000, seed=5)
        party = stage.show(Confetti(at=(0.5, 0.5), count=20))
        party.burst()  # another air, so that values are looked up a scrap at a time
        getattr(party, way)(**options | {"scatter": 0})
        for length in lengths:
            stage.tick(length)
        (layer,) = stage.draw().layers
        assert np.isfinite([layer.angle, layer.width, layer.height, layer.opacity]).all()
        places.append(np.array([layer.x, layer.y]))
    assert places[0] == pytest.approx(places[1], rel=1e-5, abs=0.1)
