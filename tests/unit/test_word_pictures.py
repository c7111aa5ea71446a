"""From a picture to targets, and from dots back to pixels."""

import numpy as np
import pytest

from offcut import Stage, Word
from offcut.frame import Dots
from offcut.paint.dots import DotRaster
from offcut.scenes.word_stencil import Stencil
from offcut.sim.pairing import pair

RED, GREEN = 0xFF0000FF, 0xFF00FF00


def ring(background):
    """A red ring 60 px across, off the middle of its picture."""
    rows, columns = np.mgrid[:120, :200]
    distance = np.hypot(rows - 50.5, columns - 70.5)
    picture = np.full((120, 200, 4), background, np.uint8)
    picture[(distance < 30) & (distance > 15)] = 255, 0, 0, 255
    return picture


@pytest.mark.parametrize("background", [(0, 0, 0, 0), (250, 250, 245, 255), (10, 20, 40, 255)])
def test_the_subject_is_cut_from_a_clear_or_plain_background(background):
    picture = ring(background)
    picture[::3, ::2, 1] += 5  # the noise of a JPEG
    stencil = Stencil.of_image(picture)
    assert stencil.inked.shape == (60, 60)
    assert stencil.area == pytest.approx(np.pi * (30**2 - 15**2), rel=0.02)


def test_the_background_leaves_no_pale_fringe():
    picture = np.full((40, 60, 4), 255, np.uint8)
    picture[10:30, 20:40, 1:3] = 0
    picture[10:30, 18:20, 1:3] = np.array([[170], [85]])
    picture[10:30, 48:52, 2] = 215  # a JPEG's ripple
    stencil = Stencil.of_image(picture)
    assert stencil.inked.shape == (20, 21)
    assert set(stencil.sample((50, 50), 1, 1, 1000, 1).color) == {RED}


def test_a_picture_with_no_plain_background_stays_whole():
    picture = ring((0, 0, 255, 255))
    picture[:, 100:, 1] = 255
    assert Stencil.of_image(picture).area == 120 * 200


def test_text_counts_where_alpha_exceeds_140():
    picture = np.zeros((1, 3, 4), np.uint8)
    picture[0, :, 3] = 139, 140, 141
    assert Stencil.of_text(picture).inked.tolist() == [[False, False, True]]


def test_pairing_a_shuffled_cloud_with_its_shifted_self_is_the_shift():
    y, x = (axis.ravel().astype(np.float32) for axis in np.mgrid[:40, :100])
    shuffled = np.arange(4000) * 1231 % 4000
    old, new = pair(x[shuffled], y[shuffled], x + 30, y)
    assert sorted(old) == sorted(new) == list(range(4000))
    assert np.hypot(x[new] - x[shuffled][old], y[new] - y[shuffled][old]).max() == 0


def paint(points, size, colors=RED, ratio=1):
    """The pixels of a 40 by 30 px canvas."""
    x, y = np.array(points, np.float32).T
    dots = Dots(x, y, np.full(len(x), colors, np.uint32), size)
    left, top, pixels = DotRaster().draw(dots, 40 * ratio, 30 * ratio, ratio)
    margin = 200
    canvas = np.zeros((30 * ratio + 2 * margin, 40 * ratio + 2 * margin), np.uint32)
    canvas[margin + top :, margin + left :][: len(pixels), : pixels.shape[1]] = pixels
    return canvas[margin:-margin, margin:-margin]


def test_a_speck_is_a_sharp_square():
    pixels = paint([(10.2, 4.9)], 2)
    assert (pixels[4:6, 9:11] == RED).all() and np.count_nonzero(pixels) == 4


@pytest.mark.parametrize("ratio", [1, 2])
@pytest.mark.parametrize("x", [20, 20.25, 20.6, 20.9])
def test_a_round_dot_has_its_area_and_sits_between_pixels(x, ratio):
    cover = (paint([(x, 15)], 6, ratio=ratio) >> 24) / 255
    assert cover.sum() == pytest.approx(np.pi * (3 * ratio) ** 2, rel=0.03)
    centre = (cover.sum(axis=0) * (np.arange(40 * ratio) + 0.5)).sum() / cover.sum()
    assert centre == pytest.approx(x * ratio, abs=0.14)


@pytest.mark.parametrize("size", [1, 2, 8])
def test_dots_off_the_canvas_neither_show_nor_wrap(size):
    assert not paint([(-5, 10), (45, 10), (10, -5), (10, 35), (1e30, 5), (5, -1e30)], size).any()
    pixels = paint([(39.6, 15)], size)
    assert pixels[:, -1].any() and not pixels[:, :30].any()


@pytest.mark.parametrize("size", [2, 8])
def test_a_fading_dot_is_translucent_and_cuts_no_hole_in_another(size):
    faint = GREEN & 0x80FFFFFF
    pixels = paint([(10, 10), (10, 10), (30, 10)], size, [RED, faint, faint])
    assert pixels[10, 10] == RED
    assert int(pixels[10, 30]) >> 24 == pytest.approx(128, abs=255 / 31)


def formed(width=400, height=300, **values):
    stage = Stage(width, height)
    stage.calm = True
    return stage.show(Word(gap=2, **values))


@pytest.mark.cpython
def test_pillow_sets_text_to_fit():
    wide = formed(text="Hello world").particles
    assert np.ptp(wide.x) == pytest.approx(0.86 * 400, rel=0.05)
    lf, crlf = formed(text="I\nI\nI").particles, formed(text=" I \r\nI\r\nI\r\n").particles
    assert np.array_equal(lf.y, crlf.y)
    tops = np.unique(lf.y)[1:][np.diff(np.unique(lf.y)) > 2]
    assert np.diff(tops) == pytest.approx([0.62 * 300 / 3], abs=2)


@pytest.mark.cpython
def test_pillow_turns_a_photo_upright_and_names_failures(tmp_path):
    from PIL import Image

    image = Image.new("RGB", (200, 100), "white")
    image.paste("red", (20, 40, 180, 60))
    exif = Image.Exif()
    exif[0x0112] = 6
    image.save(tmp_path / "phone.jpg", exif=exif)
    word = formed(image=str(tmp_path / "phone.jpg"))
    assert np.ptp(word.particles.y) > 5 * np.ptp(word.particles.x)

    (tmp_path / "notes.png").write_text("not a picture")
    for name, cause in (("notes.png", "could not be decoded"), ("gone.png", "No such file")):
        with pytest.raises(ValueError, match=cause):
            word.image = str(tmp_path / name)
    assert word.image.endswith("phone.jpg")


@pytest.mark.cpython
def test_a_translucent_image_has_a_subject_and_a_clear_one_keeps_the_word(tmp_path):
    from PIL import Image

    word = Stage(400, 200).show(Word(text="HI"))
    faint = ring((0, 0, 0, 0))
    faint[..., 3] //= 3
    assert Stencil.of_image(faint).inked.shape == (60, 60)
    before = len(word.particles)
    Image.new("RGBA", (20, 20)).save(tmp_path / "clear.png")
    with pytest.raises(ValueError, match="transparent"):
        word.image = str(tmp_path / "clear.png")
    assert (word.image, len(word.particles)) == (None, before)
