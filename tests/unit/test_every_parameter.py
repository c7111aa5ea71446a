"""Properties of every declared parameter of every scene, over its whole range."""

import dataclasses
import json

import numpy as np
import pytest

from offcut import Pointer, Stage
from offcut.kinds import Choice, Flag, Integer, Maybe, Number, Place
from offcut.scenes import SCENES

hypothesis = pytest.importorskip("hypothesis")
st = hypothesis.strategies
pytestmark = pytest.mark.cpython
quick = hypothesis.settings(
    derandomize=True, deadline=None, database=None, suppress_health_check=hypothesis.HealthCheck
)

EVERY = [
    pytest.param(scene, name, id=f"{scene.__name__}.{name}")
    for scene in SCENES.values()
    for name in scene.declared
]


def extremes(param):
    """The ends of a parameter's range, or each of its choices."""
    match param:
        case Maybe():
            return [None, *extremes(param.inner)]
        case Integer():
            return extremes(param.range)
        case Number():
            return [param.low, param.high]
        case Choice():
            return list(param.choices)
        case Flag():
            return [False, True]
        case Place():
            return [(-10, -10), (10, 10)]
    return [param.dump(param.default)]


def anywhere(param):
    inner = param.inner if isinstance(param, Maybe) else param
    ends = st.sampled_from(extremes(param))
    if isinstance(inner, Integer):
        # The largest counts are in `extremes`; here they would only be slow.
        return st.integers(inner.range.low, min(inner.range.high, inner.range.low + 400))
    return ends | st.floats(inner.low, inner.high) if isinstance(inner, Number) else ends


def exercise(stage):
    """Do everything that a scene can, and check that what it draws stays finite."""
    scene = stage.scene
    for name in ("burst", "cannon", "rain", "explode", "add", "ask"):
        if name in scene.actions():
            getattr(scene, name)()
    for phase in ("down", "move", "up"):
        stage.pointer(Pointer(phase, 80, 100, pressed=phase != "up"))
        stage.advance(0.05)
    for layer in stage.draw().layers:
        for field in dataclasses.fields(layer):
            values = getattr(layer, field.name)
            if isinstance(values, np.ndarray):
                assert np.isfinite(values).all(), f"{type(layer).__name__}.{field.name}"
    json.dumps(stage.status(), allow_nan=False)
    assert [event for event in stage.events if event.name == "error"] == []


@pytest.mark.parametrize(("kind", "name"), EVERY)
def test_each_end_of_the_range_plays_and_survives_being_written_down(kind, name):
    param = kind.declared[name]
    for value in extremes(param):
        stage = Stage(160, 120)
        scene = stage.show(kind(**{name: value}))
        exercise(stage)
        held = getattr(scene, name)
        data = json.loads(json.dumps(param.dump(held)))
        attribute = data if isinstance(data, str) else json.dumps(data)
        assert param.convert(data) == held
        assert data is None or param.convert(attribute) == held


@pytest.mark.parametrize("kind", SCENES.values())
@hypothesis.settings(quick, max_examples=25)
@hypothesis.given(data=st.data())
def test_any_mixture_of_values_plays(kind, data):
    stage = Stage(160, 120)
    scene = stage.show(kind())
    for _ in range(2):
        optional = {name: anywhere(param) for name, param in kind.declared.items()}
        scene.update(**data.draw(st.fixed_dictionaries({}, optional=optional)))
        exercise(stage)


JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=12),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["x", "y", "path", "text", "image", "color"]), inner)
    ),
    max_leaves=5,
)
TYPED = st.text("[](){}\"',|#.-+ \n\ufeff019eMLZrgbnoe%/", max_size=16) | st.text(max_size=8)


@hypothesis.settings(quick, max_examples=200)
@hypothesis.given(given=TYPED | JSON | JSON.map(json.dumps))
def test_any_input_is_accepted_whole_or_refused_by_name(given):
    for kind in SCENES.values():
        for name, param in kind.declared.items():
            try:
                value, refusal = param.convert(given), None
            except (TypeError, ValueError) as error:
                refusal = str(error)
            if refusal is None:
                assert param.convert(param.dump(value)) == value
            else:
                assert name.removesuffix("s") in refusal  # a list may name its item
