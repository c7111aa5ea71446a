"""Code as it arrives from a tutorial, a chat, an e-mail or a page's markup."""

from __future__ import annotations

import ast
import re
import textwrap
import warnings

LONGEST = 1_000_000
"""Characters."""

_PROMPT = re.compile(r"[ \t]*(?:>>>|\.\.\.)(?: |$)")
_FENCED = re.compile(r"\s*```\w*\n(.*?)\n\s*```\s*", re.DOTALL)
_TYPESET = str.maketrans({"\u00a0": " ", "\u200b": "", "‘": "'", "’": "'", "“": '"', "”": '"'})


def clean(source: str) -> str:
    """Source without prompts, their output, a common indent, CRLF or a byte order mark.

    Every line keeps its number, so a traceback points at the line that the user sees.
    """
    if not isinstance(source, str):
        raise TypeError(f"the source must be text, got {type(source).__name__}")
    if len(source) > LONGEST:
        raise ValueError(f"a script has at most {LONGEST:,} characters, got {len(source):,}")
    source = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if _parses(source):
        return source
    if fenced := _FENCED.fullmatch(source):
        source = "\n" * source.count("\n", 0, fenced.start(1)) + fenced[1]
    plain = _dedent(_without_prompts(source))
    # Curly quotes may be meant, inside a string: straighten them only if that mends the code.
    straight = _dedent(_without_prompts(source.translate(_TYPESET)))
    return straight if straight != plain and not _parses(plain) and _parses(straight) else plain


def _without_prompts(source: str) -> str:
    lines = source.split("\n")
    first = next((line.strip() for line in lines if _is_code(line)), "")
    if not first.startswith(">>>"):
        return source
    # In a transcript, a line without a prompt is what Python answered.
    return "\n".join(line[at.end() :] if (at := _PROMPT.match(line)) else "" for line in lines)


def _dedent(source: str) -> str:
    lines = source.split("\n")
    first = next((line for line in lines if _is_code(line)), "")
    margin = first[: len(first) - len(first.lstrip(" \t"))]
    if margin:  # comments and the insides of long strings may stand further left
        return "\n".join(line.removeprefix(margin) for line in lines)
    # A selection often starts at the first word, which leaves only that line without the indent.
    at = lines.index(first) + 1 if first else 0
    mended = "\n".join([*lines[:at], textwrap.dedent("\n".join(lines[at:]))])
    return mended if not _parses(source) and _parses(mended) else source


def _is_code(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def _parses(source: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
