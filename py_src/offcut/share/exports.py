"""A document as code to paste: an embed snippet and a Python script."""

from __future__ import annotations

import html
import json
import re

import offcut
from offcut.scenes import named
from offcut.share.document import Document, call_source

# Inside a <script>, HTML has no escapes. These end it early, keep it open, or are replaced.
_UNSAFE_IN_SCRIPT = re.compile(r"</script|<!--|\0", re.IGNORECASE)
# What the console binds unasked, besides Offcut's own names.
_IMPORTS = {"asyncio": "import asyncio", "np": "import numpy as np"}


def to_snippet(document: Document, module_url: str = "offcut.js") -> str:
    """HTML that shows the scene on any page. `module_url` is the address of offcut.js."""
    values = {"scene": document.scene, "seed": document.seed} | document.params
    attributes = [_attribute(name.replace("_", "-"), value) for name, value in values.items()]
    gap = " " if len(" ".join(attributes)) <= 70 else "\n  "
    child = ""
    if document.script:
        child = f'\n<script type="text/python">\n{_embeddable(document.script)}\n</script>\n'
    return (
        f'<script type="module" {_attribute("src", module_url)}></script>\n'
        f"<offcut-stage{gap}{gap.join(attributes)}>{child}</offcut-stage>\n"
    )


def to_python(document: Document) -> str:
    """A script for the console, which has a stage, and for plain Python, where it makes one."""
    title = named(document.scene).__name__
    words = set(re.findall(r"(?<![\w.])\w+", document.script))
    names = sorted({"Stage", title} | words.intersection([*offcut.__all__, "draw", "forces"]))
    lines = [
        *(line for name, line in _IMPORTS.items() if name in words),
        f"from offcut import {', '.join(names)}",
        "",
        'stage = globals().get("stage") or Stage(800, 600)',
        f"stage.seed = {document.seed}",
        f"scene = stage.show({call_source(title, document.params)})",
        *(["", document.script.rstrip("\n")] if document.script else []),
    ]
    return "\n".join(lines) + "\n"


def _attribute(name: str, value: object) -> str:
    if value is None:
        value = "none"
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    text = html.escape(text, quote=False).replace("\n", "&#10;")
    if '"' in text and "'" not in text:  # JSON reads better between single quotes
        return f"{name}='{text}'"
    return '{}="{}"'.format(name, text.replace('"', "&quot;"))


def _embeddable(script: str) -> str:
    if not _UNSAFE_IN_SCRIPT.search(script):
        return script.rstrip("\n")
    literal = repr(script).replace("<", r"\x3c")
    return f"from pyodide.code import eval_code_async\nawait eval_code_async({literal}, globals())"
