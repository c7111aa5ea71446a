"""Errors as their makers need to see them: their own lines, and none of Offcut's."""

from __future__ import annotations

import traceback


def explain(error: BaseException) -> tuple[str, str]:
    """An error's one-line summary, and its traceback through the user's code."""
    report = traceback.TracebackException.from_exception(error)
    own = [frame for frame in report.stack if "/offcut/" not in f"/{frame.filename}"]
    report.stack = traceback.StackSummary.from_list(own)
    summary = list(report.format_exception_only())[-1].strip()
    return summary, "".join(report.format(chain=False))
