"""Reads SVG path data into rings of corners. Points are complex numbers, x + iy."""

from __future__ import annotations

import cmath
import math
import re

import numpy as np

CURVE_STEPS = 16
"""Straight pieces to a curve, and to a quarter turn of an arc."""
MOST_COMMANDS = 2_000

_ARGUMENTS = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "t": 2, "a": 7, "z": 0}
_COMMAND = re.compile(r"[\s,]*([mlhvcsqtaz])", re.IGNORECASE | re.ASCII)
_NUMBER = re.compile(r"[\s,]*([+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)", re.ASCII)
_FLAG = re.compile(r"[\s,]*([01])")  # minifiers run an arc's flags together: "a1 1 0 011 1"


def _commands(data: str) -> list[tuple[str, list[float]]]:
    """Each command's letter and numbers, with implied repeats spelt out."""
    commands: list[tuple[str, list[float]]] = []
    data, at, letter = data.rstrip(", \t\r\n"), 0, "z"

    def expected(what: str) -> ValueError:
        return ValueError(f"expected {what} at character {at + 1}, found {data[at : at + 12]!r}")

    while at < len(data):
        if match := _COMMAND.match(data, at):
            letter, at = match[1], match.end()
        elif letter in "zZ":
            raise expected("a command")
        else:
            letter = {"m": "l", "M": "L"}.get(letter, letter)
        numbers = []
        for place in range(_ARGUMENTS[letter.lower()]):
            is_flag = letter in "aA" and place in (3, 4)
            match = (_FLAG if is_flag else _NUMBER).match(data, at)
            if not match or abs(float(match[1])) > 1e12:
                raise expected("0 or 1" if is_flag else "a number")
            numbers.append(float(match[1]))
            at = match.end()
        commands.append((letter, numbers))
        if len(commands) > MOST_COMMANDS:
            raise ValueError(f"it has more than {MOST_COMMANDS:,} commands")
    if not commands or commands[0][0] not in "mM":
        raise ValueError("it must begin with M")
    return commands


def _curve(controls: list[complex]) -> list[complex]:
    """A Bézier curve of any order, without its first point."""
    along = np.arange(1, CURVE_STEPS + 1) / CURVE_STEPS
    points = np.array(controls)[:, None]
    while len(points) > 1:
        points = points[:-1] * (1 - along) + points[1:] * along
    return list(points[0].tolist())


def _arc(start: complex, end: complex, numbers: list[float]) -> list[complex]:
    """An elliptical arc, without its first point."""
    across, down, degrees, large, clockwise = abs(numbers[0]), abs(numbers[1]), *numbers[2:5]
    if min(across, down, abs(end - start)) < 1e-12:
        return [end]
    tilt = cmath.rect(1, math.radians(degrees))
    # Work where the ellipse is a unit circle and the chord's middle is the origin.
    half = (start - end) / 2 / tilt
    half = complex(half.real / across, half.imag / down)
    growth = max(1, abs(half))  # radii too short to span the chord are scaled up
    half /= growth
    centre = 1j * half * math.sqrt(max(0, 1 / abs(half) ** 2 - 1))
    centre *= 1 if large == clockwise else -1
    sweep = cmath.phase((-half - centre) / (half - centre)) % math.tau
    sweep -= 0 if clockwise else math.tau
    steps = max(1, math.ceil(abs(sweep) / (math.pi / 2) * CURVE_STEPS))
    circle = centre + (half - centre) * np.exp(1j * sweep * np.arange(1, steps) / steps)
    ellipse = (circle.real * across + 1j * circle.imag * down) * growth
    return [*(ellipse * tilt + (start + end) / 2).tolist(), end]


def rings(data: str) -> list[list[complex]]:
    """The corners of each subpath. Bad data raises a ValueError that says where."""
    found: list[list[complex]] = []
    pen = handle = 0j
    previous = ""
    for letter, numbers in _commands(data):
        kind, origin = letter.lower(), pen if letter.islower() else 0j
        pairs = numbers[5:] if kind == "a" else numbers
        points = [origin + complex(*pair) for pair in zip(pairs[::2], pairs[1::2], strict=False)]
        if kind == "m":
            found.append(points)
        elif kind == "z":
            found.append([found[-1][0]])
        elif kind == "h":
            found[-1].append(complex(origin.real + numbers[0], pen.imag))
        elif kind == "v":
            found[-1].append(complex(pen.real, origin.imag + numbers[0]))
        elif kind == "l":
            found[-1] += points
        elif kind == "a":
            found[-1] += _arc(pen, points[0], numbers)
        else:
            if kind in "st":
                follows_its_kind = previous in ("cs" if kind == "s" else "qt")
                points.insert(0, 2 * pen - handle if follows_its_kind else pen)
            found[-1] += _curve([pen, *points])
            handle = points[-2]
        pen, previous = found[-1][-1], kind
    return [ring for ring in found if len(ring) > 2]
