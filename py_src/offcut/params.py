"""Parameters, declared once.

A declaration gives a parameter its validation, HTML attribute, JS option, slider, console help,
share link, TypeScript type and reference entry. The kinds of parameter are in `offcut.kinds`.
"""

from __future__ import annotations

import copy
import difflib
import reprlib
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

T = TypeVar("T")


def suggestion(name: object, known: Iterable[str]) -> str:
    """The end of an error about an unknown name: the likely typo, or else every choice."""
    names = list(known)
    close = difflib.get_close_matches(str(name)[:100].lower(), names, n=1)
    return f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(names)}."


class Param(Generic[T]):
    """One named, validated value. Subclasses give `convert`, `allowed` and `typescript`."""

    kind: ClassVar[str] = "text"
    """Names the control that edits it."""

    def __init__(self, default: object, doc: str = "", *, unit: str = "") -> None:
        self.name = "the default"
        self.doc = doc
        self.unit = unit
        self.default = self.convert(default)

    @property
    def allowed(self) -> str:
        """What is accepted, worded to follow "must be"."""
        raise NotImplementedError

    @property
    def typescript(self) -> str:
        raise NotImplementedError

    def convert(self, value: object) -> T:
        """Validate a Python value, JSON data or an attribute's text, and return it clean."""
        raise NotImplementedError

    def dump(self, value: T) -> object:
        """The value as JSON data that `convert` accepts."""
        return value

    def describe(self) -> dict[str, object]:
        """The declaration as JSON data, for controls and generated docs."""
        return {
            "name": self.name,
            "kind": self.kind,
            "doc": self.doc,
            "unit": self.unit,
            "allowed": self.allowed,
        }

    def refusal(self, value: object, error: type[Exception] = ValueError) -> Exception:
        return error(f"{self.name} must be {self.allowed}, got {reprlib.repr(value)}")

    def with_default(self, default: object) -> Self:
        twin = copy.copy(self)
        twin.default = self.convert(default)
        return twin

    def named(self, name: str) -> Self:
        """Give it the name that its errors use, to check an argument that belongs to no class."""
        self.__set_name__(Params, name)
        return self

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, params: None, owner: type) -> Self: ...
    @overload
    def __get__(self, params: Params, owner: type) -> T: ...
    def __get__(self, params: Params | None, owner: type) -> Self | T:
        if params is None:
            return self
        value: T = params.chosen[self.name] if self.name in params.chosen else params.fallback(self)
        return value

    def __set__(self, params: Params, value: object) -> None:
        params.update(**{self.name: value})

    def __delete__(self, params: Params) -> None:
        params.reset(self.name)


class Params:
    """An object with declared parameters. A bad value or a misspelt name changes nothing."""

    declared: ClassVar[dict[str, Param[Any]]] = {}
    chosen: dict[str, Any]
    """The values set on purpose. Every other parameter follows `fallback`."""

    restated: ClassVar[dict[str, Any]] = {}
    """Defaults that a subclass has changed. They count as chosen, so they outrank a preset's."""

    _sealed = False

    def __init_subclass__(cls) -> None:
        declared: dict[str, Param[Any]] = {}
        restated: dict[str, Any] = {}
        for base in cls.__mro__[::-1]:
            for name, item in vars(base).items():
                if isinstance(item, Param):
                    if name in declared:
                        restated[name] = item.default
                    declared[name] = item
                elif name in declared and hasattr(item, "__get__"):  # a method or a property
                    del declared[name]
                    restated.pop(name, None)
                elif name in declared:  # a plain value, as in `gravity = 900`
                    declared[name] = declared[name].with_default(item)
                    restated[name] = declared[name].default
        for name in restated:
            setattr(cls, name, declared[name])
        cls.declared, cls.restated = declared, restated

    def __new__(cls, *args: object, **values: object) -> Self:
        self = super().__new__(cls)
        self.chosen = dict(cls.restated)
        return self

    def __init__(self, **values: object) -> None:
        self.chosen |= self.check(values, f"{type(self).__name__}()")
        self.setup()
        self._sealed = True

    def setup(self) -> None:
        """Create attributes that are not parameters. Later, a new name counts as a typo."""

    def fallback(self, param: Param[T]) -> T:
        """The value of a parameter that nobody set. Presets override this."""
        return param.default

    def changed(self, names: frozenset[str]) -> None:
        """React to parameters whose values have just changed."""

    @classmethod
    def check(cls, values: Mapping[str, object], caller: str) -> dict[str, Any]:
        """Validate several values at once. `caller` names the call in errors."""
        cls._require(values, caller)
        return {name: cls.declared[name].convert(value) for name, value in values.items()}

    def update(self, **values: object) -> None:
        """Set several parameters: all of them, or none if one is wrong."""
        self._choose(self.chosen | self.check(values, type(self).__name__))

    def reset(self, *names: str) -> None:
        """Return the named parameters, or all of them, to their defaults."""
        self._require(names, type(self).__name__)
        kept = {name: value for name, value in self.chosen.items() if names and name not in names}
        self._choose(self.restated | kept)

    def overrides(self) -> list[str]:
        """The parameters that were set on this object, and not just by its class."""
        usual = self.restated
        return [k for k, value in self.chosen.items() if k not in usual or value != usual[k]]

    def values(self) -> dict[str, Any]:
        """Every parameter's current value."""
        return {name: getattr(self, name) for name in self.declared}

    def dump(self, names: Iterable[str]) -> dict[str, object]:
        """The named parameters as JSON data."""
        return {name: self.declared[name].dump(getattr(self, name)) for name in names}

    @classmethod
    def _require(cls, names: Iterable[str], caller: str) -> None:
        for name in names:
            if name not in cls.declared:
                hint = suggestion(name, cls.declared)
                raise TypeError(f"{caller} has no option {reprlib.repr(name)}. {hint}")

    def _choose(self, chosen: dict[str, Any]) -> None:
        old_chosen, before = self.chosen, self.values()
        self.chosen = chosen
        names = frozenset(name for name, value in self.values().items() if value != before[name])
        try:
            if names:
                self.changed(names)
        except Exception:
            self.chosen = old_chosen
            raise

    def _advice(self, name: str) -> str:
        """What to do about setting a name that is not known."""
        return suggestion(name, self.declared) if self.declared else ""

    def __setattr__(self, name: str, value: object) -> None:
        known = name in vars(self) or name.startswith("_") or hasattr(type(self), name)
        if self._sealed and not known:
            hint = self._advice(name)
            raise AttributeError(f"{type(self).__name__} has no parameter {name!r}. {hint}".strip())
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        rows = [
            (name, f"{reprlib.repr(value)} {self.declared[name].unit}", self.declared[name].allowed)
            for name, value in self.dump(self.declared).items()
        ]
        width = max((len(name) for name, _, _ in rows), default=0)
        lines = [f"  {name:{width}} = {value.strip():22}  # {rule}" for name, value, rule in rows]
        return "\n".join([type(self).__name__, *lines])
