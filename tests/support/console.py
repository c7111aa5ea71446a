"""The console of a page's first widget, driven as a visitor drives it."""

from selenium.webdriver import Keys

from tests.support.manual import ROOT, examples

PROMPT, SCRIPT = ".console-prompt", ".console-script"
WIDGET = '<offcut-stage scene="confetti" seed="1" console {}>{}</offcut-stage>'
NAMES = """
window.el = document.querySelectorAll("offcut-stage")[args[0]];
window.$ = (selector) => el.shadowRoot.querySelector(selector);
await el.ready;
"""
PASTE = """
const clipboardData = new DataTransfer();
clipboardData.setData("text/plain", args[0]);
const event = new Event("paste", { bubbles: true, cancelable: true });
el.shadowRoot.activeElement.dispatchEvent(Object.assign(event, { clipboardData }));
"""


def blocks(language):
    """The manual's examples in one language."""
    return [source for _, source in examples(ROOT / "docs/console.md", language)]


class Console:
    def __init__(self, page):
        self.page = page

    @classmethod
    def shown(cls, page, attributes="", inside="", **options):
        page.show(WIDGET.format(attributes, inside), **options)
        return cls(page).open()

    def open(self, index=0):
        self.page.js(NAMES, index)
        self.page.until("$('.console-tab')")
        if self.page.js("return $('.console-tab').ariaExpanded") != "true":
            self.press(".console-tab")
        self.wait_for("live in this page")
        return self

    def reload(self):
        self.page.open(self.page.js("return location.href.split('#')[0]"))
        return self.open()

    def press(self, selector):
        left, top, width, height = self.page.js(
            "$(args[0]).scrollIntoView({ block: 'nearest' });"
            "const box = $(args[0]).getBoundingClientRect();"
            "return [box.left, box.top, box.width, box.height]",
            selector,
        )
        self.page.click((left + width / 2, top + height / 2))

    def text(self, selector):
        lines = "[...$(args[0]).querySelectorAll('.cm-line')]"
        typed = "line.querySelector('.cm-placeholder') ? '' : line.textContent"
        return self.page.js(f"return {lines}.map((line) => {typed}).join('\\n')", selector)

    @property
    def log(self):
        return self.page.js("return $('.console-log').innerText")

    def wait_for(self, text, timeout=30):
        """Wait for Python, not the echo of a command, to have said something."""
        said = "[...$('.console-log')?.querySelectorAll('div:not(.typed)') ?? []]"
        found = f"{said}.some((entry) => entry.textContent.includes(args[0]))"
        try:
            self.page.until(found, text, timeout=timeout)
        except AssertionError:
            raise AssertionError(f"{text!r} is not in the log:\n{self.log[-700:]}") from None

    def type(self, text):
        self.page.keys(text.replace("\n", Keys.ENTER))  # WebKit's driver does not do this itself

    def paste(self, text):
        self.page.js(PASTE, text)

    def enter(self, source):
        """Paste a command at the prompt and run it."""
        self.page.js("$('.console-prompt .cm-content').focus()")
        self.paste(source)
        self.page.keys(Keys.ENTER, holding=Keys.CONTROL)

    def write(self, source):
        """Replace the text of the script pane."""
        self.page.js("$('.console-script .cm-content').focus()")
        self.page.keys("a", holding=Keys.CONTROL)
        self.paste(source)

    def run_script(self, source):
        self.write(source)
        self.page.keys(Keys.ENTER, holding=Keys.CONTROL)

    def choose(self, sheet):
        self.page.js(
            "const menu = $('.console select'); menu.value = args[0];"
            "menu.dispatchEvent(new Event('change'))",
            sheet,
        )

    def python(self, source):
        return self.page.js("return el.run(args[0])", source)
