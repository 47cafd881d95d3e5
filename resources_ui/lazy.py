"""The one way in which the program puts off an import."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


def modules_of(package: str) -> Callable[[str], ModuleType]:
    """A `__getattr__` for a package, by which `package.module` imports the module on first use.

    The package lists its modules under TYPE_CHECKING and hides this from mypy, which then checks each use.
    """

    def load(name: str) -> ModuleType:
        if name.startswith("_") or not find_spec(f"{package}.{name}"):
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return import_module(f"{package}.{name}")

    return load
