"""Declared parameters: what they accept, what they refuse, and that a refusal loses nothing."""

import itertools
import math

import numpy as np
import pytest

from offcut import Choice, Colors, Flag, Integer, Number, Place, Text
from offcut.kinds import Maybe
from offcut.params import Params


class Kite(Params):
    lift = Number(1, -4000, 4000, unit="px/s²")
    tails = Integer(2, 0, 9)
    flying = Flag(False)
    build = Choice("box", ["box", "delta"])
    motto = Text("", longest=10)
    colors = Colors(["#f00"])
    at = Place((0.5, 0.5))
    string = Maybe(Number(1, 0, 50))


@pytest.mark.parametrize(
    ("name", "given", "clean"),
    [
        ("lift", " 2E2\r\n", 200),
        ("lift", "\ufeff-1.5", -1.5),
        ("lift", np.float32(2.5), 2.5),
        ("tails", "3.0", 3),
        ("tails", np.int64(4), 4),
        ("flying", "", True),
        ("flying", " TRUE ", True),
        ("flying", "Off", False),
        ("build", " Delta\n", "delta"),
        ("motto", "\ufeffa\r\nb\rc", "a\nb\nc"),
        ("motto", 2027, "2027"),
        ("colors", "#F00,  #0f08 #00f", ("#F00", "#0f08", "#00f")),
        ("colors", "['#f00', '#00f']", ("#f00", "#00f")),
        ("colors", ' ["#f00"] ', ("#f00",)),
        ("at", "(0.2, 0.8)", (0.2, 0.8)),
        ("at", "0.2 0.8", (0.2, 0.8)),
        ("at", {"x": 0, "y": 1}, (0, 1)),
        ("string", " None", None),
        ("string", "7", 7),
    ],
)
def test_input_as_typed_gives_the_clean_value(name, given, clean):
    assert getattr(Kite(**{name: given}), name) == clean


@pytest.mark.parametrize(
    ("name", "wrong", "allowed"),
    [
        ("lift", 9000, "between -4000 and 4000 px/s², got 9000"),
        ("lift", math.nan, "between"),
        ("lift", "inf", "between"),
        ("lift", 10**400, "between"),
        ("lift", "1,5", "between"),
        ("lift", True, "between"),
        ("lift", None, "between"),
        ("tails", 1.5, "a whole number between 0 and 9"),
        ("tails", "many", "a whole number"),
        ("flying", "maybe", "true or false"),
        ("build", "sled", "one of box, delta"),
        ("motto", "x" * 11, "at most 10 characters, got 11"),
        ("colors", [], "1 to 256 CSS colours"),
        ("colors", [3], "a CSS colour"),
        ("colors", "[" * 20_000, "CSS colours"),
        ("colors", "[#f00", "CSS colours"),
        ("colors", itertools.repeat("#f00"), "1 to 256"),
        ("at", (1, 2, 3), r"\(x, y\)"),
    ],
    ids=lambda value: repr(value)[:12] if not isinstance(value, itertools.repeat) else "endless",
)
def test_a_wrong_value_is_named_and_changes_nothing(name, wrong, allowed):
    kite = Kite()
    before = kite.values()
    with pytest.raises((TypeError, ValueError), match=f"{name} must be .*{allowed}"):
        kite.update(string=3, **{name: wrong})
    assert kite.values() == before


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(TypeError, match=r"Kite\(\) has no option 'colours'. Did you mean 'colors'"):
        Kite(colours=["#f00"])
    with pytest.raises(AttributeError, match="Did you mean 'lift'"):
        Kite().lfit = 3
    with pytest.raises(TypeError, match="Did you mean 'lift'"):
        Kite().reset("lfit")


def test_only_values_set_on_purpose_are_chosen():
    kite = Kite(lift=1, tails=5)
    del kite.tails
    assert (kite.chosen, kite.tails) == ({"lift": 1}, 2)


def test_a_change_that_its_owner_refuses_is_undone():
    class Fussy(Kite):
        def changed(self, names):
            raise ValueError(f"not {sorted(names)}")

    kite = Fussy()
    with pytest.raises(ValueError, match=r"not \['lift'\]"):
        kite.update(lift=5, tails=2)
    assert kite.lift == 1


@pytest.mark.cpython
def test_css_colours_resolve_without_a_browser():
    kite = Kite(colors="Red rgb(255 0 0 / 50%) hsl(120, 100%, 25%) oklch(70% .2 30)")
    assert [color.rgba for color in kite.colors] == [
        (255, 0, 0, 255), (255, 0, 0, 128), (0, 128, 0, 255), (255, 97, 77, 255),
    ]  # fmt: skip
    with pytest.raises(ValueError, match="got 'nope'"):
        kite.colors = ["red", "nope"]
