import pytest
from selenium.webdriver import Keys

SLIP = "teller.shadowRoot.querySelector('[role=status] > .slip')"
# Where the slip is through its entrance, in pixels below its resting place, and its first opacity.
ENTRANCE = f"""
const slip = {SLIP};
slip.getAnimations().forEach((animation) => animation.cancel());
const fresh = slip.cloneNode(true);
slip.replaceWith(fresh);
const [entrance] = fresh.getAnimations();
entrance.pause();
const opacity = Number(getComputedStyle(fresh).opacity);
const middles = Array.from({{ length: 21 }}, (_, step) => {{
  entrance.currentTime = (step / 20) * entrance.effect.getTiming().duration;
  const box = fresh.getBoundingClientRect();
  return box.top + box.height / 2;
}});
return [middles.map((middle) => middle - middles[20]), opacity];
"""


def show(page, attributes=""):
    page.show(f'<offcut-stage id="teller" scene="fortune" {attributes}></offcut-stage>')
    page.js("await teller.ready")
    page.until("teller.shadowRoot.querySelector('.fortune button')")


@pytest.mark.core
def test_a_press_or_the_keyboard_gives_a_fortune_as_announced_text(page):
    fortunes = {"<b>Yes</b>, soon", "No"}
    show(page, 'fortunes="<b>Yes</b>, soon | No"')
    page.js("teller.addEventListener('fortune', (event) => { window.told = event.detail.text })")
    page.click("#teller")
    first = page.until(f"{SLIP}?.textContent")
    assert first == page.until("window.told")
    (other,) = fortunes - {first}

    page.js("teller.pause(); teller.shadowRoot.querySelector('.fortune button').focus()")
    page.keys(Keys.ENTER)
    page.until(f"{SLIP}?.textContent === args[0]", other)


def test_the_slip_overshoots_or_with_reduced_motion_fades_in(page):
    page.resize(360, 640)
    show(page, f'fortunes="{"A long fortune. " * 17}"')
    page.click("#teller", pointer="touch")
    page.until(SLIP)
    below, _ = page.js(ENTRANCE)
    assert below[0] > 50
    assert min(below) < -3
    left, top, width, height = page.box("#teller >>> .slip")
    assert 0 < left < left + width < 360
    assert 0 < top < top + height < 360

    page.reduced_motion(True)
    below, opacity = page.js(ENTRANCE)
    assert (set(below), opacity) == ({0}, 0)
