"""GM Tool and what it depends on, from wheels."""

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from packaging.markers import Marker

from packager.parts import File, Files, Part
from packager.project import ROOT, WORK
from packager.targets import PYTHON, Target

_LICENCE = re.compile(r"licen[cs]e|copying|notice|^OFL", re.IGNORECASE)


def installed(target: Target) -> Files:
    work = WORK / target.conda / "wheels"
    shutil.rmtree(work, ignore_errors=True)
    subprocess.run([ROOT / "scripts/make-wheel", sys.executable, work], check=True)
    (work / "pins.txt").write_text("\n".join(pins(target)))
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--quiet", "--no-compile"]
    pip += [f"--target={work / 'site'}", f"--constraint={work / 'pins.txt'}", "--only-binary=:all:"]
    pip += [f"--python-version={PYTHON}", *(f"--platform={tag}" for tag in target.wheels)]
    subprocess.run([*pip, *work.glob("*.whl")], check=True)
    return files_in(work / "site", target)


def pins(target: Target) -> Iterator[str]:
    """The lines of constraints.txt for the target. pip would pick those for the system that it runs on."""
    platform = {"windows": "win32", "linux": "linux", "macos": "darwin"}[target.system]
    for line in (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines():
        pin, _, marker = line.partition("#")[0].partition(";")
        if pin and (not marker or Marker(marker).evaluate({"sys_platform": platform})):
            yield pin


def files_in(site: Path, target: Target) -> Files:
    files: Files = {}
    for wheel in distributions(path=[str(site)]):
        # What lies outside is scripts and manual pages.
        names = [each.as_posix() for each in wheel.files or () if each.parts[0] != ".."]
        own = [name for name in names if ".dist-info/" not in name]
        licences = [site / name for name in sorted(names) if _is_licence(name)]
        name = re.sub(r"[_.]", "-", wheel.name.lower())
        part = Part(name, wheel.version, tuple(licences), is_wheel=True, crates=tuple(_crates(wheel)))
        files |= {f"{target.site}/{name}": File(site / name, part) for name in own}
    return files


def _is_licence(name: str) -> bool:
    path = Path(name)
    return ".dist-info/licenses/" in name or (
        bool(_LICENCE.search(path.name)) and path.suffix in ("", ".txt")
    )


def _crates(wheel: Distribution) -> Iterator[str]:
    for path in wheel.files or ():
        if path.match("sboms/*.cyclonedx.json"):
            for crate in json.loads(path.read_binary())["components"]:
                if crate.get("scope") != "excluded":
                    licence = " AND ".join(each["expression"] for each in crate["licenses"])
                    authors = crate.get("author") or "its authors"
                    yield f"{crate['name']} {crate['version']}\nCopyright (c) {authors}\nLicence: {licence}"
