"""A paused stage takes no steps, and must still show what was changed."""

from concurrent.futures import Future

import numpy as np

from offcut import Stage, Word
from offcut.host import Host


class Pausing(Host):
    """Its lettering is one solid bar, as wide as the text is long."""

    paused = False

    def picture(self, request):
        future = Future()
        future.set_result(np.full((60, 30 * len(request.text), 4), (255, 0, 255, 255), np.uint8))
        return future


def paused_in_flight():
    stage = Stage(400, 200, seed=1, host=Pausing())
    word = stage.show(Word(text="HI", gap=6, colors="#f00"))
    stage.advance(0.05)
    stage.host.paused = True
    return stage, word


def test_new_text_shows_already_formed():
    stage, word = paused_in_flight()
    word.text = "HELLO"
    played = Stage(400, 200, host=Pausing())
    played.show(Word(text="HELLO", gap=6, colors="#f00"))
    played.advance(5)
    shown, wanted = (
        sorted(zip(dots.x, dots.y, dots.color, strict=True))
        for dots in (stage.draw().layers[0], played.draw().layers[0])
    )
    assert shown == wanted


def test_a_new_colour_and_size_show_and_move_nothing():
    stage, word = paused_in_flight()
    before = sorted(word.particles.x)
    word.update(colors="#00f", size=3)
    (dots,) = stage.draw().layers
    assert (set(dots.color.tolist()), dots.size) == ({0xFFFF0000}, 3)
    assert sorted(dots.x) == before
