"""Keeps a link from fetching anything: a request would tell its author who opened it, and when."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from offcut.share.document import Document


@dataclass(frozen=True)
class Withheld:
    """The parameters that wait for the visitor's consent, and the addresses in them."""

    params: dict[str, object]
    addresses: list[str]


def withhold(document: Document) -> tuple[Document, Withheld]:
    """Split off each parameter that names an image by anything but a data: URL.

    An address on the site itself waits too, since it may redirect.
    """
    wanted = {
        name: [source for source in _images(name, value) if not source.startswith("data:")]
        for name, value in document.params.items()
    }
    safe = {name: value for name, value in document.params.items() if not wanted[name]}
    held = {name: value for name, value in document.params.items() if wanted[name]}
    addresses = [source for sources in wanted.values() for source in sources]
    return replace(document, params=safe), Withheld(held, addresses)


def anchor(document: Document, locate: Callable[[str], str]) -> Document:
    """Spell out each image's address, since a relative one means nothing on another page."""

    def whole(name: str, value: object) -> object:
        if isinstance(value, dict):
            return {key: whole(key, item) for key, item in value.items()}
        if isinstance(value, list):
            return [whole(name, item) for item in value]
        relative = name == "image" and value and not str(value).startswith("data:")
        return locate(str(value)) if relative else value

    return replace(document, params={k: whole(k, value) for k, value in document.params.items()})


def _images(name: str, value: object) -> Iterator[str]:
    """Once validated, every image is under the key "image": a parameter's or a shape's."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _images(key, item)
    elif isinstance(value, list):
        for item in value:
            yield from _images(name, item)
    elif name == "image" and value:
        yield str(value)
