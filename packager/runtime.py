"""What all the packages hold: Python, GM Tool and its libraries, trimmed and checked."""

import py_compile
import shutil
from pathlib import Path

from packager import binaries, conda, imports, mach_o, trimming, wheels
from packager.parts import Files
from packager.project import WORK
from packager.targets import Target


def empty_folder(target: Target) -> Path:
    folder = WORK / target.conda / "package"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def write(target: Target, folder: Path) -> Files:
    everything = conda.python(target) | wheels.installed(target)
    files = binaries.with_needed_libraries(trimming.trimmed(everything, target), target)
    imports.check(files, everything, target)
    for name, file in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".py":
            # With no source beside it, Python never writes a cache that an uninstaller would not know of.
            shown = name.removeprefix(f"{target.site}/")
            py_compile.compile(str(file.source), f"{path}c", shown, doraise=True)
            Path(f"{path}c").chmod(0o644)
        elif target.system == "macos" and binaries.is_binary(file):
            path.write_bytes(mach_o.thinned(file.source, target.processor))
        else:
            shutil.copyfile(file.source, path)
    (folder / target.interpreter).chmod(0o755)
    return files
