import argparse
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from packager import folder, linux, macos, windows
from packager.project import DIST, ROOT, Unfit
from packager.targets import APPLE_SILICON, INTEL_MAC

LIMIT_MB = 45
_MAKERS: dict[str, list[Callable[[], Path]]] = {
    "windows": [windows.make],
    "linux": [linux.make],
    "macos": [partial(macos.make, APPLE_SILICON), partial(macos.make, INTEL_MAC)],
}


def deliver(package: Path, dist: Path) -> Path:
    size = package.stat().st_size / 1e6
    if size > LIMIT_MB:
        raise Unfit(f"{package} is {size:.1f} MB, and the limit is {LIMIT_MB} MB")
    return package.replace(dist / package.name)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/package")
    parser.add_argument("kind", choices=[*_MAKERS, "folder"])
    kind = parser.parse_args().kind
    DIST.mkdir(exist_ok=True)
    try:
        if kind == "folder":
            print(f"Made {folder.make().relative_to(ROOT)}")
        for make in _MAKERS.get(kind, []):
            package = deliver(make(), DIST)
            print(f"Made {package.relative_to(ROOT)}, {package.stat().st_size / 1e6:.1f} MB")
    except (Unfit, subprocess.CalledProcessError) as error:
        sys.exit(f"scripts/package: {error}")


if __name__ == "__main__":
    main()
