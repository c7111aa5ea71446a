"""The word in a page: against the browser's own text, with real images, fonts and input."""

import base64
import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

from tests.support.waiting import wait_for

STYLE = "<style>body { margin: 0; background: #fff } offcut-stage { height: 360px }</style>"
PLAIN = "el.shadowRoot.querySelector('.word-plain')"
TEXTS = [
    "HI",
    "Text\nto\npoints",
    "Text\r\nto\r\npoints",
    "Ångström gjpqy",
    "مرحبا!",
    "שלום 2025",
    "你好",
    "🦊",
    '<b>"x"</b>',
]
# The text as the page itself would set it, in a box like the stage's and below it.
TYPESET = """
const lines = args[0].split(/\\r?\\n/);
const block = Object.assign(document.createElement("div"), { id: "typeset" });
block.style.cssText = `width: ${el.clientWidth}px;
  height: 360px; display: grid; place-content: center; background: #fff; color: #000;
  font: 800 200px / 1 Nunito, system-ui, sans-serif; white-space: pre; text-align: center`;
for (const line of lines) {
  block.append(Object.assign(document.createElement("div"), { textContent: line, dir: "auto" }));
}
document.body.append(block);
const widest = block.firstChild.getBoundingClientRect().width;
const size = Math.min(0.62 * 360 / lines.length, 0.86 * el.clientWidth * 200 / widest);
block.style.fontSize = `${size}px`;
"""
DROP = """
const bytes = Uint8Array.from(atob(args[0]), (letter) => letter.charCodeAt(0));
const dataTransfer = new DataTransfer();
dataTransfer.items.add(new File([bytes], "logo.png", { type: "image/png" }));
const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
return el.shadowRoot.querySelector("canvas").dispatchEvent(drop);
"""


def show(page, attributes="", head="", after="", ready=True):
    page.show(f'<offcut-stage scene="word" {attributes}></offcut-stage>{after}', STYLE + head)
    page.js(
        "window.el = document.querySelector('offcut-stage'); window.failures = [];"
        "el.addEventListener('error', (event) => failures.push(event.message))"
    )
    if ready:
        page.js("await el.ready")
        page.until("(await el.stats()).alive")


def python(page, source):
    return page.js("return el.run(args[0])", source)


def form(page):
    """Skip the flight, which unit tests cover."""
    python(page, "stage.advance(4)")


def targets(page):
    """The word's width and height, and the colours at its top left and its bottom right."""
    form(page)
    return python(
        page,
        "p = scene.particles; corners = (p.x + p.y).argsort()[[len(p) // 10, -len(p) // 10]]\n"
        "[np.ptp(p.x), np.ptp(p.y), p.color[corners].view(np.uint8).tolist()]",
    )


def ink(page, selector):
    """Which 2 px cells are at least half covered by something that is not white."""
    darkest = np.asarray(page.screenshot(selector)).min(axis=2)
    cover = Image.fromarray((darkest < 200).astype(np.uint8) * 255).reduce(2)
    return np.asarray(cover) > 127


def matching(page, text):
    """Our ink and the browser's, if their intersection over union is at least 0.85."""
    page.js(TYPESET, text)
    page.js("await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    theirs = ink(page, "#typeset")
    ours = ink(page, "offcut-stage")
    page.js("typeset.remove()")
    return (ours, theirs) if (ours & theirs).sum() / (ours | theirs).sum() >= 0.85 else None


def logo(kind, background, **options):
    """Twice as wide as high: red on the left and blue on the right, with a wide margin."""
    image = Image.new("RGBA", (300, 240), background)
    pen = ImageDraw.Draw(image)
    pen.rectangle((40, 60, 119, 139), "red")
    pen.rectangle((120, 60, 199, 139), "blue")
    (image.convert("RGB") if kind == "JPEG" else image).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def assert_logo(page, upright=False):
    width, height, colors = targets(page)
    assert width / height == pytest.approx(0.5 if upright else 2, rel=0.06)
    assert colors == pytest.approx([255, 0, 0, 255, 0, 0, 255, 255], abs=30)


@pytest.mark.core
def test_the_settled_word_covers_the_browsers_own_text(page):
    show(page, 'gap="2" colors="#000"', "<style>html { overflow: hidden }</style>")
    for text in TEXTS:
        python(page, f"scene.text = {text!r}")
        form(page)
        # The screen may be a frame or two behind.
        ours, theirs = wait_for(lambda text=text: matching(page, text), repr(text), 10)
        for mine, wanted in zip(np.nonzero(ours), np.nonzero(theirs), strict=True):
            assert mine.min() <= wanted.min() + 2 and mine.max() >= wanted.max() - 2, text
        assert page.js(f"return {PLAIN}.textContent") == text.replace("\r", "")
    assert page.js("return failures") == []


@pytest.mark.core
def test_images_give_their_subject_in_its_colours(page):
    turned = Image.Exif()
    turned[0x0112] = 6
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 24">'
        '<path d="M4 6h8v8H4z" fill="red"/><path d="M12 6h8v8h-8z" fill="blue"/></svg>'
    )
    files = {
        "clear.png": logo("PNG", (0, 0, 0, 0)),
        "phone.jpg": logo("JPEG", "white", exif=turned),
        "dark.webp": logo("WEBP", "#123"),
        "logo.svg": svg,
    }
    show(page)
    for name, content in files.items():
        python(page, f"scene.image = {page.server.add(name, content)!r}")
        assert_logo(page, upright=name == "phone.jpg")
    assert page.js("return failures") == []


def test_a_failed_image_names_its_cause_and_keeps_the_word(page):
    server = page.server
    server.add("logo.png", logo("PNG", "white"))
    Image.new("1", (9000, 8000)).save(huge := io.BytesIO(), "PNG")
    causes = {
        server.url + "gone.png": "404",
        server.add("notes.png", "not a picture"): "could not be decoded",
        server.other_url + "logo.png": "CORS",
        server.add("huge.png", huge.getvalue()): "64 megapixels",
        server.add("heavy.png", bytes(20_000_001)): "20 MB",
    }
    show(page, 'text="HI" image="gone.png"')
    assert "404" in page.until("failures.pop()")
    before = targets(page)
    for url, cause in causes.items():
        page.js("el.image = args[0]", url)
        assert cause in page.until("failures.pop()")
        page.until("el.image === null")
        assert targets(page) == before
    page.js("el.font = 'not; a font'")
    assert "font-family" in page.until("failures.pop()")
    page.until("el.font.startsWith('Nunito')")


def test_a_file_can_be_dropped_or_picked(page, tmp_path):
    show(page, "controls")
    assert page.js(DROP, base64.b64encode(logo("PNG", "white")).decode()) is False
    page.until("el.image?.startsWith('data:')")
    python(page, "None")
    assert_logo(page)

    page.js("el.text = 'HI'")
    (tmp_path / "large.png").write_bytes(logo("PNG", "white", compress_level=0))
    picker = page.driver.execute_script("return el.shadowRoot.querySelector('[accept^=image]')")
    picker.send_keys(str(tmp_path / "large.png"))
    page.until("el.image?.startsWith('blob:')")
    python(page, "None")
    assert_logo(page)


def test_a_font_that_arrives_late_is_sampled_again(page):
    show(
        page,
        'text="iiii" font="inherit" weight="400"',
        "<style>body { font-family: Late, serif }</style>",
    )
    narrow = targets(page)[0]
    page.js(
        "document.fonts.add(await new FontFace('Late', `url(${args[0]})`).load())",
        next(
            name
            for name in page.server.files
            if "jetbrains-mono-latin-" in name and "ext" not in name
        ),
    )
    wait_for(lambda: targets(page)[0] > 1.5 * narrow, "the wider font")


def test_the_text_is_plain_if_python_fails_and_stays_readable_if_not(page):
    page.server.fault("*.wasm", "404")
    show(page, 'text="Hello there"', ready=False)
    page.js("await el.ready.catch(() => {}); el.text = 'Still <i>here</i>'")
    page.until(f"{PLAIN}?.textContent === 'Still <i>here</i>'")
    page.until(f"Math.abs({PLAIN}.offsetWidth / el.clientWidth - 0.86) < 0.01")
    assert page.js(f"return getComputedStyle({PLAIN}).opacity") == "1"

    page.server.mend()
    page.js("await el.retry()")
    page.until(f"getComputedStyle({PLAIN}).opacity === '0'")
    names = [node.get("name", {}) for node in page.cdp("Accessibility.getFullAXTree")["nodes"]]
    assert "Still <i>here</i>" in [name.get("value") for name in names]


def test_fingers_repel_it_the_page_scrolls_and_it_sleeps(page):
    show(page, 'text="HH"', after='<div style="height: 3000px"></div>')
    form(page)
    pushed = "p = scene.particles; moved = p.target_x[abs(p.x - p.target_x) > 10]\n"
    fingers = [{"x": 540, "y": 200, "id": 1}, {"x": 740, "y": 200, "id": 2}]
    page.cdp("Input.dispatchTouchEvent", type="touchStart", touchPoints=fingers)
    both = pushed + "bool((moved < 600).any() and (moved > 680).any())"
    wait_for(lambda: python(page, both), "both fingers to push")
    page.cdp("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    page.drag((640, 300), (640, 270), (640, 240), (640, 210), (640, 210), pointer="touch")
    page.until("scrollY > 20")
    page.js("scrollTo(0, 0)")
    page.until("await el.run('not stage.awake')")
    assert python(page, pushed + "len(moved)") == 0


def test_words_cycle_by_themselves(page):
    page.reduced_motion(True)
    show(page, 'words="I, WWW" interval="0.8"')
    first = page.js("return (await el.stats()).alive")
    page.until("(await el.stats()).alive !== args[0]", first)
    page.until("(await el.stats()).alive === args[0]", first)
    assert python(page, "bool((scene.particles.x == scene.particles.target_x).all())")
