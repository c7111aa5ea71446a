"""Errors as their makers need to see them: their own lines, and none of a library's."""

from __future__ import annotations

import difflib
import sys
import traceback
from collections.abc import Iterable
from types import FrameType

LIBRARIES = sys.stdlib_module_names | {"offcut", "numpy", "micropip", "pyodide", "_pyodide"}

MOST_FRAMES = 30
MOST_CAUSES = 3
LONGEST_MESSAGE = 2000
"""Characters."""


def package_of(frame: FrameType) -> str:
    """The top-level package whose code a frame is running."""
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def is_users(frame: FrameType) -> bool:
    return package_of(frame) not in LIBRARIES and "site-packages" not in frame.f_code.co_filename


def explain(error: BaseException) -> tuple[str, str]:
    """An error's one-line summary, and its traceback through the user's code."""
    summary, text = _describe(error)
    for _ in range(MOST_CAUSES):
        cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        # What a library caught and turned into another error is its own business.
        if cause is None or not any(is_users(frame) for frame in _frames(cause)):
            break
        text = f"{_describe(cause)[1]}\nThat led to another error:\n\n{text}"
        error = cause
    return summary, text


def line_in(error: BaseException, filename: str) -> int | None:
    """The number of the line of one file that is nearest to an error."""
    if isinstance(error, SyntaxError) and error.filename == filename:
        return error.lineno
    steps = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in steps if frame.f_code.co_filename == filename]
    return lines[-1] if lines else None


def _frames(error: BaseException) -> list[FrameType]:
    return [frame for frame, _ in traceback.walk_tb(error.__traceback__)]


def _describe(error: BaseException) -> tuple[str, str]:
    report = traceback.TracebackException.from_exception(error, lookup_lines=False)
    own = [
        step for step, frame in zip(report.stack, _frames(error), strict=False) if is_users(frame)
    ]
    steps = traceback.StackSummary.from_list(own[-MOST_FRAMES:]).format()
    if isinstance(error, ModuleNotFoundError):
        report.__notes__ = []  # Pyodide's own advice is about a package index that is not here
    lines = [_shortened(line) for line in report.format_exception_only()]
    # A syntax error's source comes first and is indented; notes come after.
    at = next(index for index, line in enumerate(lines) if not line.startswith(" "))
    name, colon, message = lines[at].rstrip().partition(":")
    summary = f"{name.rpartition('.')[2]}{colon}{message}"
    if "Did you" not in summary and (hint := _hint(error)):
        summary = f"{summary.rstrip('.')}. {hint}"
    lines[at] = f"{summary}\n"
    heading = ["Traceback (most recent call last):\n"] if steps else []
    return summary, "".join([*heading, *steps, *lines])


def _shortened(line: str) -> str:
    return line if len(line) <= LONGEST_MESSAGE else f"{line[:LONGEST_MESSAGE]}…\n"


def _hint(error: BaseException) -> str:
    """A likely spelling. Python has its own from 3.12, but is stricter and skips modules."""
    name = getattr(error, "name", None)
    if not isinstance(name, str):
        return ""
    if isinstance(error, ModuleNotFoundError) and "." not in name and name not in LIBRARIES:
        # "nunpy" is as near to "runpy" as to "numpy".
        hint = _nearest(name, LIBRARIES - sys.stdlib_module_names) or _nearest(name, LIBRARIES)
        fetch = f"To fetch it from PyPI: await micropip.install({name!r})"
        return f"{hint} {fetch}".strip() if sys.platform == "emscripten" else hint
    if isinstance(error, AttributeError):
        return _nearest(name, dir(error.obj))
    if isinstance(error, NameError) and (frames := _frames(error)):
        return _nearest(name, [*frames[-1].f_locals, *frames[-1].f_globals, *frames[-1].f_builtins])
    return ""


def _nearest(name: str, known: Iterable[str]) -> str:
    spellings = {word.lower(): word for word in known if word != name and not word.startswith("_")}
    close = difflib.get_close_matches(name[:100].lower(), spellings, n=1, cutoff=0.75)
    return f"Did you mean: {spellings[close[0]]!r}?" if close else ""
