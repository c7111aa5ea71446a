"""The confetti scene under a visitor's hands."""

STAGE = '<offcut-stage id="party" lifetime="60" gravity="0" speed="0" sway="0" count="40">'
ALIVE = "(await party.stats()).alive"


def test_mouse_finger_and_keyboard_all_throw_and_then_it_rests(page):
    page.show(STAGE + "</offcut-stage>", "<style>body{margin:0}</style>")
    page.js("await party.ready")
    page.keys("\t\n")
    page.until(f"{ALIVE} === 40")
    page.js("await party.clear()")
    page.click((200, 100))
    page.click((900, 250), pointer="touch")
    page.drag((500, 300), (500, 200), (500, 100), pointer="touch")
    page.until(f"{ALIVE} >= 80")
    places = "sorted({(round(x), round(y)) for x, y in zip(scene.particles.x, scene.particles.y)})"
    assert page.js("return party.run(args[0])", places) == [[200, 100], [900, 250]]

    page.reduced_motion(True)
    page.until("party.run('stage.calm')")
    assert page.js(f"await party.clear(); await party.burst(); return {ALIVE}") == 6
    page.js(
        """const settled = new Promise((done) => party.addEventListener("settle", done));
        await party.clear();
        await party.burst({lifetime: 0.1});
        await settled;"""
    )
    assert page.js("return party.run('stage.awake')") is False
