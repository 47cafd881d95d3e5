"""The systems for which there is a package."""

from dataclasses import dataclass
from typing import Literal

PYTHON = "3.11"
# The app must run on this version and later. A wheel's name is no proof, so each binary is read.
MACOS = 15


@dataclass(frozen=True)
class Target:
    system: Literal["windows", "linux", "macos"]
    conda: str
    wheels: tuple[str, ...]
    """pip's platform tags. It takes older macOS wheels by itself, but not older Linux ones."""
    interpreter: str
    """Where it goes in the package."""

    @property
    def library(self) -> str:
        return "Lib" if self.system == "windows" else f"lib/python{PYTHON}"

    @property
    def site(self) -> str:
        return f"{self.library}/site-packages"

    @property
    def standard_folders(self) -> tuple[str, ...]:
        """Where Python's own modules are. A folder comes before the one that it is in."""
        return f"{self.library}/lib-dynload", "DLLs", self.library

    @property
    def processor(self) -> str:
        return "arm64" if self.conda.endswith("arm64") else "x86_64"


_GLIBCS = tuple(f"manylinux_2_{minor}_x86_64" for minor in range(34, 16, -1))

WINDOWS = Target("windows", "win-64", ("win_amd64",), "python.exe")
LINUX = Target("linux", "linux-64", _GLIBCS, f"bin/python{PYTHON}")
# macOS finds an app's name and icon from the running executable, if that is in its MacOS folder.
APPLE_SILICON = Target("macos", "osx-arm64", (f"macosx_{MACOS}_0_arm64",), f"MacOS/python{PYTHON}")
INTEL_MAC = Target("macos", "osx-64", (f"macosx_{MACOS}_0_x86_64",), f"MacOS/python{PYTHON}")
