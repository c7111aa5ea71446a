"""Whatever happens, a scene runs or a message offers a retry, and nothing is uncaught."""

import pytest

from tests.soak import start_monkey

STAGE = '<offcut-stage id="el" gravity="0" speed="20" lifetime="60"></offcut-stage>'
NOTICE = "el.shadowRoot.querySelector('.notice:not([hidden]) [role=alert]')?.textContent"
RETRY = "#el >>> .notice:not([hidden]) button"
RUNS = """(async () => {
  await el.burst({count: 1});
  const { frames } = await el.stats();
  while ((await el.stats()).frames < frames + 3) await new Promise(requestAnimationFrame);
  return true;
})()"""


def test_random_use_of_every_scene_raises_nothing(page):
    start_monkey(page, seed=7)
    played = page.js("return play(4)")
    assert played["errors"] == []
    assert played["moves"] > 0


def test_a_thousand_calls_a_second_all_arrive(page):
    page.show(STAGE)
    assert page.js(
        """await el.ready;
        const calls = [], began = performance.now();
        while (calls.length < 2000) {
          while (calls.length < Math.min(2000, performance.now() - began)) {
            el.wind = calls.length % 50;
            calls.push(el.burst({count: 2, size: 5 + calls.length % 9}));
          }
          await new Promise((next) => setTimeout(next));
        }
        await Promise.all(calls);
        return [(await el.stats()).alive, el.wind]"""
    ) == [4000, 49]


def test_storms_of_sizes_and_pixel_ratios_end_on_the_last(page):
    scenes = ("confetti", "word", "desk", "fortune")
    style = "<style>body {margin: 0} offcut-stage {width: 50vw; height: 20vh}</style>"
    page.show("".join(f'<offcut-stage scene="{name}"></offcut-stage>' for name in scenes), style)
    page.js(
        """window.stages = [...document.querySelectorAll("offcut-stage")];
        window.fired = [];
        for (const stage of stages) stage.addEventListener("error", (e) => fired.push(e.message));
        await Promise.all(stages.map((stage) => stage.ready));
        await stages[0].burst({count: 3000, lifetime: 60, gravity: 0});"""
    )
    for step in range(40):
        page.resize(2 + step * 397 % 1500, 5 + step * 211 % 900, (1, 1.25, 2, 3, 0.5)[step % 5])
    page.resize(800, 500, 2)
    size = "c = stage.host.mount.painter.canvas; f'{stage.width:g} {c.width} {c.height}'"
    sizes = "(await Promise.all(stages.map((stage) => stage.run(args[0]))))"
    page.until(f"{sizes}.every((size) => size === '400 800 200')", size)
    assert page.js("return fired") == []


def test_a_worker_killed_mid_frame_comes_back_with_its_parameters(page):
    spy = """<script>Worker = class extends Worker {
      constructor(...given) { super(...given); window.worker = this; } }</script>"""
    page.show(STAGE + '<offcut-stage id="other" scene="word"></offcut-stage>', spy)
    page.js("await other.run('scene.text = \"Kept\"'); el.wind = 33; await el.burst({count: 5000})")
    message = page.js(
        """const heard = new Promise((resolve) => el.addEventListener("error", resolve));
        worker.terminate();
        const lost = await el.stats().catch((error) => error.message);
        return [lost, (await heard).message]"""
    )
    assert message == ["Python was restarted: it did not answer for 13 s"] * 2
    assert page.until(RUNS)
    assert page.js("return [await el.run('scene.wind'), await other.run('scene.text')]") == [
        33,
        "Kept",
    ]


def test_going_away_and_back_finds_a_running_scene(page):
    page.show(STAGE)
    page.until(RUNS)
    page.open(page.server.add("elsewhere.html", "<!doctype html><title>Elsewhere</title>"))
    page.driver.back()
    page.until(f"window.el?.burst && {RUNS}")
    page.driver.forward()
    page.driver.back()
    assert page.until(f"window.el?.burst && {RUNS}")


@pytest.mark.parametrize(
    ("script", "fault", "attributes", "working"),
    [
        ("controls", "404", "controls", "el.shadowRoot.querySelector('.field')"),
        ("pictures", "cut", 'scene="word"', "(await el.stats()).alive"),
    ],
)
def test_a_late_script_that_fails_offers_a_retry(page, script, fault, attributes, working):
    page.server.fault(f"assets/{script}-*.js", fault)
    page.show(f'<offcut-stage id="el" {attributes}></offcut-stage>')
    assert f"script for the {script} did not load" in page.until(NOTICE)
    page.server.mend()
    page.click(RETRY)
    page.until(working)
    assert not page.js(f"return {NOTICE}")


def test_a_redeploy_leaves_an_old_page_running_and_says_what_to_do(page):
    page.show(STAGE)
    page.until(RUNS)
    page.server.fault("assets/*", "404")
    page.js("el.controls = true")
    assert "reload the page" in page.until(NOTICE)
    assert "reload the page" in page.js("return el.run('1').catch((error) => error.message)")
    assert page.until(RUNS)
