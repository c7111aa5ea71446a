"""Writes the sliders' values into a script that shows its own scene, and so would drop them."""

from __future__ import annotations

import ast
import re
import textwrap
from collections.abc import Callable, Iterator

from offcut.console.pasted import clean

HEADING = "# The settings when this was shared:"

_EARLIER = re.compile(
    rf"(?:^\n)?^([ \t]*){HEADING}\n\1stage\.scene\.update\((?:\n(?:.*\n)*?\1\)|.*)$\n?",
    re.MULTILINE,
)
_BLOCKING = {"sleep", "input", "run", "run_until_complete"}

Function = ast.FunctionDef | ast.AsyncFunctionDef
Block = list[ast.stmt]


def tuned(script: str, title: str, update: str) -> str:
    """Add a call of `update` once the scene of class `title` is set up, before the script waits."""
    script = _EARLIER.sub("", clean(script)).rstrip()
    lines = script.split("\n")
    try:
        place = _Outline(script, title).place()
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # as the parser gives up
        place = None
    after, indent = place or (len(lines), "")
    lines[after:after] = ["", textwrap.indent(f"{HEADING}\n{update}", indent)]
    return "\n".join(lines) + "\n"


class _Outline:
    """Where a script shows scenes and where it waits, following calls of its own functions."""

    def __init__(self, script: str, title: str) -> None:
        self._lines, self._tree = script.split("\n"), ast.parse(script)
        nodes = list(ast.walk(self._tree))
        self._functions = {node.name: node for node in nodes if isinstance(node, Function)}
        makers = {title} | {name for name, f in self._functions.items() if title in _names(f)}
        self._aliases = makers | {name for node in nodes for name in _assigned(node, makers)}
        """The names that may stand for the scene."""

    def place(self) -> tuple[int, str] | None:
        """The line to write after and the indent, unless the script's end will do."""
        return self._place_in(self._tree.body, frozenset())

    def _place_in(self, block: Block, entered: frozenset[str]) -> tuple[int, str] | None:
        showing = [at for at, step in enumerate(block) if self._does(step, self._shows_it)]
        if not showing:
            return None
        at = showing[-1]
        if self._does(block[at], _waits) or self._does(block[at], self._starts_task):
            for name, inner in self._blocks(block[at]):
                if name not in entered and (
                    place := self._place_in(inner, (entered | {name}) - {""})
                ):
                    return place
        indent = self._lines[block[0].lineno - 1][: block[0].col_offset]
        if indent.strip():  # the block is on the line of its `if` or `while`
            return None
        for last, step in zip(block[at:], block[at + 1 :], strict=False):
            ends = isinstance(step, ast.Return) or self._does(step, _waits)
            if (ends or self._does(step, _shows)) and step.lineno > (last.end_lineno or 0):
                return last.end_lineno or 0, indent
        if block is self._tree.body or isinstance(block[-1], ast.Return):
            return None
        return block[-1].end_lineno or 0, indent

    def _blocks(self, step: ast.stmt) -> Iterator[tuple[str, Block]]:
        """The blocks in a statement, and by name those of the functions that it calls."""
        for field in "body", "orelse", "finalbody":
            yield "", getattr(step, field, [])
        for node in _executed(step):
            if (name := _callee(node)) in self._functions:
                yield name, self._functions[name].body

    def _does(self, step: ast.stmt, test: Callable[[ast.AST], bool]) -> bool:
        due, seen = [step], set()
        while due:
            for node in _executed(due.pop()):
                if test(node):
                    return True
                if (name := _callee(node)) in self._functions and name not in seen:
                    seen.add(name)
                    due += self._functions[name].body
        return False

    def _shows_it(self, node: ast.AST) -> bool:
        return _shows(node) and bool(_names(node) & self._aliases)

    def _starts_task(self, node: ast.AST) -> bool:
        return isinstance(self._functions.get(_callee(node)), ast.AsyncFunctionDef)


def _executed(step: ast.stmt) -> Iterator[ast.AST]:
    """A statement's nodes, without what it only defines."""
    due: list[ast.AST] = [step]
    while due:
        node = due.pop()
        if not isinstance(node, Function | ast.Lambda | ast.ClassDef):
            yield node
            due += ast.iter_child_nodes(node)


def _names(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _assigned(node: ast.AST, makers: set[str]) -> set[str]:
    """The variables that a statement sets, if it uses one of these names."""
    if not (isinstance(node, ast.Assign | ast.AnnAssign) and _names(node) & makers):
        return set()
    return _names(node.targets[0] if isinstance(node, ast.Assign) else node.target)


def _callee(node: ast.AST) -> str:
    called = node.func if isinstance(node, ast.Call) else None
    return str(getattr(called, "id", None) or getattr(called, "attr", ""))


def _shows(node: ast.AST) -> bool:
    return _callee(node) == "show"


def _waits(node: ast.AST) -> bool:
    endless = isinstance(node, ast.While) and isinstance(node.test, ast.Constant)
    waiting = isinstance(node, ast.Await | ast.AsyncFor | ast.AsyncWith)
    return endless or waiting or _callee(node) in _BLOCKING
