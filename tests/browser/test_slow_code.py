"""Code that keeps within the limit for one call, but would hold up every frame."""

DAWDLE = """
import time

@stage.on_frame
def dawdle(dt):
    until = time.monotonic() + 0.55
    while time.monotonic() < until:
        pass
"""


def test_a_callback_that_is_slow_in_every_frame_is_switched_off(page):
    page.show('<offcut-stage id="stage" scene="confetti"></offcut-stage>')
    message = page.js(
        """
        await stage.ready;
        const heard = new Promise((resolve) => stage.addEventListener("error", resolve));
        await stage.run(args[0]);
        return (await heard).message;
        """,
        DAWDLE,
    )
    assert message.startswith("frame callback 'dawdle' was switched off: Overrun")
    assert page.js("return stage.run('len(stage.frame_callbacks)')") == 0
