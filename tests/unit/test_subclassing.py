"""Users' subclasses of the built-in scenes, and scenes that leave the stage and come back."""

import pytest

from offcut import Confetti, Desk, Fortune, Number, Pointer, Scene, Stage, Word, draw


class Heavy(Confetti):
    gravity = 900


class Redeclared(Confetti):
    gravity = Number(900, 0, 2000)


class Weight:
    gravity = 900


class Mixed(Weight, Confetti):
    pass


class Heir(Heavy):
    preset = "celebrate"


@pytest.mark.parametrize("kind", [Heavy, Redeclared, Mixed, Heir])
def test_scraps_fall_by_a_subclasss_default(kind):
    stage = Stage()
    party = stage.show(kind())
    party.burst(count=1, speed=0)
    stage.advance(0.5)
    assert party.particles.vy[0] == pytest.approx(450, rel=1e-4)


def test_a_plain_default_is_still_a_parameter():
    party = Heavy(gravity=5)
    with pytest.raises(ValueError, match="gravity must be between"):
        party.gravity = 9000
    assert (party.gravity, party.overrides()) == (5, ["gravity"])
    party.reset()
    assert party.overrides() == []
    assert (party.gravity, Confetti().gravity) == (900, 280)
    assert list(Heavy.declared) == list(Confetti.declared)


def test_a_wrong_default_is_refused_with_its_class():
    with pytest.raises(ValueError, match="gravity must be between"):
        type("Wrong", (Confetti,), {"gravity": 9000})


def test_a_desks_start_need_not_call_its_bases():
    class Harbour(Desk):
        count = 2
        kinds = "boat"

        def start(self):
            self.define("boat", [([(0, 0), (2, 0), (1, 1)], "base")])
            self.crane = self.add("crane", at=(0.25, 0.5))

    stage = Stage(800, 600)
    desk = stage.show(Harbour())
    assert (desk.crane.x, desk.crane.y) == (200, 300)
    stage.advance(1)
    assert [toy.kind for toy in desk.toys] == ["crane", "boat", "boat"]
    assert not stage.events


@pytest.mark.cpython
def test_a_words_start_need_not_call_its_bases():
    class Sign(Word):
        text = "HI"
        gap = 9

        def start(self):
            self.born = len(self.particles)

    plain = Stage().show(Word(text="HI", gap=9))
    assert Stage().show(Sign()).born == len(plain.particles) > 100


def test_a_scene_that_fails_after_handing_over_does_not_stop_the_next():
    class Intro(Scene):
        def step(self, dt):
            self.stage.show(Confetti(mode="rain"))
            raise RuntimeError("too late")

    stage = Stage()
    stage.show(Intro())
    stage.advance(1 / 60)
    stage.advance(1)
    assert len(stage.scene.particles) == 54


def test_a_desk_off_stage_is_asleep():
    assert (Desk().alive, Desk().awake) == (0, False)


def test_a_desk_that_leaves_lets_go_of_its_toys():
    stage = Stage()
    desk = stage.show(Desk(count=0))
    crane = desk.add("crane", at=(0.5, 0.5))
    stage.pointer(Pointer("down", crane.x, crane.y))
    assert crane.held
    stage.show(Fortune())
    stage.show(desk)
    assert not crane.held


def test_a_desk_comes_back_as_it_was_left_but_for_its_new_parameters():
    stage = Stage()
    desk = stage.show(Desk())
    desk.tidy()
    toys = [desk.add("crane") for _ in range(3)]
    stage.show(Fortune())
    desk.update(limit=2, colors=["#102030"])
    stage.show(desk)
    stage.advance(1)
    assert desk.toys == toys[1:]
    assert "#102030ff" in [facet.color.hex for facet in toys[2].figure.facets]


def played(**methods):
    """The layers and the errors of one frame of a user's scene."""
    stage = Stage()
    stage.show(type("Mine", (Scene,), methods)())
    stage.advance(0.01)
    return stage.draw().layers, " ".join(event.detail["message"] for event in stage.events)


@pytest.mark.parametrize("make", [lambda: draw.circle(1, 2, 3), lambda: draw.dots([], [])])
def test_draw_may_return_one_layer_and_is_told_of_a_missing_yield(make):
    def forgetful(self):
        make()

    layer = make()
    (shown,), errors = played(draw=lambda self: layer)
    assert shown is layer and not errors
    assert "Put `yield` before each" in played(draw=forgetful)[1]
    assert played(draw=lambda self: None) == ([], "")
    assert "must give layers, got 5" in played(draw=lambda self: 5)[1]


def test_state_first_set_in_step_is_sent_to_start():
    _, errors = played(step=lambda self, dt: setattr(self, "score", 1))
    assert "create it in start(): self.score = ..." in errors
    _, errors = played(step=lambda self, dt: setattr(self, "volum", 1))
    assert "Did you mean 'volume'?" in errors


@pytest.mark.parametrize(
    ("base", "name"), [(Scene, "step"), (Scene, "stage"), (Scene, "chosen"), (Confetti, "burst")]
)
def test_a_parameter_cannot_hide_a_member(base, name):
    with pytest.raises(TypeError, match=f"called '{name}', which would hide"):
        type("Mine", (base,), {name: Number(1, 0, 9)})
