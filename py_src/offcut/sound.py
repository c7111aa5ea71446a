"""Sounds, described as WebAudio graphs. The page builds the real nodes.

`a >> b` feeds one node into the next, and `a + b` mixes two. Every value is immutable, so parts
can be shared between sounds.

>>> zap = Oscillator("square", Curve(900).exponential(120, at=0.2)) >> Gain(decay(0.3, 0.25))
>>> Sound(zap).seconds
0.25
"""

from __future__ import annotations

import copy
import reprlib
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, Literal, Self, get_args

from offcut.kinds import Choice, Number

__all__ = [
    "Between",
    "Curve",
    "Filter",
    "Gain",
    "Node",
    "Noise",
    "Oscillator",
    "Pan",
    "Sound",
    "decay",
]

Wave = Literal["sine", "triangle", "square", "sawtooth"]
Band = Literal["bandpass", "lowpass", "highpass", "notch", "allpass"]
Graph = dict[str, Any]
"""One playing of a sound, as the JSON data that web/page/audio.js reads."""

LONGEST = 30.0
"""Seconds."""
MOST_NODES = 64
MOST_RAMPS = 256
SILENCE = 0.001
"""Where a decay ends: an exponential ramp cannot reach zero."""


def _number(name: str, value: object, low: float, high: float, unit: str = "") -> float:
    return Number(low, low, high, unit=unit).named(name).convert(value)


def _word(name: str, value: object, choices: tuple[str, ...]) -> str:
    return Choice(choices[0], choices).named(name).convert(value)


@dataclass(frozen=True)
class Between:
    """A value drawn afresh each time the sound plays, so that repeats do not sound mechanical."""

    low: float
    high: float


Value = float | Between


def _span(value: Value) -> Between:
    low, high = (value.low, value.high) if isinstance(value, Between) else (value, value)
    return Between(*(_number("a sound's value", end, -1e6, 1e6) for end in (low, high)))


class Curve:
    """A parameter that changes as the sound plays. Times are seconds from the sound's start."""

    def __init__(self, start: Value) -> None:
        self.ramps: tuple[tuple[str, Between, float], ...] = (("step", _span(start), 0.0),)
        self.inputs: tuple[Node, ...] = ()

    def __repr__(self) -> str:
        return f"<Curve of {len(self.ramps)} values over {self.seconds:g} s>"

    @property
    def seconds(self) -> float:
        return self.ramps[-1][2]

    def step(self, to: Value, *, at: float) -> Self:
        """Hold the last value, then jump."""
        return self._then("step", _span(to), at)

    def linear(self, to: Value, *, at: float) -> Self:
        """Move in a straight line from the last value."""
        return self._then("linear", _span(to), at)

    def exponential(self, to: Value, *, at: float) -> Self:
        """Move by equal ratios, which the ear hears as an even change of pitch or loudness."""
        start, end = self.ramps[-1][1], _span(to)
        ends = (start.low, start.high, end.low, end.high)
        if min(ends) <= 0 <= max(ends):
            raise ValueError(
                f"an exponential ramp cannot touch or cross zero: use {SILENCE} or linear()"
            )
        return self._then("exponential", end, at)

    def plus(self, node: Node) -> Self:
        """Add a node's output to the value: vibrato on a frequency, tremolo on a gain."""
        curve = copy.copy(self)
        curve.inputs = (*self.inputs, _node("plus()", node))
        return curve

    def _then(self, kind: str, to: Between, at: float) -> Self:
        if len(self.ramps) > MOST_RAMPS:
            raise ValueError(f"a curve has at most {MOST_RAMPS} ramps")
        curve = copy.copy(self)
        curve.ramps = (*self.ramps, (kind, to, _number("at", at, self.seconds, LONGEST, "s")))
        return curve


Setting = Value | Curve


def decay(peak: Value, seconds: float) -> Curve:
    """A gain that starts at `peak` and dies away, as anything struck or plucked does."""
    return Curve(peak).exponential(SILENCE, at=_number("seconds", seconds, 0.001, LONGEST, "s"))


class Node:
    """One WebAudio node, with the nodes that feed it."""

    kind: ClassVar[str]
    is_source: ClassVar[bool] = False

    def __init__(self, shape: str | None = None) -> None:
        self.shape = shape
        self.curves: dict[str, Curve] = {}
        self.inputs: tuple[Node, ...] = ()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}{f' {self.shape}' if self.shape else ''}>"

    def __rshift__(self, other: Node) -> Node:
        if _node(">>", other).is_source:
            raise TypeError(f"{other!r} makes sound and takes no input: mix with + instead")
        fed = copy.copy(other)
        # A chain that has no source yet, such as Filter() >> Gain(), is fed at its far end.
        fed.inputs = tuple(node if node.sounds else self >> node for node in other.inputs)
        if all(node.sounds for node in other.inputs):
            fed.inputs += (self,)
        return fed

    def __add__(self, other: Node) -> Node:
        mix = Gain(1)
        mix.inputs = (self, _node("+", other))
        return mix

    @property
    def sounds(self) -> bool:
        """Whether any source feeds it."""
        return self.is_source or any(node.sounds for node in self.inputs)

    def _set(self, name: str, value: Setting, low: float, high: float, unit: str = "") -> None:
        if not isinstance(value, Curve | Between):
            value = _number(name, value, low, high, unit)
        curve = value if isinstance(value, Curve) else Curve(value)
        for _, span, _ in curve.ramps:
            _number(name, span.low, low, high, unit)
            _number(name, span.high, low, high, unit)
        self.curves[name] = curve


def _node(caller: str, node: object) -> Node:
    if not isinstance(node, Node):
        raise TypeError(f"{caller} needs a node such as Oscillator(), got {reprlib.repr(node)}")
    return node


class Noise(Node):
    """White noise, from the one buffer that all sounds share."""

    kind, is_source = "noise", True

    def __init__(self) -> None:
        super().__init__()


class Oscillator(Node):
    """A steady wave."""

    kind, is_source = "oscillator", True

    def __init__(self, wave: Wave = "sine", frequency: Setting = 440) -> None:
        super().__init__(_word("wave", wave, get_args(Wave)))
        self._set("frequency", frequency, 0, 20_000, "Hz")


class Filter(Node):
    """Keeps some frequencies. A higher `q` makes a narrower band or a sharper resonance."""

    kind = "filter"

    def __init__(self, band: Band = "bandpass", frequency: Setting = 1000, q: Setting = 1) -> None:
        super().__init__(_word("band", band, get_args(Band)))
        self._set("frequency", frequency, 10, 20_000, "Hz")
        self._set("q", q, 0.01, 100)


class Gain(Node):
    """Multiplies its input. Values far above 1 are for driving a parameter with `Curve.plus`."""

    kind = "gain"

    def __init__(self, gain: Setting = 1) -> None:
        super().__init__()
        self._set("gain", gain, -20_000, 20_000)


class Pan(Node):
    """Places its input between the left (-1) and the right (1)."""

    kind = "pan"

    def __init__(self, pan: Setting = 0) -> None:
        super().__init__()
        self._set("pan", pan, -1, 1)


@dataclass(frozen=True, init=False)
class Sound:
    """A graph of nodes, which plays for `seconds`: by default, until its last ramp ends."""

    nodes: tuple[Node, ...] = field(repr=False)
    """Each comes after those that feed it, so the last is the output."""
    seconds: float

    def __init__(self, output: Node, seconds: float | None = None) -> None:
        nodes: list[Node] = []
        _gather(_node("Sound()", output), nodes, 1)
        if not output.sounds:
            raise ValueError(f"nothing feeds {output!r}: start with Noise() or Oscillator()")
        if seconds is None:
            ends = [curve.seconds for node in nodes for curve in node.curves.values()]
            if not any(ends):
                raise ValueError("this sound never ends: add Gain(decay(...)) or give its seconds")
            seconds = max(ends)
        object.__setattr__(self, "nodes", tuple(nodes))
        object.__setattr__(self, "seconds", _number("seconds", seconds, 0.001, LONGEST, "s"))

    def graph(self, chance: Random, loudness: float = 1.0) -> Graph:
        """One playing, with every `Between` drawn from `chance`."""

        def places(nodes: tuple[Node, ...]) -> list[int]:
            return [self.nodes.index(node) for node in nodes]

        def automation(curve: Curve) -> dict[str, object]:
            ramps = [[kind, chance.uniform(to.low, to.high), at] for kind, to, at in curve.ramps]
            return {"ramps": ramps, "inputs": places(curve.inputs)}

        nodes = [
            {
                "kind": node.kind,
                "shape": node.shape,
                "inputs": places(node.inputs),
                "params": {name: automation(curve) for name, curve in node.curves.items()},
            }
            for node in self.nodes
        ]
        # Where to start in the shared noise, so that voices that coincide do not add in phase.
        offset = chance.random()
        return {"seconds": self.seconds, "loudness": loudness, "offset": offset, "nodes": nodes}


def _gather(node: Node, nodes: list[Node], depth: int) -> None:
    if node in nodes:
        return
    if len(nodes) + depth > MOST_NODES:
        raise ValueError(f"a sound has at most {MOST_NODES} nodes")
    drivers = [driver for curve in node.curves.values() for driver in curve.inputs]
    for earlier in (*node.inputs, *drivers):
        _gather(earlier, nodes, depth + 1)
    nodes.append(node)
