"""The word scene, with a host whose letters are plain bars and whose pictures can come late."""

import math
from concurrent.futures import Future

import numpy as np
import pytest

from offcut import Pointer, Stage, Word
from offcut.host import Host
from offcut.pictures import Photo

RED, BLUE = 0xFF0000FF, 0xFFFF0000


class Bars(Host):
    """Each letter is a bar half an em wide. An image is red, unless its name starts "bad"."""

    def __init__(self):
        self.slow, self.waiting, self.alarms, self.requests = False, [], [], []

    def picture(self, request):
        self.requests.append(request)
        self.waiting.append((request, future := Future()))
        if not self.slow:
            self.deliver()
        return future

    def later(self, seconds, callback):
        self.alarms.append((seconds, callback))

    def deliver(self, index=0):
        request, future = self.waiting.pop(index)
        if not isinstance(request, Photo):
            size = min(request.size, request.width / (len(request.text) / 2))
            shape = round(size), round(size * len(request.text) / 2), 4
            future.set_result(np.full(shape, (255, 0, 255, 255), np.uint8))
        elif request.source.startswith("bad"):
            future.set_exception(ValueError("HTTP 404"))
        else:
            future.set_result(np.full((50, 100, 4), (255, 0, 0, 255), np.uint8))


def show(width=400, height=200, calm=False, **values):
    stage = Stage(width, height, seed=1, host=Bars())
    stage.calm = calm
    return stage, stage.show(Word(**{"text": "HI", "gap": 6} | values))


def settled(**values):
    stage, word = show(**values)
    stage.advance(3)
    assert not stage.awake
    return stage, word


def places(word):
    return word.particles.x + 1j * word.particles.y.astype(float)


def homes(word):
    return word.particles.target_x + 1j * word.particles.target_y.astype(float)


def recurrence(place, home, frames, pointers=(), radius=90):
    velocity = np.zeros_like(place)
    for _ in range(frames):
        acceleration = 0.05 * (home - place)
        for pointer in pointers:
            away = place - pointer
            acceleration += 7 * np.maximum(0, 1 - abs(away) / radius) * away / abs(away)
        velocity = (velocity + acceleration) * 0.84
        place = place + velocity
    return place


@pytest.mark.parametrize("pointers", [(), (201 + 93j,), (170 + 80j, 240 + 121j)])
@pytest.mark.parametrize("rate", [30, 48, 60, 90, 120, 144])
def test_particles_follow_the_recurrence_at_any_rate(rate, pointers):
    stage, word = show()
    start, home = places(word), homes(word)
    for finger, place in enumerate(pointers):
        stage.pointer(Pointer("down", place.real, place.imag, finger, device="touch"))
    for sixth in range(1, 4):
        for _ in range(rate // 6):
            stage.advance(1 / rate)
        error = abs(places(word) - recurrence(start, home, 10 * sixth, pointers))
        assert (error < 0.01 * abs(start - home)).all()


def test_particles_are_born_at_rest_all_over_the_stage():
    _, word = show()
    assert not word.particles.vx.any() and not word.particles.vy.any()
    assert np.ptp(word.particles.x) > 380 and np.ptp(word.particles.y) > 190


def test_there_is_one_target_every_gap():
    _, word = settled(gap=4)
    assert len(word.particles) == 31 * 31  # two bars make a square 62% of 200 px high
    assert set(np.diff(np.unique(word.particles.x))) == {4}
    assert abs(places(word).mean() - (200 + 100j)) < 3


def test_a_pointer_on_a_particle_leaves_it_finite_and_the_word_re_forms():
    stage, word = settled()
    spot = places(word)[200]
    stage.pointer(Pointer("move", spot.real, spot.imag))
    stage.advance(8)
    assert np.isfinite(places(word)).all()
    assert (abs(places(word) - spot) < 50).sum() <= 1
    assert not stage.awake, "a resting pointer costs no frames"
    stage.pointer(Pointer("leave", 0, 0))
    stage.advance(3)
    assert (places(word) == homes(word)).all() and not stage.awake


def test_a_lifted_finger_stops_pushing_but_a_released_mouse_does_not():
    for device, pushes in (("touch", False), ("mouse", True)):
        stage, word = settled()
        stage.pointer(Pointer("up", 200, 100, device=device))
        stage.advance(0.2)
        assert (places(word) != homes(word)).any() == pushes


def test_the_gradient_belongs_to_the_targets():
    _, word = show(colors=["#f00", "#00f"])
    (dots,) = word.draw()
    order = word.particles.target_x.argsort()
    assert (dots.color[order[0]], dots.color[order[-1]]) == (RED, BLUE)
    assert (np.diff((dots.color[order] >> 16 & 255).astype(int)) >= 0).all()


@pytest.mark.parametrize(("before", "after"), [("HI", "HIYA"), ("HIYA", "HI")])
def test_a_new_text_morphs_by_short_paths_and_extras_fade(before, after):
    stage, word = settled(text=before, gap=3)
    old, wanted = places(word), places(settled(text=after, gap=3)[1])
    word.text = after
    assert set(places(word)) == set(old), "nothing jumps"
    assert abs(places(word) - homes(word)).mean() < 36  # stretching the square evenly takes 31
    stage.advance(0.15)
    alpha = word.draw()[0].color >> 24
    assert ((alpha > 60) & (alpha < 200)).sum() == abs(len(old) - len(wanted))
    stage.advance(3)
    assert np.array_equal(np.sort(places(word)), np.sort(wanted))
    assert (word.draw()[0].color >> 24 == 255).all()


def test_new_colours_move_nothing():
    _, word = settled()
    word.colors = ["#00f"]
    assert (places(word) == homes(word)).all()


def test_resizing_retargets_without_restarting():
    stage, word = settled()
    old = set(places(word))
    stage.resize(800, 300)
    assert set(places(word)) == old
    stage.advance(3)
    assert abs(places(word).mean() - (400 + 150j)) < 4


@pytest.mark.parametrize("text", ["", "  \r\n\t "])
def test_blank_text_empties_the_stage(text):
    assert not len(show(text=text)[1].particles)
    stage, word = settled()
    word.text = text
    stage.advance(1)
    assert not len(word.particles) and not stage.draw().layers and not stage.awake


@pytest.mark.parametrize("limit", [10, 500, 5000])
def test_a_gap_too_fine_widens_and_the_whole_word_shows(limit):
    _, word = show(gap=0.25, limit=limit)
    assert 0.6 * limit < len(word.particles) <= limit
    for axis in (word.particles.target_x, word.particles.target_y):
        assert np.ptp(axis) >= 124 - 2 * word.spacing


def test_an_unset_gap_suits_the_letters():
    _, word = show(gap=20)
    del word.gap
    assert word.spacing == word.gap == 6
    word.text = "x" * 60
    assert word.spacing == word.gap == 3


def test_explode_scatters_and_the_word_re_forms():
    stage, word = settled()
    word.explode()
    stage.advance(0.4)
    assert abs(places(word) - homes(word)).mean() > 40
    stage.advance(4)
    assert (places(word) == homes(word)).all() and not stage.awake


def test_forces_act_and_keep_the_word_awake():
    stage, word = settled()

    def breeze(dots, dt):
        dots.vx += 1800 * dt

    word.forces["breeze"] = breeze
    stage.advance(3)
    assert stage.awake
    assert places(word) - homes(word) == pytest.approx(1800 / word.spring, abs=0.01)
    del word.forces["breeze"]
    stage.advance(3)
    assert (places(word) == homes(word)).all() and not stage.awake


def test_moving_a_sleeping_particle_wakes_it():
    stage, word = settled()
    word.particles.x[0] += 50
    assert stage.awake
    stage.advance(3)
    assert (places(word) == homes(word)).all()


def test_words_cycle_and_sleep_in_between():
    stage, word = show(words="A, BB, CCC", interval=4, calm=True)
    stage.advance(12.5)
    assert [request.text for request in stage.host.requests] == ["A", "BB", "CCC", "A"]
    assert not stage.awake
    seconds, ring = stage.host.alarms[-1]
    assert seconds == pytest.approx(3.5, abs=0.1)
    ring()
    assert stage.awake
    stage.advance(1 / 60)
    assert stage.host.requests[-1].text == "BB"
    word.text = "D"
    assert word.words == () and stage.host.requests[-1].text == "D"


def test_reduced_motion_shows_the_word_formed_and_still_lets_the_pointer_push():
    stage, word = show(calm=True)
    assert (places(word) == homes(word)).all()
    word.text = "HIYA"
    assert (places(word) == homes(word)).all() and (word.draw()[0].color >> 24 == 255).all()
    stage.pointer(Pointer("move", 200, 100))
    stage.advance(0.3)
    assert abs(places(word) - homes(word)).max() > 20

    stage, word = show()
    stage.calm = True
    assert (places(word) == homes(word)).all()


def test_an_image_keeps_its_colours_until_text_replaces_it():
    _, word = show(image="logo", calm=True, colors=["#00f"])
    assert set(word.particles.color) == {RED}
    word.recolor = True
    assert set(word.particles.color) == {BLUE}
    word.text = "HI"
    assert word.image is None and np.ptp(word.particles.x) < 124


@pytest.mark.parametrize("previous", [None, "logo"])
def test_a_failed_image_keeps_the_picture_and_the_parameter(previous):
    stage, word = settled(image=previous)
    before = places(word)
    with pytest.raises(ValueError, match="404"):
        word.image = "bad"
    assert word.image == previous

    stage.host.slow = True
    word.image = "bad, and late"
    stage.host.deliver()
    assert "404" in stage.events[-1].detail["message"]
    stage.advance(0.1)
    assert word.image == previous and np.array_equal(places(word), before)


def test_only_the_latest_picture_counts():
    stage, word = show(calm=True)
    stage.host.slow = True
    word.image = "bad"
    word.text = "HIYA"
    stage.host.deliver(1)
    stage.host.deliver()
    assert not stage.events and np.ptp(word.particles.x) == pytest.approx(248, abs=8)


def test_a_burst_of_resizes_asks_for_two_pictures_and_ends_at_the_last_size():
    stage, word = show(calm=True)
    stage.host.slow = True
    for height in range(210, 310, 10):
        stage.resize(400, height)
    stage.host.deliver()
    stage.host.deliver()
    assert not stage.host.waiting
    assert np.ptp(word.particles.y) == pytest.approx(0.62 * 300, abs=8)


def test_bad_input_is_refused():
    _, word = show()
    with pytest.raises(ValueError, match="at most 1,000 characters"):
        word.text = "x" * 1001
    with pytest.raises(ValueError, match="strength must be between 0 and 5"):
        word.explode(math.nan)
    assert word.text == "HI"
