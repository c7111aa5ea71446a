"""The kinds of parameter. Each takes Python values, JSON data and text as people type it."""

from __future__ import annotations

import json
import numbers
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from offcut import nesting
from offcut.color import Color
from offcut.params import Param

T = TypeVar("T")

LONGEST_LIST_TEXT = 4_000_000
"""Characters; leaves room for a few data: URLs."""


def trimmed(text: str) -> str:
    """Text without the spaces and byte order mark that typing and saving leave around it."""
    return text.strip().removeprefix("\ufeff").strip()


def split_list(text: str, separators: str = ",") -> list[object]:
    """The items of a JSON array, or of plain text cut at separators outside brackets."""
    text = trimmed(text)
    if len(text) > LONGEST_LIST_TEXT:
        raise ValueError(f"the text is longer than {LONGEST_LIST_TEXT:,} characters")
    if text.startswith("["):
        # Single quotes are how Python prints a list and how a list fits in an HTML attribute.
        return list(nesting.loads(text if '"' in text else text.replace("'", '"')))
    items, depth, start = [], 0, 0
    for mark in re.finditer(f"[(){separators}]", text):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        if depth == 0 and mark[0] != ")":
            items.append(text[start : mark.start()])
            start = mark.end()
    return [item.strip() for item in [*items, text[start:]] if item.strip()]


def _figure(number: float) -> str:
    return str(number) if isinstance(number, int) else f"{number:.10g}"


class Number(Param[float]):
    """A finite number within limits. `slider` is the useful part of that range."""

    kind = "number"
    typescript = "number"

    def __init__(
        self,
        default: float,
        low: float,
        high: float,
        doc: str = "",
        *,
        unit: str = "",
        slider: tuple[float, float] | None = None,
    ) -> None:
        self.low, self.high = low, high
        self.slider = slider or (low, high)
        super().__init__(default, doc, unit=unit)

    @property
    def allowed(self) -> str:
        return f"between {_figure(self.low)} and {_figure(self.high)} {self.unit}".strip()

    def convert(self, value: object) -> float:
        number = value
        if isinstance(value, str):
            try:
                number = float(trimmed(value))
            except ValueError:
                raise self.refusal(value) from None
        if isinstance(number, bool) or not isinstance(number, numbers.Real):
            raise self.refusal(value, TypeError)
        if not (number <= self.high) or number < self.low:  # NaN fails the first test
            raise self.refusal(value)
        return float(number)

    def dump(self, value: float) -> object:
        return int(value) if float(value).is_integer() else value

    def describe(self) -> dict[str, object]:
        return super().describe() | {"slider": list(self.slider)}


class Integer(Param[int]):
    """A whole number within limits."""

    kind = "integer"
    typescript = "number"

    def __init__(
        self,
        default: int,
        low: int,
        high: int,
        doc: str = "",
        *,
        unit: str = "",
        slider: tuple[int, int] | None = None,
    ) -> None:
        self.range = Number(default, low, high, unit=unit, slider=slider)
        super().__init__(default, doc, unit=unit)

    @property
    def allowed(self) -> str:
        return f"a whole number {self.range.allowed}"

    def convert(self, value: object) -> int:
        try:
            number = self.range.convert(value)
        except (TypeError, ValueError) as error:
            raise self.refusal(value, type(error)) from None
        if not number.is_integer():
            raise self.refusal(value)
        return int(number)

    def describe(self) -> dict[str, object]:
        return super().describe() | {"slider": list(self.range.slider)}


class Flag(Param[bool]):
    """On or off. As an HTML attribute, being present with no value means on."""

    kind = "flag"
    typescript = "boolean"
    allowed = "true or false"

    def convert(self, value: object) -> bool:
        word = trimmed(str(value)).lower()
        if word in ("", "true", "on", "yes", "1", self.name):
            return True
        if word in ("false", "off", "no", "0"):
            return False
        raise self.refusal(value)


class Choice(Param[str]):
    """One of a few words."""

    kind = "choice"

    def __init__(self, default: str, choices: Iterable[str], doc: str = "") -> None:
        self.choices = {choice.lower(): choice for choice in choices}
        super().__init__(default, doc)

    @property
    def allowed(self) -> str:
        return "one of " + ", ".join(self.choices.values())

    @property
    def typescript(self) -> str:
        return " | ".join(map(json.dumps, self.choices.values()))

    def convert(self, value: object) -> str:
        if isinstance(value, str) and (word := trimmed(value).lower()) in self.choices:
            return self.choices[word]
        raise self.refusal(value)

    def describe(self) -> dict[str, object]:
        return super().describe() | {"choices": list(self.choices.values())}


class Text(Param[str]):
    """Any text, with its line ends made LF. A number stands for its digits."""

    kind = "text"
    typescript = "string"

    def __init__(self, default: str, doc: str = "", *, longest: int = 1000) -> None:
        self.longest = longest
        super().__init__(default, doc)

    @property
    def allowed(self) -> str:
        return f"text of at most {self.longest:,} characters"

    def convert(self, value: object) -> str:
        if isinstance(value, bool) or not isinstance(value, str | numbers.Real):
            raise self.refusal(value, TypeError)
        text = str(value).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        if len(text) > self.longest:
            raise ValueError(f"{self.name} must be {self.allowed}, got {len(text):,}")
        return text


class Paint(Param[Color]):
    """One CSS colour."""

    kind = "color"
    typescript = "string"
    allowed = "a CSS colour such as 'coral', '#2fa9a0' or 'rgb(255 0 0)'"

    def convert(self, value: object) -> Color:
        if not isinstance(value, str):
            raise self.refusal(value, TypeError)
        try:
            return value if isinstance(value, Color) else Color(trimmed(value))
        except ValueError:
            raise self.refusal(value) from None

    def dump(self, value: Color) -> object:
        return str(value)


class Several(Param[tuple[T, ...]]):
    """A list of another kind. Text may be a JSON array, or items between `separators`."""

    kind = "list"

    def __init__(
        self,
        item: Param[T],
        default: Sequence[object],
        doc: str = "",
        *,
        fewest: int = 1,
        most: int = 256,
        separators: str = ",",
    ) -> None:
        self.item, self.fewest, self.most, self.separators = item, fewest, most, separators
        super().__init__(default, doc, unit=item.unit)

    def __set_name__(self, owner: type, name: str) -> None:
        super().__set_name__(owner, name)
        self.item.__set_name__(owner, f"each of {name}")

    @property
    def allowed(self) -> str:
        count = self.most if self.fewest == self.most else f"{self.fewest} to {self.most}"
        return f"a list of {count} items, each {self.item.allowed}"

    @property
    def typescript(self) -> str:
        return f"ReadonlyArray<{self.item.typescript}> | string"

    def items(self, value: object) -> list[object]:
        """The raw items in a value."""
        if isinstance(value, str):
            try:
                return split_list(value, self.separators)
            except ValueError:
                raise self.refusal(value) from None
        if isinstance(value, Mapping) or not isinstance(value, Iterable):
            raise self.refusal(value, TypeError)
        # One more than the most is enough to refuse, even an endless iterator.
        return [item for item, _ in zip(value, range(self.most + 1), strict=False)]

    def convert(self, value: object) -> tuple[T, ...]:
        items = self.items(value)
        if not self.fewest <= len(items) <= self.most:
            raise self.refusal(value)
        return tuple(map(self.item.convert, items))

    def dump(self, value: tuple[T, ...]) -> object:
        return [self.item.dump(item) for item in value]


class Colors(Several[Color]):
    """A list of CSS colours."""

    kind = "colors"

    def __init__(self, default: Sequence[str], doc: str = "", *, fewest: int = 1) -> None:
        super().__init__(Paint("#000"), default, doc, fewest=fewest, separators=r",\s")

    @property
    def allowed(self) -> str:
        return f"a list of {self.fewest} to {self.most} CSS colours"


class Place(Several[float]):
    """A point as fractions of the stage: (0, 0) is its top left, (1, 1) its bottom right."""

    kind = "place"
    typescript = "readonly [number, number] | { x: number; y: number } | string"
    allowed = "(x, y) as fractions of the stage, each between -10 and 10"

    def __init__(self, default: tuple[float, float], doc: str = "") -> None:
        super().__init__(Number(0, -10, 10), default, doc, fewest=2, most=2, separators=r",\s")

    def items(self, value: object) -> list[object]:
        if isinstance(value, Mapping) and value.keys() == {"x", "y"}:
            return [value["x"], value["y"]]
        return super().items(trimmed(value).strip("()") if isinstance(value, str) else value)

    def convert(self, value: object) -> tuple[float, ...]:
        try:
            return super().convert(value)
        except (TypeError, ValueError) as error:  # the usual mistake is to give pixels
            raise self.refusal(value, type(error)) from None


class Maybe(Param[T | None]):
    """Another kind, or None, which is the default. The text "none" and blank text mean None."""

    def __init__(self, inner: Param[T], doc: str = "") -> None:
        self.inner = inner
        super().__init__(None, doc, unit=inner.unit)

    def __set_name__(self, owner: type, name: str) -> None:
        super().__set_name__(owner, name)
        self.inner.__set_name__(owner, name)

    @property
    def allowed(self) -> str:
        return f"{self.inner.allowed}, or none"

    @property
    def typescript(self) -> str:
        return f"{self.inner.typescript} | null"

    def convert(self, value: object) -> T | None:
        if value is None or (isinstance(value, str) and trimmed(value).lower() in ("", "none")):
            return None
        return self.inner.convert(value)

    def dump(self, value: T | None) -> object:
        return None if value is None else self.inner.dump(value)

    def describe(self) -> dict[str, object]:
        return self.inner.describe() | {"doc": self.doc, "allowed": self.allowed}
