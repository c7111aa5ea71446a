"""The examples in the README and the docs, for the tests that run them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page, *languages):
    """The `(language, source)` of each fenced block in one of `languages`, in order."""
    blocks = re.findall(r"^```([^\n]+)\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S)
    return [block for block in blocks if block[0] in languages]
