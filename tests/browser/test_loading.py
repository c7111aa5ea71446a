"""Loading ends in a running scene, or in a message that names the cause and a retry that works."""

import pytest

STAGE = '<offcut-stage id="stage" scene="confetti"></offcut-stage>'
OUTCOME = ".then(() => 'running', (error) => error.message)"
# Lets a test skip the wait for a stall: `stall()` fires the loader's 15 s timer, once that has
# been the only one for a second.
STALL_CLOCK = """<script>
const [set, clear, timers] = [setTimeout, clearTimeout, new Map()];
window.setTimeout = (action, ms, ...rest) => {
  const id = set(action, ms, ...rest);
  if (ms === 15000) timers.set(id, { action, since: performance.now() });
  return id;
};
window.clearTimeout = (id) => { timers.delete(id); clear(id); };
window.stall = () => {
  const [only, other] = timers.values();
  if (!only || other || performance.now() - only.since < 1000) return false;
  timers.clear();
  only.action();
  return true;
};
</script>"""
CAUSES = {
    "404": "is missing (HTTP 404). If the site has been updated, reload the page",
    "500": "(HTTP 500)",
    "cut": "cut short",
    "short": "cut short",
    "html": "MIME type text/html",
    "corrupt": "is corrupt",
}


def notice(page):
    return page.js("return stage.shadowRoot.querySelector('[role=alert]')?.textContent")


@pytest.mark.parametrize(
    "asset", ["worker-*.js", "python-*", "stdlib-*", "numpy-*", "offcut-*.whl"]
)
def test_each_fault_of_each_file_is_named_and_the_retry_works(page, server, asset):
    name = server.find(f"assets/{asset}")
    # The browser keeps the bad copies, so a retry that trusted its cache would never recover.
    server.cache = True
    server.fault(name, "stall")
    page.show(STAGE, STALL_CLOCK)
    page.until("stall()")
    assert f"{name.removeprefix('assets/')} stalled" in page.js(f"return stage.ready{OUTCOME}")

    for fault, cause in CAUSES.items():
        server.fault(name, fault)
        message = page.js(f"return stage.retry(){OUTCOME}")
        assert name.removeprefix("assets/") in message and cause in message, fault
        assert notice(page) == message

    server.mend()
    page.click("#stage >>> .notice button")
    assert page.js(f"return stage.ready{OUTCOME}") == "running"
    assert notice(page) is None


def test_only_scripts_need_their_mime_type(page, server):
    server.cache = True
    for pattern in ("assets/worker-*", "*.wasm", "*.bin", "*.whl"):
        server.fault(pattern, "mime")
    page.show(STAGE)
    assert "has the MIME type text/plain" in page.js(f"return stage.ready{OUTCOME}")

    server.mend()
    for pattern in ("*.wasm", "*.bin", "*.whl"):
        server.fault(pattern, "mime")
    assert page.js(f"return stage.retry(){OUTCOME}") == "running"


def test_a_slow_download_shows_steady_progress(page, server):
    server.fault("*.wasm", "slow")
    listen = "<script>shares = []; stage.addEventListener('progress', (e) => shares.push(e.detail.share))</script>"  # noqa: E501
    page.show(STAGE + listen)
    shares = page.js("await stage.ready; return shares")
    assert shares == sorted(shares) and shares[-1] == 1
    assert len({round(share, 1) for share in shares}) >= 5


def test_a_library_that_fails_is_named_and_fetched_again(page, server):
    server.cache = True
    page.show(STAGE)
    page.js("await stage.ready")
    for fault, cause in CAUSES.items():
        server.fault("assets/library-*", fault)
        message = page.js(f"return stage.run('1'){OUTCOME}")
        assert "library-" in message and cause in message, fault
    server.mend()
    assert page.js("return stage.run('import fractions; str(fractions.Fraction(2, 4))')") == "1/2"
