"""What the packages say about the project, and how its programs are started."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
WORK = ROOT / "build/package"
DIST = ROOT / "dist"
NAME = "GM Tool"
AUTHORS = "The GM Tool authors"

_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
SUMMARY: str = _PROJECT["description"]
WINDOWED: dict[str, str] = _PROJECT["gui-scripts"]
PROGRAMS: dict[str, str] = WINDOWED | _PROJECT["scripts"]


class Unfit(Exception):
    """The package would be broken or may not be handed out."""


def python_code(program: str) -> str:
    """For `python -c CODE LAUNCHER ARGUMENT…`, so that the program sees its launcher as sys.argv[0]."""
    module, function = PROGRAMS[program].split(":")
    return f"import sys; del sys.argv[0]; from {module} import {function}; sys.exit({function}())"


def write_shell_launchers(folder: Path, interpreter: str) -> None:
    """The interpreter's path is relative to the folder."""
    for program in PROGRAMS:
        path = folder / program
        path.write_text(
            '#!/bin/sh\nself=$(readlink -f "$0")\n'
            f'exec "${{self%/*}}/{interpreter}" -I -c "{python_code(program)}" "$0" "$@"\n'
        )
        path.chmod(0o755)
