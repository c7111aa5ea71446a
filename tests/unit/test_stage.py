"""The stage's clock and guards, and the particle columns under every scene."""

import functools
import math

import numpy as np
import pytest

from offcut import Confetti, ParticleScene, Pointer, Scene, Stage
from offcut.chance import Chance
from offcut.host import Host
from offcut.sim.particles import Particles


class Clock(Scene):
    def start(self):
        self.steps = []

    def step(self, dt):
        self.steps.append(dt)


def errors(stage):
    return [event.detail["message"] for event in stage.events if event.name == "error"]


def test_advance_plays_all_of_its_time_but_a_late_frame_skips():
    stage = Stage(100, 100)
    clock = stage.show(Clock())
    stage.advance(2)
    assert clock.steps == pytest.approx([1 / 60] * 120)
    stage.advance(1 / 30)
    stage.tick(60)
    assert clock.steps[120:] == [1 / 30, 0.05]


@pytest.mark.parametrize("seconds", [-1, math.nan, "soon"])
def test_time_must_be_a_length(seconds):
    with pytest.raises(ValueError, match="seconds must be between 0 and"):
        Stage().advance(seconds)


def test_random_rows_do_not_depend_on_how_they_are_drawn():
    whole, parts = Chance(5).array(2000, 3, low=-1, high=3), Chance(5)
    pieces = [parts.array(count, 3, low=-1, high=3) for count in (1, 0, 1999)]
    assert np.array_equal(whole, np.concatenate(pieces))
    assert (whole.min(), whole.mean(), whole.max()) == pytest.approx((-1, 1, 3), abs=0.05)


def test_a_scene_that_fails_to_start_leaves_the_old_one_playing():
    class Dud(Scene):
        def start(self):
            raise RuntimeError("no")

    stage = Stage()
    clock = stage.show(Clock())
    with pytest.raises(RuntimeError):
        stage.show(Dud())
    stage.advance(0.01)
    assert clock.steps == [0.01]


def test_a_failing_callback_is_reported_once_and_the_scene_goes_on():
    stage = Stage()
    clock = stage.show(Clock())
    stage.on_frame(lambda dt: 1 / 0)
    stage.on_pointer(lambda event: event.z)
    for _ in range(2):
        stage.pointer(Pointer("move", 1, 1))
        stage.advance(0.01)
    assert [message.split(": ")[1] for message in errors(stage)] == [
        "AttributeError",
        "ZeroDivisionError",
    ]
    assert len(clock.steps) == 2


def test_a_force_that_writes_nan_is_undone_and_the_others_stay():
    def poison(dots, dt):
        dots.x += 5
        dots.vx[1] = math.nan

    def breeze(dots, dt):
        dots.vx += 60 * dt

    stage = Stage()
    scene = stage.show(ParticleScene())
    scene.particles.add(2, x=[1, 2])
    scene.forces.update(poison=poison, breeze=breeze)
    stage.advance(1)
    assert list(scene.forces) == ["breeze"]
    assert errors(stage) == [
        "force 'poison' was switched off: ValueError: it wrote NaN or infinity to vx"
    ]
    assert scene.particles.x.tolist() == [1, 2]
    assert scene.particles.vx == pytest.approx([60, 60])


def test_particles_behave_as_a_list_that_drops_its_oldest():
    chance, particles, model, born = Chance(3), Particles(), [], 0
    for _ in range(300):
        count, limit = chance.randrange(60), chance.choice([1, 40, 500, 500, 500])
        particles.add(count, limit=limit, x=np.arange(born, born + count))
        model = [*model, *range(born, born + count)][-limit:]
        born += count
        if chance.random() < 0.3:
            divisor = chance.randrange(2, 9)
            particles.keep(particles.x % divisor != 0)
            model = [number for number in model if number % divisor]
        assert particles.x.tolist() == model


def test_a_misspelt_column_is_refused():
    with pytest.raises(AttributeError, match="Did you mean 'vx'"):
        Particles().vxx = 1


class Stopwatch(Host):
    now = 0.0

    def clock(self):
        return self.now


@pytest.mark.parametrize(
    ("costs", "calls"), [([1.9] * 9, 3), ([1.9, 1.9, 0.1] * 3, 9), ([0.45] * 9, 9)]
)
def test_only_a_callback_that_is_slow_frame_after_frame_is_switched_off(costs, calls):
    stage, left = Stage(host=Stopwatch()), list(costs)

    @stage.on_frame
    def dawdle(dt):
        stage.host.now += left.pop(0)

    stage.advance(9 / 60)
    assert len(costs) - len(left) == calls
    reason = "was switched off: Overrun: it took more than 0.5 s, 3 times running"
    assert errors(stage) == ([f"frame callback 'dawdle' {reason}"] if left else [])


def test_a_scenes_quick_step_does_not_excuse_its_slow_draw():
    class Slow(Clock):
        def draw(self):
            self.stage.host.now += 1

    stage = Stage(host=Stopwatch())
    scene = stage.show(Slow())
    for _ in range(5):
        stage.advance(0.01)
        stage.draw()
    assert len(scene.steps) == 3


def test_with_no_page_a_failure_is_logged(caplog):
    stage = Stage()
    stage.on_frame(lambda dt: 1 / 0)
    stage.advance(0.1)
    assert len(caplog.messages) == 1
    assert "was switched off: ZeroDivisionError" in caplog.messages[0]


def test_a_frame_or_a_pointer_that_is_not_a_number_is_ignored():
    stage = Stage()
    clock = stage.show(Clock())
    stage.tick(math.nan)
    stage.pointer(Pointer("move", math.nan, 1))
    assert (stage.time, clock.steps, stage.pointers) == (0, [], {})


def test_forces_are_checked_however_they_are_given():
    scene = ParticleScene()
    with pytest.raises(TypeError, match="a force must be a function, got 5"):
        scene.forces.update(breeze=5)
    with pytest.raises(TypeError, match="forces must be a dict of functions"):
        scene.forces = [print]
    assert scene.forces == {}


def test_the_largest_seed_is_named_in_full():
    with pytest.raises(ValueError, match="between 0 and 9007199254740992, got -1"):
        Stage(seed=-1)


@pytest.mark.parametrize(
    ("name", "hint"), [("width", "CSS"), ("ratio", "resize"), ("gravity", "scene.gravity")]
)
def test_setting_on_the_stage_what_belongs_elsewhere_says_where(name, hint):
    stage = Stage(400, 300)
    stage.show(Confetti())
    with pytest.raises(AttributeError, match=hint):
        setattr(stage, name, 2)
    assert (stage.width, stage.ratio, hasattr(stage, "gravity")) == (400, 1, False)


async def waits(*_):
    pass


class Waiter:
    __call__ = waits


@pytest.mark.parametrize("function", [waits, functools.partial(waits, 1), Waiter()])
def test_a_function_that_nothing_would_await_is_refused(function):
    stage = Stage()
    forces = stage.show(Confetti()).forces
    for give in (
        stage.on_frame,
        stage.on_pointer,
        lambda force: forces.update(a=force),
        lambda force: forces.setdefault("a", force),
        lambda force: forces.__ior__({"a": force}),
        lambda step: type("Late", (Scene,), {"step": step}),
    ):
        with pytest.raises(TypeError, match=r"plain `def`.*asyncio\.create_task"):
            give(function)
    assert not (forces or stage.frame_callbacks or stage.pointer_callbacks)


def test_a_callback_that_yields_is_refused():
    with pytest.raises(TypeError, match="a frame callback cannot use `yield`"):
        Stage().on_frame(lambda dt: (yield))
