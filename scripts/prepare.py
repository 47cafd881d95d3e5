"""Makes or refreshes .venv, with the Python that runs this. "prepare.py dev" adds the test tools.

It keeps to old syntax, so that a Python that is too old gets as far as saying so.
"""

import hashlib
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
STAMP = VENV / "stamp"


def stamp(wanted: str) -> bytes:
    # The folder is part of it because a virtual environment breaks when it is moved.
    parts = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    return f"{wanted} {hashlib.sha256(b''.join(parts) + bytes(ROOT)).hexdigest()}\n".encode()


def run(*command: object) -> None:
    status = subprocess.call(list(map(str, command)), cwd=ROOT, stdout=sys.stderr)
    if status:
        sys.exit(status)


def prepare(wanted: str) -> None:
    if PYTHON.exists() and STAMP.exists() and STAMP.read_bytes() in (stamp(wanted), stamp("dev")):
        return
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("GM Tool needs Python 3.11 or later.")
    print("Setting up .venv...", file=sys.stderr, flush=True)
    run(sys.executable, "-m", "venv", "--clear", VENV)
    install = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    run(
        PYTHON,
        *install,
        "--constraint",
        "constraints.txt",
        "--editable",
        ".[dev]" if wanted == "dev" else ".",
    )
    run(PYTHON, "-m", "compileall", "-q", "gm_tool", "resources_ui")  # pip does this only for a wheel
    STAMP.write_bytes(stamp(wanted))


if __name__ == "__main__":
    prepare(sys.argv[1] if len(sys.argv) > 1 else "run")
