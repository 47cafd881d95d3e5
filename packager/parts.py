"""Every file that is packed, and whose it is."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Part:
    """A wheel or a conda package."""

    name: str
    version: str
    licences: tuple[Path, ...]
    is_wheel: bool = False
    crates: tuple[str, ...] = ()
    """A notice for each Rust crate that is compiled in."""


@dataclass(frozen=True)
class File:
    source: Path
    part: Part


Files = dict[str, File]
"""By their paths in the package."""
