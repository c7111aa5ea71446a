"""The options of a recording, and what the director makes of each scene."""

import numpy as np
import pytest

from offcut import Confetti, Desk, Fortune, Stage, Word
from offcut.frame import Scraps
from offcut.share.director import Director
from offcut.share.film import Film


def plan(stage=None, **options):
    return Film.plan(stage or Stage(901, 451), options)


def shoot(stage, **options):
    """Yield each frame of a film."""
    film = plan(stage, **options)
    director = Director(stage, film)
    director.prepare()
    for _ in range(film.frames):
        director.step()
        yield director.draw()
    director.finish()


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ("offcut.mp4", 1802, 902, 30, 150)),
        ({"file": "My Party.GIF", "seconds": 2}, ("My Party.gif", 640, 320, 25, 50)),
        ({"file": "webm", "size": " Reel "}, ("offcut.webm", 1080, 1920, 30, 150)),
        ({"file": "take 1.5", "format": "png"}, ("take 1.5.png", 1802, 902, 30, 1)),
        ({"size": "640 × 360", "fps": "24", "seconds": "0.5"}, ("offcut.mp4", 640, 360, 24, 12)),
        ({"width": 450}, ("offcut.mp4", 450, 226, 30, 150)),
    ],
)
def test_options_give_the_film(options, expected):
    film = plan(**options)
    assert (film.name, film.width, film.height, film.fps, film.frames) == expected


def test_a_reel_is_painted_at_twice_the_scenes_size():
    assert plan(size="reel").scale == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"second": 3}, "Did you mean 'seconds'"),
        ({"file": "a.avi"}, "format must be one of mp4, webm, gif, png"),
        ({"file": "a.gif", "format": "mp4"}, "but the format is 'mp4'"),
        ({"size": (9000, 100)}, "between 16 and 4096 px, or one of reel"),
        ({"size": (641, 360)}, "must be even, got 641"),
        ({"size": "hd", "width": 100}, "either size, or width and height"),
        ({"format": "gif", "fps": 60}, "at most 50 frames a second"),
        ({"format": "gif", "size": "4k", "seconds": 60}, "record an MP4"),
        ({"background": "#0000"}, "only a PNG"),
        ({"seconds": 601}, "seconds must be between"),
    ],
)
def test_bad_options_name_the_cause(options, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        plan(**options)


@pytest.mark.parametrize("fps", [5, 30, 120])
def test_a_film_lasts_its_seconds_at_any_rate(fps):
    stage = Stage()
    assert len(list(shoot(stage, seconds=2, fps=fps))) == 2 * fps
    assert stage.time == pytest.approx(2)


@pytest.mark.parametrize("kind", ["mp4", "png"])
def test_idle_confetti_performs_and_is_swept_up(kind):
    stage = Stage()
    party = stage.show(Confetti())
    assert min(party.alive for _ in shoot(stage, seconds=3, fps=10, format=kind)) >= party.count
    assert party.alive == 0


def test_a_scene_in_motion_or_told_not_to_perform_is_left_alone():
    stage = Stage()
    party = stage.show(Confetti())
    assert {party.alive for _ in shoot(stage, seconds=1, perform=False)} == {0}
    party.burst(count=9, gravity=0, speed=10)
    assert {party.alive for _ in shoot(stage, seconds=2, fps=10)} == {9}
    assert party.alive == 9


def test_toys_are_flung():
    stage = Stage(800, 600)
    desk = stage.show(Desk(count=2))
    stage.advance(3)
    assert min(toy.y for _ in shoot(stage, seconds=1.5, fps=20) for toy in desk.toys) < 330


@pytest.mark.cpython
def test_a_word_is_read_then_scattered_and_left_formed():
    stage = Stage(300, 150)
    word = stage.show(Word(text="Hi"))
    stage.advance(4)
    home = word.particles.x.copy()
    away = [np.abs(word.particles.x - home).mean() for _ in shoot(stage, seconds=0.8, fps=20)]
    assert away[0] < 0.1
    assert away[-1] > 10
    assert np.allclose(word.particles.x, home, atol=0.5)


@pytest.mark.cpython
def test_the_fortune_is_in_the_picture():
    stage = Stage(400, 400)
    stage.show(Fortune())
    first, *_, last = shoot(stage, seconds=2, fps=10)
    assert len(first.layers) == 1
    assert isinstance(last.layers[-1], Scraps)
    assert last.layers[-1].shapes[0].picture[..., 3].any()
