"""A new version of a record, with its fields checked by mypy."""

from typing import TYPE_CHECKING

# mypy checks names and types only for the function in dataclasses, and only msgspec's works on a Struct.
if TYPE_CHECKING:
    from dataclasses import replace
else:
    from msgspec.structs import replace

__all__ = ["replace"]
