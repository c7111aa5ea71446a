"""The stage's clock and guards, and the particle columns under every scene."""

import math

import numpy as np
import pytest

from offcut import ParticleScene, Pointer, Scene, Stage
from offcut.chance import Chance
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
