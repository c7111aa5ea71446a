"""JSON from strangers. In a browser, deep nesting ends the whole runtime instead of raising."""

from __future__ import annotations

import itertools
import json
import re
from typing import Any

DEEPEST = 32

STRING = r'"(?:[^"\\]++|\\.)*+"?'
"""Matches a JSON string, even one that is never closed, without backtracking."""

_NOT_BRACKETS = re.compile(STRING + r'|[^"\[\]{}]++', re.DOTALL)


def loads(text: str, **options: Any) -> Any:
    """As `json.loads`, but too deep a nesting is a ValueError."""
    steps = (1 if bracket in "[{" else -1 for bracket in _NOT_BRACKETS.sub("", text))
    if any(depth > DEEPEST for depth in itertools.accumulate(steps)):
        raise ValueError(f"its lists are nested more than {DEEPEST} deep")
    return json.loads(text, **options)
