"""Folded paper: figures made of flat facets."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figures:
    """Posed copies of facet art."""
