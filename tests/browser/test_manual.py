"""Every HTML, JavaScript and Python example in the README and the docs runs on the built site."""

import html

from tests.support.manual import PAGES, ROOT, examples

PRELUDE = """
window.fired = [];
addEventListener("error", (event) => fired.push(event.message), true);
window.working = async () => {
  const frames = [...document.querySelectorAll("iframe")];
  await Promise.all(frames.map((frame) => new Promise((loaded) => { frame.onload = loaded; })));
  const pages = [document, ...frames.map((frame) => frame.contentDocument)];
  const stages = pages.flatMap((page) => [...page.querySelectorAll("offcut-stage")]);
  await Promise.all(stages.map((stage) => stage.ready));
  const buttons = [...document.querySelectorAll("button")];
  for (const button of buttons) button.click();
  await Promise.all(stages.map((stage) => stage.stats()));
  return stages.length + buttons.length;
};
"""
RUN = {
    "html": """document.body.append(document.createRange().createContextualFragment(args[0]));
        if (!await working()) throw new Error("The example shows nothing");""",
    "js": "await import(args[0]); await working();",
    "python": """document.body.innerHTML = "<offcut-stage></offcut-stage>";
        await document.body.firstChild.run(args[0]);""",
}


def test_every_example_runs(page):
    page.show()
    page.js(PRELUDE)
    ran = []
    for path in PAGES:
        # The console's own tests type its Python in, and look at the picture.
        languages = [name for name in RUN if (path.name, name) != ("console.md", "python")]
        for language, source in examples(path, *languages):
            source = source.replace("https://example.org/offcut/", page.server.url)
            given = page.server.add(f"{len(ran)}.js", source) if language == "js" else source
            page.js("document.body.replaceChildren();" + RUN[language], given)
            assert page.js("return fired") + page.errors() == [], f"{path.name}:\n{source}"
            ran.append(language)
    assert set(ran) == set(RUN)


def test_the_stock_pyodide_example_is_the_one_that_the_example_page_runs(site):
    ((_, source),) = examples(ROOT / "docs/embedding.md", 'python title="stock Pyodide"')
    assert source.strip() in html.unescape(site["examples/pyodide.html"].decode())
