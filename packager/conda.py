"""Python itself, from conda-forge."""

import json
import shutil
import subprocess
from pathlib import Path

from packager.parts import File, Files, Part
from packager.project import WORK
from packager.targets import PYTHON, Target


def python(target: Target) -> Files:
    prefix = WORK / target.conda / "python"
    shutil.rmtree(prefix, ignore_errors=True)
    create = ["micromamba", "create", "--yes", "--quiet", "--no-pyc", "--root-prefix", str(WORK / "mamba")]
    channel = ["--override-channels", "--channel", "conda-forge", "--platform", target.conda]
    subprocess.run([*create, *channel, "--prefix", prefix, f"python={PYTHON}"], check=True)

    files: Files = {}
    for path in sorted(prefix.glob("conda-meta/*.json")):
        record = json.loads(path.read_bytes())
        # Installing writes the prefix into the binaries, which breaks their signatures. These are untouched.
        folder = Path(record["extracted_package_dir"])
        licences = sorted(each for each in folder.glob("info/licenses/**/*") if _is_text(each))
        part = Part(record["name"], record["version"], tuple(licences))
        for name in record["files"]:
            if (place := _place(name, target)) and (folder / name).is_file():
                files[place] = File(folder / name, part)
    return files


def _is_text(path: Path) -> bool:
    return path.is_file() and path.suffix.lower() not in (".docx", ".rtf")


def _place(name: str, target: Target) -> str | None:
    """Where the interpreter, its library and the shared libraries go. Nothing else is wanted."""
    if name in ("python.exe", f"bin/python{PYTHON}"):
        return target.interpreter
    if name.startswith((f"{target.library}/", "DLLs/")):
        return None if name.startswith(target.site) else name
    if name.endswith(".dll"):
        return name.removeprefix("Library/bin/")
    # Linux gets no shared library of conda's: the system's graphics drivers would load it in place of theirs.
    return name if name.endswith(".dylib") else None
