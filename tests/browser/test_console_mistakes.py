"""Runaway code, waiting, and Python's own failures: the console works again after each."""

import pytest
from selenium.webdriver import Keys

from tests.support.console import PROMPT, SCRIPT, WIDGET, Console, blocks
from tests.support.page import JsError

JOBS = "import offcut.browser.jobs as jobs\n"
IDLE = "!$('.console').classList.contains('running')"
ENDLESS = [
    "while True: pass",
    "while True: print('again')",
    "while True: scene.burst(1)",
    "while True:\n    try:\n        while True: pass\n    except: pass",
    "while True: await asyncio.sleep(0)",
    "while True:\n    try: await asyncio.sleep(9)\n    except: pass",
    "import time\nwhile True: time.sleep(99)",
    "async def spin():\n    while True: await asyncio.sleep(0.01)\nasyncio.create_task(spin())",
    "async def hog():\n    while True: pass\nawait asyncio.gather(hog(), hog())",
    "input('Well? ')",
]


def can_suspend(console):
    return console.python("from pyodide.ffi import can_run_sync\ncan_run_sync()")


@pytest.mark.core
def test_stop_or_the_budget_ends_every_endless_loop_and_loses_nothing(page):
    console = Console.shown(page)
    suspends = can_suspend(console)
    assert suspends or page.engine != "chromium"
    # Where Stop can be heard, the budget must not be what ends the loop.
    console.python(f"{JOBS}jobs.BUDGET = {600 if suspends else 0.4}\nkept = 0")
    for number, loop in enumerate(ENDLESS, 1):
        page.until(IDLE)
        console.enter(f"print('began', {number})\n{loop}")
        console.wait_for(f"began {number}" if "print" not in loop else "again")
        console.press(".console-stop")
        page.until(IDLE)
        console.enter("kept += 1; f'kept {kept}'")
        console.wait_for(f"kept {number}")
    assert len(console.log) < 62_000 and not page.js("return $('.asked')")
    assert "restarted" not in console.log
    assert not suspends or not page.js("return $('.err')?.textContent")


def test_the_budget_and_the_guards_report_once_and_the_scene_goes_on(page):
    console = Console.shown(page, 'mode="rain"')
    console.python(f"{JOBS}import offcut.stage\njobs.BUDGET, offcut.stage.CALLBACK_LIMIT = 1, 0.3")
    with pytest.raises(JsError, match="Timeout: it ran for 1 s without a break"):
        console.python("scene.forces['innocent'] = lambda p, dt: None\nstage.advance(86_400)")
    console.enter("while True: print('flood ' * 1000)")
    console.wait_for("Timeout: it ran for 1 s")
    assert len(console.log) < 62_000
    page.keys("l", holding=Keys.CONTROL)

    console.run_script(
        "import time\n"
        "def stuck(p, dt):\n    while True: pass\n"
        "def poison(p, dt):\n    p.vx /= 0 * p.vx\n"
        "scene.forces.update(stuck=stuck, poison=poison)\n"
        "stage.on_frame(lambda dt: time.sleep(1))\n"
        "async def late(): 1 / 0\n"
        "asyncio.create_task(late())"
    )
    reports = [
        "force 'stuck' was switched off: Overrun",
        "force 'poison' was switched off: ValueError: it wrote NaN",
        "time.sleep() cannot wait inside a frame",
        "a task was switched off: ZeroDivisionError",
    ]
    for report in reports:
        console.wait_for(report)
    frames = page.js("return (await el.stats()).frames")
    page.until("(await el.stats()).frames > args[0] + 5", frames)
    assert [console.log.count(report) for report in reports] == [1] * 4
    assert console.python("[*scene.forces, np.isfinite(scene.particles.x).all()]") == [
        "innocent",
        True,
    ]
    console.enter("def down(): down()\ndown()")
    console.wait_for("RecursionError")
    console.enter("exit()")
    console.wait_for("Exited.")


def test_sleep_and_input_wait_while_the_scene_moves_or_name_the_form_that_does(page):
    console = Console.shown(page)
    console.python(f"{JOBS}jobs.BUDGET = 1")  # waiting is not held against it
    console.run_script(
        "from time import sleep\ntimes = []\n"
        "for _ in range(3):\n    scene.burst()\n    times.append(stage.time)\n    sleep(0.4)\n"
        "print('Hello,', input('Name? '), asyncio.run(asyncio.sleep(0, '!')))"
    )
    page.until("$('.asked input')?.matches(':focus')")
    console.type("Ada\n")
    console.wait_for("Name? Ada\nHello, Ada !")
    first, second, third = console.python("times")
    assert first < second < third

    console.python("jobs.can_run_sync = lambda: False")
    console.enter("sleep(1)")
    console.wait_for("Write: await asyncio.sleep(1)")
    console.enter("input('Age? ')")
    console.wait_for("Write: await ask('Age? ')")
    console.enter("int(await ask('Age? ')) + 1")
    page.until("$('.asked input')?.matches(':focus')")
    console.type("98\n")
    console.wait_for("99")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import itertools; sum(itertools.count())", "did not stop when asked"),
        ("hoard = []\nwhile True: hoard.append(np.empty(2**28, 'u1'))", "ran out of memory"),
        ("import os; os.abort()", "fatal error"),
    ],
    ids=["stuck", "memory", "fatal"],
)
def test_python_restarts_with_the_parameters_the_draft_and_the_history(page, source, cause):
    console = Console.shown(page, inside='<script type="text/python">ran = "markup"</script>')
    console.python("scene.gravity = 77")
    console.write("draft = 1")
    console.enter(source)
    if "stop" in cause:
        console.press(".console-stop")
        page.until("$('.console-stop').textContent === 'Restart Python'")
        console.press(".console-stop")
    console.wait_for(cause)
    console.wait_for("Python started afresh")
    console.enter("f'{ran} {scene.gravity:g}'")
    console.wait_for("markup 77")
    page.keys(Keys.UP + Keys.UP)
    assert (console.text(PROMPT), console.text(SCRIPT)) == (source, "draft = 1")
    console.press(".console-reset")
    console.wait_for("Back to a clean Confetti")
    assert console.python("scene.chosen") == {}


def test_a_script_in_the_markup_runs_but_not_again_after_it_has_killed_python(page):
    fatal = '<script type="text/python">import os; os.abort()</script>'
    page.show(blocks("html")[1])
    page.js("window.el = document.querySelector('offcut-stage'); await el.ready")
    page.until("await el.run(`'breeze' in scene.forces and scene.alive > 0`)")
    page.js(
        "window.errors = []; document.body.insertAdjacentHTML('beforeend', args[0]);"
        "document.body.lastChild.onerror = (event) => errors.push(event.message)",
        WIDGET.format("", fatal),
    )
    page.until("errors.some((message) => message.includes('was not run again'))")
    page.until("await el.run(`'breeze' in scene.forces`)")
    assert page.js("return errors.filter((message) => message.includes('restarted')).length") == 1


def test_what_code_has_left_going_is_ended(page):
    console = Console.shown(page)
    for button in ".console-stop", ".console-reset":
        console.enter("film = stage.record('gif', seconds=300, width=64)")
        page.until("$('.film')")
        console.press(button)
        page.until(f"!$('.film') && {IDLE}")
        assert console.python("film.cancelled()")
    assert "No code is running" not in console.log

    console.python("scene.forces['mine'] = forces.wind(1)")
    console.run_script(
        "import functools\n"
        "scene.forces = {**scene.forces, 'wind': forces.wind(900)}\n"
        "stage.on_pointer(functools.partial(id))\n"
        "stage.on_frame(lambda dt: scene.forces.update(late=forces.vortex()))"
    )
    left = "[*scene.forces, *stage.frame_callbacks, *stage.pointer_callbacks]"
    page.until("(await el.run(args[0])).length === 5", left)
    console.run_script("print('ran', 2)")
    console.wait_for("ran 2")
    assert console.python(left) == ["mine"]


def test_reset_after_a_restart_returns_to_what_the_page_last_showed(page):
    console = Console.shown(page, 'volume="0.5"')
    page.js("el.scene = 'fortune'")
    console.python("stage.show(Desk()).define('tri', [([(0, 0), (1, 0), (0, 1)], 'red')])")
    console.python("scene.kinds = 'tri'")
    console.enter("import os; os._exit(1)")
    console.wait_for("Python started afresh")
    console.press(".console-reset")
    console.wait_for("Back to a clean Fortune")
    assert console.python("scene.chosen") == {"volume": 0.5}
