"""dist/gm-tool, which runs on this system from wherever it is put."""

import platform
import shutil
from pathlib import Path

from packager import icons, licences, runtime
from packager.project import DIST, ROOT, Unfit, write_shell_launchers
from packager.targets import APPLE_SILICON, INTEL_MAC, LINUX

_TARGETS = {"Linux x86_64": LINUX, "Darwin arm64": APPLE_SILICON, "Darwin x86_64": INTEL_MAC}


def make() -> Path:
    here = f"{platform.system()} {platform.machine()}"
    if here not in _TARGETS:
        raise Unfit(f"there is no bundle for {here}; docs/install.md says how to install from source")
    target = _TARGETS[here]
    folder = runtime.empty_folder(target)
    files = runtime.write(target, folder)
    write_shell_launchers(folder, target.interpreter)
    (folder / "LICENCES.txt").write_text(licences.text(files), encoding="utf-8")
    for path in (ROOT / "LICENSE", icons.SVG, ROOT / "assets/gm-tool.desktop"):
        shutil.copy(path, folder)
    shutil.rmtree(DIST / "gm-tool", ignore_errors=True)
    return Path(shutil.move(folder, DIST / "gm-tool"))
